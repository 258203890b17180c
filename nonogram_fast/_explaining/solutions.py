"""Questions about all solutions of a puzzle, which the engine answers one solution at a time."""

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._deducing.edges import edges_by_count
from nonogram_fast._deducing.line_logic import domains_of
from nonogram_fast._explaining.moves import Move, line_move
from nonogram_fast._explaining.steps import Technique
from nonogram_fast._model import (
    CROSSED,
    UNKNOWN,
    Contradiction,
    Grid,
    Puzzle,
    Result,
    Square,
    Status,
    lines_of,
)
from nonogram_fast._search.verdict import solve_within

_REASON = (
    "no simpler technique makes progress, but a search finds no solution with other values here"
)


class Solutions:
    """The values that cells take in the solutions found so far. Without one: `Contradiction`."""

    def __init__(self, puzzle: Puzzle, grid: Grid | None, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._seen = np.zeros((*puzzle.shape, puzzle.colors + 1), np.bool_)
        self._searches = 0
        result = self._search(grid, max_solutions=2)
        if result.status == Status.IMPOSSIBLE:
            raise Contradiction(result.reason)
        self._first = result.grid
        self._is_unique = result.status == Status.UNIQUE

    def allow(self, known: Grid, square: Square, value: int) -> bool:
        """Whether some solution has `value` in `square`. All solutions share the `known` cells."""
        if self._seen[square][0 if value == CROSSED else value]:
            return True
        if self._is_unique or known[square] != UNKNOWN:
            return False
        trial = known.copy()
        trial[square] = value
        return bool(self._search(trial, max_solutions=1).solutions)

    def next_move(self, grid: Grid) -> Move | None:
        """The cells of one line, an edge if possible, that are the same in all solutions."""
        rows = lines_of(self._puzzle)[: self._puzzle.height]
        for line in (*edges_by_count(self._puzzle, grid), *rows):
            self._budget.check()
            known = grid.copy()
            for place in np.flatnonzero(line.cells(grid) == UNKNOWN).tolist():
                square = line.square(place)
                if self._is_certain(known, square):
                    known[square] = self._first[square]
            move = line_move(Technique.SEARCH, line, line.cells(grid), line.cells(known), _REASON)
            if move.squares:
                return move
        return None

    def _is_certain(self, known: Grid, square: Square) -> bool:
        if self._seen[square].sum() > 1:
            return False
        others = {CROSSED, *range(1, self._puzzle.colors + 1)} - {self._first[square]}
        return not any(self.allow(known, square, value) for value in others)

    def _search(self, grid: Grid | None, max_solutions: int) -> Result:
        result = solve_within(self._budget, self._puzzle, grid, max_solutions, seed=self._searches)
        self._searches += 1  # a new seed each time makes the solutions differ in more cells
        for solution in result.solutions:
            self._seen |= domains_of(solution, self._puzzle.colors)
        return result
