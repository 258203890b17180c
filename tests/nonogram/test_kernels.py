"""The open kernels, batches of lines and grids, and the ranges of blocks."""

import itertools

import numpy as np
import pytest
from numba import njit

import nonogram_fast as nonograms
from _fastcore.comparing.functions import Function
from nonogram_fast import Contradiction, Puzzle, block_ranges, kernels, solve_lines
from tests.nonogram import kernels_tour
from tests.nonogram.brute_force import (
    all_solutions,
    as_bytes,
    fitting,
    lines_by_clue,
    noise,
    small_puzzles,
)
from tests.support import ROOT, python


@njit
def compiled_solve_line(line, clue, colors=None):
    return kernels.solve_line(line, clue, colors=colors)


in_both_worlds = pytest.mark.parametrize("solve_line", [kernels.solve_line, compiled_solve_line])


def cells(*values):
    return np.array(values, np.int8)


def test_the_kernels_agree_with_the_reference():
    kernels_tour.tour()


@in_both_worlds
def test_a_column_and_a_read_only_clue_of_another_type(solve_line):
    grid = np.zeros((5, 2), np.int8)
    clue = np.array([1, 9, 0, 9, 3], np.uint64)[::-2]
    clue.flags.writeable = False
    assert solve_line(grid[:, 1], clue)
    assert grid.T.tolist() == [[0] * 5, [1, 1, 1, -1, 1]]


@in_both_worlds
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((cells(), [1]), ValueError, "1 to 1,000 cells"),
        ((cells(*[0] * 1001), [1]), ValueError, "1 to 1,000 cells"),
        ((cells(0, 2), [9]), ValueError, "unless colors are given"),
        ((cells(0, -2), [1]), ValueError, "a cell must be"),
        ((cells(0, 65), [1], [1]), ValueError, "a color from 1 to 64"),
        ((cells(0, 0), [9, -1]), ValueError, "a length must be 0 or more"),
        ((cells(0, 0), [1], [0]), ValueError, "color must be from 1 to 64"),
        ((cells(0, 0), [1], [65]), ValueError, "color must be from 1 to 64"),
        ((cells(0, 0), [1, 0], [1]), ValueError, "the shape of their clues"),
        ((cells(0, 0), [[1]]), ValueError, "clue must be a 1-D array of integers, not a 2-D"),
        ((np.frombuffer(b"\0", np.int8), [1]), ValueError, "not a read-only one"),
        ((np.zeros(2, np.int32), [1]), TypeError, "array of int8, not one of int32"),
        ((cells(0, 0), [1.0]), TypeError, "array of integers, not .*float64"),
    ],
)
def test_a_bad_line_is_refused(solve_line, arguments, error, message):
    with pytest.raises(error, match=message):
        solve_line(*map(np.asarray, arguments))


def test_a_large_grid_is_solved_in_place_too():
    puzzle = Puzzle.from_grid(np.tri(400, dtype=bool))
    grid = np.zeros(puzzle.shape, np.int8)
    assert kernels.propagate(grid, *puzzle.clue_arrays())
    assert np.array_equal(grid, puzzle.goal)


def test_a_bad_grid_is_refused():
    puzzle = Puzzle([[2], [1], []], [[2], [1]])
    grid = np.zeros(puzzle.shape, np.int8)
    rows, columns = puzzle.clue_arrays()
    for arguments, message in [
        ((grid, columns, rows), "one clue for each row"),
        ((grid[:0], rows[:0], columns), "1 to 1,000 cells"),
        ((grid + 2, rows, columns), "a cell must be"),
        ((grid, rows + 5, -columns), "a length must be"),
        ((grid, rows, columns, rows), "must be given together"),
        ((grid, rows, columns, rows[:2], columns), "the shape of their clues"),
    ]:
        with pytest.raises(ValueError, match=message):
            kernels.propagate(*arguments)
    assert not grid.any()


CACHED_PROGRAM = """
import sys, numpy as np, nonogram_fast as nonograms
from numba import njit, prange

@njit(cache=True)
def one(line, clue):
    return nonograms.kernels.solve_line(line, clue)

@njit(cache=True, parallel=True)
def many(lines, clue):
    for index in prange(len(lines)):
        one(lines[index], clue)

lines = np.zeros((100, 3), np.int8)
for name in sys.argv[1:]:
    function = globals()[name]
    function(lines if function is many else lines[-1], np.array([2]))
    print(*lines.sum(axis=0), len(function.stats.cache_hits))
"""


def test_a_users_cache_serves_later_processes_even_through_a_cached_callee(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(CACHED_PROGRAM)
    for name, printed in [("one", "0 1 0 0"), ("many", "0 100 0 0"), ("many", "0 100 0 1")]:
        run = python(program, name)
        assert run.stdout.strip() == printed, run.stderr


def test_the_example_finds_every_solution():
    solve = Function(f"{ROOT / 'examples' / 'backtracking.py'}:solve").load()
    for puzzle in [*small_puzzles(20, 1), *small_puzzles(20, 3)]:
        assert as_bytes(solve(puzzle, 10**6)) == all_solutions(puzzle)


def test_one_clue_for_many_lines():
    lines = np.zeros((100_000, 3), np.int8)
    lines[-1, 1] = -1
    solved, ok = solve_lines(lines, np.array([2], np.uint8))
    assert (solved[:-1] == [0, 1, 0]).all()
    assert np.flatnonzero(~ok).tolist() == [99_999]
    assert lines.sum() == -1
    assert solve_lines(lines[:1], [])[0].tolist() == [[-1] * 3]
    assert solve_lines(lines[:0], [1])[0].shape == (0, 3)


@pytest.mark.parametrize(
    ("lines", "clues", "message"),
    [
        ([0, 0], [1], "must be a table"),
        ([[0, 0], [0, 2]], [1], "has 2 in line 2, cell 2"),
        ([[0, 0]], [[1], [1]], r"shape \(2, 1\)"),
        ([[0, 0]] * 2, [[1], []], "padded with zeros"),
        ([[0, 0]], [-1], "a length must be"),
    ],
)
def test_bad_lines_are_refused(lines, clues, message):
    with pytest.raises(ValueError, match=message):
        solve_lines(lines, clues)


@pytest.mark.parametrize(("shape", "colors"), [((3, 3), 1), ((2, 3), 2), ((1, 1), 1)])
def test_a_stack_is_checked_as_its_grids_are(shape, colors):
    values = itertools.product(range(colors + 1), repeat=shape[0] * shape[1])
    grids = np.reshape(list(values), (-1, *shape))
    givens = np.zeros(shape)
    givens[0, 0] = -1
    for picture in grids[:: len(grids) // 6 + 1]:
        for puzzle in (Puzzle.from_grid(picture), Puzzle.from_grid(picture, givens=givens)):
            assert puzzle.check(grids).tolist() == list(map(puzzle.check, grids))


def test_a_long_stack_an_empty_one_and_a_bad_one():
    puzzle = Puzzle.from_grid(noise(np.random.default_rng(0), (20, 30), 0.5))
    grids = np.repeat([puzzle.goal], 1001, axis=0)
    grids[::7] = puzzle.goal[::-1]
    assert np.array_equal(puzzle.check(grids), np.arange(1001) % 7 > 0)
    assert puzzle.check(grids[:0]).shape == (0,)
    with pytest.raises(ValueError, match="each grid must have 20 rows and 30 columns"):
        puzzle.check(grids.swapaxes(1, 2))
    grids[2, 0, 1] = -2
    with pytest.raises(ValueError, match="has -2 in grid 3, row 1, column 2"):
        puzzle.check(grids)


@pytest.mark.parametrize(("size", "colors"), [(7, 1), (5, 2)])
def test_block_ranges_span_the_placements(size, colors):
    random = np.random.default_rng(size)
    for blocks in [*lines_by_clue(size, colors)] * 4:
        known = noise(random, size, 0.5, colors) * (random.random(size) < 0.25)
        lines = fitting(known, blocks, colors)
        if not len(lines):
            with pytest.raises(Contradiction):
                block_ranges(known, blocks)
            continue
        is_start = (lines > 0) & (np.diff(lines, prepend=-1) != 0)
        starts = is_start.nonzero()[1].reshape(len(lines), len(blocks))
        assert np.array_equal(block_ranges(known, blocks).T, [starts.min(0), starts.max(0)])


def test_block_ranges_in_the_longest_line():
    line = np.zeros(nonograms.MAX_SIDE)
    assert block_ranges(line, [100, 1]).tolist() == [[0, 898], [101, 999]]
