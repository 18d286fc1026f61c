"""The game on any graph."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .. import _core
from .._answers import Explained
from .._arguments import shown
from .._errors import InputTypeError
from .._limits import current
from .._play import Playable
from ..sandpile import Config, Graph
from ..sandpile._config import config_on
from ..sandpile._labels import Vertex
from ._position import Player

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(frozen=True)
class GraphAnswer(Explained):
    """The result of best play on a graph, where the winner hurries and the loser delays.

    `length` is the moves of both players, the losing one included. `best_moves` win soonest, or
    else lose latest. A recurrent position was lost by the previous player.
    """

    winner: Player
    winning_moves: tuple[Vertex, ...]
    best_moves: tuple[Vertex, ...]
    length: int
    _report: _core.Report = field(repr=False, compare=False)

    @property
    def status(self) -> Literal["solved"]:
        """Always "solved", as in its JSON. `winner` says who wins."""
        return "solved"

    @property
    def _forms(self) -> _core.Report:
        return self._report


class GraphPosition(Playable[Vertex]):
    """Stable chips on an undirected graph. A move adds one, and whoever makes them recurrent loses.

    >>> empty = swine.GraphPosition(sandpile.Config(sandpile.Graph("cycle:4")))
    >>> empty.solve()
    GraphAnswer(winner='next', winning_moves=(2,), best_moves=(2,), length=2)
    """

    __slots__ = ("_graph",)
    _handle: _core.GraphPens
    _graph: Graph

    def __init__(self, config: Config) -> None:
        if not isinstance(config, Config):
            raise InputTypeError(
                f"a position on a graph is made from a sandpile.Config, not {shown(config)}"
            )
        self._graph, self._handle = config.graph, _core.GraphPens(config._handle)

    @property
    def config(self) -> Config:
        """The chips."""
        return config_on(self._graph, self._handle.config())

    def is_over(self) -> bool:
        """Whether the position is recurrent, so that the player who made it has lost."""
        return self._handle.is_over()

    def legal_moves(self) -> list[Vertex]:
        """Every vertex but the sink, until the game is over."""
        return [] if self.is_over() else list(self._graph.vertices)

    def play(self, move: Vertex) -> Self:
        """The position after a chip is added to a vertex, and all firing is over."""
        return self._like(self._handle.play(self._graph._number(move)))

    def solve(self) -> GraphAnswer:
        """Plays out all that can follow."""
        winner, length, winning, best, report = self._handle.solve(current())
        label = self._graph.vertices.__getitem__
        return GraphAnswer(
            winner, tuple(map(label, winning)), tuple(map(label, best)), length, report
        )

    def _like(self, handle: object) -> Self:
        other = super()._like(handle)
        other._graph = self._graph
        return other

    def _repr_png_(self) -> bytes | None:
        return self.config._repr_png_()

    def __eq__(self, other: object) -> bool:
        return self.config == other.config if isinstance(other, GraphPosition) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._handle)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.config,)

    def __str__(self) -> str:
        return str(self.config)

    def __repr__(self) -> str:
        return f"GraphPosition({self.config!r})"
