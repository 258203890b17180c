"""A walk through every kernel of the solver, for a process that compiles in another way."""

import sys

import numpy as np

from _fastcore.compiler.target import instruction_set
from nonogram_fast import Puzzle, count_solutions, solve, solve_many
from nonogram_fast._search.episodes import LIKENESS, STUBBORN
from nonogram_fast._solving.many import BATCH_SIZE
from tests.nonogram import kernels_tour
from tests.nonogram.brute_force import (
    all_solutions,
    as_bytes,
    dom,
    rooks,
    scattered,
    small_puzzles,
    switches,
)
from tests.nonogram.stage_cases import exhaust, stages_for


def tour():
    for colors in (1, 3):
        for puzzle in small_puzzles(150, colors):
            expected = all_solutions(puzzle)
            for variant in ("auto", "probing", "beliefs"):
                result = solve(puzzle, max_solutions=None, variant=variant)
                assert as_bytes(result.solutions) == expected
        for shape in [(1, 62), (16, 17), (30, 30), (31, 32), (62, 9), (9, 63), (126, 8)]:
            for wanted in (1, 2):
                puzzle = scattered(shape, 0.47 if colors == 1 else 0.4, colors)
                result = solve(
                    puzzle, grid=np.zeros(shape), max_solutions=wanted, variant="beliefs"
                )
                assert puzzle.check(result.grid)
    assert solve(scattered((20, 20), 0.3, 64), variant="beliefs").solutions
    assert solve(Puzzle([[1] * 9], [[9]])).status == "impossible"
    for colors in (1, 2, 5):
        for shape in [(16, 16), (17, 33)]:
            beliefs = stages_for(scattered(shape, 0.2, colors)).beliefs
            for episode in [LIKENESS, STUBBORN] if colors == 1 else [LIKENESS]:
                beliefs.find(episode)
    assert solve(dom(17)).status == "unique"
    assert len(exhaust(stages_for(dom(10)).cdcl)) == 1
    assert len(list(stages_for(rooks(4)).backtrack())) == 24
    assert len(solve(rooks(6), max_solutions=None, variant="beliefs").solutions) == 720


def tour_scalar_kernels():
    """Batches, counting and the open kernels, which have bounds to keep, and no vector code."""
    shapes = [(62, 9), (9, 62), (1, 1), (126, 8), (8, 126), (25, 25)]
    puzzles = [*small_puzzles(BATCH_SIZE, 1), *(scattered(shape, 0.55) for shape in shapes)]
    for puzzle, result in zip(puzzles, solve_many(puzzles, max_solutions=20), strict=True):
        assert min(count_solutions(puzzle), 20) == len(result.solutions)
    assert count_solutions(rooks(9)) == 362_880
    assert count_solutions(switches(20, 20)) == 2**400
    kernels_tour.tour()


if __name__ == "__main__":
    tour()
    if "--scalar" in sys.argv:
        tour_scalar_kernels()
    print(instruction_set())
