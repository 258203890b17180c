"""The public side of drawing."""

import dataclasses
import io
import os
import reprlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from _fastcore.checks import whole_number
from _fastcore.extras import require
from _fastcore.files import write_atomically
from nonogram_fast._drawing.layout import image_layout
from nonogram_fast._drawing.svg import to_svg
from nonogram_fast._drawing.terminal import to_text
from nonogram_fast._drawing.view import View, puzzle_view, result_view
from nonogram_fast._model import Puzzle, Result, Square, as_grid

if TYPE_CHECKING:
    from PIL.Image import Image

CELL_SIZES = (1, 200)
"""The least and the most pixels that users may ask for."""


class Drawing:
    """A picture of a puzzle, which `draw` makes. Printing it gives text, and Jupyter shows it.

    The methods look at `timeout` only before they draw: a picture that is begun is finished.
    """

    def __init__(self, view: View, cell_size: int | None = None) -> None:
        self._view = view
        self._cell_size = cell_size

    def to_svg(self, *, timeout: SupportsFloat | None = None) -> str:
        """The picture as an SVG document."""
        Budget(timeout).check()
        return to_svg([self._view], self._cell_size)

    def to_image(self, *, timeout: SupportsFloat | None = None) -> "Image":
        """The picture as a Pillow image."""
        Budget(timeout).check()
        return _to_image([self._view], self._cell_size)

    def save(self, path: str | os.PathLike[str], *, timeout: SupportsFloat | None = None) -> None:
        """Write an .svg, .png or .txt file, whole or not at all."""
        Budget(timeout).check()
        save(path, self._view, cell=self._cell_size)

    def __str__(self) -> str:
        return to_text([self._view])

    def __repr__(self) -> str:
        return f"<Drawing of {self._view.puzzle!r}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


def draw(
    item: Puzzle | Result,
    grid: ArrayLike | None = None,
    *,
    marked: Iterable[Sequence[SupportsIndex]] | None = None,
    clues: bool = True,
    cell_size: SupportsIndex | None = None,
) -> Drawing:
    """A picture of a puzzle or of a result.

    A puzzle alone is a sheet to print: its clues and given cells, never its goal. A result has its
    verdict, and marks on the cells in which its solutions differ. `grid` is drawn in place of those
    cells, and the (row, column) squares of `marked` in place of those marks. `cell_size` is in
    pixels; by default it follows the puzzle's size. In an image, titles beyond ASCII need a system
    font that has their characters.

    >>> puzzle = nonograms.Puzzle([[2], [1]], [[2], [1]])
    >>> print(nonograms.draw(puzzle, [[1, 1], [1, 0]]))
        2 1
      ┌────┐
    2 │████│
    1 │██ ·│
      └────┘
    """
    if isinstance(item, Puzzle):
        view = puzzle_view(item)
    elif isinstance(item, Result):
        view = result_view(item)
    else:
        raise TypeError(f"item must be a Puzzle or a Result, not {reprlib.repr(item)}")
    puzzle = view.puzzle
    view = dataclasses.replace(view, clues=bool(clues))
    if grid is not None:
        cells = as_grid(grid, puzzle.shape, colors=len(puzzle.palette) - 1)
        view = dataclasses.replace(view, grid=cells)
    if marked is not None:
        view = dataclasses.replace(view, marked=[_as_square(square, puzzle) for square in marked])
    return Drawing(view, as_cell_size(cell_size))


def as_cell_size(cell_size: object) -> int | None:
    """A checked number of pixels. None means a size that suits the puzzle."""
    return None if cell_size is None else whole_number(cell_size, "cell_size", *CELL_SIZES)


def _as_square(square: Sequence[SupportsIndex], puzzle: Puzzle) -> Square:
    try:
        row, column = square
    except (TypeError, ValueError):
        shown = reprlib.repr(square)
        raise TypeError(f"a marked square must be a (row, column) pair, not {shown}") from None
    return (
        whole_number(row, "the row of a marked square", 0, puzzle.height - 1),
        whole_number(column, "the column of a marked square", 0, puzzle.width - 1),
    )


def picture_suffix(path: str | os.PathLike[str]) -> str:
    """The extension of a picture's file, in lower case, if such a picture can be drawn."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png", ".txt"):
        raise ValueError(f"{os.fspath(path)}: a picture's name must end in .svg, .png or .txt")
    if suffix == ".png":
        require("PIL.Image", "Writing an image")
    return suffix


def save(path: str | os.PathLike[str], *views: View, cell: int | None = None) -> None:
    """Write the views side by side, as the extension says."""
    content = io.BytesIO()
    match picture_suffix(path):
        case ".png":
            _to_image(views, cell).save(content, "PNG")
        case ".svg":
            content.write(to_svg(views, cell).encode())
        case _:
            content.write(f"{to_text(views)}\n".encode())
    write_atomically(path, content.getvalue())


def _to_image(views: Sequence[View], cell: int | None) -> "Image":
    require("PIL.Image", "Drawing an image")
    from nonogram_fast._drawing.raster import painted

    return painted(image_layout(views, cell))
