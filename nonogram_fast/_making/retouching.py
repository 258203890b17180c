"""The search for the cheapest changes after which an evaluator solves a picture's puzzle.

A *move* is one of the sketch's paints, known by its position among them. *Repair* adds moves
greedily, by choices closed for each unit of cost. *Prune* takes back those that can be spared.
*Improve* then takes back a few more, repairs and prunes again, and keeps the result unless it is
worse. Each phase may spend a share of the *allowance*, which is work in ticks.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nonogram_fast._explaining.steps import MAX_STARS
from nonogram_fast._making.evaluators import (
    EdgeEvaluator,
    Evaluator,
    Flags,
    Gains,
    LineEvaluator,
    RuleEvaluator,
    SearchEvaluator,
)
from nonogram_fast._making.options import NO_GUESSING
from nonogram_fast._making.sketch import Sketch, blurred
from nonogram_fast._model import Grid

Moves: TypeAlias = NDArray[np.intp]

# The allowance. More finds slightly fewer changes.
_WORK_PER_CELL = 400_000
_LEAST_WORK = 50_000_000
_MOST_WORK = 5_000_000_000
_SLOW_EFFORT = 6  # the other evaluators take longer than line logic, and get so many times its work

_LONGEST_REPAIR = 2  # allowances
_CALM_REPAIRS = 5  # so many fit an allowance; a longer repair starts to hurry
_PRUNINGS = 3  # so many fit an allowance

# One round of repair.
_ESTIMATING_WORK_PER_CELL = 300  # more samples more moves
_ROUND_WORK = 200_000  # NumPy's share
_ROUND_WORK_PER_MOVE = 20
_FINALISTS = 6  # moves that are evaluated in full, of those with the best estimates
_HASTE = 1.15  # in a hurry, each round makes this many times as many changes as the last
_OPEN_CELL_BONUS = 0.5  # in the sampling, against a cost of 1 to 2 and luck of 0 to 1

_MOST_ERASED = 0.25  # of the filled cells: wiping out a thin drawing is cheap, but of no use
_PRUNING_HOPE = 1.3  # a repair may make so many times the best one's changes, as some get pruned
_PRUNING_MARGIN = 2  # and so many more

_PATIENCE = 15  # attempts to improve that may fail in a row, for each change
_MOST_UNDONE = 3  # changes in one attempt
_JITTER = 0.3  # the spread of the noise that makes attempts differ


def retouch(sketch: Sketch, stars: int, seed: int, budget: Budget, improve: bool = True) -> Grid:
    """The sketch's picture with at most so many stars. Without `improve`, the first one found."""
    original = sketch.picture
    if stars < NO_GUESSING:
        by_rules = RuleEvaluator(original, budget, stars)
        return _LocalSearch(sketch, by_rules, seed, budget, _SLOW_EFFORT).best(improve)

    best = _LocalSearch(sketch, LineEvaluator(original, budget), seed, budget).best(improve)
    if stars == NO_GUESSING or (best == original).all():
        return best
    stronger = (SearchEvaluator if stars == MAX_STARS else EdgeEvaluator)(original, budget)
    return _LocalSearch(sketch, stronger, seed, budget, _SLOW_EFFORT).best(improve, best)


class _Price(NamedTuple):
    """Fewer changes are better, and then cheaper ones."""

    changes: int
    cost: float


class _LocalSearch:
    """One sketch and one evaluator, which must charge its work to `budget`."""

    def __init__(
        self, sketch: Sketch, evaluator: Evaluator, seed: int, budget: Budget, effort: int = 1
    ) -> None:
        self._original = sketch.picture
        self._evaluator = evaluator
        self._budget = budget
        self._rng = np.random.default_rng(seed)
        self._paints, self._costs = sketch.candidates()
        self._rows, self._columns, self._values = self._paints.T.astype(np.intp)
        usual_work = max(_WORK_PER_CELL * sketch.picture.size, _LEAST_WORK)
        self._allowance = min(effort * usual_work, _MOST_WORK)

    def best(self, improve: bool, solved: Grid | None = None) -> Grid:
        """A picture that the evaluator solves. The search sets out from `solved`, if it has one."""
        if not self._evaluator.open_choices(self._original):
            return self._original
        end = self._budget.work + self._allowance
        best = self._first() if solved is None else self._pruned(solved.copy())
        return self._improved(best, end) if improve else best

    def _first(self) -> Grid:
        """The best of three repairs: by filling, by any moves, and by erasing.

        Where line logic has no foothold, moves in both directions only stir the picture. One
        direction gets there.
        """
        stuck = self._evaluator.open_cells()
        filling = self._values > 0
        best = self._original.copy()
        if not self._repair(best, filling):
            return self._pruned(self._smoothed(stuck))
        best = self._pruned(best)
        for allowed in (self._all_moves(), ~filling):
            trial = self._original.copy()
            most_changes = _PRUNING_HOPE * self._price(best).changes + _PRUNING_MARGIN
            if self._repair(trial, allowed, most_changes):
                trial = self._pruned(trial)
                erased = np.count_nonzero(self._original[trial == 0])
                if erased <= _MOST_ERASED * np.count_nonzero(self._original):
                    best = min(best, trial, key=self._price)
        return best

    def _smoothed(self, stuck: Flags) -> Grid:
        """For grain over a large area, too much for single changes: blur ever more, and repair."""
        radius = 1
        while True:
            lead = self._lead(radius)
            moves = np.flatnonzero((lead > 0) & stuck[self._rows, self._columns])
            moves = moves[np.argsort(lead[moves], kind="stable")]  # a cell's best is written last
            picture = self._original.copy()
            picture[self._rows[moves], self._columns[moves]] = self._values[moves]
            is_last_resort = radius > max(picture.shape)
            if self._repair(picture, self._all_moves(), endless=is_last_resort):
                return picture
            radius *= 2

    def _lead(self, radius: int) -> Gains:
        """For each move, how much commoner its value is than the cell's own within `radius`."""
        own_values = self._original[self._rows, self._columns]
        lead = np.zeros(len(self._values))
        for value in np.unique(self._original).tolist():
            self._budget.check()
            share = blurred(self._original == value, radius)[self._rows, self._columns]
            lead += np.where(self._values == value, share, 0)
            lead -= np.where(own_values == value, share, 0)
        return lead

    def _pruned(self, picture: Grid) -> Grid:
        """Take changes back in place, dearest first, for as long as the picture stays solved."""
        end = self._budget.work + self._allowance // _PRUNINGS
        has_spared = True
        while has_spared:
            has_spared = False
            made = self._made(picture)
            dearest_first = made[np.argsort(-self._costs[made], kind="stable")]
            for row, column, value in self._paints[dearest_first].tolist():
                if self._budget.work > end:
                    return picture
                picture[row, column] = self._original[row, column]
                if self._evaluator.open_choices(picture):
                    picture[row, column] = value
                else:
                    has_spared = True
        return picture

    def _improved(self, best: Grid, end: int) -> Grid:
        """Undo and redo a few changes at a time, until the work reaches `end` or nothing helps."""
        price = self._price(best)
        failures = 0
        while failures < _PATIENCE * price.changes and self._budget.work < end:
            failures += 1
            trial = self._redone(best)
            if trial is None:
                continue
            trial_price = self._price(trial)
            if trial_price < price:
                failures = 0
            if trial_price <= price:
                best = trial
                price = trial_price
        return best

    def _redone(self, picture: Grid) -> Grid | None:
        """Take back a few changes, and repair without the first of them."""
        made = self._made(picture)
        count = min(len(made), int(self._rng.integers(1, _MOST_UNDONE + 1)))
        undone = self._rng.choice(made, count, replace=False)
        squares = self._rows[undone], self._columns[undone]
        trial = picture.copy()
        trial[squares] = self._original[squares]
        allowed = self._all_moves()
        allowed[undone[0]] = False
        if self._repair(trial, allowed, len(made) + 1, _JITTER):
            return self._pruned(trial)
        return None

    def _repair(
        self,
        picture: Grid,
        allowed: Flags,
        most_changes: float = math.inf,
        jitter: float = 0,
        endless: bool = False,
    ) -> bool:
        """Change cells until the picture is solved, or give up after too many changes or work.

        Even an `endless` repair ends: each round locks a cell, or else erases one, and a blank
        picture is solved.
        """
        budget = self._budget
        hurry = budget.work + self._allowance // _CALM_REPAIRS
        end = math.inf if endless else budget.work + _LONGEST_REPAIR * self._allowance
        locked = picture != self._original
        batch = 1.0
        while choices := self._evaluator.open_choices(picture):
            if np.count_nonzero(locked) + 1 > most_changes or budget.work > end:
                return False
            budget.spend(_ROUND_WORK + _ROUND_WORK_PER_MOVE * len(self._costs))
            stuck = self._evaluator.open_cells()
            on_stuck_line = np.logical_or.outer(stuck.any(axis=1), stuck.any(axis=0))
            changeable = on_stuck_line & ~locked
            moves = np.flatnonzero(allowed & changeable[self._rows, self._columns])
            before = picture.copy()
            if len(moves):
                batch = min(batch * _HASTE, len(moves)) if budget.work > hurry else 1
                moves, gains = self._ranked(picture, moves, stuck, int(_FINALISTS * batch), jitter)
                self._make_moves(picture, moves, gains[: int(batch)], choices)
            else:
                row, column = self._rng.choice(np.argwhere(on_stuck_line & (picture > 0)))
                picture[row, column] = 0
            locked |= picture != before
        return True

    def _ranked(
        self, picture: Grid, moves: Moves, stuck: Flags, least: int, jitter: float
    ) -> tuple[Moves, Gains]:
        """A sample of the moves with estimated gains, best first. Cheap and open cells lead."""
        is_open = stuck[self._rows[moves], self._columns[moves]]
        luck = self._rng.random(len(moves)) + np.where(is_open, _OPEN_CELL_BONUS, 0)
        moves = moves[np.argsort(self._costs[moves] - luck, kind="stable")]
        work = _ESTIMATING_WORK_PER_CELL * picture.size
        gains = self._evaluator.estimate_gains(picture, self._paints[moves], least, work)
        sample = moves[: len(gains)]
        noise = self._rng.lognormal(0, jitter, len(sample))
        scores = (gains + 1) / self._costs[sample] * noise
        order = np.argsort(-scores, kind="stable")
        return sample[order], gains[order]

    def _make_moves(self, picture: Grid, ranked: Moves, batch_gains: Gains, choices: int) -> None:
        """Make a batch of the first moves. If it has only one or none helps, make the best."""
        if len(batch_gains) > 1:
            before = picture.copy()
            self._evaluator.paint(picture, self._paints[ranked[: len(batch_gains)]], batch_gains)
            if (picture != before).any():
                return
        best = max(ranked[:_FINALISTS], key=lambda move: self._merit(picture, move, choices))
        row, column, value = self._paints[best]
        picture[row, column] = value

    def _merit(self, picture: Grid, move: np.intp, choices: int) -> tuple[bool, float]:
        """Whether a move solves the picture, and how many `choices` it truly closes per cost."""
        row, column, value = self._paints[move].tolist()
        picture[row, column] = value
        left = self._evaluator.open_choices(picture)
        picture[row, column] = self._original[row, column]
        return left == 0, (choices - left) / self._costs[move]

    def _all_moves(self) -> Flags:
        return np.ones(len(self._costs), np.bool_)

    def _made(self, picture: Grid) -> Moves:
        """The moves that lead from the original to `picture`."""
        return np.flatnonzero(picture[self._rows, self._columns] == self._values)

    def _price(self, picture: Grid) -> _Price:
        made = self._made(picture)
        return _Price(len(made), float(self._costs[made].sum()))
