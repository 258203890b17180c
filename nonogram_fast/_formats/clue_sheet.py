"""CSV clue sheets. Two layouts are like the printed page, where a column's clue is read downward.

The row clues follow a separator line, or stand to the left of the grid. That may have a player's
marks, and its corner a title. In the third layout, the two lists of `lists` stand side by side.

    2,1,1          Hook,,2,1,1          rows,columns
    ####           ,2,x,x,              2,2
    2              1,1,,,               1 1,1
    1,1                                 ,1

As in CSV, a *record* is a line of the sheet and a *field* is one of its cells.
"""

import csv
import functools
import itertools
import math
import re
import string
from collections.abc import Iterable, Iterator

from nonogram_fast._formats.clues import Clues, clue_text, read_lengths, unnumbered
from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.lists import HEADING, side_in
from nonogram_fast._formats.parts import is_balanced, puzzle_from_clues
from nonogram_fast._formats.source import Source, split_title
from nonogram_fast._formats.text import TextLine, file_text, half_width, without_exponents
from nonogram_fast._model import MAX_SIDE, Puzzle

_DELIMITERS = "\t;|,"  # a comma comes last, since the others leave it free to stand inside a field
_PUNCTUATION = _DELIMITERS + '" \n'
_MAX_FIELDS = 2 * MAX_SIDE
_LONGEST_MARK = 2  # characters, as in an emoji
_ZEROS = ("0", "0.0")

_SIGNATURE = re.compile(r'[0-9]"? ?[\t,;|]|[\t,;|][ "]*+[0-9]|\n"?[#=_*-]{2}')
_SEPARATOR = re.compile(r"#+|[-=_*]{2,}")
_SEVERAL_NUMBERS = re.compile("[0-9][ ,;]++[0-9]")
_QUOTED_OR_TITLE = re.compile(r'\A[^"\n]*[^\W\d]|"[^"]*+"')
_BETWEEN_FIELDS = re.compile(r'[\t;|,"]+')
_NUMERIC = re.compile(r"[ .?-]*+[0-9][0-9\s.,;?-]*+")
_LAYOUT = (
    "expected clues above and beside a grid with marks such as x, or under the headings rows and "
    "columns (if this is a picture, name the format grid)"
)


def _match(source: Source) -> Match:
    if not _SIGNATURE.search(source.head):
        return Match.NO
    top = split_title(source, _belongs)[1].head.lstrip(_PUNCTUATION).partition("\n")[0]
    fields = _BETWEEN_FIELDS.split(top.replace('"', ""))
    return Match.SURE if len(_headings(fields)) == 2 else Match.MAYBE


def _read(source: Source) -> Iterator[Puzzle]:
    source = source.with_text(without_exponents(source.raw))
    title, body = split_title(source, _belongs)
    puzzle = _Sheet(body, source.first_line, title).puzzle()
    if body is not source and not is_balanced(puzzle):
        body = source.from_line(body.first_line - 1)
        above = body.lines()[0]
        if any(delimiter in above.raw for delimiter in _DELIMITERS):
            try:  # the title may share its line with a few clues
                puzzle = _Sheet(body, source.first_line, title).puzzle()
            except FormatError as error:
                doubt = f"is {quote(above.text)} a title, or clues with a slip ({error.cause})?"
                raise FormatError(f"{doubt} Without it, the totals differ", above.number) from None
    yield puzzle


def _belongs(line: TextLine) -> bool:
    """Whether a line has the headings, or mostly numbers: a slip must not make it a title."""
    fields = [field for field in _BETWEEN_FIELDS.split(line.text, MAX_SIDE) if field.strip()]
    numeric = list(filter(_NUMERIC.fullmatch, fields))
    return 2 * len(numeric) > len(fields) or len(_headings(fields)) == 2


def _headings(fields: Iterable[str]) -> dict[str, int]:
    """The column of each side's heading."""
    matches = map(HEADING.fullmatch, fields)
    return {side_in(found): column for column, found in enumerate(matches) if found}


class _Sheet:
    """The records from the first to the last that is not empty, each without empty last fields."""

    def __init__(self, source: Source, first_line: int, title: str) -> None:
        lines = source.lines()
        lines = list(itertools.dropwhile(lambda line: not line.text.strip(_PUNCTUATION), lines))
        if not lines:
            raise FormatError(_LAYOUT)
        self.title = title
        self.records: list[list[str]] = []
        self.first_line = lines[0].number
        self.first_row = lines[0].number - first_line + 1
        """As a spreadsheet numbers it."""
        texts = [half_width(line.raw) + "\n" for line in lines]
        unquoted = _QUOTED_OR_TITLE.sub("", file_text(text.rstrip() for text in texts))
        delimiter = next((sign for sign in _DELIMITERS if sign in unquoted), ",")
        try:
            for fields in csv.reader(texts, delimiter=delimiter, skipinitialspace=True):
                self.records.append(_used_fields(fields))
        except csv.Error as error:
            raise FormatError(f"broken CSV: {error}", self.first_line + len(self.records)) from None
        while len(self.records) > 1 and not self.records[-1]:
            self.records.pop()

    def puzzle(self) -> Puzzle:
        rows, columns = self._side_by_side() or self._below_separator() or self._around_grid()
        return puzzle_from_clues(rows, columns, title=self.title)

    def _error(self, row: int, column: int, cause: str) -> FormatError:
        letters = ""
        while column >= 0:
            column, digit = divmod(column, len(string.ascii_uppercase))
            letters = string.ascii_uppercase[digit] + letters
            column -= 1
        return FormatError(f"cell {letters}{self.first_row + row}: {cause}", self.first_line + row)

    def _fields(self, rows: Iterable[int], start: int, stop: int) -> Iterator[tuple[int, int, str]]:
        """The row, the column and the text of each field that is not empty, in some columns."""
        for row in rows:
            for column, field in enumerate(self.records[row][start:stop], start):
                if field:
                    yield row, column, field

    def _clue(self, rows: Iterable[int], start: int, stop: int) -> list[int]:
        """The numbers in those fields. Zeros are padding."""
        lengths = []
        for row, column, field in self._fields(rows, start, stop):
            try:
                lengths += _lengths_in(field)
            except FormatError as error:
                raise self._error(row, column, error.cause) from None
        return lengths

    def _columns(self, depth: int, indent: int) -> Clues:
        width = max(map(len, self.records[:depth]))
        return [self._clue(range(depth), column, column + 1) for column in range(indent, width)]

    def _side_by_side(self) -> list[Clues] | None:
        starts = _headings(self.records[0])
        body = range(len(starts) == 2, len(self.records))
        if len(starts) < 2 and not (starts := self._two_columns()):
            return None
        left, right = sorted(starts.values())
        for row, column, field in self._fields(body, 0, left):
            if field.removesuffix(".0") not in (str(row), str(row - 1)):  # the lines' numbers
                raise self._error(row, column, f"{quote(field)} stands under no heading")
        for row, column, field in self._fields(range(body.start), left + 1, _MAX_FIELDS):
            if column != right:
                raise self._error(row, column, f"{quote(field)} is a third heading")
        lists = []
        for start in (starts["rows"], starts["columns"]):
            stop = right if start == left else _MAX_FIELDS
            filled = [row for row in body if any(self.records[row][start:stop])]
            if gaps := set(body[: len(filled)]).difference(filled):
                raise self._error(min(gaps), start, "is this an empty clue? Write 0")
            lists.append([self._clue([row], start, stop) or [0] for row in filled])
        return unnumbered(*lists)

    def _two_columns(self) -> dict[str, int]:
        """Without headings, only a field of several numbers tells two lists from other tables."""
        columns = itertools.zip_longest(*self.records, fillvalue="")
        used = {column: fields for column, fields in enumerate(columns) if any(fields)}
        fields = set().union(*used.values()) if len(used) == 2 else set()
        if any(map(_SEVERAL_NUMBERS.search, fields)) and not any(map(_SEPARATOR.fullmatch, fields)):
            return {"rows": min(used), "columns": max(used)}
        return {}

    def _below_separator(self) -> list[Clues] | None:
        records = self.records
        separators = [
            row for row, fields in enumerate(records) if fields and _SEPARATOR.fullmatch(fields[0])
        ]
        if not separators:
            return None
        if len(separators) > 1:
            raise self._error(separators[1], 0, "a sheet has only one separator line")
        (depth,) = separators
        side = list(range(depth + 1, len(records)))
        if not side or not depth:
            raise self._error(depth, 0, "expected the column clues above this, and the rows below")
        if ["0"] in records[depth:]:  # then blank lines are no clues
            side = [row for row in side if records[row]]
        return [[self._clue([row], 0, _MAX_FIELDS) for row in side], self._columns(depth, 0)]

    def _around_grid(self) -> list[Clues]:
        depth, indent = self._corner()
        side = range(depth, len(self.records))
        columns = self._columns(depth, indent)
        for row, column, field in self._fields(side, indent, _MAX_FIELDS):
            is_below = row == side[-1] and not any(self.records[row][:indent])
            is_outside = is_below or column >= indent + len(columns)
            is_mark = len(field) <= _LONGEST_MARK and not _NUMERIC.fullmatch(field)
            if field not in _ZEROS and (is_outside or not is_mark):
                raise self._error(row, column, f"{quote(field)} is no mark in the grid; {_LAYOUT}")
        for row, column, field in reversed(list(self._fields(range(depth), 0, indent))):
            if any(map(str.isalpha, field)):
                self.title = field
            elif field not in _ZEROS:
                raise self._error(row, column, f"{quote(field)} is neither a clue nor a title")
        return [[self._clue([row], 0, indent) for row in side], columns]

    def _extents(self, blanks: tuple[str, ...]) -> Iterator[tuple[int, int, int]]:
        """Each record with numbers, the column of its first, and that after its last."""
        for row, fields in enumerate(self.records):
            numbers = set(filter(_NUMERIC.fullmatch, set(fields).difference(blanks)))
            if used := [column for column, field in enumerate(fields) if field in numbers]:
                yield row, used[0], used[-1] + 1

    def _corner(self) -> tuple[int, int]:
        """The grid's first cell: at the one cut that has all numbers above it right of all below.

        Failing that, the largest corner tells where the grid was meant to start.
        """
        for blanks in ((), _ZEROS):
            rows, starts, stops = list(zip(*self._extents(blanks), strict=True)) or [(), (), ()]
            indents = list(itertools.accumulate(starts, min))
            widths = list(itertools.accumulate(reversed(stops), max))[::-1]
            cuts = [cut for cut in range(1, len(rows)) if widths[cut] <= indents[cut - 1]]
            if len(cuts) == 1:
                (cut,) = cuts
                if rows[cut - 1] + 1 < rows[cut] or widths[cut] < indents[cut - 1]:
                    cause = "is the gap before the grid an empty line? Write 0, or remove it"
                    raise self._error(rows[cut - 1] + 1, widths[cut], cause)
                return rows[cut], widths[cut]
        depth, indent = max(zip(rows[1:], indents, strict=False), key=math.prod, default=(0, 0))
        if cuts or not indent:
            raise FormatError(_LAYOUT, self.first_line)
        return depth, indent


@functools.lru_cache(maxsize=2**10)  # a sheet has few different fields
def _lengths_in(field: str) -> list[int]:
    return read_lengths(TextLine(0, field.strip("[]"), field))


def _used_fields(fields: Iterable[str]) -> list[str]:
    used = list(map(str.strip, fields))
    while used and not used[-1]:
        used.pop()
    if len(used) > _MAX_FIELDS:
        raise csv.Error(f"more than {_MAX_FIELDS:,} cells in a line")
    return used


def _write(puzzle: Puzzle) -> list[str]:
    columns = [clue_text(clue).split() for clue in puzzle.columns]
    depth = max(map(len, columns))
    bottom_aligned = [[""] * (depth - len(clue)) + clue for clue in columns]
    top = [",".join(fields) for fields in zip(*bottom_aligned, strict=True)]
    side = [clue_text(clue, ",") for clue in puzzle.rows]
    return [*top, "####", *side]


CLUE_SHEET = Format("csv", match=_match, read=_read, write=one_by_one(_write))
