"""Where a character grid's title and cells are, whatever the cells mean."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from nonogram_fast._formats.characters.symbols import FAMILIAR, VISIBLE_BACKGROUNDS, symbols_in
from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.numbers import without_exponents
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, half_width, has_content
from nonogram_fast._formats.titles import split_title
from nonogram_fast._model import MAX_SIDE

DELIMITER = re.compile(r"[\t,;]")

_MINUS_ONE = re.compile(r'(?<![^\s,;"])-1(?:\.0)?(?![^\s,;"])')
_EMOJI_SELECTOR = "\ufe0f"  # invisible, after a square that is to be drawn in color


class CharacterGrid(NamedTuple):
    title: str
    lines: Sequence[TextLine]
    rows: list[str]
    """The cells of each line, with one character each."""


def find_grid(source: Source) -> CharacterGrid:
    source = source.with_text(_with_plain_numbers(source.raw))
    all_lines = source.lines()
    title, body = split_title(source, lambda line: _may_be_row(line, all_lines))
    lines = _trimmed(all_lines[body.first_line - source.first_line :])
    if not lines:
        raise FormatError("there is no picture")
    return CharacterGrid(title, lines, _rows(lines))


def _with_plain_numbers(text: str) -> str:
    """A solved grid as NumPy saves it, with 0 in place of -1."""
    text = without_exponents(text)
    if "-1" not in text:
        return text
    has_unknown_cells = "0" in text.replace(".0", "")  # which is what 0 means beside a -1
    is_delimited = DELIMITER.search(text.strip().replace(" ", ","))
    return _MINUS_ONE.sub("0", text) if is_delimited and not has_unknown_cells else text


def _trimmed(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """Without blank lines at both ends."""
    if any(symbol in line.text for line in lines for symbol in VISIBLE_BACKGROUNDS):
        is_row = [has_content(line) for line in lines]
    else:  # the background is spaces, and a line of them as wide as the picture is a row
        width = max((len(line.raw) for line in lines), default=0)
        is_row = [bool(line.text) or len(line.raw) == width > 0 for line in lines]
    kept = [index for index, keep in enumerate(is_row) if keep]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def _may_be_row(line: TextLine, all_lines: Sequence[TextLine]) -> bool:
    """Any characters can be colors, so only the picture below it tells what a line is."""
    if not any(map(str.isalpha, line.text)):
        return True
    below = all_lines[line.number - all_lines[0].number + 1 :]
    rows = [row.text for row in _trimmed(below)]
    return not rows or not _is_title(line.text, rows, is_set_apart=not below[0].text)


def _is_title(text: str, rows: list[str], is_set_apart: bool) -> bool:
    """Whether a first line has letters of its own, and would not fit `rows` as one more."""
    symbols = symbols_in(rows)
    own_symbols = set(text) - symbols
    own_letters = "".join(filter(str.isalpha, own_symbols))
    has_word = len(own_letters) > 1 or not own_letters.isascii()
    is_misfit = is_set_apart or len(text) != len(rows[0]) or " " in own_symbols
    rest_is_picture = symbols <= FAMILIAR or len(set(map(len, rows))) == 1
    if not (has_word and is_misfit and rest_is_picture):
        return False
    return not _is_damaged_row(text, rows[0], symbols)


def _is_damaged_row(text: str, next_row: str, symbols: set[str]) -> bool:
    """Whether a line with words is still mostly cells: it must not pass for a title."""
    if DELIMITER.search(next_row):
        return any(field.strip(' "') in symbols for field in DELIMITER.split(text, MAX_SIDE))
    cells = [char for char in text if char in symbols and char != " " and not char.isalpha()]
    return len(next_row) > 2 and 2 * len(cells) > len(next_row)


def _rows(lines: Sequence[TextLine]) -> list[str]:
    texts = [half_width(line.raw).replace(_EMOJI_SELECTOR, "") for line in lines]
    if any(DELIMITER.search(text.strip()) for text in texts):
        return _delimited_rows(texts, lines)
    if _spaces_are_cells(texts):
        return texts
    if all(map(_is_spaced_row, texts)):
        return ["".join(word[0] for word in text.split()) for text in texts]
    unindented = textwrap.dedent("\n".join(texts))
    return [text.rstrip() for text in unindented.split("\n")]


def _is_spaced_row(text: str) -> bool:
    return all(len(word.removesuffix(".0")) == 1 for word in text.split())


def _spaces_are_cells(texts: list[str]) -> bool:
    """They are not if there is another background, or if they stand singly between ones."""
    symbols = symbols_in(texts)
    if symbols == {" ", "1"}:
        return "  " in "".join(texts)
    return symbols.isdisjoint(VISIBLE_BACKGROUNDS + "1")


def _delimited_rows(texts: list[str], lines: Sequence[TextLine]) -> list[str]:
    rows = [_delimited_row(text, line.number) for text, line in zip(texts, lines, strict=True)]
    if any("0" in row for row in rows):  # then empty fields at the end are padding
        return [row.rstrip() for row in rows]
    return rows


def _delimited_row(text: str, line: int) -> str:
    """An empty field becomes a space."""
    cells = []
    for field in DELIMITER.split(text):
        cell = field.strip(' "') or " "
        if cell[1:] not in ("", ".0"):
            raise FormatError(f"a cell of a picture is one character, not {quote(cell)}", line)
        cells.append(cell[0])
    return "".join(cells)
