"""Conflict-driven clause learning, as the stages see it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.cdcl.encoding import count_block_variables, count_cell_variables, encode
from nonogram_fast._kernels.cdcl.exchange import import_units, rephase
from nonogram_fast._kernels.cdcl.memory import grow, initialize, new_solver
from nonogram_fast._kernels.cdcl.search import search
from nonogram_fast._kernels.cdcl.vsids import heapify
from nonogram_fast._kernels.ticks import FULL, SOLVED, run_to_end
from nonogram_fast._model import Grid
from nonogram_fast._search.logic import grid_of

# A variable takes some 200 bytes.
MAX_CELL_VARIABLES = 4_000_000
"""Beyond this, clause learning does not fit."""
MAX_BLOCK_VARIABLES = 2_000_000
"""Beyond this, the lines that need the most are left to the line solver."""

_NO_GRID = np.empty(0, np.int8)


class Heuristics(NamedTuple):
    """What guides the decisions, for each variable."""

    activities: NDArray[np.float64]  # as multiples of the increment
    phases: NDArray[np.int8]


class CdclSolver:
    """A search on `board`, which must be at the fixed point of line logic."""

    def __init__(
        self, board: Board, budget: Budget, max_block_variables: int = MAX_BLOCK_VARIABLES
    ) -> None:
        self._board = board
        self._budget = budget
        line_limit = max_block_variables
        block_variables = count_block_variables(board, line_limit)
        if block_variables > max_block_variables:
            budget.check()
            line_limit = max_block_variables // board.lines
            block_variables = count_block_variables(board, line_limit)
        self.state = new_solver(board, count_cell_variables(board), block_variables, line_limit)
        run_to_end(budget, encode, self.state)
        self.state.occurrences = np.empty(self.state.first_occurrence[-1], np.int32)
        budget.check()
        run_to_end(budget, encode, self.state)
        initialize(self.state)

    @staticmethod
    def fits(board: Board) -> bool:
        """Whether so few cells are open that its memory would stay within bounds."""
        return count_cell_variables(board) <= MAX_CELL_VARIABLES

    @property
    def exhausted(self) -> bool:
        """Whether it is proven that every solution has been blocked."""
        return bool(self.state.exhausted)

    @property
    def conflicts(self) -> int:
        """The conflicts so far."""
        return self.state.conflicts

    @property
    def decisions(self) -> int:
        """The decisions of the search so far."""
        return self.state.decisions

    def find(self, conflicts: int) -> Grid | None:
        """A new solution, if one turns up within that many conflicts. `block` it next."""
        self.state.conflict_limit = self.state.conflicts + conflicts
        return grid_of(self._board) if self._search(_NO_GRID) == SOLVED else None

    def block(self, solution: Grid) -> None:
        """Rule out a solution, wherever it was found."""
        self._search(solution.ravel())

    def import_units(self) -> None:
        """Take over what another stage has ruled out since the last fruitless `find`."""
        import_units(self.state)

    def rephase(self, log_odds: NDArray[Any]) -> None:
        """Take phases and activities from the log odds of each row, column and value."""
        rephase(self.state, log_odds.ravel())
        self._budget.check()
        heapify(self.state)

    def save_heuristics(self) -> Heuristics:
        """A copy of the activities and the phases."""
        return Heuristics(self.state.activities / self.state.increment, self.state.phases.copy())

    def restore_heuristics(self, saved: Heuristics) -> None:
        """Go back to what `save_heuristics` gave."""
        self._budget.check()
        self.state.activities[:] = saved.activities * self.state.increment
        self.state.phases[:] = saved.phases
        heapify(self.state)

    def _search(self, to_block: Grid) -> int:
        while (outcome := run_to_end(self._budget, search, self.state, to_block)) == FULL:
            grow(self.state)
        return outcome
