"""Line logic on many lines at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.entries import Array, Entry
from nonogram_fast._kernels import arrays
from nonogram_fast._model import Grid

_CELLS_PER_CALL = 2**18  # some milliseconds, so that Ctrl-C is seen

_SOLVE_LINES = Entry(
    arrays.solve_lines,
    Array("lines", 2, in_place=True),
    Array("clues", 2),
    Array("colors", 2, optional=True),
    Array("verdicts", 1, in_place=True),
    prepare=arrays.load_line_solvers,
)


def force_lines(lines: Grid, clues: NDArray[Any], colors: NDArray[Any] | None) -> NDArray[np.bool_]:
    """Solve each line in place, and say which have a placement."""
    verdicts = np.empty(len(lines), np.int8)
    step = _CELLS_PER_CALL // lines.shape[1]
    for start in range(0, len(lines), step):
        part = slice(start, start + step)
        _SOLVE_LINES(
            lines[part], clues[part], None if colors is None else colors[part], verdicts[part]
        )
    return verdicts.view(np.bool_)
