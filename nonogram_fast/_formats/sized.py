"""Three formats of bare numbers: a size, the row clues, then the column clues.

.nin   `width height`
.mk    `height width`, and a line with `#` between rows and columns
.cwd   the height and the width on a line each, and a blank line between rows and columns
"""

import bisect
import itertools
from collections.abc import Iterator, Sequence

from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.numbers import (
    clue_text,
    is_number,
    read_size,
    split_clue,
    total,
)
from nonogram_fast._formats.parts import puzzle_from_clues
from nonogram_fast._formats.sections import Section, check_no_clue_lost, read_lines
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, file_text, has_content
from nonogram_fast._formats.titles import split_title
from nonogram_fast._model import Puzzle

_OPENING_LENGTH = 4096
"""Characters that hold the title and the size. Each of the three formats reads them to match."""


def _match_nin(source: Source) -> Match:
    return Match.MAYBE if _opens_with(source, numbers_per_line=[2]) else Match.NO


def _match_mk(source: Source) -> Match:
    if not _opens_with(source, numbers_per_line=[2]):
        return Match.NO
    _, lines = _title_and_lines(source)
    return Match.MAYBE if any(map(_is_separator, lines)) else Match.NO


def _match_cwd(source: Source) -> Match:
    return Match.MAYBE if _opens_with(source, numbers_per_line=[1, 1]) else Match.NO


def _opens_with(source: Source, numbers_per_line: list[int]) -> bool:
    _, lines = _title_and_lines(source.part(0, _OPENING_LENGTH, source.first_line))
    texts = [line.text for line in lines if line.text][: len(numbers_per_line)]
    words = [text.replace(",", " ").replace(";", " ").split() for text in texts]
    if list(map(len, words)) != numbers_per_line:
        return False
    return all(map(is_number, itertools.chain(*words)))


def _read_nin(source: Source) -> Iterator[Puzzle]:
    title, lines = _title_and_lines(source)
    width, height = _read_sizes(lines, "width", "height")
    header = lines[0].number
    body = [line for line in lines[1:] if not _is_separator(line)]
    clues = read_lines(body).with_count(height + width, "row and column", header)
    for separator in filter(_is_separator, lines):
        clues_above = bisect.bisect(clues.line_numbers, separator.number)
        if clues_above not in (0, height, height + width):
            cause = f"this # is not after the {height} rows; is this an .mk file?"
            raise FormatError(cause, separator.number)
    yield _puzzle(clues, height, header, title)


def _read_mk(source: Source) -> Iterator[Puzzle]:
    title, lines = _title_and_lines(source)
    height, width = _read_sizes(lines, "height", "width")
    header = lines[0].number
    separators = [index for index, line in enumerate(lines) if _is_separator(line)]
    end = separators[1] if len(separators) > 1 else len(lines)
    if not separators or any(line.text.strip("#") for line in lines[end:]):
        raise FormatError("expected one line with # between the rows and the columns", header)
    middle = separators[0]
    rows = read_lines(lines[1:middle]).with_count(height, "row", header)
    columns = read_lines(lines[middle + 1 : end])
    columns = columns.with_count(width, "column", lines[middle].number)
    yield _puzzle(rows.followed_by(columns), height, header, title)


def _read_cwd(source: Source) -> Iterator[Puzzle]:
    title, lines = _title_and_lines(source)
    (height,) = _read_sizes(lines, "height")
    header = lines[0].number
    from_width = list(itertools.dropwhile(lambda line: not line.text, lines[1:]))
    (width,) = _read_sizes(from_width, "width")
    body = from_width[1:]
    if len(body) > height and not body[height].text:
        del body[height]  # the blank line between the rows and the columns
    clues = read_lines(body).with_count(height + width, "row and column", header)
    yield _puzzle(clues, height, header, title)


def _title_and_lines(source: Source) -> tuple[str, list[TextLine]]:
    """The lines are those from the size onward, without comments and a spreadsheet's marks."""
    title, body = split_title(source)
    kept = []
    for line in itertools.dropwhile(lambda line: not has_content(line), body.lines()):
        text = line.text.replace('"', "").rstrip(",; \t")
        is_comment = text.startswith("#") and text.strip("#")
        if not is_comment:
            kept.append(TextLine(line.number, text, line.raw))
    return title, kept


def _is_separator(line: TextLine) -> bool:
    return line.text.startswith("#")


def _read_sizes(lines: Sequence[TextLine], *names: str) -> list[int]:
    """The sizes that the first of `lines` gives."""
    expected = f"expected the {' and the '.join(names)}"
    if not lines:
        raise FormatError(f"{expected}, but the file ends")
    line = lines[0]
    words = split_clue(line.text, line.number)
    if len(words) != len(names):
        raise FormatError(f"{expected}, not {quote(line.text)}", line.number)
    return [read_size(word, name, line.number) for word, name in zip(words, names, strict=True)]


def _puzzle(section: Section, height: int, header: int, title: str) -> Puzzle:
    """`section` has the rows and then the columns. Line `header` gave the size."""
    clues = section.clues
    rows, columns = clues[:height], clues[height:]
    width = len(columns)
    if total(rows) != total(columns) and total(clues[:width]) == total(clues[width:]):
        cause = f"the totals match only with {width} rows; are the sizes swapped?"
        raise FormatError(cause, header)
    check_no_clue_lost(section, height)
    return puzzle_from_clues(rows, columns, title=title)


def _write_nin(puzzle: Puzzle) -> str:
    return _text(puzzle, header=f"{puzzle.width} {puzzle.height}", separator="")


def _write_mk(puzzle: Puzzle) -> str:
    return _text(puzzle, header=f"{puzzle.height} {puzzle.width}", separator="#\n")


def _write_cwd(puzzle: Puzzle) -> str:
    return _text(puzzle, header=f"{puzzle.height}\n{puzzle.width}", separator="\n")


def _text(puzzle: Puzzle, header: str, separator: str) -> str:
    rows = file_text(map(clue_text, puzzle.rows))
    columns = file_text(map(clue_text, puzzle.columns))
    return f"{header}\n{rows}{separator}{columns}"


NIN = Format("nin", match=_match_nin, read=_read_nin, write=one_by_one(_write_nin))
MK = Format("mk", match=_match_mk, read=_read_mk, write=one_by_one(_write_mk))
CWD = Format("cwd", match=_match_cwd, read=_read_cwd, write=one_by_one(_write_cwd))
