"""Reading a file whose format is not given.

The formats of the file's extension are asked first, and then the others. A sure sign in the content
decides. Files of bare numbers have none: each likely format reads them, and the readings count in
which the row and column totals agree. Only a format that claims a file, by a sure sign or by its
extension, gets to report an error in it, or to give a puzzle whose totals differ.
"""

import contextlib
from collections.abc import Iterable, Sequence

from _fastcore.budget import Budget
from nonogram_fast._formats.encoding import ADVICE
from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.format import Format, Match
from nonogram_fast._formats.parts import is_balanced
from nonogram_fast._formats.registry import FORMATS, REGISTRY, with_extension
from nonogram_fast._formats.source import Source, check_puzzle_count
from nonogram_fast._model import Puzzle


def detect_and_read(source: Source, extension: str, budget: Budget) -> list[Puzzle]:
    """The puzzles of a file, in the format that its content and its extension speak for."""
    expected = with_extension(extension)
    others = (format for format in REGISTRY if format not in expected)
    suspects: list[Format] = []
    for formats in (expected, others):
        sure, likely = _first_look(formats, source)
        if sure:
            return read_as(sure, source, budget)
        if expected and formats is others:
            # Any rectangle of 0 and 1 is a picture, the remains of a damaged clue file too.
            likely = [format for format in likely if not format.picture]
        if puzzles := _only_reading(source, likely, budget):
            return puzzles
        suspects += likely
    if not source.text.strip():
        raise FormatError("there is no puzzle: the input is empty")
    if expected:
        return read_as(next((f for f in expected if f in suspects), expected[0]), source, budget)
    raise _unclaimed(source, suspects, budget)


def read_as(format: Format, source: Source, budget: Budget) -> list[Puzzle]:
    """Only this looks at the clock. The limits bound the time that one puzzle takes."""
    puzzles = []
    for puzzle in format.read(source):
        budget.check()
        puzzles.append(puzzle)
        check_puzzle_count(len(puzzles))
    return puzzles


def _first_look(formats: Iterable[Format], source: Source) -> tuple[Format | None, list[Format]]:
    """The first format that is sure of the file, or else those that find it likely."""
    likely = []
    for format in formats:
        match = format.match(source)
        if match is Match.SURE:
            return format, []
        if match is Match.MAYBE:
            likely.append(format)
    return None, likely


def _only_reading(source: Source, likely: Sequence[Format], budget: Budget) -> list[Puzzle]:
    """The balanced puzzles that the likely formats agree on; none if no format finds any."""
    readings = {}
    for format in likely:
        with contextlib.suppress(FormatError):
            puzzles = read_as(format, source, budget)
            if puzzles and all(map(is_balanced, puzzles)):
                readings[format.name] = puzzles
    first, *others = list(readings.values()) or [[]]
    if any(other != first for other in others):
        names = " and as ".join(readings)
        raise FormatError(f"this reads as {names}, with different puzzles; name the format")
    return first


def _unclaimed(source: Source, suspects: Sequence[Format], budget: Budget) -> FormatError:
    """The error for a file that has no sure sign, no known extension and no balanced reading."""
    for format in suspects:
        with contextlib.suppress(FormatError):
            if read_as(format, source, budget):
                return FormatError(
                    f"this reads as {format.name}, but then the totals of the rows and the columns "
                    "differ; if that is the format, name it"
                )
    example = f", such as {suspects[0].name}," if suspects else ""
    otherwise = "" if source.text.isascii() else f", or {ADVICE}"
    return FormatError(
        f"this is not a puzzle in a known format ({', '.join(FORMATS)}); "
        f"name one{example} to see why not{otherwise}"
    )
