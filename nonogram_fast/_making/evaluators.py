"""Evaluators: what the techniques of so many stars leave open of a picture's puzzle.

Each keeps a board whose clues follow the picture, and charges its work to the call's budget, in
ticks.
"""

import contextlib
import math
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nonogram_fast._deducing.applier import RuleApplier
from nonogram_fast._deducing.edges import trial_work
from nonogram_fast._explaining.hypotheses import HypothesisMoves
from nonogram_fast._explaining.steps import last_rule_within
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.probing import new_prober, probe
from nonogram_fast._kernels.propagation import new_board, roll_back, set_cells, settle
from nonogram_fast._kernels.repair.clues import blocks_needed, load_picture, repaint
from nonogram_fast._kernels.repair.trials import BLOCK_WORTH, open_choices, try_paints
from nonogram_fast._kernels.ticks import PAUSED, TICKS_PER_CALL
from nonogram_fast._making.sketch import Paints
from nonogram_fast._model import UNKNOWN, Grid, PackedClues, Puzzle, as_picture
from nonogram_fast._search.cdcl import CdclSolver
from nonogram_fast._search.logic import grid_of

Flags: TypeAlias = NDArray[np.bool_]
Gains: TypeAlias = NDArray[np.float64]

# Work in ticks, beside what the kernels count.
_CALL_WORK = 5_000  # Python's share
_LOADING_WORK_PER_CELL = 4
_RULE_WORK = 2_500
_RULE_WORK_PER_STEP = 4  # for each cell that gets decided, and each line of the puzzle
_ENCODING_WORK = 400_000
_ENCODING_WORK_PER_CHOICE = 3_000
_CONFLICT_WORK = 30_000

_LONGEST_CALL = 200_000_000  # ticks, for which Ctrl-C waits; a paint that they cut short is lost

# The limits of a search on one picture, in ticks. More keeps harder puzzles, but tries fewer.
_FIRST_LIMIT = 3_000_000_000
_LATER_LIMIT = 20_000_000

_CONFLICTS_PER_TURN = 50  # between two looks at the limit
_SETUP_TRIALS = 10  # making a puzzle for hypotheses takes about as long as so many trials


class Evaluator(Protocol):
    """The other methods are about the picture that `open_choices` saw last."""

    def open_choices(self, picture: Grid) -> int:
        """How much the techniques leave open of the picture's puzzle: 0 if they solve it."""

    def open_cells(self) -> Flags:
        """Where they are stuck."""

    def estimate_gains(self, picture: Grid, paints: Paints, least: int, work: int) -> Gains:
        """About how many choices the first paints would each close: `least`, or `work`'s worth."""

    def paint(self, picture: Grid, paints: Paints, gains: Gains) -> None:
        """Apply the paints in turn, but for those that the earlier ones have made pointless."""


def _still_worthwhile(gains: Gains) -> Gains:
    """What paints must still gain when their turn comes: half their estimate, or no more loss."""
    return np.minimum(gains, gains / 2)


def board_like(picture: Grid) -> Board:
    """An empty board with room for the clues of any picture of this size and in these colors."""
    height, width = picture.shape
    return new_board(height, width, max(1, int(picture.max())), blocks_needed(height, width))


class RuleEvaluator:
    """Takes the steps that `explain` would take, for one or two stars. Its choices are cells."""

    def __init__(self, picture: Grid, budget: Budget, stars: int) -> None:
        self._budget = budget
        self._last_rule = last_rule_within(stars)
        self._board = board_like(picture)  # it only keeps the clues, of which these are views
        clues = PackedClues(self._board.first, self._board.lengths, self._board.colors)
        self._rules = RuleApplier(clues, picture.shape, budget)
        self._cells = np.zeros_like(picture)

    def open_choices(self, picture: Grid) -> int:
        self._budget.check()
        load_picture(self._board, picture)
        self._cells[:] = UNKNOWN
        self._rules.restart()
        return picture.size - self._advance(self._cells, known_before=0)

    def open_cells(self) -> Flags:
        return self._cells == UNKNOWN

    def estimate_gains(self, picture: Grid, paints: Paints, least: int, work: int) -> Gains:
        end = self._budget.work + work
        gains: list[float] = []
        for paint in paints:
            if len(gains) >= least and self._budget.work >= end:
                break
            gains.append(self._try(picture, paint.tolist(), enough=math.inf))
        return np.array(gains)

    def paint(self, picture: Grid, paints: Paints, gains: Gains) -> None:
        for paint, enough in zip(paints.tolist(), _still_worthwhile(gains).tolist(), strict=True):
            row, column, _ = paint
            lines_are_solved = self._cells[row].all() and self._cells[:, column].all()
            if not lines_are_solved:
                self._try(picture, paint, enough)

    def _try(self, picture: Grid, paint: list[int], enough: float) -> float:
        """What a paint gains if the rules go on from where they stalled. `enough` keeps it."""
        self._budget.check()
        row, column, value = paint
        old_value = int(picture[row, column])
        saved_blocks = repaint(self._board, picture, row, column, value)
        cells = self._cells.copy()
        cells[row, column] = UNKNOWN
        self._rules.restart(waiting=False)
        self._rules.wake([(row, column)])
        known_before = int(np.count_nonzero(self._cells))
        gain = self._advance(cells, known_before) - known_before + BLOCK_WORTH * saved_blocks
        if gain >= enough:
            self._cells = cells
        else:
            repaint(self._board, picture, row, column, old_value)
        return gain

    def _advance(self, cells: Grid, known_before: int) -> int:
        """Apply the rules to the lines that wait, and return the number of known cells."""
        self._rules.take_steps(cells, self._last_rule)
        known = int(np.count_nonzero(cells))
        decided = max(0, known - known_before)
        work_per_rule = _RULE_WORK + _RULE_WORK_PER_STEP * decided * sum(cells.shape)
        self._budget.spend(cells.size + self._last_rule * work_per_rule)
        return known


class LineEvaluator:
    """Draws every conclusion that a single line allows: three stars."""

    def __init__(self, picture: Grid, budget: Budget) -> None:
        self._board = board_like(picture)
        self._budget = budget

    def open_choices(self, picture: Grid) -> int:
        return self._solve_lines(picture, self._budget)

    def open_cells(self) -> Flags:
        return grid_of(self._board) == UNKNOWN

    def estimate_gains(self, picture: Grid, paints: Paints, least: int, work: int) -> Gains:
        never_enough = np.full(len(paints), np.inf)
        ticks = min(work, _LONGEST_CALL)
        end = self._budget.work + work
        gains: Gains = np.empty(0)
        while len(gains) < len(paints) and (len(gains) < least or self._budget.work < end):
            gains = np.append(gains, self._try(picture, paints[len(gains) :], never_enough, ticks))
        return gains

    def paint(self, picture: Grid, paints: Paints, gains: Gains) -> None:
        enough = _still_worthwhile(gains)
        done = 0
        while done < len(paints):
            done += len(self._try(picture, paints[done:], enough[done:], _LONGEST_CALL))

    def _try(self, picture: Grid, paints: Paints, enough: Gains, ticks: int) -> Gains:
        """The gains of as many paints as `ticks` allow. Those that gain `enough` are kept."""
        self._budget.check()
        gains = np.zeros(len(paints))
        self._board.ticks = ticks
        tried = try_paints(self._board, picture, paints, enough, gains)
        self._budget.spend(_CALL_WORK + ticks - self._board.ticks)
        return gains[:tried]

    def _solve_lines(self, picture: Grid, account: Budget, known: Grid | None = None) -> int:
        """Apply line logic afresh to a picture's clues, and return the choices left open.

        The work goes to `account`, which is the call's budget or a limit within it. Only the call's
        budget stops it.
        """
        self._budget.check()
        load_picture(self._board, picture)
        if known is not None:
            set_cells(self._board, known)
        account.spend(_CALL_WORK + _LOADING_WORK_PER_CELL * picture.size)
        while settle(self._board) == PAUSED:
            account.spend(TICKS_PER_CALL)
            self._budget.check()
        account.spend(TICKS_PER_CALL - self._board.ticks)
        return open_choices(self._board)


class SearchEvaluator(LineEvaluator):
    """Solves whatever has a single solution, by probing and clause learning: five stars.

    That work has no natural bound, so each picture gets a limit, and reaching it counts as not
    solving the picture. The first, the original, gets the most: if it is fair, it should stay.
    """

    def __init__(self, picture: Grid, budget: Budget) -> None:
        super().__init__(picture, budget)
        self._prover = LineEvaluator(picture, budget)  # its board is for clause learning
        self._next_limit = _FIRST_LIMIT

    def open_choices(self, picture: Grid) -> int:
        limit = Budget(work=self._next_limit, within=self._budget)
        self._next_limit = _LATER_LIMIT
        if not self._solve_lines(picture, limit):
            return 0
        choices = self._beyond_lines(picture, limit)
        self._budget.check()  # the limit also ends when the call's time does
        return choices

    def _beyond_lines(self, picture: Grid, limit: Budget) -> int:
        prober = new_prober(self._board)
        while probe(prober) == PAUSED and not limit.exhausted:
            limit.spend(TICKS_PER_CALL)
        limit.spend(TICKS_PER_CALL - self._board.ticks)
        roll_back(self._board)
        choices = open_choices(self._board)
        if not choices:
            return 0
        limit.spend(_ENCODING_WORK + _ENCODING_WORK_PER_CHOICE * choices)
        if not limit.exhausted and self._is_only_solution(picture, limit):
            return 0
        return choices

    def _is_only_solution(self, picture: Grid, limit: Budget) -> bool:
        """Whether clause learning proves it within the limit."""
        self._prover._solve_lines(picture, limit, grid_of(self._board))
        solver = CdclSolver(self._prover._board, self._budget)
        solver.block(as_picture(picture))
        while not limit.exhausted and not solver.exhausted:
            if solver.find(_CONFLICTS_PER_TURN) is not None:
                return False
            limit.spend(_CONFLICTS_PER_TURN * _CONFLICT_WORK)
        return solver.exhausted


class EdgeEvaluator(SearchEvaluator):
    """Tries out the placements of an edge, or of two, as `explain` does: four stars."""

    def _beyond_lines(self, picture: Grid, limit: Budget) -> int:
        cells = grid_of(self._board)
        if choices := super()._beyond_lines(picture, limit):  # which is much quicker to fail
            return choices
        limit.spend(_SETUP_TRIALS * trial_work(picture))
        with contextlib.suppress(TimeoutError):
            HypothesisMoves(Puzzle.from_grid(picture), limit).take_moves(cells)
        return self._solve_lines(picture, limit, cells)
