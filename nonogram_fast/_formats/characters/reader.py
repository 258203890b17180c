"""Whether a text is a picture, which of its characters is the background, and what the rest are."""

from collections.abc import Iterator, Sequence

from nonogram_fast._formats.characters.layout import DELIMITER, CharacterGrid, find_grid
from nonogram_fast._formats.characters.symbols import (
    BACKGROUNDS,
    BLACK_SQUARES,
    CROSSES,
    EMOJI_COLORS,
    FAMILIAR,
    NUMBERED_INKS,
    VISIBLE_BACKGROUNDS,
    WRITTEN,
    symbols_in,
)
from nonogram_fast._formats.errors import FormatError, quote, unsupported
from nonogram_fast._formats.format import Match
from nonogram_fast._formats.parts import BACKGROUND, NamedParts
from nonogram_fast._formats.pictures import TRIANGLES, NamedPicture, check_row_length
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine
from nonogram_fast._model import MAX_SIDE, Puzzle, default_palette

_CELLS_PER_SYMBOL = 3
"""A picture repeats its characters at least so often on average, and a few short words do not."""
_LETTERS_OF_A_WORD = 3
"""A first row with so many unfamiliar letters, above familiar cells, may be a title."""


def match(source: Source) -> Match:
    """Any text is a grid of something, so only a likely picture is taken for one."""
    try:
        grid = find_grid(source.opening())
    except FormatError:
        return Match.NO
    symbols = symbols_in(grid.rows)
    if DELIMITER.search(grid.lines[0].raw.strip()):
        may_be_clues = {" ", "1"} <= symbols
        return Match.MAYBE if symbols <= FAMILIAR and not may_be_clues else Match.NO
    if symbols <= FAMILIAR:
        return Match.SURE if symbols.isdisjoint("01") else Match.MAYBE
    if _may_start_with_title(grid.rows):
        return Match.SURE
    return Match.MAYBE if _looks_colored(grid.rows, symbols) else Match.NO


def _looks_colored(rows: list[str], symbols: set[str]) -> bool:
    whole_rows = rows[:-1] or rows  # the head may end within the last
    if len(set(map(len, whole_rows))) > 1:
        return False
    if symbols <= set(".01" + NUMBERED_INKS) and symbols & set(".#0"):
        return True
    if symbols <= set(WRITTEN) and symbols >= set("#2"):  # as we write many colors
        return True
    is_repetitive = sum(map(len, rows)) >= _CELLS_PER_SYMBOL * len(symbols)
    return len(rows) > 1 and is_repetitive and not symbols.isdisjoint(VISIBLE_BACKGROUNDS)


def read(source: Source) -> Iterator[Puzzle]:
    grid = find_grid(source)
    first_line = grid.lines[0].number
    if max(len(grid.rows), *map(len, grid.rows)) > MAX_SIDE:
        raise FormatError(f"a picture may have at most {MAX_SIDE:,} cells a side", first_line)
    if _may_start_with_title(grid.rows):
        cause = f"is {quote(grid.rows[0])} a title or a row? Put a blank line below a title"
        raise FormatError(cause, first_line)
    symbols = symbols_in(grid.rows)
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
    names = {symbol: symbol if symbol in inks else BACKGROUND for symbol in symbols_in(rows)}
    parts.goal = NamedPicture("".join(rows), len(rows[0]), names)
    yield parts.puzzle()


def _may_start_with_title(rows: list[str]) -> bool:
    first, *rest = rows
    is_word = first.isalpha() and len(set(first) - FAMILIAR) >= _LETTERS_OF_A_WORD
    return is_word and bool(rest) and symbols_in(rest) <= FAMILIAR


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
    crosses = symbols & set(CROSSES)
    if crosses and symbols & set("#●" + BLACK_SQUARES):
        cross = min(crosses)
        if len(symbols) == 2:
            return cross
        cause = f"is {quote(cross)} a color or a crossed cell? Replace it"
        raise FormatError(cause, _line_with(CROSSES, lines))
    letters_are_colors = any(map(str.isdigit, symbols)) and "0" not in symbols
    for symbol in BACKGROUNDS:
        if symbol in symbols and not (symbol in "wW" and letters_are_colors):
            return symbol
    if len(symbols) == 1 or symbols <= set(EMOJI_COLORS) or symbols & set(NUMBERED_INKS):
        return ""
    raise FormatError("which character is the background? Write it as a period", lines[0].number)


def _even_rows(grid: CharacterGrid, background: str) -> list[str]:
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
    return {ink: EMOJI_COLORS.get(ink, rgb) for ink, rgb in zip(ordered, defaults, strict=True)}


def _ordered_inks(inks: set[str]) -> list[str]:
    """A digit is the number of its color. Otherwise black comes first, then the written order."""
    for numbered in (NUMBERED_INKS, "123456789"):
        if inks <= set(numbered):
            highest = max((int(ink) for ink in inks if ink.isdigit()), default=1)
            return list(numbered[:highest])
    blacks = "#1" + BLACK_SQUARES
    return sorted(inks, key=lambda ink: (ink not in blacks, WRITTEN.find(ink), ink))
