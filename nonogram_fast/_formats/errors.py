"""The one error of the file layer."""

from collections.abc import Callable, Iterable
from typing import TypeVar

_QUOTE_LENGTH = 40
_SIMPLEST_WAY = (
    "The simplest way to write a puzzle is a clue a line, with 0 for an empty one:\n"
    "  rows\n  2\n  1 1\n  columns\n  2\n  1\n  1"
)

Item = TypeVar("Item")
Value = TypeVar("Value")


class FormatError(ValueError):
    """A text cannot be read as a puzzle without guessing, or a format cannot hold a puzzle."""

    cause: str
    line: int | None
    """The line at fault, from 1, if there is a single one."""
    path: str | None

    def __init__(self, cause: str, line: int | None = None, path: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.path = path

    def __str__(self) -> str:
        line = f"line {self.line}" if self.line else None
        location = ", ".join(filter(None, (self.path, line)))
        return f"{location}: {self.cause}" if location else self.cause


class Unclear(FormatError):
    """A text is no puzzle, or may be one of several. Printing this shows how to write one."""

    def __str__(self) -> str:
        return f"{super().__str__()}\n{_SIMPLEST_WAY}"


class located:
    """A context that adds the line and the file to errors that do not know theirs.

    Parsers keep no line numbers, so it may name a `part` instead, such as "puzzle 2".
    """

    def __init__(self, line: int | None = None, path: str | None = None, part: str = "") -> None:
        self.line = line
        self.path = path
        self.part = part

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, FormatError):
            error.line = error.line or self.line
            error.path = error.path or self.path
            error.cause = f"{self.part}: {error.cause}" if self.part else error.cause


def read_each(items: Iterable[Item], read: Callable[[Item], Value], kind: str) -> list[Value]:
    """What `read` makes of each item. An error names the one at fault, as in "row 3"."""
    values = []
    try:
        for item in items:
            values.append(read(item))
    except FormatError as error:
        raise FormatError(f"{kind} {len(values) + 1}: {error.cause}") from None
    return values


def unsupported(kind: str, evidence: str, line: int | None = None) -> FormatError:
    """The refusal of a variant with other rules, such as "triddlers"."""
    return FormatError(f"{kind} are not supported ({evidence})", line)


def quote(value: object) -> str:
    """A piece of a file, short and safe enough for a message."""
    text = str(value)
    return repr(text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "...")
