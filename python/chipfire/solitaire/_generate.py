"""New puzzles, and the graded pack."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from .. import _core
from .._arguments import flag, seed_of, whole
from .._errors import unless_stopped
from .._limits import current
from .._shards import search
from ._position import Board, Position, shape_of
from ._puzzle import Puzzle
from ._rules import Rules

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Generated:
    """A puzzle with its figures.

    `wins` is how many of 10,000 random games solved it. The `grade` rises from 1 to 5 as they fall
    below 2,500, 500, 50 and 5. So many `safe_moves` cannot go wrong; that is None if play reaches
    over a million classes.
    """

    puzzle: Puzzle
    grade: int
    wins: int
    safe_moves: int | None


def _read(record: dict[str, Any], rules: Rules | None) -> Generated:
    finish = "anywhere" if "finishes" in record else record["finish"]
    puzzle = Puzzle(record["board"], rules, finish=finish)
    return Generated(puzzle, record["grade"], record["wins"], record["safe_moves"])


def generate(
    shape: Board,
    counters: int,
    count: int = 5,
    *,
    rules: Rules | str | None = None,
    grade: int | None = None,
    symmetric: bool = False,
    unique: bool = False,
    seed: int = 0,
    client: Client | None = None,
) -> list[Generated]:
    """Puzzles of so many `counters` on the board of `shape`, hardest first.

    `symmetric` takes only starts with a symmetry, and `unique` only those that can finish on one
    square alone. Fewer than `count` is no proof that there are no more. With a Dask `client` the
    search runs on its workers, to the same result.

    >>> made = solitaire.generate("diamond", 8, 1, unique=True)[0]
    >>> made.puzzle.start.finishes().squares == (made.puzzle.finish,)
    True
    """
    board = shape_of(shape, rules)
    make = partial(
        _generator,
        board,
        whole(counters, "the number of counters"),
        whole(count, "the number of puzzles"),
        None if grade is None else whole(grade, "the grade", least=1, most=5),
        flag(symmetric, "`symmetric`"),
        flag(unique, "`unique`"),
        seed_of(seed),
    )
    found, limit = search(make, client)
    return unless_stopped([_read(record, board.rules) for record in found], limit)


def _generator(shape: Position, *options: Any) -> _core.SolitaireGenerator:
    return _core.SolitaireGenerator(shape._handle, *options)


def puzzles(*, seed: int | None = None) -> dict[str, Generated]:
    """The graded pack of Port-and-Sweep, by name. With a `seed` it is made afresh.

    >>> len(solitaire.puzzles())
    45
    """
    pack = _core.solitaire_pack(None if seed is None else seed_of(seed), current())
    return {record["name"]: _read(record, None) for record in json.loads(pack)}
