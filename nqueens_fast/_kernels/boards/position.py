"""A board of any size with some queens placed and some squares blocked, in memory linear in n.

Lines are numbered: rows from 0, columns from n, falling diagonals from 2n and rising ones from 4n.
A search matches the empty rows with the empty columns by reordering them: *pair* i is `rows[i]`
with `columns[i]`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.jit import inline
from _fastcore.compiler.spans import Int32s, Int64s, Span
from _fastcore.compiler.structs import Fixed, Struct
from nqueens_fast._kernels.state import holding


class Position(Struct):
    n: Fixed
    rows: Int32s
    columns: Int32s
    queens: Int32s  # the number of queens on each line
    blocked_from: Int64s  # where each row's part of `blocked` starts; then the end
    blocked: Int32s  # blocked columns, ascending within each row


def set_up(n: int, queens: NDArray[np.int64], blocked: NDArray[np.int64]) -> Position:
    """The position for two arrays of squares. Queens are at peace, and `blocked` is sorted."""
    row, column = queens.T
    lines = np.zeros(6 * n, np.int32)
    for line in (row, n + column, *diagonals(n, row, column)):
        lines[line] = 1
    blocked_from = np.zeros(n + 1, np.int64)
    np.cumsum(np.bincount(blocked[:, 0], minlength=n), out=blocked_from[1:])
    return holding(
        Position,
        n=n,
        rows=np.flatnonzero(lines[:n] == 0),
        columns=np.flatnonzero(lines[n : 2 * n] == 0),
        queens=lines,
        blocked_from=blocked_from,
        blocked=blocked[:, 1],
    )


def fresh(position: Position) -> Position:
    """A copy that a search may change."""
    return holding(
        Position,
        n=position.n,
        rows=position.rows.copy(),
        columns=position.columns.copy(),
        queens=position.queens.copy(),
        blocked_from=position.blocked_from,
        blocked=position.blocked,
    )


def open_squares(position: Position) -> NDArray[np.bool_]:
    """[row, column], both as indexes of pairs: whether a queen may stand there."""
    rows, columns = position.rows, position.columns
    falling, rising = diagonals(position.n, rows[:, None], columns)
    free = (position.queens[falling] | position.queens[rising]) == 0
    all_blocked, starts = position.blocked, position.blocked_from
    for pair, row in enumerate(rows.tolist()):
        blocked = all_blocked[starts[row] : starts[row + 1]]
        if len(blocked):
            free[pair] &= blocked.take(blocked.searchsorted(columns), mode="clip") != columns
    return free


@inline
def diagonals(n: int, row: Any, column: Any) -> tuple[Any, Any]:
    """The two diagonals through a square or, from Python, through each of an array of squares."""
    return 3 * n + column - row, 4 * n + column + row


@inline
def diagonal_queens(position: Position, row: int, column: int) -> int:
    """The number of queens on the two diagonals through a square."""
    falling, rising = diagonals(position.n, row, column)
    return position.queens[falling] + position.queens[rising]


@inline
def add_to_diagonals(position: Position, row: int, column: int, queens: int) -> None:
    """Put a queen on the two diagonals through a square (1), or take it off (-1)."""
    falling, rising = diagonals(position.n, row, column)
    position.queens[falling] += queens
    position.queens[rising] += queens


@inline
def is_blocked(position: Position, row: int, column: int) -> bool:
    """Whether a square is blocked, by binary search."""
    low, high = position.blocked_from[row], position.blocked_from[row + 1]
    while low < high:
        middle = (low + high) >> 1
        if position.blocked[middle] == column:
            return True
        if position.blocked[middle] < column:
            low = middle + 1
        else:
            high = middle
    return False


@inline
def is_open(position: Position, row: int, column: int) -> bool:
    """Whether a queen may stand on a square."""
    in_line = position.queens[row] + position.queens[position.n + column]
    attackers = in_line + diagonal_queens(position, row, column)
    return attackers == 0 and not is_blocked(position, row, column)


@inline
def swap(array: Span, first: int, second: int) -> None:
    """Exchange two entries."""
    array[first], array[second] = array[second], array[first]
