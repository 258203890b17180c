"""A view's grid in characters: as a table with its clues, or as a miniature.

Text is made of *strips*, and a strip of *spans* that have one
style each. Text that is *painted* shows colors as such; otherwise letters stand for them.
"""

import functools
import itertools
import string
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from nonogram_fast._drawing.view import (
    BLACK,
    HEAVY_EVERY,
    HIGHLIGHT_COLOR,
    MARK_COLOR,
    View,
    contrast,
)
from nonogram_fast._model import CROSSED, UNKNOWN, Block, Square

_LETTERS = dict(enumerate(string.ascii_letters + "!$%&()/<=>@^", start=1))  # for each color
_FILLED_SIGN = "█"
_UNKNOWN_SIGN = "·"
_CROSS_SIGN = "\u00d7"
_MARKED_FILLED_SIGN = "▒"
_MARKED_EMPTY_SIGN = "░"
_UPPER_HALF = "▀"
_UNKNOWN_COLOR = "#999999"
_LINE_NUMBER_STYLE = "dim"
_LEGEND_COLUMNS = 6  # which fit a terminal of 80


class Span(NamedTuple):
    text: str
    style: str = ""
    """As Rich spells it."""


Strip: TypeAlias = list[Span]


class Table:
    """The clues and the grid, ruled every five cells. A cell is as wide as the clues above need."""

    def __init__(self, view: View, painted: bool) -> None:
        self._view = view
        self._painted = painted
        self._colored = view.is_colored
        self._crosses = view.shows_crosses
        self._marked = set(view.marked)
        line = view.highlighted
        self._highlighted = set() if line is None else set(map(line.square, range(line.length)))

        number = functools.cache(self._number)  # a million blocks have few different numbers
        self._above = [list(map(number, blocks)) for blocks in view.column_clues]
        self._beside = [list(map(number, blocks)) for blocks in view.row_clues]
        numbers_above = set(itertools.chain.from_iterable(self._above))
        self._cell_width = 1 + max((len(span.text) for span in numbers_above), default=1)
        self._margin = max(map(_clue_width, self._beside))
        self.width = sum(len(span.text) for span in self._divider("┌", "┬", "┐"))
        self.width += len(self._row_number(view.puzzle.height - 1).text)

    def strips(self) -> Iterator[Strip]:
        yield from self._column_clues()
        yield self._divider("┌", "┬", "┐")
        for row, values in enumerate(self._view.cells.tolist()):
            if row > 0 and row % HEAVY_EVERY == 0:
                yield self._divider("├", "┼", "┤")
            cells = [self._cell((row, column), value) for column, value in enumerate(values)]
            ruled = [Span("│"), *_in_groups(cells, "│"), Span("│")]
            yield [*self._row_clue(row), *ruled, self._row_number(row)]
        yield self._divider("└", "┴", "┘")
        if self._view.numbered:
            yield self._column_numbers()

    def _row_number(self, row: int) -> Span:
        return Span(f" {row + 1}", _LINE_NUMBER_STYLE) if self._view.numbered else Span("")

    def _column_numbers(self) -> Strip:
        """Only the columns before a divider have room for theirs."""
        group_width = 1 + HEAVY_EVERY * self._cell_width
        columns = range(HEAVY_EVERY, self._view.puzzle.width + 1, HEAVY_EVERY)
        numbers = "".join(f"{column:{group_width}}" for column in columns)
        return [Span(" " * self._margin), Span(numbers, _LINE_NUMBER_STYLE)]

    def _number(self, block: Block) -> Span:
        length, color = block
        if not self._colored or color == 0:
            return Span(str(length))
        if self._painted:
            return Span(str(length), self._style_of(color))
        return Span(f"{length}{_LETTERS[color]}")

    def _style_of(self, color: int) -> str:
        background = self._view.puzzle.palette[color]
        return f"{contrast(background)} on {background}"

    def _column_clues(self) -> Iterator[Strip]:
        """They all end just above the grid."""
        for from_end in range(max(map(len, self._above)), 0, -1):
            numbers = [
                clue[-from_end] if from_end <= len(clue) else Span("") for clue in self._above
            ]
            padded = [Span(text.rjust(self._cell_width), style) for text, style in numbers]
            yield [Span(" " * (self._margin + 1)), *_in_groups(padded, " ")]

    def _row_clue(self, row: int) -> Strip:
        clue = self._beside[row]
        strip = [Span(" " * (self._margin - _clue_width(clue)))]
        for number in clue:
            strip += [number, Span(" ")]
        return strip

    def _divider(self, left: str, middle: str, right: str) -> Strip:
        dashes = [Span("─" * self._cell_width)] * self._view.puzzle.width
        return [Span(" " * self._margin), Span(left), *_in_groups(dashes, middle), Span(right)]

    def _cell(self, square: Square, value: int) -> Span:
        is_filled = value > 0
        is_marked = square in self._marked
        if is_marked and not self._colored:
            sign = _MARKED_FILLED_SIGN if is_filled else _MARKED_EMPTY_SIGN
            return Span(sign * self._cell_width, MARK_COLOR)
        text = self._cell_text(value)
        if is_marked:
            text = "*" + text[1:]
        if square in self._highlighted and not is_filled:
            return Span(text, f"{BLACK} on {HIGHLIGHT_COLOR}")
        if self._colored and self._painted:
            return Span(text, self._style_of(value if is_filled else 0))
        return Span(text)

    def _cell_text(self, value: int) -> str:
        width = self._cell_width
        if value == UNKNOWN:
            return _UNKNOWN_SIGN.rjust(width)
        if value == CROSSED:
            return _CROSS_SIGN.rjust(width) if self._crosses else " " * width
        if not self._colored:
            return _FILLED_SIGN * width
        return " " * width if self._painted else _LETTERS[value] * width


def _clue_width(numbers: Sequence[Span]) -> int:
    """With a space after each number."""
    return sum(len(number.text) for number in numbers) + len(numbers)


def _in_groups(cells: Sequence[Span], divider: str) -> Strip:
    """The cells, with a divider wherever a heavy divider runs between them."""
    strip = list(cells[:HEAVY_EVERY])
    for start in range(HEAVY_EVERY, len(cells), HEAVY_EVERY):
        strip += [Span(divider), *cells[start : start + HEAVY_EVERY]]
    return strip


def legend(view: View) -> Iterator[Strip]:
    """The color that each letter stands for."""
    if not view.is_colored:
        return
    palette = view.puzzle.palette
    entries = [f"{_LETTERS[color]} {palette[color]}" for color in range(1, view.colors + 1)]
    for start in range(0, len(entries), _LEGEND_COLUMNS):
        yield [Span("  ".join(entries[start : start + _LEGEND_COLUMNS]))]


def plain_miniature(view: View) -> Iterator[Strip]:
    """One character a cell."""
    filled = _LETTERS if view.is_colored else {1: _FILLED_SIGN}
    signs = {UNKNOWN: _UNKNOWN_SIGN, CROSSED: " ", **filled}
    for row in _translated(view, signs, marked=_MARKED_FILLED_SIGN):
        yield [Span("".join(row))]


def painted_miniature(view: View) -> Iterator[Strip]:
    """Half a character a cell: its color shows the upper one, and its background the lower."""
    background, *filled = view.puzzle.palette
    colors = {UNKNOWN: _UNKNOWN_COLOR, CROSSED: background, **dict(enumerate(filled, start=1))}
    rows = _translated(view, colors, marked=MARK_COLOR)
    if len(rows) % 2:
        rows.append(["default"] * view.puzzle.width)
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        pairs = zip(upper, lower, strict=True)
        yield [Span(_UPPER_HALF, f"{above} on {below}") for above, below in pairs]


def _translated(view: View, by_value: dict[int, str], marked: str) -> list[list[str]]:
    """The grid, with what stands for each cell."""
    rows = [[by_value[value] for value in values] for values in view.cells.tolist()]
    for row, column in view.marked:
        rows[row][column] = marked
    return rows
