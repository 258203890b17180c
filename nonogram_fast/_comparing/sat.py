"""The baseline for nonograms: the formula of `to_cnf`, given to the SAT solver CaDiCaL."""

import numpy as np
from numpy.typing import NDArray
from pysat.solvers import Cadical195

from nonogram_fast._cnf import cell_variables, clauses, ruling_out
from nonogram_fast._model import CROSSED, Grid, Puzzle


def solve(puzzle: Puzzle, max_solutions: int) -> list[Grid]:
    """Up to `max_solutions` solutions."""
    cells = cell_variables(puzzle)
    grids: list[Grid] = []
    with Cadical195(bootstrap_with=clauses(puzzle)) as solver:
        while len(grids) < max_solutions and solver.solve():
            literals = np.array(solver.get_model())[cells - 1]
            grids.append(_grid(literals > 0))
            solver.add_clause(ruling_out(puzzle, grids[-1]))
    return grids


def _grid(has_color: NDArray[np.bool_]) -> Grid:
    colors = has_color.argmax(axis=2) + 1
    return np.where(has_color.any(axis=2), colors, CROSSED).astype(np.int8)
