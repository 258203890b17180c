"""Boards in plain Python. A board is a tuple: `board[row]` is the column of that row's queen."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import index
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast.reference.timing import QUICK_ROWS

Board = tuple[int, ...]
Square = tuple[int, int]
Squares = Iterable[Sequence[SupportsIndex]] | NDArray[np.integer[Any]]
Columns = Sequence[int] | NDArray[np.integer[Any]]


def is_solution(board: Columns) -> bool:
    """Whether every queen is on the board and no two attack each other."""
    if sorted(board) != list(range(len(board))):
        return False
    pairs = itertools.combinations(range(len(board)), 2)
    return all(abs(board[upper] - board[lower]) != lower - upper for upper, lower in pairs)


def candidates(n: SupportsIndex, prefix: Columns) -> list[int]:
    """The columns of the next row that the queens of the first rows do not attack."""
    attacked = set(prefix)
    for row, column in enumerate(prefix):
        distance = len(prefix) - row
        attacked.update((column - distance, column + distance))
    return [column for column in range(n) if column not in attacked]


def solutions(
    n: SupportsIndex,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    unique: bool = False,
    timeout: SupportsFloat | None = None,
) -> list[Board]:
    """The solutions that include `queens` and avoid `blocked`, in lexicographic order.

    With `unique`, only the first of each orbit is kept. A hash table holds the codes of the eight
    images of every board kept so far.
    """
    boards = _completions(index(n), queens, blocked, Budget(timeout))
    if not unique:
        return list(boards)
    seen: set[int] = set()
    distinct = []
    for board in boards:
        if encode(board) not in seen:
            seen.update(encode(image) for image in symmetries(board))
            distinct.append(board)
    return distinct


def count_completions(
    n: SupportsIndex,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    timeout: SupportsFloat | None = None,
) -> int:
    """The number of solutions that include `queens` and avoid `blocked`."""
    return sum(1 for _ in _completions(index(n), queens, blocked, Budget(timeout)))


def count_by_square(n: SupportsIndex, *, timeout: SupportsFloat | None = None) -> list[list[int]]:
    """For each row and column, the number of solutions with a queen there."""
    counts = [[0] * n for _ in range(n)]
    for board in _extensions(index(n), (), (), Budget(timeout)):
        for row, column in enumerate(board):
            counts[row][column] += 1
    return counts


def _completions(n: int, queens: Squares, blocked: Squares, budget: Budget) -> Iterator[Board]:
    beside_queens = {
        (row, other) for row, column in _pairs(queens) for other in range(n) if other != column
    }
    return _extensions(n, (), beside_queens.union(_pairs(blocked)), budget)


def _pairs(squares: Squares) -> list[Square]:
    return [(index(row), index(column)) for row, column in squares]


def _extensions(
    n: int, prefix: Board, blocked: Collection[Square], budget: Budget
) -> Iterator[Board]:
    if len(prefix) == n:
        yield prefix
    if n - len(prefix) >= QUICK_ROWS:
        budget.check()
    for column in candidates(n, prefix):
        if (len(prefix), column) not in blocked:
            yield from _extensions(n, (*prefix, column), blocked, budget)


def rotate(board: Columns, k: SupportsIndex = 1) -> Board:
    """The board after `k` quarter turns counterclockwise: the last column becomes row 0."""
    turned = tuple(board)
    for _ in range(index(k) % 4):
        turned = tuple(turned.index(column) for column in reversed(range(len(turned))))
    return turned


def symmetries(board: Columns) -> list[Board]:
    """The four turns, then the horizontal, vertical, diagonal and antidiagonal reflections."""
    upside_down = tuple(reversed(board))
    turns = [rotate(board, k) for k in range(4)]
    reflections = [rotate(upside_down, k) for k in (0, 2, 3, 1)]
    return turns + reflections


def canonical(board: Columns) -> Board:
    """The least of the eight images."""
    return min(symmetries(board))


def encode(board: Columns) -> int:
    """The columns as digits in base n, first row most significant."""
    code = 0
    for column in board:
        code = code * len(board) + int(column)
    return code


def decode(code: SupportsIndex, n: SupportsIndex) -> Board:
    """The board with this code."""
    rest = index(code)
    columns = []
    for _ in range(n):
        rest, column = divmod(rest, index(n))
        columns.append(column)
    return tuple(reversed(columns))
