"""The first three variants, which keep the board and its flags in arrays.

Each kernel counts the solutions that begin with `board[:fixed]`, and uses the rest of `board` as
its stack. It returns their number, and that of the queens which it placed after the fixed ones. A
queen at (row, column) takes the column FA[column] and the diagonals FB[row - column + n - 1] and
FC[row + column].
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import inline, kernel
from _fastcore.compiler.scalar import stopped

Board: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]


@kernel
def brute_force(board: Board, fixed: int, stop: StopFlag) -> tuple[int, int]:
    """Step through every assignment of a column to each row, as an odometer does, and test each."""
    n = len(board)
    total = 0
    board[fixed:] = 0
    nodes = n - fixed
    while not stopped(stop):
        if _peaceful(board, test_columns=True):
            total += 1
        row = n - 1
        while row >= fixed and board[row] == n - 1:
            board[row] = 0
            row -= 1
        if row < fixed:
            break
        board[row] += 1
        nodes += n - row
    return total, nodes


@kernel
def flags(board: Board, fixed: int, fa: Flags, stop: StopFlag) -> tuple[int, int]:
    """Use each column once, and test the diagonals of every full board. `fa` starts clear."""
    n = len(board)
    total = nodes = 0
    for row in range(fixed):
        fa[board[row]] = True
    row, column = fixed, 0
    while True:
        while column < n and fa[column]:
            column += 1
        if column < n:
            board[row] = column
            fa[column] = True
            nodes += 1
            row, column = row + 1, 0
            continue
        if row == n and _peaceful(board, test_columns=False):
            total += 1
        if row == fixed or stopped(stop):
            return total, nodes
        row -= 1
        fa[board[row]] = False
        column = board[row] + 1


@kernel
def backtrack(
    board: Board, fixed: int, fa: Flags, fb: Flags, fc: Flags, stop: StopFlag
) -> tuple[int, int]:
    """Put each queen only where no earlier queen attacks. The flags start clear.

    `fb` and `fc` have 2n flags each.
    """
    n = len(board)
    total = nodes = 0
    for row in range(fixed):
        _mark(fa, fb, fc, row, board[row], True)
    row, column = fixed, 0
    while True:
        while column < n and _attacked(fa, fb, fc, row, column):
            column += 1
        if column < n:
            board[row] = column
            _mark(fa, fb, fc, row, column, True)
            nodes += 1
            row, column = row + 1, 0
            continue
        if row == n:
            total += 1
        if row == fixed or stopped(stop):
            return total, nodes
        row -= 1
        _mark(fa, fb, fc, row, board[row], False)
        column = board[row] + 1


@inline
def _peaceful(board: Board, test_columns: bool) -> bool:
    """Whether no two queens share a diagonal or, if that is tested, a column."""
    for row in range(len(board)):
        for above in range(row):
            apart = abs(board[row] - board[above])
            if apart == row - above or (test_columns and apart == 0):
                return False
    return True


@inline
def _attacked(fa: Flags, fb: Flags, fc: Flags, row: int, column: int) -> bool:
    """With `or`, the CPU would have three branches to guess. FB and FC reach below the board."""
    return bool(fa[column] | fb[row - column + len(fa) - 1] | fc[row + column])


@inline
def _mark(fa: Flags, fb: Flags, fc: Flags, row: int, column: int, taken: bool) -> None:
    fa[column] = fb[row - column + len(fa) - 1] = fc[row + column] = taken
