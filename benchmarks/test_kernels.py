"""The open kernels and the batches beside one call at a time, and a user's solver beside ours."""

from pathlib import Path

import numpy as np
import pytest
from numba import njit

import nonogram_fast as nonograms
from _fastcore.comparing.functions import Function
from nonogram_fast import kernels

COUNT = 2000
EXAMPLE = Path(__file__).parents[1] / "examples" / "backtracking.py"


def puzzles(count):
    pictures = np.random.default_rng(0).random((count, 25, 25)) < 0.5
    return list(map(nonograms.Puzzle.from_grid, pictures))


def in_python(lines, clues):
    for line, clue in zip(lines, clues, strict=True):
        kernels.solve_line(line, clue)
    return lines


@njit
def compiled(lines, clues):
    for index in range(len(lines)):
        kernels.solve_line(lines[index], clues[index])
    return lines


@pytest.mark.benchmark(group=f"{COUNT:,} lines of 25 cells, three in ten known")
@pytest.mark.parametrize("way", ["solve_line", "kernel from Python", "compiled", "solve_lines"])
def test_lines(benchmark, way):
    sources = puzzles(COUNT // 25)
    goals = np.concatenate([puzzle.goal for puzzle in sources])
    lines = goals * (np.random.default_rng(1).random(goals.shape) < 0.3)
    clues = [clue for puzzle in sources for clue in puzzle.rows]
    table = np.array([(*clue, *[0] * (13 - len(clue))) for clue in clues])
    ways = {
        "solve_line": lambda: list(map(nonograms.solve_line, lines, clues)),
        "kernel from Python": lambda: in_python(lines.copy(), table),
        "compiled": lambda: compiled(lines.copy(), table),
        "solve_lines": lambda: nonograms.solve_lines(lines, table)[0],
    }
    found = benchmark.pedantic(ways[way], rounds=15, warmup_rounds=1)
    assert np.array_equal(found, list(map(nonograms.reference.solve_line, lines, clues)))


@pytest.mark.benchmark(group="check on 500 right grids of 25 x 25")
@pytest.mark.parametrize("way", ["one by one", "stack"])
def test_check(benchmark, way):
    (puzzle,) = puzzles(1)
    grids = np.repeat([puzzle.goal], 500, axis=0)
    check = puzzle.check if way == "stack" else lambda grids: list(map(puzzle.check, grids))
    assert all(benchmark.pedantic(check, (grids,), rounds=15, warmup_rounds=1))


@pytest.mark.benchmark(group="the example beside our variants, on small")
@pytest.mark.parametrize("solver", ["example", "backtrack", "auto"])
def test_example(benchmark, solver):
    small = nonograms.puzzle_set("small")
    solve = Function(f"{EXAMPLE}:solve").load()

    def solutions(puzzle):
        if solver == "example":
            return solve(puzzle)
        return nonograms.solve(puzzle, variant=solver).solutions

    found = benchmark.pedantic(lambda: list(map(solutions, small)), rounds=15, warmup_rounds=1)
    for puzzle, grids in zip(small, found, strict=True):
        assert len(grids) == len(nonograms.solve(puzzle).solutions)
        assert puzzle.check(grids).all()
