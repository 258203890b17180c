"""CSV clue sheets, laid out like the printed page: a column's clue is read downward.

The row clues follow a separator line, or stand to the left of an empty grid, below an empty corner:

    2,1,1          ,,2,1,1
    ####           ,2,,,
    2              1,1,,,
    1,1

As in CSV, a *record* is a line of the sheet and a *field* is one of its cells.
"""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.numbers import (
    clue_text,
    read_number,
    split_clue,
    total,
    without_exponents,
)
from nonogram_fast._formats.parts import puzzle_from_clues
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, file_text, half_width
from nonogram_fast._formats.titles import split_title
from nonogram_fast._model import MAX_SIDE, Puzzle

_DELIMITERS = "\t;|,"  # a comma comes last, since the others leave it free to stand inside a field
_PUNCTUATION = _DELIMITERS + '" '
_MAX_FIELDS = 2 * MAX_SIDE

_SIGNATURE = re.compile(
    r'^[ "]*+[#=_*-]{2,}+[ "\t,;|]*+$'  # a separator line
    r'|^[ "]*+[\t,;|][ "\t,;|]*+[0-9]'  # an empty corner
    r"|^0[\t,;|]",  # a corner of zeros
    re.MULTILINE,
)
_SEPARATOR = re.compile(r"#+|[-=_*]{2,}")
_QUOTED = re.compile(r'"[^"]*+"')
_BETWEEN_FIELDS = re.compile(r'[\t;|,"]+')
_NUMERIC = re.compile(r"[0-9 .?-]*[0-9?][0-9 .?-]*")
_NUMERIC_SAMPLE = 50  # characters of a field; the pattern takes quadratic time
_EXPECTED_LAYOUT = (
    "expected the column clues, a line of ####, and the row clues; "
    "or clues above and beside an empty grid "
    "(if this is a picture, name the format grid to see what is wrong)"
)


class _Record(NamedTuple):
    line: int
    fields: list[str]
    """Stripped, and without the empty ones at the end."""


class _Extent(NamedTuple):
    """The fields that one record uses."""

    record: int
    start: int
    stop: int


class _Corner(NamedTuple):
    """A cut of the records with all column clues above and right of all row clues."""

    top_stop: int
    """The record after the last one of the column clues."""
    side_start: int
    """The first record of the row clues."""
    side_width: int
    """The fields that the row clues take."""
    top_indent: int
    """The fields before the column clues."""


def _match(source: Source) -> Match:
    """The column clues of a large sheet end beyond the head."""
    has_layout = _SIGNATURE.search(source.head) or "\n####" in source.text
    return Match.MAYBE if has_layout and re.search("[0-9]", source.head) else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    title, body = split_title(source.with_text(without_exponents(source.raw)), _has_clues)
    top, side = _split_records(_read_records(body))
    width = max(len(record.fields) for record in top)
    columns = [_read_column(top, column) for column in range(width)]
    rows = [_read_lengths(record.fields, record.line) for record in side]
    if body.first_line > source.first_line:
        above = source.from_line(body.first_line - 1).lines()[0]
        _check_is_title(above, total(rows), total(columns))
    yield puzzle_from_clues(rows, columns, title=title)


def _has_clues(line: TextLine) -> bool:
    """Whether most fields are numbers. A line with a typing slip must not pass for a title."""
    fields = [field for field in _BETWEEN_FIELDS.split(line.text, MAX_SIDE) if field.strip()]
    numeric = [field for field in fields if _NUMERIC.fullmatch(field[:_NUMERIC_SAMPLE])]
    return 2 * len(numeric) > len(fields)


def _check_is_title(line: TextLine, row_total: int, column_total: int) -> None:
    """A line of several fields is doubtful as a title if the totals differ without it."""
    if row_total != column_total and any(delimiter in line.raw for delimiter in _DELIMITERS):
        cause = (
            f"is {quote(line.text)} a title, or clues with a slip? "
            f"Without it, the rows total {row_total:,} and the columns {column_total:,}"
        )
        raise FormatError(cause, line.number)


def _read_records(source: Source) -> list[_Record]:
    """The records, from the first to the last that is not empty."""
    lines = list(itertools.dropwhile(_is_empty, source.lines()))
    if not lines:
        raise FormatError(_EXPECTED_LAYOUT)
    texts = [half_width(line.raw) + "\n" for line in lines]
    reader = csv.reader(texts, delimiter=_delimiter(texts), skipinitialspace=True)
    lines_above = lines[0].number - 1
    records = []
    try:
        for fields in reader:
            records.append(_Record(lines_above + reader.line_num, _used_fields(fields)))
    except csv.Error as error:
        raise FormatError(f"broken CSV: {error}", lines_above + reader.line_num) from None
    while records and not records[-1].fields:
        records.pop()
    return records


def _is_empty(line: TextLine) -> bool:
    return not line.text.strip(_PUNCTUATION)


def _delimiter(texts: Iterable[str]) -> str:
    unquoted = _QUOTED.sub("", file_text(text.rstrip() for text in texts))
    return next((delimiter for delimiter in _DELIMITERS if delimiter in unquoted), ",")


def _used_fields(fields: Iterable[str]) -> list[str]:
    used = list(map(str.strip, fields))
    while used and not used[-1]:
        used.pop()
    if len(used) > _MAX_FIELDS:
        raise csv.Error(f"more than {_MAX_FIELDS:,} cells in a line")
    return used


def _split_records(records: list[_Record]) -> tuple[list[_Record], list[_Record]]:
    """The records of the column clues, without any corner, and those of the row clues."""
    separators = [index for index, record in enumerate(records) if _is_separator(record)]
    if not separators:
        return _split_at_corner(records)
    if len(separators) > 1:
        raise FormatError("a sheet has only one separator line", records[separators[1]].line)
    (middle,) = separators
    top, side = records[:middle], records[middle + 1 :]
    if any(record.fields == ["0"] for record in side):  # then blank lines are no clues
        side = [record for record in side if record.fields]
    if not side or not any(record.fields for record in top):
        raise FormatError(_EXPECTED_LAYOUT, records[middle].line)
    return top, side


def _is_separator(record: _Record) -> bool:
    return bool(record.fields and _SEPARATOR.fullmatch(record.fields[0]))


def _split_at_corner(records: list[_Record]) -> tuple[list[_Record], list[_Record]]:
    corner = _only_corner(records, blanks={""}) or _only_corner(records, blanks={"", "0", "0.0"})
    if corner is None:
        raise FormatError(_EXPECTED_LAYOUT, records[0].line if records else None)
    if corner.top_stop < corner.side_start or corner.side_width < corner.top_indent:
        cause = (
            "is the gap between the clues and the grid an empty line? "
            "Write 0 as its clue, or remove it"
        )
        raise FormatError(cause, records[corner.side_start].line)
    above = records[: corner.top_stop]
    top = [_Record(record.line, record.fields[corner.top_indent :]) for record in above]
    return top, records[corner.side_start :]


def _only_corner(records: Sequence[_Record], blanks: set[str]) -> _Corner | None:
    """The corner, if exactly one cut makes one."""
    extents = list(_extents(records, blanks))
    # For each extent: the least start down to it, and the greatest stop from it on.
    indents = list(itertools.accumulate((extent.start for extent in extents), min))
    widths = list(itertools.accumulate((extent.stop for extent in reversed(extents)), max))[::-1]
    corners = []
    for cut in range(1, len(extents)):
        if widths[cut] <= indents[cut - 1]:
            corner = _Corner(
                top_stop=extents[cut - 1].record + 1,
                side_start=extents[cut].record,
                side_width=widths[cut],
                top_indent=indents[cut - 1],
            )
            corners.append(corner)
    return corners[0] if len(corners) == 1 else None


def _extents(records: Sequence[_Record], blanks: set[str]) -> Iterator[_Extent]:
    for index, record in enumerate(records):
        if used := [column for column, field in enumerate(record.fields) if field not in blanks]:
            yield _Extent(index, start=used[0], stop=used[-1] + 1)


def _read_column(top: Sequence[_Record], column: int) -> list[int]:
    lengths = []
    for record in top:
        lengths += _read_lengths(record.fields[column : column + 1], record.line)
    return lengths


def _read_lengths(fields: Iterable[str], line: int) -> list[int]:
    """The numbers in some fields of one record. Zeros are padding."""
    lengths = []
    for field in filter(None, fields):
        for word in split_clue(field, line):
            if length := read_number(word, line):
                lengths.append(length)
    return lengths


def _write(puzzle: Puzzle) -> str:
    columns = [clue_text(clue).split() for clue in puzzle.columns]
    depth = max(map(len, columns))
    bottom_aligned = [[""] * (depth - len(clue)) + clue for clue in columns]
    top = [",".join(fields) for fields in zip(*bottom_aligned, strict=True)]
    side = [clue_text(clue, ",") for clue in puzzle.rows]
    return file_text([*top, "####", *side])


CLUE_SHEET = Format("csv", match=_match, read=_read, write=one_by_one(_write))
