"""The names that the examples in docstrings take for granted."""

from fractions import Fraction

import pytest

import chipfire


@pytest.fixture(autouse=True)
def _names(doctest_namespace):
    games = ["chipchip", "dots", "sandpile", "solitaire", "swine"]
    doctest_namespace.update({name: getattr(chipfire, name) for name in games})
    doctest_namespace.update(chipfire=chipfire, Fraction=Fraction)
