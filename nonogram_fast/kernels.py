"""Line logic in place on your own arrays, from Python or inside your `@njit` functions.

Cells are int8, and clues are arrays of any integers, in which zeros are padding. Any strides will
do. A bad shape, value or length raises `ValueError`. Importing this module loads Numba.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.entries import Array, Entry
from _fastcore.threads import run_one
from nonogram_fast._kernels import arrays
from nonogram_fast._model import Grid

__all__ = ["propagate", "solve_line"]

_Integers: TypeAlias = NDArray[np.integer[Any]]

_BRIEF_CELLS = 300 * 300  # so few take a tenth of a second at most, and a million some seconds

_SOLVE_LINE = Entry(
    arrays.solve_line,
    Array("line", 1, in_place=True),
    Array("clue", 1),
    Array("colors", 1, optional=True),
    prepare=arrays.load_line_solvers,
)
_PROPAGATE = Entry(
    arrays.propagate,
    Array("grid", 2, in_place=True),
    Array("rows", 2),
    Array("columns", 2),
    Array("row_colors", 2, optional=True),
    Array("column_colors", 2, optional=True),
    prepare=arrays.load_line_solvers,
)


@_SOLVE_LINE.in_compiled_code
def solve_line(line: Grid, clue: _Integers, colors: _Integers | None = None) -> bool:
    """Fill in every cell of `line` that is forced. At a contradiction, change none and give False.

    `clue` has the lengths of the blocks, and `colors`, of the same shape, has their colors.
    """
    return _SOLVE_LINE(line, clue, colors)


@_PROPAGATE.in_compiled_code
def propagate(
    grid: Grid,
    rows: _Integers,
    columns: _Integers,
    row_colors: _Integers | None = None,
    column_colors: _Integers | None = None,
) -> bool:
    """Solve the lines of `grid` until none changes. At a contradiction, change none and give False.

    The other arguments are those of `Puzzle.clue_arrays` and `Puzzle.color_arrays`.
    """
    clues = rows, columns, row_colors, column_colors
    if not (isinstance(grid, np.ndarray) and grid.size > _BRIEF_CELLS and grid.flags.writeable):
        return _PROPAGATE(grid, *clues)
    cells = grid.copy()  # at Ctrl-C, the worker is left to finish with these
    is_possible: bool = run_one(lambda _: _PROPAGATE(cells, *clues))
    grid[:] = cells
    return is_possible
