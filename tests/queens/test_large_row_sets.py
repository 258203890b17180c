"""Thin cuts through a batch at the sizes where whole row sets take too long, against NumPy alone.

A cut keeps a few of black's sets of even columns and a few of its sets of odd columns.
"""

import functools
import itertools

import numpy as np
import pytest

from _fastcore.budget import Budget
from nqueens_fast._counting import costs, pieces
from nqueens_fast._counting.color_split import count_terms
from nqueens_fast._counting.rows import board_rows
from nqueens_fast._counting.sets import parity_class
from nqueens_fast._counting.terms import piece_terms, plain_terms

KEPT_SETS = 2


def members(mask, parity):
    return frozenset(2 * bit + parity for bit in range(16) if mask >> bit & 1)


@functools.cache
def quarter_placements(rows, columns):
    """The falling and the rising diagonals, as masks, of each peaceful way to pair these lines."""
    column = np.array(list(itertools.permutations(columns)))
    row = np.array(sorted(rows))
    falling = np.bitwise_or.reduce(1 << (column - row + 31), axis=1)
    rising = np.bitwise_or.reduce(1 << (column + row), axis=1)
    peaceful = (np.bitwise_count(falling) == len(row)) & (np.bitwise_count(rising) == len(row))
    return falling[peaceful], rising[peaceful]


def color_placements(one_quarter, other_quarter):
    falling, rising = quarter_placements(*one_quarter)
    other_falling, other_rising = quarter_placements(*other_quarter)
    shared = (falling[:, None] & other_falling) | (rising[:, None] & other_rising)
    return int(np.count_nonzero(shared == 0))


def solutions_with(n, even_rows, odd_rows, even_columns, odd_columns):
    """Those whose black queens stand on exactly these lines."""
    evens, odds = frozenset(range(0, n, 2)), frozenset(range(1, n, 2))
    black = color_placements((even_rows, even_columns), (odd_rows, odd_columns))
    white_on_even_rows = (evens - even_rows, odds - odd_columns)
    white_on_odd_rows = (odds - odd_rows, evens - even_columns)
    return black * color_placements(white_on_even_rows, white_on_odd_rows)


@pytest.mark.parametrize(("n", "batch_size"), [(26, 32), (27, 16), (28, 8), (29, 2)])
def test_a_cut_through_a_batch_matches_plain_enumeration(n, batch_size):
    k = (n + 2) // 4
    even_row_sets = pieces.even_row_sets(n, k)
    even_rows = int(even_row_sets[2 * len(even_row_sets) // 3])
    batch = pieces.batch_rows(n, pieces.SplitPiece(even_rows, pieces.batch_count(n, k) // 2))
    assert len(batch) == batch_size

    rng = np.random.default_rng(n)
    even_columns, odd_columns = (
        rng.choice(parity_class(n, parity).of_size(k - parity * n % 2), KEPT_SETS, replace=False)
        for parity in (0, 1)
    )
    cut = plain_terms(board_rows(n), np.array([even_rows]), batch, (even_columns, odd_columns))

    expected = 0
    for odd_rows, evens, odds in itertools.product(batch, even_columns, odd_columns):
        rows = members(even_rows, 0), members(odd_rows, 1)
        expected += solutions_with(n, *rows, members(evens, 0), members(odds, 1))
    # The plan is that of a whole piece.
    plan = costs.plan(piece_terms(n, k, 0))
    assert count_terms(cut, [0], Budget(), plan).sum() == expected > 0
