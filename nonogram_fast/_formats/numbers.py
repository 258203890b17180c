"""Numbers and clues as people and spreadsheets write them.

Where a function takes a `line`, that is the number to put in its error.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from nonogram_fast._formats.errors import FormatError, quote, unsupported
from nonogram_fast._formats.text import TextLine
from nonogram_fast._model import MAX_SIDE, Block, Clue

_MAX_WORDS = 2 * MAX_SIDE + 2  # a color's name may stand before each block
_SEPARATORS = re.compile(r'[\s,;"]+')
# Spreadsheets add ".0". Three zeros are refused, since "1.000" and "1,000" may mean a thousand.
_NUMBER = re.compile(r"(?!0[0-9]{2})(?P<digits>[0-9]{1,9})(?:\.00?)?")
_FRACTION = re.compile(r"[0-9]+\.[0-9]+")
_SCIENTIFIC = re.compile(r"(?<![\w.])[0-9](?:\.[0-9]{1,20})?[eE]\+0{1,2}[0-3](?![\w.])")
_USUAL_LENGTHS = {str(length): length for length in range(1, MAX_SIDE + 1)}
"""Looking these up reads a tidy clue at twice the speed."""

Color = TypeVar("Color")


def split_clue(text: str, line: int | None = None) -> list[str]:
    """The words of a clue, between spaces, tabs, commas or semicolons."""
    words = _SEPARATORS.split(without_exponents(text), _MAX_WORDS)
    if len(words) > _MAX_WORDS:
        raise FormatError(f"a clue has more than {MAX_SIDE:,} numbers", line)
    return [word for word in words if word]


def without_exponents(text: str) -> str:
    """`text` with whole numbers such as 1.2E+01, from spreadsheets and NumPy, in plain digits."""
    return _SCIENTIFIC.sub(_plain_digits, text) if "+" in text else text


def _plain_digits(found: re.Match[str]) -> str:
    value = float(found[0])
    return f"{value:.0f}" if value.is_integer() else found[0]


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


def without_padding(
    blocks: Sequence[tuple[int, Color]], line: int | None
) -> list[tuple[int, Color]]:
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
