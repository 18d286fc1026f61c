"""The game on a row of pens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from .. import _core
from .._answers import Explained
from .._arguments import brief, in_a_row, text_of, whole
from .._errors import InputError
from .._invariants import Invariant, invariants
from .._lazy import Lazy
from .._limits import current
from .._play import Playable, holding

if TYPE_CHECKING:
    from typing_extensions import Self

Rules = Literal["classic", "carry", "sudden-death"]
Player = Literal["next", "previous"]


@dataclass(frozen=True, repr=False)
class Answer(Explained):
    """The result of best play from `position`. Printing it gives the reasons."""

    position: Position
    _handle: _core.PensAnswer = field(compare=False)

    @property
    def status(self) -> Literal["solved"]:
        """Always "solved", as in its JSON. `winner` says who wins."""
        return "solved"

    @property
    def winner(self) -> Player:
        """The player who can force a win. A full board was won by the "previous" one."""
        return self._handle.winner()

    @cached_property
    def winning_moves(self) -> tuple[int, ...]:
        """Every pen that keeps the win, ascending from 1."""
        return tuple(self._handle.winning_moves())

    @property
    def _forms(self) -> _core.Report:
        return self._handle.report()

    def __reduce__(self) -> tuple[Any, ...]:
        return Position.solve, (self.position,)

    def __repr__(self) -> str:
        return f"Answer(winner={self.winner!r}, winning_moves={brief(str(self.winning_moves))})"


@dataclass(frozen=True)
class Turn:
    """A pig put in `pen`, with the `firings` that it set off.

    `result` is what that means for the mover. `position` is None if it lost by crowding pen 1.
    """

    before: Position
    pen: int
    position: Position | None
    result: Literal["continues", "wins", "loses"]
    firings: int

    def rounds(self) -> Iterator[tuple[int, ...]]:
        """Yields the pigs once the new one is in, and each time that all crowded pens fire."""
        return Lazy(map(tuple, iter(self.before._handle.rounds(self.pen).advance, None)))


class Position(Playable[int]):
    """A row of pens, as digits or as a list of counts, with pen 1 at the left.

    Under the "classic" `rules`, of two pigs in a pen one jumps left and one right. Under
    "sudden-death", whoever brings two into pen 1 also loses. Under "carry", of `base` pigs one
    jumps left and the rest go out, and overflowing pen 1 loses. Filling the board always wins.

    >>> swine.Position([1, 1, 0]).play(2)
    Position('011')
    >>> swine.Position("19", "carry", base=10).play(2)
    Position('20', 'carry', 10)
    """

    __slots__ = ()
    _handle: _core.Pens

    def __init__(
        self, pigs: str | Iterable[int], rules: Rules = "classic", base: int | None = None
    ) -> None:
        if not isinstance(pigs, str):
            counts = in_a_row(pigs, "the pens")
            pigs = "".join(str(whole(count, "the pigs in a pen", most=9)) for count in counts)
        self._handle = _core.Pens(text_of(pigs, "the row"), *_rules(rules, base))

    @classmethod
    def empty(cls, pens: int, rules: Rules = "classic", base: int | None = None) -> Self:
        """A row of empty pens."""
        pens = whole(pens, "the number of pens")
        return holding(cls, _core.Pens.empty(pens, *_rules(rules, base)))

    @property
    def pigs(self) -> tuple[int, ...]:
        """The pigs in each pen, pen 1 first."""
        return tuple(self._handle.pigs())

    @property
    def rules(self) -> Rules:
        """The rules that this position is played by."""
        return self._handle.rules()[0]

    @property
    def base(self) -> int:
        """The pigs that crowd a pen."""
        return self._handle.rules()[1]

    def is_over(self) -> bool:
        """Whether every pen is full, so that the game is over."""
        return self._handle.is_over()

    def legal_moves(self) -> list[int]:
        """The pens, from 1, but for those that lose at once by crowding pen 1."""
        return self._handle.legal_moves()

    def play(self, move: int) -> Self:
        """The position after a pig is put in a pen, and all jumps are over."""
        after = self._handle.turn(whole(move, "the pen"))[0]
        if after is None:
            raise InputError(f"pen {move} loses by crowding pen 1, which leaves no position")
        return self._like(after)

    def turn(self, pen: int) -> Turn:
        """As `play`, with all that happens. It takes a losing pen too.

        >>> turn = swine.Position("110").turn(1)
        >>> turn.result, list(turn.rounds())
        ('continues', [(2, 1, 0), (0, 2, 0), (1, 0, 1)])
        """
        pen = whole(pen, "the pen")
        after, result, firings = self._handle.turn(pen)
        return Turn(self, pen, None if after is None else self._like(after), result, firings)

    def solve(self) -> Answer:
        """Who wins with best play, and every pen that wins. It takes linear time."""
        return Answer(self, self._handle.solve())

    def invariants(self) -> tuple[Invariant[int], ...]:
        """A basis of the counts that no jump changes. Putting a pig in does change them."""
        return invariants(self._handle.invariants(current()), dict(enumerate(self.pigs, 1)))

    def _repr_svg_(self) -> str | None:
        return self._handle.svg()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), *self._handle.rules())

    def __repr__(self) -> str:
        given = 1 if self.rules == "classic" else 2 if self.base == 2 else 3
        arguments = (brief(str(self)), self.rules, self.base)[:given]
        return f"Position({', '.join(map(repr, arguments))})"


def _rules(rules: Rules, base: int | None) -> tuple[str, int | None]:
    base = None if base is None else whole(base, "the base", least=2, most=10)
    return text_of(rules, "the rules"), base


def table(pens: int, rules: Rules = "classic", base: int | None = None) -> Iterator[Answer]:
    """Yields the answer for every board of one size.

    >>> [str(answer.position) for answer in swine.table(2) if answer.winner == "previous"]
    ['00', '11']
    """

    def answers(handle: _core.Pens | None) -> Iterator[Answer]:
        while handle is not None:
            yield holding(Position, handle).solve()
            handle = handle.following()

    return Lazy(answers(Position.empty(pens, rules, base)._handle))
