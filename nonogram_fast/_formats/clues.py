"""Numbers and clues as people and spreadsheets write them, and *sections* of a clue a line.

In a section, a blank line may be an empty clue or mere space. Where a function takes a `line`, that
is the number to put in its error.
"""

import bisect
import itertools
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from nonogram_fast._formats.errors import FormatError, quote, unsupported
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, is_comment, without_exponents
from nonogram_fast._model import MAX_SIDE, Block, Clue

_MAX_WORDS = 2 * MAX_SIDE + 2  # a color's name may stand before each block
_SEPARATORS = re.compile(r'[\s,;"]+')
# Spreadsheets add ".0". Three zeros are refused, since "1.000" and "1,000" may mean a thousand.
_NUMBER = re.compile(r"(?!0[0-9]{2})(?P<digits>[0-9]{1,9})(?:\.00?)?")
_FRACTION = re.compile(r"[0-9]+\.[0-9]+")
_USUAL_LENGTHS = {str(length): length for length in range(1, MAX_SIDE + 1)}
"""Looking these up reads a tidy clue at twice the speed."""


Clues: TypeAlias = list[list[Any]]
ClueReader: TypeAlias = Callable[[TextLine], list[Any]]

_ZERO = [0]
_JSON = json.JSONDecoder()
_NUMBERS_ONLY = re.compile(r"[0-9, \t\n]*+")
_LONGEST_AT_ONCE = 2**16
"""Characters. Longer sections are read line by line, which checks the limits."""


def split_clue(text: str, line: int | None = None) -> list[str]:
    """The words of a clue, between spaces, tabs, commas or semicolons."""
    words = _SEPARATORS.split(without_exponents(text), _MAX_WORDS)
    if len(words) > _MAX_WORDS:
        raise FormatError(f"a clue has more than {MAX_SIDE:,} numbers", line)
    return [word for word in words if word]


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def read_number(word: str, line: int | None = None) -> int:
    """A whole number from 0."""
    if word in _USUAL_LENGTHS:
        return _USUAL_LENGTHS[word]
    if found := _NUMBER.fullmatch(word):
        return int(found["digits"])
    if word.startswith("?"):
        raise unsupported("blotted clues", f"{quote(word)} hides a block's length", line)
    if _FRACTION.fullmatch(word):
        question = "did a spreadsheet join two numbers of a clue?"
        raise FormatError(f"{quote(word)} is not a whole number; {question}", line)
    raise FormatError(f"expected a whole number from 0 to 999,999,999, not {quote(word)}", line)


def read_size(word: str, name: str, line: int | None = None) -> int:
    """A width or a height, as `name` says."""
    size = read_number(word, line)
    if not 1 <= size <= MAX_SIDE:
        raise FormatError(f"the {name} must be from 1 to {MAX_SIDE:,}, not {size:,}", line)
    return size


def read_lengths(line: TextLine) -> list[int]:
    """A black-and-white clue."""
    try:
        return [_USUAL_LENGTHS[word] for word in line.text.split(None, MAX_SIDE)]
    except KeyError:
        words = split_clue(line.text, line.number)
        blocks = [(read_number(word, line.number), 1) for word in words]
        return [length for length, _ in without_padding(blocks, line.number)]


def read_declared_blocks(
    words: Iterable[str], names: Mapping[str, str], where: str, line: int
) -> list[Any]:
    """A clue such as `3r 1`. `names` has the color of each suffix that is declared `where`."""
    blocks = []
    for word in words:
        digits = None if word in _USUAL_LENGTHS else _NUMBER.match(word)
        suffix = word[digits.end() :] if digits else ""
        length = read_number(digits[0] if digits else word, line)
        if length and suffix not in names:
            raise FormatError(f"the color of {quote(word)} is not declared {where}", line)
        blocks.append((length, names.get(suffix)))
    return without_padding(blocks, line)


def without_padding(blocks: Sequence[tuple[int, Any]], line: int | None) -> list[Any]:
    """(length, color) pairs without the zeros that stand for an empty clue or pad its ends."""
    kept = [index for index, (length, _) in enumerate(blocks) if length]
    if kept and kept[-1] - kept[0] + 1 != len(kept):
        raise unsupported("blotted clues", "a 0 stands between two blocks", line)
    return [blocks[index] for index in kept]


def total(clues: Iterable[Iterable[Any]]) -> int:
    """The filled cells of some clues, whose blocks are lengths or start with one."""
    return sum(block if isinstance(block, int) else block[0] for clue in clues for block in clue)


def clue_text(clue: Clue, separator: str = " ", empty: str = "0") -> str:
    """A black-and-white clue as text."""
    return separator.join(map(str, clue)) or empty


def colored_clue_text(
    blocks: Iterable[Block], suffixes: Sequence[str], separator: str = " ", empty: str = "0"
) -> str:
    """A clue such as `3a 1b`. `suffixes` has that of each color from 1, or none for one color."""
    words = (f"{length}{suffixes[color - 1] if suffixes else ''}" for length, color in blocks)
    return separator.join(words) or empty


class Section(NamedTuple):
    """A clue for each line: `[]` for a blank one, and `[0]` where the empty clue is written."""

    clues: Clues
    line_numbers: list[int]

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

    def part(self, start: int, stop: int | None = None) -> "Section":
        return Section(self.clues[start:stop], self.line_numbers[start:stop])

    def cut(self, line: int) -> tuple["Section", "Section"]:
        """What is above a line, and the rest."""
        index = bisect.bisect_left(self.line_numbers, line)
        return self.part(0, index), self.part(index)

    def without_blanks(self) -> "Section":
        line_numbers = list(itertools.compress(self.line_numbers, self.clues))
        return Section(list(filter(None, self.clues)), line_numbers)

    def followed_by(self, other: "Section") -> "Section":
        return Section(self.clues + other.clues, self.line_numbers + other.line_numbers)

    def with_count(self, count: int, kind: str) -> "Section":
        """The `count` lines of clues of a `kind`. Blank ones are clues only if that needs them."""
        written = self.written
        if written == count:
            return self.without_blanks()
        if self.extent <= count <= len(self.clues) and not self.writes_zeros:
            return self.part(0, count)
        cause = f"expected {count} lines of {kind} clues, found {written}"
        if blanks := self.extent - written:
            cause += f" and {blanks} blank (write an empty clue as 0)"
        raise FormatError(cause)

    def uncounted(self) -> Clues:
        """The clues of a list without a size, which only that could tell from blank lines."""
        clues = self.clues[: self.extent]
        if not all(clues):
            cause = "is this blank line an empty clue? Write 0, or remove it"
            raise FormatError(cause, self.line_numbers[clues.index([])])
        return clues


def read_section(source: Source, read_clue: ClueReader = read_lengths) -> Section:
    """The clues on all lines of `source` but its comments.

    Plain numbers are plain lengths in every format, so `read_clue` gets only the other sections.
    """
    clues = _read_at_once(source.text)
    if clues is not None:
        return Section(clues, list(range(source.first_line, source.first_line + len(clues))))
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


def balanced_cuts(clues: Iterable[list[int]]) -> set[int]:
    """The numbers of first clues that have half of all cells, so that the totals agree."""
    cells = [0, *itertools.accumulate(map(sum, clues))]
    return {count for count, before in enumerate(cells) if 2 * before == cells[-1]}


def check_no_clue_lost(rows: Section, columns: Section) -> None:
    """A blank line that made up the count may hide a clue that was lost: then the totals differ."""
    if all(rows.clues + columns.clues) or total(rows.clues) == total(columns.clues):
        return
    cause = (
        "a clue seems to be missing: with this blank line as an empty clue, "
        f"the rows total {total(rows.clues):,} and the columns {total(columns.clues):,}"
    )
    lines = zip(*rows.followed_by(columns), strict=True)
    raise FormatError(cause, [number for clue, number in lines if not clue][-1])


def unnumbered(rows: Clues, columns: Clues) -> list[Clues]:
    """Both lists, without the numbers of their lines if those stand first without any sign.

    They cannot be blocks, since the last row and the last column would not both have room.
    """
    lists = [rows, columns]
    for clues in lists:
        counts = (total([clue[:1]]) == number for number, clue in enumerate(clues, 1))
        if len(clues) < 2 or len(clues[-1]) < 2 or not all(counts):
            return lists
    return [[clue[1:] for clue in clues] for clues in lists]
