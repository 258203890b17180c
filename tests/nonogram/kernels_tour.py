"""The open kernels against the reference. `engine_tour` runs this with bounds checks on."""

import contextlib

import numpy as np

from nonogram_fast import Contradiction, Puzzle, kernels, reference, solve_lines
from tests.nonogram.brute_force import noise, runs, scattered, small_puzzles


def expected(function, cells, *arguments):
    """The cells afterward, and the verdict."""
    with contextlib.suppress(Contradiction):
        return function(*arguments).tolist(), True
    return cells.tolist(), False


def padded(random, blocks, size):
    """Lengths and colors, with zeros in any places."""
    table = np.zeros((2, size), np.int64)
    table[:, np.sort(random.permutation(size)[: len(blocks)])] = np.reshape(blocks, (-1, 2)).T
    return table


def tour_lines(colors):
    random = np.random.default_rng(colors)
    for size in (1, 2, 7, 25, 62, 63, 126, 127, 254, 255, 510, 511, 1000):
        count = 40 if size <= 25 else 3
        stretches = random.integers(1, 2 + size // 10, size)
        pictures = noise(random, (count, size), 0.6, colors).repeat(stretches, axis=1)[:, :size]
        lines = pictures * (random.random(pictures.shape) < 0.3)
        lines[::3, -1] = np.where(pictures[::3, -1] > 0, -1, colors)
        clues = [runs(picture) for picture in pictures]
        clues[1] += ((1, 1),)
        tables = np.stack([padded(random, clue, size + 2) for clue in clues], axis=1)
        solved, verdicts = solve_lines(lines, *tables[: 1 + (colors > 1)])
        for index, (line, clue) in enumerate(zip(lines, clues, strict=True)):
            answer = expected(reference.solve_line, line, line, clue)
            assert (solved[index].tolist(), verdicts[index]) == answer
            spaced = np.full(2 * size, 99, np.int8)
            spaced[::-2] = line
            verdict = kernels.solve_line(spaced[::-2], *tables[: 1 + (colors > 1), index])
            assert (spaced[::-2].tolist(), verdict) == answer
            assert (spaced[::2] == 99).all()


def tour_grids(colors):
    random = np.random.default_rng(colors)
    too_long = Puzzle([[2**31 - 1] * 3, [1]], [[1], [1]])
    wide = [scattered(shape, 0.7, colors) for shape in [(1, 1), (3, 63), (63, 2)]]
    for puzzle in [*small_puzzles(30, colors), *wide, too_long]:
        start = noise(random, puzzle.shape, 0.3) * (random.random(puzzle.shape) < 0.03)
        grid = np.array(start, order="F")
        color_arrays = puzzle.color_arrays() if colors > 1 else ()
        verdict = kernels.propagate(grid, *puzzle.clue_arrays(), *color_arrays)
        assert (grid.tolist(), verdict) == expected(reference.propagate, start, puzzle, start)


def tour_the_limits():
    stripes = 1 + np.arange(1000) % 64
    line = np.zeros(1000, np.int8)
    assert not kernels.solve_line(line, np.ones(1001, int), np.r_[stripes, 1])
    assert not kernels.solve_line(line, np.full(4, 2**62))
    assert kernels.solve_line(line, np.ones(1000, int), stripes)
    assert np.array_equal(line, stripes)
    assert not kernels.solve_line(line, [1000], [1])
    for picture in (stripes[np.newaxis], stripes[:, np.newaxis]):
        puzzle = Puzzle.from_grid(picture)
        grid = np.zeros(puzzle.shape, np.int8)
        assert kernels.propagate(grid, *puzzle.clue_arrays(), *puzzle.color_arrays())
        assert np.array_equal(grid, picture)


def tour():
    for colors in (1, 3):
        tour_lines(colors)
        tour_grids(colors)
    tour_the_limits()
