"""What a file format provides."""

import enum
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import file_text
from nonogram_fast._model import Puzzle


class Match(enum.Enum):
    """How far a first look at a file speaks for a format."""

    NO = enum.auto()
    MAYBE = enum.auto()
    """Other formats look alike: only reading the file can tell."""
    SURE = enum.auto()
    """The format claims the file, and so its errors are the ones to report."""


class Format(NamedTuple):
    """A file format. `write` gets only puzzles that the fields after it allow."""

    name: str
    match: Callable[[Source], Match]
    read: Callable[[Source], Iterator[Puzzle]]
    write: Callable[[Sequence[Puzzle]], str | bytes]
    colors: int = 1
    """The most colors that it holds."""
    givens: bool = False
    """Whether it holds given cells."""
    goal: bool = False
    """Whether it holds the goal beside the clues."""
    many: bool = False
    """Whether it holds several puzzles."""
    picture: bool = False
    """Whether it holds the goal in place of the clues."""
    binary: bool = False
    """Whether it reads bytes, and not text."""
    is_case: bool = False
    """Whether it is a case of `lists`, which reads its files unless the extension says more."""


def one_by_one(
    lines: Callable[[Puzzle], Iterable[str]], separator: str = ""
) -> Callable[[Sequence[Puzzle]], str]:
    """A format's writer, from the lines of one puzzle."""
    return lambda puzzles: separator.join(file_text(lines(puzzle)) for puzzle in puzzles)
