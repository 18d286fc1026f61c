"""New puzzles, and the graded pack."""

from __future__ import annotations

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from .. import _core
from .._arguments import flag, seed_of, whole
from .._errors import unless_stopped
from .._limits import current
from .._shards import search
from ._puzzle import Puzzle

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Generated:
    """A puzzle with its figures.

    `unexplosions` is the fewest that a solution has. `probability` is the chance that explosions of
    random pairs solve it, if its goal is the sorted row. Those of the pack have a `grade`, 1 to 5.
    """

    puzzle: Puzzle
    par: int
    unexplosions: int
    probability: Fraction | None
    grade: int | None


def _read(record: dict[str, Any]) -> Generated:
    puzzle = Puzzle(record["position"], record.get("goal"), only=record.get("only"))
    chance = _core.fraction(record.get("probability", ""))
    return Generated(puzzle, record["par"], record["unexplosions"], chance, record.get("grade"))


def generate(
    bubbles: int,
    count: int = 5,
    *,
    par: int | None = None,
    unexplosions: bool = False,
    seed: int = 0,
    client: Client | None = None,
) -> list[Generated]:
    """The puzzles that random explosions are least likely to solve, hardest first.

    With `unexplosions` it finds those that need the most of them. Up to ten bubbles, or nine with
    `unexplosions`, every start is looked at, on this machine. A larger search is not exhaustive,
    and runs on a Dask `client` if one is given, to the same result.

    >>> hardest = chipchip.generate(5, 1, unexplosions=True)[0]
    >>> hardest.par, hardest.unexplosions
    (8, 4)
    """
    make = partial(
        _core.ChipchipGenerator,
        whole(bubbles, "the number of bubbles"),
        whole(count, "the number of puzzles"),
        None if par is None else whole(par, "the par"),
        flag(unexplosions, "`unexplosions`"),
        seed_of(seed),
    )
    found, limit = search(make, client)
    return unless_stopped(list(map(_read, found)), limit)


def puzzles(*, seed: int | None = None) -> dict[str, Generated]:
    """The graded pack, by name. With a `seed` it is made afresh.

    >>> chipchip.puzzles()["opening"].par
    11
    """
    pack = _core.chipchip_pack(None if seed is None else seed_of(seed), current())
    return {record["name"]: _read(record) for record in json.loads(pack)}
