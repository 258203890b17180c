"""Character grids: a picture with one character a cell, or one spreadsheet cell a cell.

First the title and the cells are found, whatever they mean, and then the background and the colors.
"""

import re
import string
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonogram_fast._formats.colors import BLACK
from nonogram_fast._formats.errors import FormatError, quote, unsupported
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.parts import (
    BACKGROUND,
    TRIANGLES,
    NamedParts,
    NamedPicture,
    check_row_length,
    row_texts,
)
from nonogram_fast._formats.source import Source, split_title
from nonogram_fast._formats.text import TextLine, half_width, has_content, without_exponents
from nonogram_fast._model import MAX_SIDE, Puzzle, default_palette

_NUMBERED_INKS = "#23456789"
_WRITTEN = "." + _NUMBERED_INKS + string.ascii_letters.replace("x", "").replace("X", "")
"""What is written for the background and for each color. An x could be taken for a cross."""

_VISIBLE_BACKGROUNDS = ".·・⬜□☐◻░_-0"
_BACKGROUNDS = _VISIBLE_BACKGROUNDS + " wW"
"""The first of these that a picture has is its background."""
_BLACK_SQUARES = "■█◼⬛"
_CROSSES = "xX\u00d7"
_EMOJI_COLORS = {
    "⬛": BLACK,
    "🟥": "#dd2e44",
    "🟧": "#f4900c",
    "🟨": "#fdcb58",
    "🟩": "#78b159",
    "🟦": "#55acee",
    "🟪": "#aa8ed6",
    "🟫": "#c1694f",
}

_INKS = "#1Xx*@Oo●▓" + _BLACK_SQUARES
_FAMILIAR = {*_VISIBLE_BACKGROUNDS, " ", *_INKS, *_CROSSES, *TRIANGLES, *_EMOJI_COLORS}
"""A text of only these is a picture, and not prose."""

_CELLS_PER_SYMBOL = 3
"""A picture repeats its characters at least so often on average, and a few short words do not."""
_LETTERS_OF_A_WORD = 3
"""A first row with so many unfamiliar letters, above familiar cells, may be a title."""

_DELIMITER = re.compile(r"[\t,;]")

_MINUS_ONE = re.compile(r'(?<![^\s,;"])-1(?:\.0)?(?![^\s,;"])')
_EMOJI_SELECTOR = "\ufe0f"  # invisible, after a square that is to be drawn in color


class _CharacterGrid(NamedTuple):
    title: str
    lines: Sequence[TextLine]
    rows: list[str]
    """The cells of each line, with one character each."""


def _symbols_in(rows: list[str]) -> set[str]:
    return set().union(*rows)


def _match(source: Source) -> Match:
    """Any text is a grid of something, so only a likely picture is taken for one."""
    try:
        grid = _find_grid(source.opening())
    except FormatError:
        return Match.NO
    symbols = _symbols_in(grid.rows)
    if _DELIMITER.search(grid.lines[0].raw.strip()):
        may_be_clues = {" ", "1"} <= symbols
        return Match.MAYBE if symbols <= _FAMILIAR and not may_be_clues else Match.NO
    if len(grid.rows[0]) == 1 and symbols & set("01") and symbols & set(_NUMBERED_INKS):
        return Match.NO  # clues of one block each
    if symbols <= _FAMILIAR:
        return Match.SURE if symbols.isdisjoint("01") else Match.MAYBE
    if _may_start_with_title(grid.rows):
        return Match.SURE
    return Match.MAYBE if _looks_colored(grid.rows, symbols) else Match.NO


def _looks_colored(rows: list[str], symbols: set[str]) -> bool:
    whole_rows = rows[:-1] or rows  # the head may end within the last
    if len(set(map(len, whole_rows))) > 1:
        return False
    if symbols <= set(".01" + _NUMBERED_INKS) and symbols & set(".#0"):
        return True
    if symbols <= set(_WRITTEN) and symbols >= set("#2"):  # as we write many colors
        return True
    is_repetitive = sum(map(len, rows)) >= _CELLS_PER_SYMBOL * len(symbols)
    return len(rows) > 1 and is_repetitive and not symbols.isdisjoint(_VISIBLE_BACKGROUNDS)


def _read(source: Source) -> Iterator[Puzzle]:
    grid = _find_grid(source)
    first_line = grid.lines[0].number
    if max(len(grid.rows), *map(len, grid.rows)) > MAX_SIDE:
        raise FormatError(f"a picture may have at most {MAX_SIDE:,} cells a side", first_line)
    if _may_start_with_title(grid.rows):
        cause = f"is {quote(grid.rows[0])} a title or a row? Put a blank line below a title"
        raise FormatError(cause, first_line)
    symbols = _symbols_in(grid.rows)
    _refuse_partial_cells(symbols, grid.lines)
    background = _background(symbols, grid.lines)
    rows = _even_rows(grid, background)
    if not rows[0]:
        raise FormatError("there is no picture")
    inks = symbols - {background, " "}
    if inks == {"x", "X"}:
        rows = [row.replace("x", "X") for row in rows]
        inks = {"X"}
    parts = NamedParts({"title": grid.title})
    parts.colors.update(_colors(inks))
    names = {symbol: symbol if symbol in inks else BACKGROUND for symbol in _symbols_in(rows)}
    parts.goal = NamedPicture("".join(rows), len(rows[0]), names)
    yield parts.puzzle()


def _may_start_with_title(rows: list[str]) -> bool:
    first, *rest = rows
    is_word = first.isalpha() and len(set(first) - _FAMILIAR) >= _LETTERS_OF_A_WORD
    return is_word and bool(rest) and _symbols_in(rest) <= _FAMILIAR


def _refuse_partial_cells(symbols: set[str], lines: Sequence[TextLine]) -> None:
    if symbols & set(TRIANGLES):
        raise unsupported("triangles", "the picture has half cells", _line_with(TRIANGLES, lines))
    if "?" in symbols:
        cause = "the picture has unknown cells (?), so it gives no clues"
        raise FormatError(cause, _line_with("?", lines))


def _line_with(symbols: str, lines: Sequence[TextLine]) -> int:
    return next((line.number for line in lines if set(symbols) & set(line.text)), lines[0].number)


def _background(symbols: set[str], lines: Sequence[TextLine]) -> str:
    """The character of the background, or "" if every cell is filled."""
    crosses = symbols & set(_CROSSES)
    if crosses and symbols & set("#●" + _BLACK_SQUARES):
        cross = min(crosses)
        if len(symbols) == 2:
            return cross
        cause = f"is {quote(cross)} a color or a crossed cell? Replace it"
        raise FormatError(cause, _line_with(_CROSSES, lines))
    letters_are_colors = any(map(str.isdigit, symbols)) and "0" not in symbols
    for symbol in _BACKGROUNDS:
        if symbol in symbols and not (symbol in "wW" and letters_are_colors):
            return symbol
    if len(symbols) == 1 or symbols <= set(_EMOJI_COLORS) or symbols & set(_NUMBERED_INKS):
        return ""
    raise FormatError("which character is the background? Write it as a period", lines[0].number)


def _even_rows(grid: _CharacterGrid, background: str) -> list[str]:
    """The rows at one length. Editors drop or add spaces at the end of a line."""
    if background == " ":
        width = max(map(len, grid.rows))
        return [row.ljust(width) for row in grid.rows]
    rows = [row.rstrip() for row in grid.rows]
    for line, row in zip(grid.lines, rows, strict=True):
        check_row_length(row, rows[0], line.number)
        if " " in row:
            cause = f"is the blank a cell? The background is {quote(background)}"
            raise FormatError(cause, line.number)
    return rows


def _colors(inks: set[str]) -> dict[str, str]:
    ordered = _ordered_inks(inks)
    defaults = default_palette(len(ordered))[1:]
    return {ink: _EMOJI_COLORS.get(ink, rgb) for ink, rgb in zip(ordered, defaults, strict=True)}


def _ordered_inks(inks: set[str]) -> list[str]:
    """A digit is the number of its color. Otherwise black comes first, then the written order."""
    for numbered in (_NUMBERED_INKS, "123456789"):
        if inks <= set(numbered):
            highest = max((int(ink) for ink in inks if ink.isdigit()), default=1)
            return list(numbered[:highest])
    blacks = "#1" + _BLACK_SQUARES
    return sorted(inks, key=lambda ink: (ink not in blacks, _WRITTEN.find(ink), ink))


def _find_grid(source: Source) -> _CharacterGrid:
    source = source.with_text(_with_plain_numbers(source.raw))
    all_lines = source.lines()
    title, body = split_title(source, lambda line: _may_be_row(line, all_lines))
    lines = _trimmed(all_lines[body.first_line - source.first_line :])
    if not lines:
        raise FormatError("there is no picture")
    return _CharacterGrid(title, lines, _rows(lines))


def _with_plain_numbers(text: str) -> str:
    """A solved grid as NumPy saves it, with 0 in place of -1."""
    text = without_exponents(text)
    if "-1" not in text:
        return text
    has_unknown_cells = "0" in text.replace(".0", "")  # which is what 0 means beside a -1
    is_delimited = _DELIMITER.search(text.strip().replace(" ", ","))
    return _MINUS_ONE.sub("0", text) if is_delimited and not has_unknown_cells else text


def _trimmed(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """Without blank lines at both ends."""
    if any(symbol in line.text for line in lines for symbol in _VISIBLE_BACKGROUNDS):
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
    symbols = _symbols_in(rows)
    own_symbols = set(text) - symbols
    own_letters = "".join(filter(str.isalpha, own_symbols))
    has_word = len(own_letters) > 1 or not own_letters.isascii()
    is_misfit = is_set_apart or len(text) != len(rows[0]) or " " in own_symbols
    rest_is_picture = symbols <= _FAMILIAR or len(set(map(len, rows))) == 1
    if not (has_word and is_misfit and rest_is_picture):
        return False
    return not _is_damaged_row(text, rows[0], symbols)


def _is_damaged_row(text: str, next_row: str, symbols: set[str]) -> bool:
    """Whether a line with words is still mostly cells: it must not pass for a title."""
    if _DELIMITER.search(next_row):
        return any(field.strip(' "') in symbols for field in _DELIMITER.split(text, MAX_SIDE))
    cells = [char for char in text if char in symbols and char != " " and not char.isalpha()]
    return len(next_row) > 2 and 2 * len(cells) > len(next_row)


def _rows(lines: Sequence[TextLine]) -> list[str]:
    texts = [half_width(line.raw).replace(_EMOJI_SELECTOR, "") for line in lines]
    if any(_DELIMITER.search(text.strip()) for text in texts):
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
    symbols = _symbols_in(texts)
    if symbols == {" ", "1"}:
        return "  " in "".join(texts)
    return symbols.isdisjoint(_VISIBLE_BACKGROUNDS + "1")


def _delimited_rows(texts: list[str], lines: Sequence[TextLine]) -> list[str]:
    rows = [_delimited_row(text, line.number) for text, line in zip(texts, lines, strict=True)]
    if any("0" in row for row in rows):  # then empty fields at the end are padding
        return [row.rstrip() for row in rows]
    return rows


def _delimited_row(text: str, line: int) -> str:
    """An empty field becomes a space."""
    cells = []
    for field in _DELIMITER.split(text):
        cell = field.strip(' "') or " "
        if cell[1:] not in ("", ".0"):
            raise FormatError(f"a cell of a picture is one character, not {quote(cell)}", line)
        cells.append(cell[0])
    return "".join(cells)


def _write(puzzle: Puzzle) -> list[str]:
    assert puzzle.goal is not None
    return row_texts(puzzle.goal, _WRITTEN)


CHARACTERS = Format(
    "grid", _match, _read, one_by_one(_write), colors=len(_WRITTEN) - 1, picture=True
)
