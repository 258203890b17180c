"""Views as shapes, in the order in which they are painted.

Each view has a *panel*, with a margin all around:

    left      x        right
      title
              column              top
              clues
      row     +--------+          y
      clues   |  grid  |
              +--------+          bottom
      caption

The length of each block is printed in a *slot*, which has the size of a cell. So is the number of
each line, if the view has those: to the right of the grid, and below it.
"""

import collections
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from nonogram_fast._drawing.captions import wrapped
from nonogram_fast._drawing.shapes import Box, Label, Shape, Stroke
from nonogram_fast._drawing.view import (
    BLACK,
    HEAVY_EVERY,
    HIGHLIGHT_COLOR,
    LINE_NUMBER_COLOR,
    MARK_COLOR,
    WHITE,
    View,
    contrast,
)
from nonogram_fast._model import CROSSED, lines_of

PAPER = WHITE
_THIN_DIVIDER_COLOR = "#b4b4b4"
_HEAVY_DIVIDER_COLOR = "#3c3c3c"
_CROSS_COLOR = "#808080"
_STRIPE_COLOR = "#f1f1f1"

# In pixels.
_MARGIN = 12
_CAPTION_GAP = 8  # below the grid
_TEXT_ROOM = 320  # a narrower picture grows to this width for its text
_COMFORTABLE_SIDE = 1200  # cells shrink to keep a picture within this, which fits a screen
LARGEST_CELL = 24
_LEGIBLE_CELL = 16  # the clues of smaller cells are hard to read
_DIVIDED_CELL = 6  # dividers would hide smaller cells
_SMALLEST_CELL = 2
_MAX_PIXELS = 80_000_000  # in an image; Pillow warns when it opens a little more

# In font sizes.
_STRIP_HEIGHT = 1.4
_CHARACTER_WIDTH = 0.58  # generous, since the viewer of an SVG chooses the font
_HALF_A_DIGIT = 0.38  # from the middle of a digit down to its baseline

# The font size of a number, in cells.
_CLUE_SIZE = 0.64
_CLUE_SIZE_TIMES_DIGITS = 1.45  # at most, or a number would overflow its slot
_LINE_NUMBER_SIZE = 0.54  # two digits stand clear of their neighbors


class _TextStyle(NamedTuple):
    size: int
    color: str
    max_strips: int

    def width_of(self, text: str) -> int:
        """The pixels that `text` takes on one strip, as far as that is below `_TEXT_ROOM`."""
        return round(cell_len(text[:_TEXT_ROOM]) * self.size * _CHARACTER_WIDTH) + self.size

    def wrap(self, text: str, pixels: int) -> list[str]:
        return wrapped(text, int(pixels / self.size / _CHARACTER_WIDTH), self.max_strips)

    def height_of(self, strips: Sequence[str]) -> int:
        """The pixels that some strips take, with the space below them."""
        if not strips:
            return 0
        return round(len(strips) * self.size * _STRIP_HEIGHT) + _MARGIN // 2

    def labels(self, strips: Sequence[str], left: int, top: int) -> Iterator[Label]:
        for number, strip in enumerate(strips):
            baseline = top + self.size + round(number * self.size * _STRIP_HEIGHT)
            yield Label(left, baseline, strip, self.size, self.color, centered=False)


_TITLE = _TextStyle(size=17, color=BLACK, max_strips=3)
_CAPTION = _TextStyle(size=13, color="#333333", max_strips=12)


class Layout:
    """Views side by side. Their size is known before any shape is made.

    `cell` is the side of a cell in pixels. None means a size that suits the puzzle.
    """

    def __init__(self, views: Sequence[View], cell: int | None = None) -> None:
        self._panels: list[_Panel] = []
        self.width = 0
        for view in views:
            panel = _Panel(view, cell, offset=self.width)
            self._panels.append(panel)
            self.width += panel.width
        self.height = max(panel.height for panel in self._panels)

    @property
    def pixels(self) -> int:
        return self.width * self.height

    def shapes(self) -> Iterator[Shape]:
        """Everything but the paper."""
        for panel in self._panels:
            yield from panel.shapes()


def image_layout(views: Sequence[View], cell: int | None) -> Layout:
    """A layout that an image can hold. Grids lose their clues if that helps, and sheets never."""
    layout = Layout(views, cell)
    may_shrink = cell is None and not any(view.is_sheet for view in views)
    if layout.pixels > _MAX_PIXELS and may_shrink:
        layout = Layout([view.without_clues("only SVG has room for them") for view in views])
    if layout.pixels > _MAX_PIXELS:
        raise ValueError(
            f"the image would have {layout.width:,} x {layout.height:,} pixels, "
            f"over the limit of {_MAX_PIXELS:,}; draw it as SVG, or with smaller cells"
        )
    return layout


class _Panel:
    """One view, `offset` pixels from the left of the picture."""

    def __init__(self, view: View, cell: int | None, offset: int) -> None:
        self.view = view
        rows, columns = view.puzzle.shape
        slots_beside = max(map(len, view.row_clues))
        slots_above = max(map(len, view.column_clues))
        self.slots_after = 1 if view.numbered else 0
        cells_across = slots_beside + columns + self.slots_after
        cells_down = slots_above + rows + self.slots_after
        self.cell = cell or _suitable_cell(max(cells_across, cells_down), view.clues)

        text_width = max(_TITLE.width_of(view.title), _CAPTION.width_of(view.caption))
        inner_width = max(cells_across * self.cell, min(text_width, _TEXT_ROOM))
        self.title = _TITLE.wrap(view.title, inner_width)
        self.caption = _CAPTION.wrap(view.caption, inner_width)

        self.left = offset + _MARGIN
        self.x = self.left + slots_beside * self.cell
        self.right = self.x + columns * self.cell
        self.width = inner_width + 2 * _MARGIN

        self.top = _MARGIN + _TITLE.height_of(self.title)
        self.y = self.top + slots_above * self.cell
        self.bottom = self.y + rows * self.cell
        self.caption_top = self.top + cells_down * self.cell
        self.height = self.caption_top + _CAPTION.height_of(self.caption) + _MARGIN

    def shapes(self) -> Iterator[Shape]:
        view = self.view
        if view.clues:
            yield from self._stripes()
        # Unknown cells stay white whatever the background, so that a sheet can be filled in.
        if view.puzzle.palette[0] != PAPER:
            yield from self._runs(CROSSED, view.puzzle.palette[0])
        yield from self._highlight()
        for color in range(1, view.colors + 1):
            yield from self._runs(color, view.puzzle.palette[color])
        if view.shows_crosses:
            yield from self._crosses()
        yield from self._clues()
        if view.numbered:
            yield from self._line_numbers()
        if self.cell >= _DIVIDED_CELL:
            yield from self._thin_dividers()
        yield from self._heavy_dividers()
        yield from self._marks()
        yield from _TITLE.labels(self.title, self.left, _MARGIN)
        yield from _CAPTION.labels(self.caption, self.left, self.caption_top + _CAPTION_GAP)

    def _corner(self, row: int, column: int) -> tuple[int, int]:
        """The (x, y) of a square's top left corner. Slots have a negative row or column."""
        return self.x + column * self.cell, self.y + row * self.cell

    def _stripes(self) -> Iterator[Box]:
        """A shade behind every other clue, which leads the eye along long ones."""
        for y in range(self.y, self.bottom, 2 * self.cell):
            yield Box(self.left, y, self.x - self.left, self.cell, _STRIPE_COLOR)
        for x in range(self.x, self.right, 2 * self.cell):
            yield Box(x, self.top, self.cell, self.y - self.top, _STRIPE_COLOR)

    def _highlight(self) -> Iterator[Box]:
        """A band behind the highlighted line, its clue and its number."""
        line = self.view.highlighted
        if line is None:
            return
        x, y = self._corner(*line.square(0))
        end_x, end_y = self._corner(*line.square(line.length + self.slots_after))
        if line.kind == "row":
            yield Box(self.left, y, end_x - self.left, self.cell, HIGHLIGHT_COLOR)
        else:
            yield Box(x, self.top, self.cell, end_y - self.top, HIGHLIGHT_COLOR)

    def _runs(self, value: int, color: str) -> Iterator[Box]:
        """A box for each run of cells with this value in a row."""
        changes = np.diff(self.view.cells == value, prepend=False, append=False)
        rows, columns = np.nonzero(changes)  # a run's start and its end, in turns
        starts, ends = columns[::2].tolist(), columns[1::2].tolist()
        for row, start, end in zip(rows[::2].tolist(), starts, ends, strict=True):
            x, y = self._corner(row, start)
            yield Box(x, y, (end - start) * self.cell, self.cell, color)

    def _crosses(self) -> Iterator[Stroke]:
        near = self.cell // 3
        far = self.cell - near
        rows, columns = np.nonzero(self.view.cells == CROSSED)
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            x, y = self._corner(row, column)
            yield Stroke(x + near, y + near, x + far, y + far, _CROSS_COLOR)
            yield Stroke(x + near, y + far, x + far, y + near, _CROSS_COLOR)

    def _clues(self) -> Iterator[Box | Label]:
        """The lengths of the blocks. In color, each stands on a swatch of its block's."""
        slots = self._slots_by_color()
        palette = self.view.puzzle.palette
        swatched = [color for color in slots if color > 0] if self.view.is_colored else []
        inset = 1 + self.cell // 12  # so that a swatch does not pass for a cell
        side = max(1, self.cell + 1 - 2 * inset)
        for color in swatched:
            for x, y, _ in slots[color]:
                yield Box(x + inset, y + inset, side, side, palette[color])
        for color in slots:
            ink = contrast(palette[color]) if color in swatched else BLACK
            for x, y, length in slots[color]:
                yield self._number(x, y, str(length), ink)

    def _slots_by_color(self) -> dict[int, list[tuple[int, int, int]]]:
        """The (x, y, length) of the blocks of each color. SVG writes a color once for them all."""
        slots = collections.defaultdict(list)
        for line in lines_of(self.view.puzzle):
            blocks = self.view.printed(line.blocks)
            for place, (length, color) in enumerate(blocks, start=-len(blocks)):
                row, column = line.square(place)
                x, y = self._corner(row, column)
                slots[color].append((x, y, length))
        return dict(sorted(slots.items()))

    def _line_numbers(self) -> Iterator[Label]:
        for line in lines_of(self.view.puzzle):
            x, y = self._corner(*line.square(line.length))
            yield self._number(x, y, str(line.position + 1), LINE_NUMBER_COLOR, _LINE_NUMBER_SIZE)

    def _number(self, x: int, y: int, digits: str, ink: str, largest: float = _CLUE_SIZE) -> Label:
        """A number in the middle of the slot at (x, y)."""
        scale = min(largest, _CLUE_SIZE_TIMES_DIGITS / len(digits))
        size = max(1, round(self.cell * scale))
        middle = x + (self.cell + 1) // 2
        baseline = y + round(self.cell / 2 + _HALF_A_DIGIT * size)
        return Label(middle, baseline, digits, size, ink)

    def _thin_dividers(self) -> Iterator[Box]:
        for y in range(self.y, self.bottom, self.cell):
            yield Box(self.x, y, self.right - self.x, 1, _THIN_DIVIDER_COLOR)
        for x in range(self.x, self.right, self.cell):
            yield Box(x, self.y, 1, self.bottom - self.y, _THIN_DIVIDER_COLOR)

    def _heavy_dividers(self) -> Iterator[Box]:
        """Dividers of two pixels, which run on between the clues."""
        for y in self._heavy_positions(self.y, self.bottom):
            yield Box(self.left - 1, y - 1, self.right - self.left + 2, 2, _HEAVY_DIVIDER_COLOR)
        for x in self._heavy_positions(self.x, self.right):
            yield Box(x - 1, self.top - 1, 2, self.bottom - self.top + 2, _HEAVY_DIVIDER_COLOR)

    def _heavy_positions(self, start: int, end: int) -> list[int]:
        if self.cell < _DIVIDED_CELL:
            return [start, end]
        return [*range(start, end, HEAVY_EVERY * self.cell), end]

    def _marks(self) -> Iterator[Box]:
        """A frame around each marked cell, lined with white so that it stands out on any color."""
        thickness = max(1, self.cell // 8)
        if self.cell >= _LEGIBLE_CELL:
            yield from self._frames(thickness + 1, PAPER)
        yield from self._frames(thickness, MARK_COLOR)

    def _frames(self, thickness: int, color: str) -> Iterator[Box]:
        side = self.cell + 1  # a frame covers the dividers on both sides
        for row, column in self.view.marked:
            x, y = self._corner(row, column)
            for offset in (0, side - thickness):
                yield Box(x, y + offset, side, thickness, color)
                yield Box(x + offset, y, thickness, side, color)


def _suitable_cell(cells_a_side: int, has_clues: bool) -> int:
    fitting = min(LARGEST_CELL, _COMFORTABLE_SIDE // cells_a_side)
    return max(fitting, _LEGIBLE_CELL if has_clues else _SMALLEST_CELL)
