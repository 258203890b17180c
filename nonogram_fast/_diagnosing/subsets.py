"""The wrapper of the core search: line logic and search on only some of a puzzle's clues."""

from collections.abc import Sequence

from _fastcore.budget import Budget
from nonogram_fast._kernels.core_search import advance, begin, new_core_search
from nonogram_fast._kernels.propagation import set_cells, set_clues
from nonogram_fast._kernels.ticks import CONTRADICTION, PAUSED, run_to_end
from nonogram_fast._model import ClueLine, Grid, Puzzle, lines_of, packed_clues
from nonogram_fast._model.clues import pack
from nonogram_fast._search.logic import board_for, grid_of


class SubsetSolver:
    """Each call starts afresh, from the givens, any `known` cells, and the clues of `lines`.

    Those must not be `too_long`.
    """

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self._budget = budget
        self._search = new_core_search(board_for(puzzle))
        lines = lines_of(puzzle)
        self.too_long = [line for line in lines if line.slack < 0]
        self._clues = packed_clues(puzzle)
        if self.too_long:  # a board cannot hold them
            self._clues = pack([() if line.slack < 0 else line.blocks for line in lines])

    @property
    def failed_line(self) -> ClueLine:
        """Where the last contradiction showed."""
        return lines_of(self.puzzle)[self._search.board.failed_line]

    def grid(self) -> Grid:
        """What the last call found. After a search, only the cells between kept lines hold."""
        return grid_of(self._search.board)

    def propagate(self, lines: Sequence[ClueLine], known: Grid | None = None) -> bool:
        """Apply line logic. False at a contradiction."""
        self._keep(lines, known)
        may_decide = False
        return run_to_end(self._budget, advance, self._search, may_decide) != CONTRADICTION

    def search(self, lines: Sequence[ClueLine], calls: int, known: Grid | None = None) -> int:
        """`SOLVED`, `CONTRADICTION`, or `PAUSED` after so many calls of the kernel."""
        self._keep(lines, known)
        for _ in range(calls):
            outcome = advance(self._search, may_decide=True)
            if outcome != PAUSED:
                return outcome
            self._budget.check()
        return PAUSED

    def _keep(self, lines: Sequence[ClueLine], known: Grid | None) -> None:
        self._budget.check()
        search = self._search
        set_clues(search.board, *self._clues)
        for cells in (self.puzzle.givens, known):
            if cells is not None:
                set_cells(search.board, cells.copy())
        search.kept[:] = 0
        search.kept[[line.number for line in lines]] = 1
        begin(search)
