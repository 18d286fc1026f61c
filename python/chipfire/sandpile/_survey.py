"""One question, asked of many graphs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from .._errors import InputError, within
from .._limits import current
from .._shards import Workers
from ._graph import Graph

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")


def survey(
    measure: Callable[[Graph], T], graphs: Iterable[Any], *, client: Client | None = None
) -> Iterator[T]:
    """Yields `measure(graph)` for each of `graphs`, in order, as `map` would.

    Each is a `Graph`, or anything that one is made from. They are read as they are needed, and
    measured on the workers of a Dask `client`, or else on this machine's threads.

    >>> list(sandpile.survey(lambda graph: graph.group().order, ["cycle:5", "petersen", "C~"]))
    [5, 2000, 16]
    """
    if not callable(measure) or isinstance(graphs, str):
        raise TypeError("survey takes a function of a graph, and then the graphs")
    shards = Workers(client).run(partial(_measure, measure), graphs)
    return (result for shard in shards for result in shard)


def _measure(measure: Callable[[Graph], T], start: int, sources: Sequence[Any]) -> list[T]:
    results = []
    for number, source in enumerate(sources, start + 1):
        current().check()
        try:
            results.append(measure(source if isinstance(source, Graph) else Graph(source)))
        except InputError as error:
            raise within(f"graph {number}", error) from error
    return results
