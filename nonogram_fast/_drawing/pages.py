"""Pictures on sheets of paper: how large each is, and where it goes. Lengths are in points."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nonogram_fast._drawing.layout import LARGEST_CELL, Layout
from nonogram_fast._drawing.view import View

_MILLIMETER = 72 / 25.4

PAPERS = {
    "a4": (210 * _MILLIMETER, 297 * _MILLIMETER),
    "letter": (612.0, 792.0),
    "a5": (148 * _MILLIMETER, 210 * _MILLIMETER),
    "a3": (297 * _MILLIMETER, 420 * _MILLIMETER),
}
MARGIN = 34
HEADING_ROOM = 20  # below the top margin

_SHEET_SCALE = 0.64  # points to a pixel: cells have up to 5.4 mm, and four 12 x 12 share an A4 page
_LEAST_SHEET_CELL = 16  # pixels; the dividers would be too heavy for fewer, so all is scaled down
_LEGIBLE_CELL = 1.5 * _MILLIMETER
_ANSWER_SCALE = 0.45
_ANSWER_SIDE = 280  # pixels, so that three or four answers stand side by side
_LARGEST_ANSWER_CELL = 20
_LEAST_ANSWER_CELL = 10  # with fewer, the dividers turn the picture gray


class Figure(NamedTuple):
    """A view at its size on paper."""

    view: View
    layout: Layout
    scale: float

    @property
    def width(self) -> float:
        return self.layout.width * self.scale

    @property
    def height(self) -> float:
        return self.layout.height * self.scale


class Placed(NamedTuple):
    """A figure and its top left corner."""

    figure: Figure
    x: float
    y: float


class Paper:
    """A size of paper, upright."""

    def __init__(self, name: object) -> None:
        if not isinstance(name, str) or name.lower() not in PAPERS:
            raise ValueError(f"paper must be one of {', '.join(PAPERS)}, not {name!r}")
        self.name = name.lower()
        self.width, self.height = PAPERS[self.name]
        self._across = self.width - 2 * MARGIN
        self._down = self.height - 2 * MARGIN - HEADING_ROOM

    def sheet(self, view: View) -> Figure | None:
        """A puzzle with the usual cells, or the largest that fit. None if it is illegible."""
        for cell in range(LARGEST_CELL, _LEAST_SHEET_CELL - 1, -1):
            figure = self._fitted(view, cell, _SHEET_SCALE)
            if figure.scale == _SHEET_SCALE:
                break
        return None if view.clues and cell * figure.scale < _LEGIBLE_CELL else figure

    def answer(self, view: View) -> Figure:
        """A small picture of a solution."""
        fitting = _ANSWER_SIDE // max(view.puzzle.shape)
        cell = max(_LEAST_ANSWER_CELL, min(fitting, _LARGEST_ANSWER_CELL))
        return self._fitted(view, cell, _ANSWER_SCALE)

    def _fitted(self, view: View, cell: int, scale: float) -> Figure:
        layout = Layout([view], cell)
        fitting = min(self._across / layout.width, self._down / layout.height)
        return Figure(view, layout, min(scale, fitting))

    def pages(self, figures: Iterable[Figure]) -> Iterator[list[Placed]]:
        """The figures in reading order, in centered rows."""
        page: list[Placed] = []
        used = 0.0
        for row in self._rows(figures):
            height = max(figure.height for figure in row)
            if page and used + height > self._down:
                yield page
                page = []
                used = 0.0
            x = (self.width - sum(figure.width for figure in row)) / 2
            for figure in row:
                page.append(Placed(figure, x, MARGIN + HEADING_ROOM + used))
                x += figure.width
            used += height
        if page:
            yield page

    def _rows(self, figures: Iterable[Figure]) -> Iterator[list[Figure]]:
        row: list[Figure] = []
        for figure in figures:
            if row and sum(other.width for other in row) + figure.width > self._across:
                yield row
                row = []
            row.append(figure)
        if row:
            yield row
