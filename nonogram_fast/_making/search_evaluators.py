"""The evaluators for four and five stars, which go on where line logic stalls.

Their work has no natural bound, so each picture gets a limit, and reaching it counts as not solving
the picture. The first picture, the original, gets the most: a puzzle that is fair as it stands
should not be changed.
"""

import contextlib

from _fastcore.budget import Budget
from nonogram_fast._explaining.hypotheses import HypothesisMoves
from nonogram_fast._making.line_evaluator import LineEvaluator
from nonogram_fast._making.picture_board import PictureBoard
from nonogram_fast._making.sketch import to_grid
from nonogram_fast._model import Grid, Puzzle
from nonogram_fast._rules.edges import trial_work
from nonogram_fast._search.cdcl import CdclSolver

# The limits for one picture, in ticks. More keeps harder puzzles, but tries fewer pictures.
_FIRST_LIMIT = 3_000_000_000
_LATER_LIMIT = 20_000_000

# The work of clause learning, in ticks.
_ENCODING_WORK = 400_000
_ENCODING_WORK_PER_CHOICE = 3_000
_CONFLICT_WORK = 30_000

_CONFLICTS_PER_TURN = 50  # between two looks at the limit
_SETUP_TRIALS = 10  # making a puzzle for hypotheses takes about as long as so many trials


class SearchEvaluator(LineEvaluator):
    """Solves whatever has a single solution, by probing and clause learning: five stars."""

    def __init__(self, picture: Grid, budget: Budget) -> None:
        super().__init__(picture, budget)
        self._search_board = PictureBoard(picture, budget)
        self._next_limit = _FIRST_LIMIT

    def open_choices(self, picture: Grid) -> int:
        limit = Budget(work=self._next_limit, within=self._budget)
        self._next_limit = _LATER_LIMIT
        if not self._board.solve_lines(picture, limit):
            return 0
        choices = self._beyond_lines(picture, limit)
        self._budget.check()  # the limit also ends when the call's time does
        return choices

    def _beyond_lines(self, picture: Grid, limit: Budget) -> int:
        choices = self._board.probe(limit)
        if not choices:
            return 0
        limit.spend(_ENCODING_WORK + _ENCODING_WORK_PER_CHOICE * choices)
        if not limit.exhausted and self._is_only_solution(picture, limit):
            return 0
        return choices

    def _is_only_solution(self, picture: Grid, limit: Budget) -> bool:
        """Whether clause learning proves it within the limit."""
        self._search_board.solve_lines(picture, limit, self._board.known_cells())
        solver = CdclSolver(self._search_board.board, self._budget)
        solver.block(to_grid(picture))
        while not limit.exhausted and not solver.exhausted:
            if solver.find(_CONFLICTS_PER_TURN) is not None:
                return False
            limit.spend(_CONFLICTS_PER_TURN * _CONFLICT_WORK)
        return solver.exhausted


class EdgeEvaluator(SearchEvaluator):
    """Tries out the placements of an edge, or of two, as `explain` does: four stars."""

    def _beyond_lines(self, picture: Grid, limit: Budget) -> int:
        cells = self._board.known_cells()
        if choices := super()._beyond_lines(picture, limit):  # which is much quicker to fail
            return choices
        limit.spend(_SETUP_TRIALS * trial_work(picture))
        with contextlib.suppress(TimeoutError):
            HypothesisMoves(Puzzle.from_grid(picture), limit).take_moves(cells)
        return self._board.solve_lines(picture, limit, cells)
