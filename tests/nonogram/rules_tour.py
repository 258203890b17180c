"""A walk through the kernels of rules, diagnoses and repairs, for a process that checks bounds.

It stays clear of the solver's search, which is slow to compile and has a tour of its own.
"""

import contextlib

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast import Contradiction, Puzzle, explain, hint, load, make_unique, rules
from nonogram_fast._diagnosing.core import UnsatisfiableCore
from nonogram_fast._diagnosing.subsets import SubsetSolver
from nonogram_fast._making import retouching
from tests.nonogram.players import NEEDS_AN_EDGE, noise
from tests.nonogram.samples import EXAMPLES


def compiling_is_not_timed():
    """This comes first, so on an empty cache it waits many times its limit for the compiler."""
    assert hint(load(EXAMPLES / "lighthouse.non"), timeout=2).technique == "overlap"


def single_lines():
    rng = np.random.default_rng(0)
    for _ in range(2000):
        line = rng.choice([-1, 0, 0, 0, 1], rng.integers(1, 13))
        clue = rng.integers(1, 4, rng.integers(0, 5))
        for rule in (*rules.RULES, rules.apply_all):
            with contextlib.suppress(Contradiction):
                rule(line, clue)


def edges():
    assert rules.solve(NEEDS_AN_EDGE).status == "unique"
    assert explain(NEEDS_AN_EDGE).stars == 4


def repairs_and_steps():
    retouching._MOST_WORK = 5_000_000
    checkered = np.indices((6, 6)).sum(axis=0) % 2  # with the most blocks that a board can get
    shapes = [(1, 1), (1, 70), (3, 66), (66, 3), (9, 8)]
    noises = [noise(0, shape, 0.4, colors) for shape in shapes for colors in (1, 3)]
    for picture in (checkered, checkered + 1, *noises):
        for stars in (2, 3):
            puzzle = Puzzle.from_grid(make_unique(picture, max_stars=stars))
            assert explain(puzzle).stars <= stars


def cores():
    for colors in (1, 2):
        for shape in [(5, 4), (3, 66), (66, 3)]:
            picture = noise(1, shape, 0.5, colors)
            picture[0, 0] = 0
            rows = Puzzle.from_grid(picture).rows
            picture[0, 0] = 1  # so the totals differ
            columns = Puzzle.from_grid(picture).columns
            core = UnsatisfiableCore(SubsetSolver(Puzzle(rows, columns), Budget(0.2)))
            with contextlib.suppress(TimeoutError):
                core.shrink_by_line_logic()
                core.shrink_by_search(calls=4)
            assert core.lines


if __name__ == "__main__":
    compiling_is_not_timed()
    single_lines()
    edges()
    repairs_and_steps()
    cores()
