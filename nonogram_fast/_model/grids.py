"""Cell values, the limits, and checks of the lines and grids that users pass."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

FILLED = 1
"""A black cell. Further colors are 2, 3, ..."""
CROSSED = -1
"""A cell of the background."""
UNKNOWN = 0

MAX_SIDE = 1000
MAX_COLORS = 64

Grid: TypeAlias = NDArray[np.int8]
OneGrid: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.int8]]
"""What users get, so that a type checker can tell it from a stack."""
Square: TypeAlias = tuple[int, int]
"""(row, column), from 0."""

_FORMS = {1: "a list of numbers", 2: "a table of numbers with rows of equal length", 3: "a stack"}


class Contradiction(ValueError):
    """The clues, with the cells that are known, allow no solution."""


def squares_where(flags: NDArray[np.bool_]) -> list[Square]:
    """The squares whose flag is set, in reading order."""
    return [(row, column) for row, column in np.argwhere(flags).tolist()]


def as_line(line: ArrayLike, colors: int = MAX_COLORS) -> Grid:
    """A checked int8 copy of a partly known line."""
    return _as_cells(line, "line", 1, colors)


def as_lines(lines: ArrayLike, colors: int) -> Grid:
    """The same for any number of lines of one length."""
    return _as_cells(lines, "lines", 2, colors, stack_of="line")


def as_grid(
    grid: ArrayLike,
    shape: tuple[int, int] | None = None,
    colors: int = MAX_COLORS,
    name: str = "grid",
) -> Grid:
    """A checked int8 copy of a partly known grid, in C order."""
    cells = _as_cells(grid, name, 2, colors)
    if shape is not None:
        _check_shape(cells.shape, shape, name)
    return cells


def as_grids(grids: ArrayLike, shape: tuple[int, int]) -> Grid:
    """The same for a grid or, if it has three dimensions, for a stack of any number of them."""
    numbers = _as_numbers(grids, "grid", 2)
    if numbers.ndim != 3:
        return as_grid(numbers, shape)
    _check_shape(numbers.shape[1:], shape, "each grid")
    return _as_cells(numbers, "the stack", 3, MAX_COLORS, stack_of="grid")


def _check_shape(shape: tuple[int, ...], wanted: tuple[int, int], name: str) -> None:
    if shape != wanted:
        height, width = wanted
        found = " and ".join(map(str, shape))
        raise ValueError(f"{name} must have {height} rows and {width} columns, not {found}")


def as_picture(
    grid: ArrayLike,
    shape: tuple[int, int] | None = None,
    colors: int = MAX_COLORS,
    name: str = "grid",
) -> Grid:
    """A checked int8 copy of a finished grid. A background of False, 0 or -1 becomes `CROSSED`."""
    cells = as_grid(grid, shape, colors, name)
    cells -= cells == UNKNOWN  # 0 becomes -1, at five times the speed of a masked assignment
    return cells


def _as_cells(
    values: ArrayLike, name: str, dimensions: int, colors: int, stack_of: str = ""
) -> Grid:
    """With `stack_of`, the first dimension counts lines or grids, and may have any size."""
    cells = _as_numbers(values, name, dimensions)
    if cells.ndim != dimensions:
        raise ValueError(
            f"{name} must be {_FORMS[dimensions]}, not an array of shape {cells.shape}"
        )
    sides = cells.shape[1:] if stack_of else cells.shape
    if not all(1 <= side <= MAX_SIDE for side in sides):
        size = " x ".join(f"{side:,}" for side in sides)
        raise ValueError(f"{name} must have 1 to {MAX_SIDE:,} cells a side, not {size}")
    valid = (cells >= CROSSED) & (cells <= colors)
    if cells.dtype.kind == "f":
        valid &= cells == np.floor(cells)
    if not valid.all():
        index = tuple(np.argwhere(~valid)[0])
        filled = "1 (filled)" if colors == 1 else f"a color from 1 to {colors}"
        raise ValueError(
            f"{name} has {cells[index]} in {_cell_name(index, stack_of)}; "
            f"a cell is -1 (crossed), 0 (unknown) or {filled}"
        )
    return cells.astype(np.int8, order="C")


def _as_numbers(values: ArrayLike, name: str, dimensions: int) -> NDArray[Any]:
    form = _FORMS[dimensions]
    try:
        numbers = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must be {form}") from None
    if numbers.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be {form}, not a {type(values).__name__} with other contents")
    return numbers


def _cell_name(index: tuple[int, ...], stack_of: str = "") -> str:
    if stack_of:
        return f"{stack_of} {index[0] + 1}, {_cell_name(index[1:])}"
    if len(index) == 1:
        return f"cell {index[0] + 1}"
    row, column = index
    return f"row {row + 1}, column {column + 1}"
