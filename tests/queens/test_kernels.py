"""The open kernels, from Python and from compiled code. `test_split_kernels` adds bounds checks."""

import itertools

import numpy as np
import pytest
from numba import njit

import nqueens_fast as queens
from nqueens_fast import kernels, reference
from tests.queens.published import COUNTS
from tests.support import interrupted_after


@njit
def compiled_is_solution(board):
    return kernels.is_solution(board)


@njit
def compiled_count_within(allowed):
    return kernels.count_within(allowed)


@pytest.mark.parametrize("is_solution", [kernels.is_solution, compiled_is_solution])
def test_every_small_board(is_solution):
    for n in range(5):
        for board in itertools.product(range(-1, n + 1), repeat=n):
            assert is_solution(np.array(board, np.int8)[::-1]) == reference.is_solution(board)


@pytest.mark.parametrize("count_within", [kernels.count_within, compiled_count_within])
def test_counts_agree_with_the_reference(count_within):
    random = np.random.default_rng(0)
    for n in [*range(9)] * 3:
        is_open = random.random((n, n)) < 0.85
        blocked = map(tuple, np.argwhere(~is_open).tolist())
        allowed = is_open @ (1 << np.arange(n))
        assert count_within(allowed) == reference.count_completions(n, blocked=blocked)
    assert count_within(np.array([1 << column for column in queens.find(63).tolist()])) == 1
    for allowed in ([-1], [1, 4], [1] * 64):
        with pytest.raises(ValueError, match=r"2\*\*n - 1|at most 63 rows"):
            count_within(np.array(allowed))


def test_a_long_count_ends_or_is_interrupted():
    assert kernels.count_within([2**13 - 1] * 13) == COUNTS[13][0]
    assert interrupted_after(0.1, lambda: kernels.count_within([2**30 - 1] * 30))
