"""Writing puzzles to files and strings. What would not be read back the same is refused."""

import gzip
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from _fastcore.budget import Budget
from _fastcore.files import write_atomically
from nonogram_fast._formats import registry
from nonogram_fast._formats.errors import FormatError, located
from nonogram_fast._formats.format import Format
from nonogram_fast._formats.reading import read
from nonogram_fast._formats.registry import FormatName
from nonogram_fast._formats.source import MAX_BYTES
from nonogram_fast._model import Puzzle, as_puzzle

_MARGIN = 1.25
"""By which a set may be larger than its sample suggests."""


def dump(
    puzzle: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    format: FormatName | None = None,
) -> None:
    """Write a puzzle, or several, in the format that the extension or `format` names.

    The file is replaced whole or not at all. Raises `FormatError` unless `load_all` would give the
    same puzzles back, with their colors and given cells. Titles, the palette and the goal are
    written where the format has a place for them.

    >>> nonograms.dump(nonograms.load("examples/sailboat.non"), "sailboat.xml")
    """
    save(_listed(puzzle), path, format)


def dumps(puzzle: Puzzle | Iterable[Puzzle], format: FormatName = "non") -> str:
    """The text of a file with a puzzle, or with several. See `dump`.

    >>> nonograms.dumps(nonograms.Puzzle([[2], [1, 1]], [[2], [1], [1]]), "pattern")
    '3x2:2/1/1/2/1.1\\n'
    """
    return text_of(_listed(puzzle), format)


def save(
    puzzles: Sequence[Puzzle],
    path: str | os.PathLike[str],
    format: str | None,
    *,
    unsolved: bool = False,
) -> None:
    """`dump`. With `unsolved`, an answer file has a bare number for a puzzle without a goal."""
    name = os.fspath(path)
    with located(path=name):
        chosen = format_for(path, format, len(puzzles))
        content = _content(puzzles, chosen, unsolved)
        if isinstance(content, str):
            content = content.encode(errors="backslashreplace")
        _check_reading(puzzles, chosen, lambda: read(content, format, name, Budget()))
    if Path(path).suffix.lower() == ".gz":
        content = gzip.compress(content, mtime=0)
    write_atomically(path, content)


def text_of(puzzles: Sequence[Puzzle], format: str, *, unsolved: bool = False) -> str:
    """`dumps`, with `unsolved` as in `save`."""
    chosen = registry.named(format)
    content = _content(puzzles, chosen, unsolved)
    if not isinstance(content, str):
        raise FormatError(f"the format {format} is not text; write it to a file")
    _check_reading(puzzles, chosen, lambda: read(content, format, None, Budget()))
    return content


def _check_reading(
    puzzles: Sequence[Puzzle], format: Format, read_back: Callable[[], list[Puzzle]]
) -> None:
    """Refuse what passes a reader's limits, or what the format would turn into another puzzle."""
    refusal = f"the format {format.name} cannot hold this, since it would not be read back"
    try:
        found = read_back()
    except FormatError as error:
        raise FormatError(f"{refusal}: {error.cause}") from None
    if found != [puzzle for puzzle in puzzles if puzzle.goal is not None or not format.picture]:
        raise FormatError(f"{refusal} the same; json holds every puzzle")


def format_for(path: str | os.PathLike[str], name: str | None, count: int) -> Format:
    """The format in which `count` puzzles go to `path`."""
    if name is not None:
        return registry.named(name)
    extension = registry.extension_of(path)
    if extension == ".txt":
        return registry.named("grid" if count == 1 else "tournament")
    if formats := registry.with_extension(extension):
        return formats[0]
    known = ", ".join(registry.FORMATS)
    raise FormatError(f"the extension does not tell the format; name one of {known}")


def check_fit(puzzles: Sequence[Puzzle], format: Format) -> None:
    """Refuse puzzles that are too many for a format, or whose colors or givens it would lose."""
    if len(puzzles) > 1:
        _require(format, f"{len(puzzles):,} puzzles", lambda other: other.many)
    colors = max(map(_highest_color, puzzles))
    _require(format, f"{colors} colors", lambda other: other.colors >= colors)
    if any(puzzle.givens is not None for puzzle in puzzles):
        givens = "given cells, without which this is another puzzle"
        _require(format, givens, lambda other: other.givens)


def check_room(sample: Puzzle, count: int, format: Format) -> None:
    """Refuse `count` puzzles like `sample` before the work, if their file may be too large."""
    size = count * len(format.write([sample]))
    if size * _MARGIN > MAX_BYTES:
        raise FormatError(
            f"{count:,} such puzzles take about {size >> 20:,} MB as {format.name}, and a file "
            f"must stay well under {MAX_BYTES >> 20} MB; write fewer at a time"
        )


def _require(format: Format, what: str, holds: Callable[[Format], bool]) -> None:
    if holds(format):
        return
    able = sorted(other.name for other in registry.REGISTRY if holds(other) and not other.picture)
    raise FormatError(f"the format {format.name} cannot hold {what}; these can: {', '.join(able)}")


def _highest_color(puzzle: Puzzle) -> int:
    if puzzle.goal is None:
        return puzzle.colors
    return max(puzzle.colors, int(puzzle.goal.max()))


def _listed(puzzle: Puzzle | Iterable[Puzzle]) -> list[Puzzle]:
    if isinstance(puzzle, str | bytes) or not isinstance(puzzle, Iterable):
        return [as_puzzle(puzzle)]
    puzzles = [as_puzzle(item) for item in puzzle]
    if not puzzles:
        raise ValueError("there must be at least one puzzle to write")
    return puzzles


def _content(puzzles: Sequence[Puzzle], format: Format, unsolved: bool) -> str | bytes:
    check_fit(puzzles, format)
    if format.picture:
        _check_goals(puzzles, format, unsolved)
    return format.write(puzzles)


def _check_goals(puzzles: Sequence[Puzzle], format: Format, unsolved: bool) -> None:
    """A picture stands for its clues. Even with `unsolved`, there must be one."""
    limitation = f"the format {format.name} holds only a picture"
    may_lack_goal = unsolved and any(puzzle.goal is not None for puzzle in puzzles)
    for number, puzzle in enumerate(puzzles, 1):
        name = f"puzzle {number:,}" if len(puzzles) > 1 else "the puzzle"
        if puzzle.goal is None and not may_lack_goal:
            raise FormatError(f"{limitation}, and {name} has no goal; solve it")
        if puzzle.goal is not None and not puzzle.check(puzzle.goal):
            raise FormatError(f"{limitation}, and the goal of {name} does not meet its clues")
