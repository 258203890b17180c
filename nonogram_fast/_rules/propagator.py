"""Complete line logic on one grid after another, on a board of the engine's."""

from _fastcore.budget import Budget
from _fastcore.once import once
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.propagation import get_cells, settle
from nonogram_fast._kernels.ticks import CONTRADICTION, run_to_end
from nonogram_fast._model import ClueLine, Grid, Puzzle, lines_of
from nonogram_fast._search.logic import board_for, load


class Propagator:
    """Line logic for one puzzle."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget

    @once
    def _board(self) -> Board:
        """It is made late, since that compiles the line solver, which easy puzzles never need."""
        return board_for(self._puzzle)

    def propagate(self, grid: Grid) -> bool:
        """Add to `grid` all that line logic finds. At a contradiction, leave it and say False."""
        load(self._board, self._puzzle, grid, check_totals=False)
        if run_to_end(self._budget, settle, self._board) == CONTRADICTION:
            return False
        get_cells(self._board, grid)
        return True

    @property
    def lines_solved(self) -> int:
        """The calls of the line solver so far."""
        return self._board.lines_solved if "_board" in vars(self) else 0

    @property
    def failed_line(self) -> ClueLine:
        """Where the last contradiction showed."""
        return lines_of(self._puzzle)[self._board.failed_line]
