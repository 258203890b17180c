"""The size of a search tree, by Knuth's estimator (1975).

A *descent* follows one random path from the root. The product of the numbers of choices that it has
met on the way to a level is an unbiased estimate of the number of nodes on that level.
"""

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.jit import kernel
from _fastcore.compiler.scalar import bit_count
from nqueens_fast._kernels.rng import Rng, below, seeded


def level_sizes(allowed: list[int], descents: int) -> NDArray[np.float64]:
    """About how many ways there are to place 0, 1, 2, ... queens on a board of up to 32 rows.

    `allowed` has a mask of open columns for each row. Rows are filled narrowest first, and from the
    center outward, where a queen attacks the most.
    """
    n = len(allowed)
    rows = sorted(range(n), key=lambda row: (allowed[row].bit_count(), abs(2 * row - (n - 1))))
    sums = np.zeros(n + 1)
    _descend(np.array(allowed, np.int64), np.array(rows, np.int64), descents, sums, seeded(0))
    return sums / descents


@kernel
def _descend(
    allowed: NDArray[np.int64],
    rows: NDArray[np.int64],
    descents: int,
    sums: NDArray[np.float64],
    rng: Rng,
) -> None:
    last = len(allowed) - 1
    for _ in range(descents):
        columns = falling = rising = 0
        ways = 1.0
        sums[0] += ways
        for level in range(len(rows)):
            row = rows[level]
            free = allowed[row] & ~(columns | (falling >> (last - row)) | (rising >> row))
            if not free:
                break
            ways *= bit_count(free)
            sums[level + 1] += ways
            for _ in range(below(rng, bit_count(free))):
                free &= free - 1
            queen = free & -free
            columns |= queen
            falling |= queen << (last - row)
            rising |= queen << row
