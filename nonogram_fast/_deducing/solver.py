"""The method of the talk as a solver: the ten rules, then edges and pairs of edges.

The talk ends there, but those can stall. Complete line logic then takes a turn, and after it a
guess.
"""

from collections.abc import Generator

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._deducing.applier import RuleApplier
from nonogram_fast._deducing.edges import EdgeSearch
from nonogram_fast._deducing.harness import Solution, guesses
from nonogram_fast._deducing.line_logic import Propagator
from nonogram_fast._model import Contradiction, Grid, Puzzle, packed_clues
from nonogram_fast._model.result import Work


def solutions(
    puzzle: Puzzle, start: Grid, budget: Budget, work: Work
) -> Generator[Solution, None, None]:
    """Every solution. Until the first guess, it works in `start`."""
    solver = _RuleSolver(puzzle, budget, work)
    stack = [start]
    try:
        while stack:
            grid = stack.pop()
            work.guesses += grid is not start
            if not solver.deduce(grid):
                continue
            if grid.all():
                yield Solution(grid, by_rules=not solver.rules_have_stalled)
            else:
                stack += guesses(grid)
    finally:
        work.lines = solver.lines


class _RuleSolver:
    """The deductions between two guesses."""

    def __init__(self, puzzle: Puzzle, budget: Budget, work: Work) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._work = work
        self._rules = RuleApplier(packed_clues(puzzle), puzzle.shape, budget)
        self._line_logic = Propagator(puzzle, budget)
        self.rules_have_stalled = False

    @property
    def lines(self) -> int:
        """How often the rules or the line solver have worked on a line."""
        return self._rules.lines_swept + self._line_logic.lines_solved

    def deduce(self, grid: Grid) -> bool:
        """Add to `grid` what follows without a guess. False at a contradiction."""
        while self._apply_rules(grid):
            if grid.all():
                return True
            self.rules_have_stalled = True
            known = np.count_nonzero(grid)
            if not self._go_beyond_rules(grid):
                return False
            if np.count_nonzero(grid) == known:
                return True
        return False

    def _apply_rules(self, grid: Grid) -> bool:
        self._budget.check()
        self._rules.restart()
        return self._rules.sweep(grid)

    def _follow_assumption(self, trial: Grid, stalled: Grid) -> bool:
        self._work.probes += 1
        changed = trial != stalled
        self._rules.restart(np.concatenate((changed.any(axis=1), changed.any(axis=0))))
        return self._rules.sweep(trial)

    def _go_beyond_rules(self, grid: Grid) -> bool:
        """Add what a hypothesis shows, or else line logic. False at a contradiction."""
        try:
            hypothesis = EdgeSearch(self._puzzle, self._follow_assumption, self._budget).find(grid)
            if hypothesis is None:
                return self._line_logic.propagate(grid)
        except Contradiction:
            return False
        grid[:] = hypothesis.grid
        return True
