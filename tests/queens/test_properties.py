"""Counting, completing and listing on drawn inputs, against the references.

The number of examples comes from the Hypothesis profile, so `make fuzz` runs these for long.
"""

import functools
import tempfile
from pathlib import Path

import numpy as np
from hypothesis import given, strategies as st

import nqueens_fast as queens
from _fastcore.budget import Budget
from nqueens_fast import reference
from nqueens_fast._boards import completions, moments, proving
from nqueens_fast._boards.rules import allowed_columns, checked_position
from nqueens_fast._boards.split_position import SplitPosition
from nqueens_fast._counting.workers import Workers
from nqueens_fast._kernels.boards.position import open_squares, set_up
from nqueens_fast._ladder.counting import count_within

LARGEST_TWIN = {"brute-force": 5, "flags": 7}

seeds = st.integers(0, 2**32)
threads = st.integers(1, 3)
reference_count = functools.cache(reference.count)
all_boards = functools.cache(reference.solutions)


@st.composite
def positions(draw, least_n=1):
    """n, and queens at peace with blocked squares. Half are drawn around a solution."""
    n = draw(st.integers(least_n, 10))
    random = np.random.default_rng(draw(seeds))
    is_blocked = random.random((n, n)) < draw(st.sampled_from([0, 0.1, 0.3, 0.5]))
    board = random.integers(n, size=n)
    if all_boards(n) and draw(st.booleans()):
        board = draw(st.sampled_from(all_boards(n)))
        is_blocked[range(n), board] = False
    placed = []
    for row in random.permutation(n)[: draw(st.integers(0, n - 1))].tolist():
        column = int(board[row])
        if all(abs(column - c) not in (0, abs(row - r)) for r, c in placed):
            placed.append((row, column))
            is_blocked[row, column] = False
    return n, {"queens": placed, "blocked": list(map(tuple, np.argwhere(is_blocked).tolist()))}


def fitting(n, queens, blocked):
    """The reference's boards that complete a position."""
    return [
        board
        for board in all_boards(n)
        if set(queens) <= set(enumerate(board)) and set(enumerate(board)).isdisjoint(blocked)
    ]


def tuples(boards):
    return list(map(tuple, boards.tolist()))


@given(st.sampled_from(list(queens.VARIANTS)), threads, st.data())
def test_a_variant_counts_as_its_twin_does(name, threads, data):
    n = data.draw(st.integers(0, LARGEST_TWIN.get(name, 9)))
    counts, expected = queens.count(n, variant=name, threads=threads), reference_count(n, name)
    assert (counts, counts.nodes) == (expected, expected.nodes)


@given(st.integers(2, 10), st.integers(1, 5), threads)
def test_shards_add_up_to_the_count(n, shards, threads):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(1, shards + 1)]
        for number, path in enumerate(paths, 1):
            queens.count_shard(n, number, shards, checkpoint=path, threads=threads)
        assert queens.merge(paths) == reference_count(n, "mirror")


@given(st.integers(4, 10), st.data())
def test_a_row_set_counts_the_boards_with_those_black_rows(n, data):
    black_rows = [
        {row for row, column in enumerate(board) if (row + column) % 2 == 0}
        for board in all_boards(n)
    ]
    rows = data.draw(st.sampled_from(black_rows) | st.sets(st.integers(0, n - 1)))
    assert queens.count_row_set(n, rows) == black_rows.count(rows)


@given(positions(), seeds)
def test_find_gives_a_completion_if_there_is_one(position, seed):
    n, squares = position
    board, expected = queens.find(n, **squares, seed=seed), fitting(n, **squares)
    assert tuple(board) in expected if expected else board is None


@given(positions(least_n=2), threads, seeds)
def test_every_way_to_count_completions_agrees(position, threads, seed):
    n, squares = position
    placed, barred = checked_position(n, **squares)
    allowed = allowed_columns(n, placed, barred)
    state, shuffler, budget = set_up(n, placed, barred), np.random.default_rng(seed), Budget()
    on_masks = proving.SearchOnMasks(state, open_squares(state), shuffler)
    on_arrays = proving.SearchOnArrays(state, placed, shuffler, budget)
    split = SplitPosition(n, placed, allowed)

    def by(*searches):
        return sum(search.take_turn(2**40, budget, only_first=False).found for search in searches)

    expected = len(fitting(n, **squares))
    assert queens.count_completions(n, **squares, threads=threads) == expected
    assert by(on_masks) == by(*on_masks.divided(5)) == by(on_arrays) == expected
    assert completions.count_by_colors(split, Workers(threads, False, budget)) == expected
    assert count_within(allowed, budget) == expected
    assert moments.moments_fit(state.rows, state.columns, open_squares(state)) or not expected
    assert n > 7 or reference.count_completions(n, **squares) == expected


@given(positions(), st.booleans(), st.none() | st.integers(0, 5))
def test_a_position_lists_the_boards_that_fit_it(position, unique, limit):
    n, squares = position
    expected = fitting(n, **squares)
    if unique:
        fit = set(expected)
        expected = [b for b in expected if b == min(fit.intersection(reference.symmetries(b)))]
    assert tuples(queens.solutions(n, **squares, unique=unique, limit=limit)) == expected[:limit]
    batches = queens.iter_solutions(n, **squares, unique=unique)
    assert [board for batch in batches for board in tuples(batch)] == expected
    assert n > 7 or reference.solutions(n, **squares, unique=unique) == expected
