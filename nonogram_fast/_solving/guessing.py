"""Belief propagation, as the policy sees it."""

import numpy as np
from numpy.typing import NDArray

from nonogram_fast._kernels.beliefs.annealing import anneal, begin, new_beliefs, read_leanings
from nonogram_fast._kernels.beliefs.state import Profile
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.propagation import SOLVED
from nonogram_fast._model import Grid
from nonogram_fast._solving.clock import Clock


class Guesser:
    """Belief propagation on `board`, which must be at the fixed point of line logic."""

    def __init__(self, board: Board, clock: Clock, seed: int) -> None:
        self._board, self._clock = board, clock
        self.beliefs = new_beliefs(board)
        self._grid = np.empty((board.height, board.width), np.int8)
        clock.call(begin, self.beliefs, seed)

    def find(self, profile: Profile, sweeps: int, keep: float) -> Grid | None:
        """A solution, perhaps not a new one, if an episode of that many sweeps leads to it."""
        solved = self._clock.run(anneal, self.beliefs, profile, sweeps, keep, self._grid) == SOLVED
        return self._grid.copy() if solved else None

    def leanings(self) -> NDArray[np.float32]:
        """The latest log odds for each plane of each cell."""
        leanings = np.empty(self._grid.size * self._board.planes, np.float32)
        self._clock.call(read_leanings, self.beliefs, leanings)
        return leanings
