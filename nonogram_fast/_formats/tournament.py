"""The TAAI and TCGA tournaments: sets of square puzzles, and the files that answer them.

A line such as `$7` opens an entry and becomes its title. A puzzle has N column clues and then N row
clues, where a blank line is an empty clue and N is not stated. An answer has N rows of 0 and 1.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from nonogram_fast._formats.clues import (
    Clues,
    balanced_cuts,
    clue_text,
    read_number,
    read_section,
    split_clue,
)
from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.format import Format, Match
from nonogram_fast._formats.parts import (
    check_row_length,
    puzzle_from_clues,
    puzzle_from_picture,
    row_texts,
)
from nonogram_fast._formats.source import Source, split_title
from nonogram_fast._formats.text import TextLine, file_text, has_content
from nonogram_fast._model import Puzzle

_MARKER = re.compile(r'\n[ \t"]*+\$[ \t]*+[0-9]++[ \t,;"]*+$', re.MULTILINE)
_ENTRY_TITLE = re.compile(r"\$[0-9]+")
_TAB_BETWEEN_NUMBERS = re.compile(r"[0-9]\t[0-9]")
_UNSPACED_CELLS = re.compile("[01]{3,}")
_USUAL_SIZE = 25


def _entries(source: Source) -> Iterator[tuple[str, int, Source]]:
    """The title, the first line and the body of each. A lone puzzle needs no marker."""
    for marker, part in source.split(_MARKER):
        if marker:
            yield "$" + marker.strip('$ \t,;"'), part.first_line - 1, part
            continue
        title, body = split_title(part)
        first = next(filter(has_content, body.lines()), None)
        if first is None:
            continue
        if _MARKER.search("\n" + source.head):
            raise FormatError("these clues come before the first line such as $1", first.number)
        if body is not part:  # without a heading, blank lines at the top are empty clues
            body = body.from_line(first.number)
        yield title, first.number, body


def _match_set(source: Source) -> Match:
    if _MARKER.search("\n" + source.head):
        return Match.NO if _is_picture(_first_entry(source)) else Match.SURE
    return Match.MAYBE if _TAB_BETWEEN_NUMBERS.search(source.head) else Match.NO


def _match_answers(source: Source) -> Match:
    """One column of 0 and 1 may be clues as well, so it takes the extension to be an answer."""
    rows = _first_entry(source)
    if _is_picture(rows):
        return Match.SURE
    return Match.MAYBE if rows and set(itertools.chain(*rows)) <= {"0", "1"} else Match.NO


def _first_entry(source: Source) -> list[list[str]]:
    """The words on each line of the first entry that has any."""
    for marker, part in source.opening().split(_MARKER):
        if not marker:
            continue
        lines = [split_clue(line.text, line.number) for line in part.lines()]
        if any(lines):
            return [[word.removesuffix(".0") for word in words] for words in lines]
    return []


def _is_picture(rows: Sequence[Sequence[str]]) -> bool:
    """Whether some words are a table of 0 and 1 that cannot be a puzzle's clues."""
    if not rows:
        return False
    width = max(map(len, rows))
    words = set(itertools.chain(*rows))
    if width == 1 and all(map(_UNSPACED_CELLS.fullmatch, words)):
        return True
    if not words <= {"0", "1"}:
        return False
    if any("0" in row and len(row) > 1 for row in rows):
        return True
    # Only ones are left. As a clue, a row of them needs a puzzle with a side of `least_size`.
    least_size = 2 * width - 1
    return len(rows) < 2 * least_size and all(len(row) in (0, width) for row in rows)


def _read_set(source: Source) -> Iterator[Puzzle]:
    size = None
    for title, first_line, body in _entries(source):
        with located(first_line):
            section = read_section(body)
            if section.writes_zeros:
                section = section.without_blanks()
            clues = section.clues
            size = _infer_size(clues, section.extent, previous=size)
            columns, rows = clues[:size], clues[size : 2 * size]
            yield puzzle_from_clues(rows, columns, title=title)


def _infer_size(clues: Clues, written: int, previous: int | None) -> int:
    """N. The clues after the first `written` are blank: empty rows, or space between entries."""
    if written == len(clues) == 2 * (previous or 0) > 0:
        return written // 2
    sizes = range(max(1, (written + 1) // 2), len(clues) // 2 + 1)
    halfway = balanced_cuts(clues)
    balanced = [size for size in sizes if size in halfway]
    likeliest = previous or _USUAL_SIZE
    if likeliest in balanced:
        return likeliest
    if len(balanced) > 1:
        raise FormatError(
            f"the puzzle may have {balanced[0]} or {balanced[1]} rows: "
            "are the blank lines at its end empty clues? Write each empty clue as 0"
        )
    if balanced:
        return balanced[0]
    if written and written % 2 == 0 and previous in (None, written // 2):
        return written // 2  # a well-formed puzzle without a solution
    expected = f"{2 * previous}, as for the puzzle before" if previous else "an even number"
    raise FormatError(
        f"the puzzle has {written} lines of clues; "
        f"expected {expected} (an empty clue is a blank line)"
    )


def _read_answers(source: Source) -> Iterator[Puzzle]:
    for title, first_line, body in _entries(source):
        lines = [line for line in body.lines() if line.text]
        if not lines:  # a puzzle that was not solved
            continue
        rows = [_read_answer_row(line) for line in lines]
        for line, row in zip(lines, rows, strict=True):
            check_row_length(row, rows[0], line.number)
        with located(first_line):
            yield puzzle_from_picture(rows, title=title)


def _read_answer_row(line: TextLine) -> list[int]:
    words = split_clue(line.text, line.number)
    if len(words) == 1:
        words = list(words[0])
    cells = [read_number(word, line.number) for word in words]
    if max(cells, default=0) > 1:
        raise FormatError(f"an answer has only 0 and 1, not {quote(max(cells))}", line.number)
    return cells


def is_entry(puzzle: Puzzle) -> bool:
    """Whether the puzzle has the title of a tournament's entry."""
    return _ENTRY_TITLE.fullmatch(puzzle.title) is not None


def _entries_text(puzzles: Sequence[Puzzle], body: Callable[[Puzzle], Iterable[str]]) -> str:
    """Entries keep the numbers that they were read with, unless one lacks it or two share it."""
    markers = [puzzle.title for puzzle in puzzles]
    if len(set(markers)) < len(markers) or not all(map(is_entry, puzzles)):
        markers = [f"${number}" for number in range(1, len(puzzles) + 1)]
    entries = zip(markers, puzzles, strict=True)
    return "".join(file_text([marker, *body(puzzle)]) for marker, puzzle in entries)


def _clue_texts(puzzle: Puzzle) -> list[str]:
    if puzzle.width != puzzle.height:
        shape = f"{puzzle.width} wide and {puzzle.height} high"
        raise FormatError(f"a tournament puzzle is square, not {shape}")
    # With blank lines for an empty last column and two empty last rows, a smaller size would fit.
    is_ambiguous = not puzzle.columns[-1] and not any(puzzle.rows[-2:])
    empty = "0" if is_ambiguous else ""
    return [clue_text(clue, "\t", empty) for clue in (*puzzle.columns, *puzzle.rows)]


def _answer_texts(puzzle: Puzzle) -> list[str]:
    if puzzle.goal is None:
        return []
    return ["\t".join(row) for row in row_texts(puzzle.goal, "01")]


_write_set = functools.partial(_entries_text, body=_clue_texts)
_write_answers = functools.partial(_entries_text, body=_answer_texts)
TOURNAMENT = Format("tournament", _match_set, _read_set, _write_set, many=True)
ANSWERS = Format("answers", _match_answers, _read_answers, _write_answers, many=True, picture=True)
