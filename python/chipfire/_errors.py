"""The exceptions of the package."""

import sys
import warnings
from typing import Any, TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Input that cannot be read, or that breaks the rules of its game.

    `line` and `column` count from 1, and are None where the fault has no place in a text. An
    argument of the wrong type may raise a subclass that is also a `TypeError`.

    >>> swine.Position("11x1")
    Traceback (most recent call last):
    InputError: character 3: ...
    """

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type. Programs may catch it as either."""


class LimitError(RuntimeError):
    """The answer is unknown, because a limit was met.

    `limit` is "time" or "memory". `partial` is what had been learned by then, if the call has
    anything to show: it is of the type that the call returns.

    >>> try:
    ...     with chipfire.limits(time=0.05):
    ...         chipchip.Puzzle(chipchip.Position.reversal(21)).solve()
    ... except chipfire.LimitError as error:
    ...     print(error.limit, error.partial.status)
    time unknown
    """

    def __init__(self, limit: str, partial: object = None) -> None:
        super().__init__(limit)
        self.limit = limit
        self.partial: Any = partial

    def __str__(self) -> str:
        return (
            f"the answer is unknown, since the {self.limit} limit was met; "
            f"`with chipfire.limits({self.limit}=...)` sets it"
        )


def unless_stopped(found: T, limit: str | None) -> T:
    if limit is not None:
        raise LimitError(limit, found)
    return found


def warn(note: str) -> None:
    """Tells what a reader assumed or left out, at the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("chipfire."):
        frame, level = frame.f_back, level + 1
    warnings.warn(note, stacklevel=level)


def within(place: object, error: InputError) -> InputError:
    """Names the file or the item that the input came from."""
    kind = InputTypeError if isinstance(error, TypeError) else InputError
    return kind(f"{place}: {error}", error.line, error.column)
