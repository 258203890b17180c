"""Puzzles and budgets for the tests of rules, explanations, hints and diagnoses."""

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast import Line, Puzzle
from tests.support import interrupted_after

NEEDS_AN_EDGE = Puzzle([[1, 1], [1, 1], [2]], [[2], [1], [2], [1]])
TWO_SOLUTIONS = Puzzle([[2, 1], [3], [1, 1]], [[1, 1], [2], [1], [2], [1]])
DOM = Puzzle([[3], [1], *[[3, 1], [1]] * 4, [1]], [[1], *[[1], [1, 3]] * 4, [1], [3]])
"""The puzzle 5-Dom has one solution, which no pair of edges finds."""


def noise(seed, shape, density=0.5, colors=1):
    """A random picture, with 0 for the background."""
    rng = np.random.default_rng(seed)
    filled = rng.random(shape) < density
    return (filled * rng.integers(1, colors + 1, shape)).astype(np.int8)


def scattered(seed, shape, density=0.5, colors=1):
    """The puzzle of a random picture."""
    return Puzzle.from_grid(noise(seed, shape, density, colors))


def clues_of(puzzle):
    """The blocks of each row and then of each column, by public line."""
    rows = {Line("row", row): blocks for row, blocks in enumerate(puzzle.row_blocks)}
    columns = {Line("column", at): blocks for at, blocks in enumerate(puzzle.column_blocks)}
    return rows | columns


class Countdown(Budget):
    """A budget that runs out at a chosen look at it, however fast the solver is."""

    def __init__(self, looks):
        super().__init__()
        self.looks_left = looks

    def why_exhausted(self):
        self.looks_left -= 1
        return "the countdown ended" if self.looks_left < 0 else None


def ctrl_c_ends(call):
    """Whether Ctrl-C gets through `call`, which is repeated until then."""

    def repeat():
        while True:
            call()

    return interrupted_after(0.2, repeat)
