"""The functions of `nonogram_fast.rules` in plain Python."""

from collections.abc import Callable, Sequence
from typing import SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from nonogram_fast._deducing.harness import as_lengths, solve_with
from nonogram_fast._model import FILLED, ClueLike, Grid, Puzzle, Result, as_line
from nonogram_fast.reference import _rule_solver, _rules

__all__ = [
    "RULES",
    "apply_all",
    "block_at_end",
    "identify_run",
    "leading_ones",
    "leading_ones_and_twos",
    "longest_block",
    "one_past_first_block",
    "out_of_reach",
    "overlap",
    "push_from_end",
    "solve",
    "split_at_crosses",
]


def _exhaust(rules: Sequence[_rules.Rule], line: ArrayLike, clue: ClueLike) -> Grid:
    cells = as_line(line, FILLED).tolist()
    return np.array(_rules.exhaust(rules, cells, as_lengths(clue)), np.int8)


def _alone(rule: _rules.Rule) -> Callable[[ArrayLike, ClueLike], Grid]:
    """The public function for one rule."""

    def apply(line: ArrayLike, clue: ClueLike) -> Grid:
        return _exhaust([rule], line, clue)

    apply.__name__ = apply.__qualname__ = rule.__name__
    apply.__doc__ = rule.__doc__
    return apply


RULES = tuple(map(_alone, _rules.RULES))
"""The ten rules in order."""

overlap, block_at_end, out_of_reach, split_at_crosses, push_from_end = RULES[:5]
longest_block, one_past_first_block, leading_ones, leading_ones_and_twos, identify_run = RULES[5:]


def apply_all(line: ArrayLike, clue: ClueLike) -> Grid:
    """All ten rules in turn, until none of them finds anything more."""
    return _exhaust(_rules.RULES, line, clue)


def solve(
    puzzle: Puzzle,
    *,
    grid: ArrayLike | None = None,
    max_solutions: SupportsIndex | None = 2,
    timeout: SupportsFloat | None = None,
) -> Result:
    """Solve a black-and-white puzzle with the rules, then edges, then line logic and guesses."""
    return solve_with(_rule_solver.solutions, puzzle, grid, max_solutions, Budget(timeout))
