"""Results that are made as they are read."""

from collections.abc import Iterator
from typing import TypeVar

from ._limits import current

T = TypeVar("T")


class Lazy(Iterator[T]):
    """Heeds the limits at each item, and raises an error again each time that it is asked.

    After an error, a generator would seem to have ended in good order.
    """

    def __init__(self, items: Iterator[T]) -> None:
        self._items = items
        self._error: BaseException | None = None

    def __next__(self) -> T:
        if self._error is not None:
            raise self._error
        try:
            current().check()
            return next(self._items)
        except StopIteration:
            raise
        except BaseException as error:
            self._error = error
            raise
