"""All placements of a quarter, for each of some row sets, grouped by their column sets.

A column set has bit x for column 2x or 2x + 1. A placement has two numbers. Its *word* is the x of
each queen's column in four bits, the first queen lowest, and then a 1. Its *diagonals* have a bit
for each of its color's: the rising ones in the low half, and the falling ones in the high half.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget, StopFlag
from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.scalar import lowest_bit, stopped
from _fastcore.compiler.spans import Int64s, Span
from _fastcore.compiler.structs import Fixed, Struct
from nqueens_fast._kernels.state import holding

X_BITS = 4
SIDE = 1 << X_BITS  # more than the rows, or columns, that a quarter may have
FALLING = 32  # the first of those diagonals

Numbers: TypeAlias = NDArray[np.int64]

_FRAME_FIELDS = 4
_UNTRIED, _COLUMNS, _DIAGONALS, _WORD = range(_FRAME_FIELDS)


class Placements(Struct):
    """One row set may stand for any number of equal ones."""

    n: Fixed
    parity: Fixed  # of the columns
    row_sets: Fixed
    queens: Fixed
    rows: Int64s  # flat: [row set, queen]
    starts: Int64s  # flat: [row set, column set], where its placements start; then twice the end
    words: Int64s
    diagonals: Int64s


def list_placements(n: int, parity: int, rows: Numbers, budget: Budget) -> Placements:
    """`rows` is [row set, queen]. The search runs twice: to count each group, and to fill it."""
    row_sets, queens = rows.shape
    ends = np.zeros(row_sets * (2 ** width(n, parity) + 2), np.int64)
    found = holding(
        Placements, n=n, parity=parity, row_sets=row_sets, queens=queens, rows=rows, starts=ends
    )
    stack = np.empty((queens + 1, _FRAME_FIELDS), np.int64)
    _search(found, 1, stack, budget.stop)
    budget.check()
    np.cumsum(ends, out=ends)
    found.words, found.diagonals = np.empty((2, ends[-1]), np.int64)
    _search(found, -1, stack, budget.stop)  # each group fills from its end to its start
    budget.check()
    return found


@inline
def rows_of(quarter: Placements, row_set: int) -> Span:
    """The row of each queen."""
    return quarter.rows[min(row_set, quarter.row_sets - 1) * quarter.queens :]


@inline
def starts_of(quarter: Placements, row_set: int) -> Span:
    """Where the placements of each column set start; then twice the end."""
    size = (1 << width(quarter.n, quarter.parity)) + 2
    first = min(row_set, quarter.row_sets - 1) * size
    return quarter.starts[first : first + size]


@inline
def width(n: int, parity: int) -> int:
    """The number of columns of one parity."""
    return (n + 1 - parity) // 2


@inline
def x_of(word: int, queen: int) -> int:
    """The column of one queen of a placement, among those of its parity."""
    return (word >> (X_BITS * queen)) & (SIDE - 1)


@inline
def diagonal_shifts(quarter: Placements, row: int) -> tuple[int, int]:
    """What to add to a queen's x for the bits of her rising and her falling diagonal."""
    up = (row + quarter.parity) >> 1
    down = (quarter.n - 1 - row + quarter.parity) >> 1
    return up, FALLING + down


@inline
def put(quarter: Placements, placement: int, board: NDArray[np.int8]) -> None:
    """Write the columns of a placement's queens, for the first row set."""
    for queen in range(quarter.queens):
        board[quarter.rows[queen]] = 2 * x_of(quarter.words[placement], queen) + quarter.parity


@compact_kernel
def _search(quarter: Placements, step: int, stack: Numbers, stop: StopFlag) -> None:
    """Move the start of each placement's group by `step`. Going down, write it there."""
    queens = quarter.queens
    all_columns = (1 << width(quarter.n, quarter.parity)) - 1
    for row_set in range(quarter.row_sets):
        rows = rows_of(quarter, row_set)
        starts = starts_of(quarter, row_set)
        placed = columns = diagonals = word = 0
        while not stopped(stop):
            untried = 0
            if placed < queens:
                up, down = diagonal_shifts(quarter, rows[placed])
                untried = all_columns & ~(columns | (diagonals >> up) | (diagonals >> down))
                stack[placed, _COLUMNS] = columns
                stack[placed, _DIAGONALS] = diagonals
                stack[placed, _WORD] = word
            else:
                starts[columns] += step
                if step < 0:
                    quarter.words[starts[columns]] = word | (1 << (X_BITS * queens))
                    quarter.diagonals[starts[columns]] = diagonals
            while placed and not untried:
                placed -= 1
                untried = stack[placed, _UNTRIED]
            if not untried:
                break
            x = lowest_bit(untried)
            up, down = diagonal_shifts(quarter, rows[placed])
            stack[placed, _UNTRIED] = untried & (untried - 1)
            columns = stack[placed, _COLUMNS] | (1 << x)
            diagonals = stack[placed, _DIAGONALS] | (1 << (x + up)) | (1 << (x + down))
            word = stack[placed, _WORD] | (x << (X_BITS * placed))
            placed += 1
