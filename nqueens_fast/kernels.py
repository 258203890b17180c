"""Checking and counting on your own arrays, from Python or inside your `@njit` functions.

The arrays may have any type of integer and any stride. A bad shape, value or length raises
`ValueError`. Importing this module loads Numba.
"""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.entries import Array, Entry
from _fastcore.threads import run_one
from nqueens_fast._kernels import arrays
from nqueens_fast._kernels.ladder.masks import UNFINISHED, bitmask

__all__ = ["count_within", "is_solution"]

_Integers: TypeAlias = NDArray[np.integer[Any]] | Sequence[SupportsIndex]

_IS_SOLUTION = Entry(arrays.is_solution, Array("board", 1))
_COUNT_WITHIN = Entry(arrays.count_within, Array("allowed", 1))
_COUNT_IF_BRIEF = Entry(arrays.count_if_brief, Array("allowed", 1))


@_IS_SOLUTION.in_compiled_code
def is_solution(board: _Integers) -> bool:
    """Whether all queens are on the board and none attacks another. `board[row]` is a column."""
    return _IS_SOLUTION(board)


@_COUNT_WITHIN.in_compiled_code
def count_within(allowed: _Integers) -> int:
    """The number of solutions on the open squares of a board of up to 63 rows.

    Bit c of `allowed[row]` says that column c is open. Ctrl-C ends a call from Python.
    """
    total: int = _COUNT_IF_BRIEF(allowed)
    if total == UNFINISHED:
        masks = [int(mask) for mask in allowed]
        total, _ = run_one(lambda budget: bitmask(masks, budget.stop))
    return total
