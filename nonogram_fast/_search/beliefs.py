"""Belief propagation, and the Lagrangian relaxation that shares its automata."""

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.compiler.pointers import function_pointer
from nonogram_fast._kernels.beliefs.annealing import anneal, initialize, new_beliefs, read_log_odds
from nonogram_fast._kernels.beliefs.continuity import favor_continuity
from nonogram_fast._kernels.beliefs.frustration import relieve_frustration
from nonogram_fast._kernels.beliefs.state import Continuity, Frustration
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.lagrangian.relaxation import new_relaxation, tighten
from nonogram_fast._kernels.ticks import CONTRADICTION, SOLVED, run_to_end
from nonogram_fast._model import Grid
from nonogram_fast._search.episodes import Episode


class BeliefPropagation:
    """Belief propagation on `board`, which must be at the fixed point of line logic."""

    def __init__(self, board: Board, budget: Budget, seed: int) -> None:
        self._budget = budget
        self._grid = np.empty((board.height, board.width), np.int8)
        self.state = new_beliefs(board)
        initialize(self.state, seed)

    def find(self, episode: Episode) -> Grid | None:
        """A solution, perhaps not a new one, if the episode leads to it."""
        profile, sweeps, retention, guide = episode
        self._follow(guide)
        outcome = run_to_end(
            self._budget, anneal, self.state, profile, sweeps, retention, self._grid
        )
        return self._grid.copy() if outcome == SOLVED else None

    def log_odds(self) -> NDArray[np.float32]:
        """By row, column and value: the latest log odds against the cell's likeliest value."""
        odds = np.empty((*self._grid.shape, self.state.board.values), np.float32)
        read_log_odds(self.state, odds)
        return odds

    def _follow(self, guide: Continuity | Frustration | None) -> None:
        """A guide's kernel is compiled only for a puzzle that gets this far."""
        self.state.is_guided = guide is not None
        if isinstance(guide, Continuity):
            self.state.continuity = guide
            self.state.guide = function_pointer(favor_continuity)
        elif isinstance(guide, Frustration):
            assert self.state.channels == 1
            self.state.frustration = guide
            self.state.guide = function_pointer(relieve_frustration)


class LagrangianRelaxation:
    """The Lagrangian relaxation of the board that `beliefs` works on."""

    def __init__(self, beliefs: BeliefPropagation, budget: Budget) -> None:
        self._budget = budget
        self.state = new_relaxation(beliefs.state)

    @property
    def gave_up(self) -> bool:
        """Whether further rounds would be wasted."""
        return bool(self.state.gave_up)

    def tighten(self, rounds: int) -> bool:
        """Rule out what that many more rounds can. False means that no solution is left."""
        round_limit = self.state.rounds + rounds
        return run_to_end(self._budget, tighten, self.state, round_limit) != CONTRADICTION
