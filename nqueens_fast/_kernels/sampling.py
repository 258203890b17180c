"""Knuth's estimate of the size of a search tree, for the cost model: follow random paths and multiply the choices."""

import numpy as np
from numpy.typing import NDArray

from _fastcore.jit import kernel
from _fastcore.scalar import bit_count
from nqueens_fast._kernels.quarter import Words, diagonals_of, free_columns


@kernel
def estimate_nodes(paths: Words, restart: int, nodes: NDArray[np.float64]) -> None:
    """Add to `nodes[i]` an estimate of the placements on the first i rows, for each sequence of rows in `paths`.

    The rows from `restart` on belong to the color's other quarter, which has columns of its own.
    """
    state = 1
    for rows in paths:
        columns = diagonals = 0
        ways = 1.0
        nodes[0] += 1
        for depth in range(len(rows)):
            if depth == restart:
                columns = 0
            free = free_columns(rows[depth], columns, diagonals)
            if not free:
                break
            ways *= bit_count(free)
            nodes[depth + 1] += ways
            state = state * 6364136223846793005 + 1442695040888963407  # Knuth's MMIX generator
            for _ in range((state >> 32 & 0xFFFFFF) * bit_count(free) >> 24):
                free &= free - 1
            columns |= free & -free
            diagonals |= diagonals_of(rows[depth], free & -free)
