"""Counts of solutions and of placements, against brute force, listing and closed forms."""

import itertools
import math

import numpy as np
import pytest

from _fastcore.budget import Budget
from nonogram_fast import Puzzle, count_placements, count_solutions, solve
from nonogram_fast._search import counter, counting
from tests.nonogram.brute_force import (
    all_solutions,
    dom,
    fitting,
    lines_by_clue,
    noise,
    rooks,
    scattered,
    switches,
)
from tests.nonogram.samples import picture
from tests.nonogram.stage_cases import cases
from tests.support import interrupted_after

ENDLESS = scattered((40, 40), 0.2)


def beside(puzzle, other):
    """Two black-and-white puzzles that share no line. A given keeps each in its own corner."""
    givens = np.full(np.add(puzzle.shape, other.shape), -1)
    givens[: puzzle.height, : puzzle.width] = givens[puzzle.height :, puzzle.width :] = 0
    return Puzzle(puzzle.rows + other.rows, puzzle.columns + other.columns, givens=givens)


@pytest.mark.parametrize("colors", [1, 2, 3])
def test_counts_equal_brute_force(colors):
    random = np.random.default_rng(colors)
    for number, (puzzle, expected) in enumerate(cases(colors)):
        assert count_solutions(puzzle) == len(expected)
        if number % 4 == 0:
            known = noise(random, puzzle.shape, 0.3, puzzle.colors)
            known *= random.random(puzzle.shape) < 0.06
            assert count_solutions(puzzle, grid=known) == len(all_solutions(puzzle, known))


@pytest.mark.parametrize(
    ("shape", "density", "colors"),
    [((10, 10), 0.27, 1), ((4, 70), 0.5, 1), ((130, 3), 0.6, 1), ((9, 10), 0.3, 2)],
)
def test_counts_equal_listing(shape, density, colors):
    compared = set()
    for seed in range(12):
        puzzle = scattered(shape, density, colors, seed)
        listed = len(solve(puzzle, max_solutions=1500, variant="backtrack").solutions)
        if listed < 1500:
            assert count_solutions(puzzle) == listed
            compared.add(listed)
    assert len(compared) > 3


@pytest.mark.parametrize(("down", "across"), [(1, 60), (6, 10), (30, 40)])
def test_independent_regions_multiply_although_they_share_lines(down, across):
    assert count_solutions(switches(down, across)) == 2 ** (down * across)


def test_sums_and_products_of_several_digits():
    assert count_solutions(beside(rooks(12), rooks(13))) == math.factorial(12) * math.factorial(13)


def test_a_cache_that_is_always_full_costs_only_time(monkeypatch):
    monkeypatch.setattr(counter, "_FIRST_CACHE_WORDS", 32)
    monkeypatch.setattr(counter, "MAX_CACHE_WORDS", 32)
    assert count_solutions(rooks(6)) == 720


def test_a_hard_puzzle_is_counted_with_the_solver(monkeypatch):
    monkeypatch.setattr(counting, "FIRST_TURN_SECONDS", 0.002)
    assert count_solutions(dom(16)) == 1
    assert count_solutions(beside(dom(10), switches(2, 4))) == 2**8


@pytest.mark.parametrize("colors", [1, 3])
def test_the_backbone_is_what_all_solutions_share(monkeypatch, colors):
    monkeypatch.setattr(counting, "_MOST_LISTED", 2)
    for puzzle, expected in cases(colors)[::3]:
        backbone = counting._Backbone(puzzle, np.zeros(puzzle.shape, np.int8))
        backbone.extend(Budget())
        if len(expected) < 2:
            assert backbone.count == len(expected)
        else:
            grids = np.frombuffer(b"".join(expected), np.int8).reshape(-1, *puzzle.shape)
            assert np.array_equal(backbone.known, grids[0] * (grids == grids[0]).all(axis=0))


def test_impossible_puzzles_have_no_solution():
    assert count_solutions(Puzzle([[2], [1]], [[1], [1]])) == 0
    assert count_solutions(Puzzle([[9]], [[1]])) == 0
    assert count_solutions(rooks(2).replace(givens=picture("#?/??")), grid=picture(".?/??")) == 0


def test_timeout_and_ctrl_c():
    with pytest.raises(TimeoutError, match=r"time limit of 0\.3 s"):
        count_solutions(ENDLESS, timeout=0.3)
    assert interrupted_after(0.02, lambda: count_solutions(ENDLESS))


@pytest.mark.parametrize(("size", "colors"), [(1, 1), (5, 1), (4, 2)])
def test_placements_equal_brute_force(size, colors):
    partial_lines = np.array(list(itertools.product(range(-1, colors + 1), repeat=size)))
    for clue, known in itertools.product(lines_by_clue(size, colors), partial_lines):
        assert count_placements(known, clue) == len(fitting(known, clue, colors))


def test_placements_in_empty_lines():
    assert count_placements([0] * 15, [5, 2, 2]) == count_placements(15, [5, 2, 2]) == 35
    assert count_placements([0] * 1000, [1] * 250) == math.comb(751, 250)
    assert count_placements([0, 0], [2**31 - 1]) == 0


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: count_solutions([[1]]), TypeError, "must be a Puzzle"),
        (lambda: count_solutions(rooks(2), grid=[[0]]), ValueError, "2 rows and 2 columns"),
        (lambda: count_solutions(rooks(2), timeout=-1), ValueError, "timeout"),
        (lambda: count_placements(1001, [1]), ValueError, "length of a line"),
        (lambda: count_placements([0, 0], [-1]), ValueError, "-1"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()
