"""The labels of a graph's vertices, which Rust knows by number."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from operator import index
from typing import Any

from .. import _core
from .._arguments import is_masked, written_out

# Any hashable value. `Hashable` would make callers cast their own labels back.
Vertex = Any


class Listed(tuple[Vertex, ...]):
    """Labels that are looked up in constant time."""

    @cached_property
    def _numbers(self) -> dict[Vertex, int]:
        return {label: number for number, label in enumerate(self)}

    def number(self, label: Vertex) -> int | None:
        try:
            return self._numbers.get(label)
        except TypeError:
            return None

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


@dataclass(frozen=True, repr=False)
class Cells(Sequence[Vertex]):
    """(row, column) from 1, in reading order. A grid can be too large to list."""

    rows: int
    columns: int
    # 1 if the first cell is the sink.
    skipped: int

    def number(self, label: Vertex) -> int | None:
        try:
            row, column = label
            if not type(row) is type(column) is int:
                if is_masked(row) or is_masked(column):
                    return None
                row, column = index(row), index(column)
        except (TypeError, ValueError):
            return None
        number: int = (row - 1) * self.columns + column - 1 - self.skipped
        return number if 1 <= column <= self.columns and 0 <= number < len(self) else None

    def __len__(self) -> int:
        return self.rows * self.columns - self.skipped

    def __getitem__(self, at: int | slice) -> Any:
        if isinstance(at, slice):
            return tuple(self[own] for own in range(len(self))[at])
        row, column = divmod(range(len(self))[at] + self.skipped, self.columns)
        return row + 1, column + 1

    def __iter__(self) -> Iterator[Vertex]:
        cells = product(range(1, self.rows + 1), range(1, self.columns + 1))
        return islice(cells, self.skipped, None)

    def __contains__(self, label: object) -> bool:
        return self.number(label) is not None

    def __repr__(self) -> str:
        return f"<cells {self[0]} to {self[-1]}>" if self else "()"


def from_names(handle: _core.Graph, family: str | None) -> tuple[Listed | Cells, Vertex]:
    """The labels and the sink of a graph that Rust read: integers where all names are."""
    if shape := handle.shape():
        rows, columns, starts_with_sink = shape
        if family is not None and family.strip().lower().startswith("line"):
            return Listed(range(1, columns + 1)), "sink"
        return Cells(rows, columns, int(starts_with_sink)), (1, 1) if starts_with_sink else "sink"
    labels: list[Vertex] = handle.names()
    if all(map(_INTEGER.fullmatch, labels)):
        labels = list(map(int, labels))
    return Listed(labels[:-1]), labels[-1]


_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,37}")


def in_order(labels: Iterable[Vertex]) -> list[Vertex]:
    """Ascending, or as they came if they cannot be compared."""
    labels = list(labels)
    try:
        return sorted(labels)
    except (TypeError, ValueError, ArithmeticError):
        return labels


def names(labels: Sequence[Vertex]) -> list[str]:
    """For messages and JSON, which need them distinct."""
    for write in str, repr:
        written = [written_out(label, "a vertex", write) for label in labels]
        if len(set(written)) == len(labels):
            return written
    return [f"{name} #{number}" for number, name in enumerate(written)]
