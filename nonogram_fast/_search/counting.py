"""The number of a puzzle's solutions.

The model counter multiplies, but knows only line logic: it is lost on a puzzle that is hard to
solve, however few its solutions. The solver can list those few, or else find the *backbone*, the
cells that all solutions share, which leaves the counter only what is truly open. They take turns
of equal and growing length. The count is exact whichever of them ends it.
"""

import contextlib

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._kernels.board import Board
from nonogram_fast._model import (
    CROSSED,
    UNKNOWN,
    Contradiction,
    Grid,
    Puzzle,
    Square,
    squares_where,
)
from nonogram_fast._search.counter import ModelCounter
from nonogram_fast._search.logic import apply_line_logic, board_for, grid_of, load
from nonogram_fast._search.stages import Stages
from nonogram_fast._search.verdict import solve_within

FIRST_TURN_SECONDS = 0.25
"""Most counts end within this, and so never load the solver's big kernels."""

_MOST_LISTED = 100  # solutions; each costs the solver little once it has found the first


def count_all(puzzle: Puzzle, start: Grid | None, budget: Budget) -> int:
    """See `count_solutions`."""
    try:
        board = _probed_board(puzzle, start, budget)
    except Contradiction:
        return 0
    backbone = _Backbone(puzzle, grid_of(board))
    if backbone.known.all():
        return 1
    counter = ModelCounter(board)
    seconds = FIRST_TURN_SECONDS
    while True:
        with contextlib.suppress(TimeoutError):
            return counter.finish(Budget(seconds, within=budget))
        budget.check()
        known = np.count_nonzero(backbone.known)
        with contextlib.suppress(TimeoutError):
            backbone.extend(Budget(seconds, within=budget))
        if backbone.count is not None:
            return backbone.count
        if np.count_nonzero(backbone.known) > known:
            counter = ModelCounter(_probed_board(puzzle, backbone.known, budget))
        seconds *= 2


def _probed_board(puzzle: Puzzle, known: Grid | None, budget: Budget) -> Board:
    """A board with what line logic and probing find. Raises `Contradiction`."""
    board = board_for(puzzle)
    load(board, puzzle, known)
    apply_line_logic(board, puzzle, budget)
    if not Stages(board, budget).survives_probing():
        raise Contradiction
    return board


class _Backbone:
    """The solver's part of a count."""

    def __init__(self, puzzle: Puzzle, known: Grid) -> None:
        self.known = known
        """Cells that all solutions share."""
        self.count: int | None = None
        """The number of solutions, if all have been listed."""
        self._puzzle = puzzle
        self._example: Grid | None = None
        self._varies = np.zeros(puzzle.shape, np.bool_)

    def extend(self, budget: Budget) -> None:
        """Go on until `count` or the whole backbone is known. A timeout loses one search."""
        if self._example is None:
            solutions = solve_within(budget, self._puzzle, self.known, _MOST_LISTED).solutions
            if len(solutions) < _MOST_LISTED:
                self.count = len(solutions)
                return
            self._example = solutions[0]
            self._varies = np.ptp(solutions, axis=0) > 0
        for square in squares_where((self.known == UNKNOWN) & ~self._varies):
            if self.known[square] == UNKNOWN and not self._varies[square]:
                self._examine(square, self._example, budget)

    def _examine(self, square: Square, example: Grid, budget: Budget) -> None:
        """Find a solution that differs from the example in a square, or else settle that."""
        trial = self.known.copy()
        for value in {CROSSED, *range(1, self._puzzle.colors + 1)} - {int(example[square])}:
            trial[square] = value
            for solution in solve_within(budget, self._puzzle, trial, 1).solutions:
                self._varies |= solution != example
                return
        self.known[square] = example[square]
        self.known = grid_of(_probed_board(self._puzzle, self.known, budget))
