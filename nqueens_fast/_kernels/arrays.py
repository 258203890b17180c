"""The kernels of `nqueens_fast.kernels`, which take a user's own arrays and check everything."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.heap import free, zeros
from _fastcore.compiler.jit import helper, kernel
from nqueens_fast._arrays import MAX_SIZE
from nqueens_fast._kernels.boards.images import LINES_PER_ROW, check
from nqueens_fast._kernels.ladder.masks import FRAME_FIELDS, count_up_to

_MOST_ROWS = 63  # an int64's sign cannot be a column
_BRIEF_NODES = 1_000_000  # some 5 ms, beside which a thread costs little
_ALL_NODES = 2**63 - 1

_LONG_BOARD = f"board may have at most {MAX_SIZE:,} rows"
_LONG_MASKS = f"allowed may have at most {_MOST_ROWS} rows"


@kernel
def is_solution(board: NDArray[Any]) -> bool:
    """See `kernels.is_solution`."""
    n = len(board)
    if n > MAX_SIZE:
        raise ValueError(_LONG_BOARD)
    for row in range(n):
        if not 0 <= board[row] < n:
            return False
    flags = zeros((1 + LINES_PER_ROW * n,), np.bool_)
    check(board[np.newaxis, :], True, flags[1:], flags[:1])
    verdict: bool = flags[0]
    free(flags)
    return verdict


@kernel
def count_within(allowed: NDArray[Any]) -> int:
    """See `kernels.count_within`."""
    return _count(allowed, _ALL_NODES)


@kernel
def count_if_brief(allowed: NDArray[Any]) -> int:
    """The same, or `masks.UNFINISHED` after some milliseconds."""
    return _count(allowed, _BRIEF_NODES)


@helper
def _count(allowed: NDArray[Any], most_nodes: int) -> int:
    n = len(allowed)
    if n > _MOST_ROWS:
        raise ValueError(_LONG_MASKS)
    for row in range(n):
        if np.int64(allowed[row]) >> n:
            raise ValueError("each of n masks must be from 0 to 2**n - 1")
    if n == 0:
        return 1
    masks = zeros((n,), np.int64)
    stack = zeros((n, FRAME_FIELDS), np.int64)
    stop = zeros((1,), np.int32)
    for row in range(n):
        masks[row] = allowed[row]
    total, _ = count_up_to(masks, stack, most_nodes, stop)
    free(stop)
    free(stack)
    free(masks)
    return total
