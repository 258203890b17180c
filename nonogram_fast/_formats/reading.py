"""Reading puzzles from files and strings, and telling their format if it is not given.

The formats of the file's extension are asked first, and then the others. A sure sign in the content
decides. Files of bare numbers have none: each likely format reads them, and the readings count in
which the row and column totals agree, those first whose clues fit their lines. Only a format that
claims a file, by a sure sign or by its extension, may give a puzzle whose totals differ.
"""

import os
from collections.abc import Sequence
from typing import IO, SupportsFloat, TypeAlias

from _fastcore.budget import Budget
from nonogram_fast._formats import registry
from nonogram_fast._formats.errors import FormatError, Unclear, located
from nonogram_fast._formats.format import Format, Match
from nonogram_fast._formats.parts import plausibility, size_of
from nonogram_fast._formats.registry import FormatName
from nonogram_fast._formats.source import ADVICE, MAX_BYTES, Source, check_puzzle_count, source_of
from nonogram_fast._model import Puzzle

Readable: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_USUAL_BYTES = 2**16  # a larger buffer takes longer to make than a small file takes to read
_BYTES_TO_READ = MAX_BYTES + 1  # enough to know that a file is too large

_Readings: TypeAlias = dict[str, list[Puzzle]]
"""The puzzles of a file, by the name of the format that gives them."""


def load(
    path: Readable,
    format: FormatName | None = None,
    *,
    encoding: str | None = None,
    timeout: SupportsFloat | None = None,
) -> Puzzle:
    """The one puzzle in a file, given by its path or open for reading.

    The format is recognized by the content and then by the extension, unless `format` names one of
    `FORMATS`. The text is Unicode, in the encoding that an XML file declares, or Windows-1252,
    unless `encoding` names another of Python's. Raises `FormatError`, with the file, the line and
    the cause, for anything broken or ambiguous, and `TimeoutError` at the end of the first puzzle
    that is read after `timeout` seconds.

    >>> nonograms.load("examples/sailboat.non")
    <Puzzle 'Sailboat': 15 wide, 15 high, 4 colors>
    """
    return _single(load_all(path, format, encoding=encoding, timeout=timeout), _name(path))


def load_all(
    path: Readable,
    format: FormatName | None = None,
    *,
    encoding: str | None = None,
    timeout: SupportsFloat | None = None,
) -> list[Puzzle]:
    """All puzzles in a file, in order. See `load`.

    >>> [puzzle.title for puzzle in nonograms.load_all("examples/sailboat.non")]
    ['Sailboat']
    """
    budget = Budget(timeout)
    return read(_content(path), format, _name(path), budget, encoding)


def loads(
    text: str | bytes,
    format: FormatName | None = None,
    *,
    encoding: str | None = None,
    timeout: SupportsFloat | None = None,
) -> Puzzle:
    """The one puzzle in a file's content, a Pattern id or a puzz.link address. See `load`.

    >>> nonograms.loads("3x2:2/1/1/2/1.1").rows
    ((2,), (1, 1))
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be a string or bytes, not {type(text).__name__}")
    return _single(read(text, format, None, Budget(timeout), encoding), None)


def read(
    content: str | bytes,
    format: str | None,
    name: str | None,
    budget: Budget,
    encoding: str | None = None,
) -> list[Puzzle]:
    """All puzzles in the content of the file `name`; there is at least one."""
    chosen = None if format is None else registry.named(format)
    with located(path=name):
        source = source_of(content, encoding, chosen.binary if chosen else None)
        if chosen:
            puzzles = _read_as(chosen, source, budget)
        else:
            puzzles = _detect_and_read(source, registry.extension_of(name or ""), budget)
        if not puzzles:
            raise FormatError("there is no puzzle in the input")
    return puzzles


def _content(path: Readable) -> str | bytes:
    if isinstance(path, str | os.PathLike):
        with open(path, "rb") as file:  # noqa: PTH123 (Path is slow)
            start = file.read(_USUAL_BYTES)
            return start if len(start) < _USUAL_BYTES else start + file.read(_BYTES_TO_READ)
    if hasattr(path, "read"):
        return path.read(_BYTES_TO_READ)
    raise TypeError(f"path must be a path or an open file, not {type(path).__name__}")


def _name(path: Readable) -> str | None:
    name = path if isinstance(path, str | os.PathLike) else getattr(path, "name", None)
    return os.fsdecode(name) if isinstance(name, str | os.PathLike) else None


def _single(puzzles: list[Puzzle], name: str | None) -> Puzzle:
    if len(puzzles) > 1:
        cause = f"there are {len(puzzles):,} puzzles, not one; read them with load_all"
        raise FormatError(cause, path=name)
    return puzzles[0]


def _detect_and_read(source: Source, extension: str, budget: Budget) -> list[Puzzle]:
    """The puzzles of a file, in the format that its content and its extension speak for."""
    expected = registry.with_extension(extension)
    others = (format for format in registry.REGISTRY if format not in expected)
    suspects: list[Format] = []
    overlong: _Readings = {}
    for formats in (expected, others):
        likely = []
        for format in formats:
            match = format.match(source)
            if match is Match.SURE:
                return _read_as(format, source, budget)
            if match is Match.MAYBE:
                likely.append(format)
        suspects += likely
        if formats is others:
            # Any rectangle of 0 and 1 is a picture, the remains of a damaged clue file too.
            likely = [each for each in likely if not (each.is_case or (expected and each.picture))]
        fitting, too_long = _balanced_readings(source, likely, budget)
        if fitting:
            break
        overlong = overlong or too_long
    if readings := fitting or overlong:
        first, *rest = readings.values()
        if all(puzzles == first for puzzles in rest):
            return first
        names = " and as ".join(readings)
        raise Unclear(f"this reads as {names}, with different puzzles; name the format")
    if not source.text.strip():
        raise FormatError("there is no puzzle: the input is empty")
    if expected:
        return _read_as(next((f for f in expected if f in suspects), expected[0]), source, budget)
    raise _unclaimed(source, suspects, budget)


def _read_as(format: Format, source: Source, budget: Budget) -> list[Puzzle]:
    """Only this looks at the clock. The limits bound the time that one puzzle takes."""
    puzzles = []
    for puzzle in format.read(source):
        budget.check()
        puzzles.append(puzzle)
        check_puzzle_count(len(puzzles))
    return puzzles


def _balanced_readings(
    source: Source, likely: Sequence[Format], budget: Budget
) -> tuple[_Readings, _Readings]:
    """Those in which every clue fits its line, and the others."""
    by_plausibility: list[_Readings] = [{}, {}, {}]
    for format in likely:
        try:
            if puzzles := _read_as(format, source, budget):
                by_plausibility[min(map(plausibility, puzzles))][format.name] = puzzles
        except Unclear:
            raise
        except FormatError:
            continue
    _, overlong, fitting = by_plausibility
    return fitting, overlong


def _unclaimed(source: Source, suspects: Sequence[Format], budget: Budget) -> FormatError:
    """The error for a file that has no sure sign, no known extension and no balanced reading."""
    objection = FormatError("there are no clues")
    for format in suspects:
        try:
            for puzzle in _read_as(format, source, budget):
                size = size_of(puzzle.rows, puzzle.columns)
                cause = f"this reads as {format.name}, but then the totals of {size} differ"
                return Unclear(f"{cause}; name the format, or add headings")
        except FormatError as error:
            objection = error if format.name == "lists" else objection
    otherwise = "" if source.text.isascii() else f"; if its text looks wrong, {ADVICE}"
    cause = f"this is not a puzzle in a known format. As two lists: {objection.cause}{otherwise}"
    return Unclear(cause, objection.line)
