"""The wrapper of the repair kernels: a board whose clues follow a picture."""

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._kernels.probing import new_prober, probe
from nonogram_fast._kernels.propagation import new_board, roll_back, set_cells, settle
from nonogram_fast._kernels.repair.clues import blocks_needed, load_picture, repaint
from nonogram_fast._kernels.repair.trials import open_choices, try_paints
from nonogram_fast._kernels.ticks import PAUSED, TICKS_PER_CALL
from nonogram_fast._making.evaluator import Flags, Gains, Paints
from nonogram_fast._model import UNKNOWN, Grid, PackedClues
from nonogram_fast._search.logic import grid_of

# Work in ticks, beside what the kernels count.
_CALL_WORK = 5_000  # Python's share
_LOADING_WORK_PER_CELL = 4


class PictureBoard:
    """Has room for the clues of any picture with the size and the colors of the first."""

    def __init__(self, picture: Grid, budget: Budget) -> None:
        height, width = picture.shape
        colors = max(1, int(picture.max()))
        self.board = new_board(height, width, colors, blocks_needed(height, width))
        self._budget = budget

    @property
    def clues(self) -> PackedClues:
        """Views of the clues, which change with them."""
        return PackedClues(self.board.first, self.board.lengths, self.board.colors)

    def load(self, picture: Grid) -> None:
        """Start afresh with the clues of a picture."""
        self._budget.check()
        load_picture(self.board, picture)

    def repaint(self, picture: Grid, row: int, column: int, value: int) -> int:
        """Change one cell of the picture and its clues. Returns the blocks that this saves."""
        return repaint(self.board, picture, row, column, value)

    def solve_lines(self, picture: Grid, account: Budget, known: Grid | None = None) -> int:
        """Apply line logic afresh to a picture's clues, and return the choices left open.

        The work goes to `account`, which is the call's budget or a limit within it. Only the call's
        budget stops it.
        """
        self.load(picture)
        if known is not None:
            set_cells(self.board, known)
        account.spend(_CALL_WORK + _LOADING_WORK_PER_CELL * picture.size)
        while settle(self.board) == PAUSED:
            account.spend(TICKS_PER_CALL)
            self._budget.check()
        account.spend(TICKS_PER_CALL - self.board.ticks)
        return open_choices(self.board)

    def probe(self, limit: Budget) -> int:
        """Go on with probing while `limit` lasts, and return the choices left open."""
        prober = new_prober(self.board)
        while probe(prober) == PAUSED and not limit.exhausted:
            limit.spend(TICKS_PER_CALL)
        limit.spend(TICKS_PER_CALL - self.board.ticks)
        roll_back(self.board)
        return open_choices(self.board)

    def try_paints(self, picture: Grid, paints: Paints, enough: Gains, ticks: int) -> Gains:
        """The gains of as many paints as `ticks` allow. Those that gain `enough` are kept."""
        self._budget.check()
        gains = np.zeros(len(paints))
        self.board.ticks = ticks
        tried = try_paints(self.board, picture, paints, enough, gains)
        self._budget.spend(_CALL_WORK + ticks - self.board.ticks)
        return gains[:tried]

    def known_cells(self) -> Grid:
        """What has been found."""
        return grid_of(self.board)

    def open_cells(self) -> Flags:
        """What has not."""
        return self.known_cells() == UNKNOWN
