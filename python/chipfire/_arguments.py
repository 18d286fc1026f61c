"""Numbers and files as callers hand them in."""

import os
from collections.abc import Callable, Iterable, Mapping, Set, Sized
from operator import index
from typing import Any, TypeGuard, TypeVar

from . import _core
from ._errors import InputError, within

T = TypeVar("T")
FilePath = str | os.PathLike[str]

# From here up, a float may have lost digits.
EXACT_FLOATS = 2**53


def integer(value: Any, name: str) -> int:
    """An integer of Python, NumPy or Sage; or another number that equals one, such as 1e6."""
    try:
        return index(value)
    except (TypeError, ValueError):
        pass
    try:
        if not isinstance(value, str) and int(value) == value:
            if abs(value) <= EXACT_FLOATS or hasattr(value, "denominator"):
                return int(value)
            raise InputError(f"{name} is too large to be exact as a float; write it as an integer")
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must be a whole number, not {value!r}")


def whole(value: object, name: str, *, least: int = 0, most: int = 2**63 - 1) -> int:
    number = integer(value, name)
    if not least <= number <= most:
        bound = f"least {least}" if number < least else f"most {most:,}"
        raise InputError(f"{name} must be at {bound}, not {brief(_core.decimal(number))}")
    return number


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether it can be looped over. A vector of Sage has a length, but no `__iter__`."""
    return isinstance(value, Iterable | Sized) and getattr(value, "ndim", None) != 0


def in_a_row(value: object, what: str) -> Iterable[Any]:
    """A dict would give its keys, and a set has no order."""
    if not is_list(value) or isinstance(value, Mapping | Set):
        raise TypeError(f"{what} must be text or a list, not {brief(repr(value))}")
    return value


def seed_of(value: object) -> int:
    return whole(value, "the seed", most=2**64 - 1)


def brief(text: str, most: int = 200) -> str:
    """For a `repr` or a message, which should not fill the screen."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 4 :]}"


def read_file(path: FilePath, reader: Callable[[bytes], T]) -> T:
    with open(os.fspath(path), "rb") as file:
        data = file.read()
    try:
        return reader(data)
    except InputError as error:
        raise within(os.fspath(path), error) from None


def save_svg(svg: str | None, path: FilePath) -> None:
    name = os.fspath(path)
    if not name.lower().endswith(".svg"):
        raise InputError(f"this is saved as .svg, not as {name!r}")
    if svg is None:
        raise InputError("this is too large to draw")
    _core.save_text(name, svg)
