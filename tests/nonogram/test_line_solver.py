"""Line logic against brute force and the reference, on every width of word."""

import contextlib
import itertools

import numpy as np
import pytest

from nonogram_fast import Contradiction, Puzzle, propagate, reference, solve, solve_line
from tests.nonogram.brute_force import fitting, lines_by_clue, noise, runs, scattered, small_puzzles
from tests.nonogram.samples import picture

BOUNDARIES = [*range(30, 35), *range(61, 67), *range(125, 131), *range(253, 259)]


def outcome(function, *arguments):
    with contextlib.suppress(Contradiction):
        return function(*arguments).tolist()


def agreed(known, blocks, colors):
    lines = fitting(known, blocks, colors)
    if not len(lines):
        return None
    unanimous = (lines == lines[0]).all(axis=0)
    return np.where(unanimous, lines[0], 0).tolist()


@pytest.mark.parametrize(
    ("size", "colors"), [(1, 1), (2, 1), (3, 1), (5, 1), (6, 1), (1, 2), (4, 2), (3, 3)]
)
def test_every_short_line(size, colors):
    for known in itertools.product(range(-1, colors + 1), repeat=size):
        for blocks in lines_by_clue(size, colors):
            assert outcome(solve_line, known, blocks) == agreed(np.array(known), blocks, colors)


@pytest.mark.parametrize(("size", "colors"), [(14, 1), (9, 2), (7, 3)])
def test_random_lines(size, colors):
    random = np.random.default_rng(size)
    for _ in range(1000):
        line, stray = noise(random, (2, size), random.random(), colors)
        known = np.where(random.random(size) < 0.1, stray, line) * (random.random(size) < 0.4)
        assert outcome(solve_line, known, runs(line)) == agreed(known, runs(line), colors)


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("size", [*BOUNDARIES, 510, 511, 1000])
def test_lines_at_word_boundaries(size, colors):
    random = np.random.default_rng([size, colors])
    for trial in range(6):
        stretch = 1 + (size // 40, size // 12, size // 3)[trial % 3]
        line = noise(random, size, 0.7, colors).repeat(random.integers(1, stretch + 1, size))[:size]
        known = line * (random.random(size) < (0.05, 0.4)[trial % 2])
        if trial == 5:
            known[-1] = 1 if line[-1] < 0 else -1
        expected = outcome(reference.solve_line, known, runs(line))
        assert outcome(solve_line, known, runs(line)) == expected


@pytest.mark.parametrize("size", [*BOUNDARIES, 510, 511, 1000])
def test_clues_that_fill_the_line(size):
    empty = np.zeros(size, np.int8)
    assert solve_line(empty, [size]).tolist() == [1] * size
    assert solve_line(empty, [size - 1]).tolist() == [0] + [1] * (size - 2) + [0]
    assert solve_line(empty, []).tolist() == [-1] * size
    stripes = [1 + cell % 64 for cell in range(size)]
    assert solve_line(empty, [(1, color) for color in stripes]).tolist() == stripes
    with pytest.raises(Contradiction, match=f"needs {size + 1:,} cells"):
        solve_line(empty, [size - 1, 1])


def test_a_deduction_that_overlaps_miss():
    assert solve_line([0, 0, 1, 0, 0, 0], [1, 2]).tolist() == [0, -1, 1, 0, 0, 0]


def test_only_blocks_of_one_color_need_a_gap():
    assert solve_line([0] * 4, [(1, 1), (1, 2), (1, 2)]).tolist() == [1, 2, -1, 2]


@pytest.mark.parametrize("colors", [1, 3])
def test_propagation_reaches_the_fixed_point_of_the_reference(colors):
    for puzzle in [
        *small_puzzles(100, colors),
        scattered((9, 66), 0.6, colors),
        scattered((66, 9), 0.6, colors),
    ]:
        assert outcome(propagate, puzzle) == outcome(reference.propagate, puzzle)


@pytest.mark.parametrize("colors", [1, 4])
@pytest.mark.parametrize("shape", [(1, 1), (62, 63), (64, 65), (130, 20), (3, 1000), (300, 257)])
def test_no_deduction_contradicts_a_planted_picture(shape, colors):
    random = np.random.default_rng([*shape, colors])
    for density in (0.3, 0.55, 0.8):
        puzzle = Puzzle.from_grid(noise(random, shape, density, colors))
        known = puzzle.goal * (random.random(shape) < 0.2)
        found = propagate(puzzle, known)
        assert ((found == puzzle.goal) | (found == 0)).all()
        assert found[known != 0].all()
        assert np.array_equal(propagate(puzzle, found), found)


def test_the_largest_puzzle():
    puzzle = Puzzle.from_grid(np.tri(1000, dtype=bool))
    result = solve(puzzle)
    assert result.line_solvable
    assert np.array_equal(result.grid, puzzle.goal)


def test_arguments_are_left_alone():
    line, grid = np.zeros(3, np.int8), picture("??/??")
    solve_line(line, [3])
    propagate(Puzzle([[2], [2]], [[2], [2]]), grid)
    assert not line.any()
    assert not grid.any()
