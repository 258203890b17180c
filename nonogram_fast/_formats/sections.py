"""Runs of lines with one clue each, where a blank line may be an empty clue or mere space."""

import itertools
import json
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.numbers import read_lengths, total
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, is_comment

ClueReader = Callable[[TextLine], list[Any]]

_ZERO = [0]
_JSON = json.JSONDecoder()
_NUMBERS_ONLY = re.compile(r"[0-9, \t\n]*+")
_LONGEST_AT_ONCE = 2**16
"""Characters. Longer sections are read line by line, which checks the limits."""


class Section(NamedTuple):
    """A clue for each line: `[]` for a blank one, and `[0]` where the empty clue is written."""

    clues: list[list[Any]]
    line_numbers: Sequence[int]

    @property
    def extent(self) -> int:
        """The number of lines up to the last that is not blank."""
        end = len(self.clues)
        while end and not self.clues[end - 1]:
            end -= 1
        return end

    @property
    def written(self) -> int:
        """The number of lines that are not blank."""
        return len(self.clues) - self.clues.count([])

    @property
    def writes_zeros(self) -> bool:
        """Whether a clue is `0`. Blank lines beside such a one are no clues."""
        return _ZERO in self.clues

    def first(self, count: int) -> "Section":
        return Section(self.clues[:count], self.line_numbers[:count])

    def without_blanks(self) -> "Section":
        line_numbers = list(itertools.compress(self.line_numbers, self.clues))
        return Section(list(filter(None, self.clues)), line_numbers)

    def followed_by(self, other: "Section") -> "Section":
        return Section(self.clues + other.clues, [*self.line_numbers, *other.line_numbers])

    def with_count(self, count: int, kind: str, header: int) -> "Section":
        """The `count` lines that hold clues. Blank ones are clues only if the count needs them.

        `kind` names the clues, and line `header` announced them.
        """
        written = self.written
        if written == count:
            return self.without_blanks()
        if self.extent <= count <= len(self.clues) and not self.writes_zeros:
            return self.first(count)
        cause = f"expected {count} lines of {kind} clues, found {written}"
        if blanks := self.extent - written:
            cause += f" and {blanks} blank (write an empty clue as 0)"
        raise FormatError(cause, header)


def read_section(source: Source, read_clue: ClueReader = read_lengths) -> Section:
    """The clues on all lines of `source` but its comments.

    Plain numbers are plain lengths in every format, so `read_clue` gets only the other sections.
    """
    clues = _read_at_once(source.text)
    if clues is not None:
        return Section(clues, range(source.first_line, source.first_line + len(clues)))
    lines = source.lines()
    return read_lines([line for line in lines if not is_comment(line)], read_clue)


def read_lines(lines: Sequence[TextLine], read_clue: ClueReader = read_lengths) -> Section:
    clues = [(read_clue(line) or _ZERO) if line.text.strip(",; \t") else [] for line in lines]
    return Section(clues, [line.number for line in lines])


def _read_at_once(text: str) -> list[list[int]] | None:
    """The clues of a tidy section, which are JSON but for the brackets. None for any other."""
    if len(text) > _LONGEST_AT_ONCE or not _NUMBERS_ONLY.fullmatch(text):
        return None
    if not text:
        return []
    numbers = text.removesuffix("\n").replace("\t", ",").replace(" ", ",")
    table = "[[" + numbers.replace("\n", "],[") + "]]"
    if ",0" in table or "[0," in table:  # padding, or a blotted clue
        return None
    try:
        return _JSON.raw_decode(table)[0]
    except ValueError:
        return None


def check_no_clue_lost(section: Section, height: int) -> None:
    """A blank line that made up the count may hide a clue that was lost: then the totals differ.

    `section` has the clues of `height` rows, and then those of the columns.
    """
    if all(section.clues):
        return
    row_total = total(section.clues[:height])
    column_total = total(section.clues[height:])
    if row_total != column_total:
        lines = zip(section.line_numbers, section.clues, strict=True)
        cause = (
            "a clue seems to be missing: with this blank line as an empty clue, "
            f"the rows total {row_total:,} and the columns {column_total:,}"
        )
        raise FormatError(cause, [number for number, clue in lines if not clue][-1])
