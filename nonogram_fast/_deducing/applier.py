"""The wrapper of the rules' kernels: on one line, on a whole grid, or one step at a time."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nonogram_fast._deducing.line_logic import DeadEnd
from nonogram_fast._kernels.rules.driver import exhaust
from nonogram_fast._kernels.rules.marks import BROKEN
from nonogram_fast._kernels.rules.steps import ALL_STALLED, OUT_OF_TICKS, next_step
from nonogram_fast._kernels.rules.worklist import STALLED, Worklist, sweep
from nonogram_fast._kernels.ticks import CONTRADICTION, run_to_end
from nonogram_fast._model import Contradiction, Grid, PackedClues, Square

_FIRST_RULE = 1
_LAST_RULE = 10

_SWEEP_WORK = 2**22
"""Lines for one call, times the square of their length. Less makes it quicker to stop."""


def exhaust_line(lowest: int, highest: int, cells: Grid, lengths: list[int]) -> Grid:
    """Apply a range of rules to a black-and-white line, in place, until they yield no more."""
    clue = np.array(lengths, np.int32)
    colors = np.ones_like(clue)
    gap_bounds = np.zeros(2 * len(clue), np.int32)
    if not exhaust(lowest, highest, cells, clue, colors, gap_bounds):
        raise Contradiction("the clue does not fit the line")
    return cells


class RuleStep(NamedTuple):
    """A step that a rule offers."""

    rule: int
    line: int
    direction: int
    places: range
    """What the rule looked at: the line's middle, the gap of rule 4 or the run of rule 10."""
    blocks: range
    cells: Grid
    """Starts with the line's cells after the step. It holds until the applier is used again."""


class RuleApplier:
    """Remembers which rules have stalled on which lines, so that only changed lines are retried.

    At first every line waits. The clues are shared, so their owner may change them and `restart`.
    """

    def __init__(self, clues: PackedClues, shape: tuple[int, int], budget: Budget) -> None:
        self._budget = budget
        self._height = shape[0]
        self._lines_per_call = _SWEEP_WORK // max(shape) ** 2
        self._worklist = Worklist(
            first=clues.first,
            lengths=clues.lengths,
            colors=clues.colors,
            next_rule=np.zeros(sum(shape), np.int32),
            gain=np.zeros(sum(shape), np.int32),
            line_copy=np.zeros(max(shape), np.int8),
            gap_bounds=np.zeros(2 * max(shape), np.int32),
            ticks=np.zeros(1, np.int64),
            lines_swept=np.zeros(1, np.int64),
        )

    @property
    def lines_swept(self) -> int:
        """How often `sweep` has exhausted the rules on a line."""
        return int(self._worklist.lines_swept[0])

    def wake(self, squares: Iterable[Square]) -> None:
        """Have the lines through these squares wait too."""
        next_rule = self._worklist.next_rule
        gain = self._worklist.gain
        for row, column in squares:
            next_rule[row] = next_rule[self._height + column] = 0
            gain[row] = gain[self._height + column] = 0

    def restart(self, waiting: NDArray[np.bool_] | bool = True) -> None:
        """Forget all trials. The flagged lines wait, and the others count as stalled."""
        self._worklist.gain.fill(0)
        self._worklist.next_rule.fill(STALLED)
        self._worklist.next_rule[waiting] = 0

    def sweep(self, grid: Grid) -> bool:
        """Exhaust the ten rules on a black-and-white grid, line by line. False if it is broken."""
        outcome = run_to_end(
            self._budget, sweep, self._worklist, grid, _FIRST_RULE, _LAST_RULE, self._lines_per_call
        )
        return outcome != CONTRADICTION

    def find_step(self, grid: Grid) -> RuleStep | None:
        """The step of the lowest rule that yields anything, on the line where it yields most."""
        return self._next_step(grid, _LAST_RULE, take=False)

    def take_steps(self, grid: Grid, last_rule: int) -> None:
        """Take the steps that `find_step` would give, until they need a later rule."""
        self._next_step(grid, last_rule, take=True)

    def _next_step(self, grid: Grid, last_rule: int, take: bool) -> RuleStep | None:
        """Raises `DeadEnd` at a broken line."""
        while True:
            answer = next_step(self._worklist, grid, last_rule, take)
            line, rule, direction, outcome, start, stop, first_block, end_block = answer
            if line != OUT_OF_TICKS:
                break
            self._budget.check()
        if line == ALL_STALLED:
            return None
        if outcome & BROKEN:
            raise DeadEnd(line)
        blocks = range(first_block, end_block)
        return RuleStep(rule, line, direction, range(start, stop), blocks, self._worklist.line_copy)
