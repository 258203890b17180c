"""The rules: which boards are solutions, and which queens and squares may be given."""

import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _fastcore.checks import whole_number
from nqueens_fast._arrays import (
    MAX_SIZE,
    Integer,
    ManyBoards,
    OneBoard,
    PartialBoards,
    read_boards,
    read_columns,
    square_name,
    whole_numbers,
)

Squares: TypeAlias = Iterable[Sequence[Integer]] | NDArray[np.integer[Any]]
"""(row, column) pairs, as a caller gives them."""

SquareArray: TypeAlias = NDArray[np.int64]
"""[square, 2]: distinct (row, column) pairs on the board, sorted."""


@overload
def is_solution(board: OneBoard) -> bool: ...
@overload
def is_solution(board: ManyBoards) -> NDArray[np.bool_]: ...
@overload
def is_solution(board: ArrayLike) -> bool | NDArray[np.bool_]: ...
def is_solution(board: PartialBoards) -> bool | NDArray[np.bool_]:
    """Whether all queens are on the board and none attacks another. A batch gives an array.

    >>> queens.is_solution([1, 3, 0, 2])
    True
    """
    array = read_columns(board, "board")
    batch = np.atleast_2d(array)
    if not batch.size or (batch.min() >= 0 and batch.max() < batch.shape[1]):
        verdicts = without_attacks(read_boards(batch), diagonals=True)
    else:
        on_board = ((batch >= 0) & (batch < batch.shape[1])).all(axis=1)
        verdicts = np.zeros(len(batch), bool)
        verdicts[on_board] = without_attacks(read_boards(batch[on_board]), diagonals=True)
    return verdicts if array.ndim == 2 else bool(verdicts[0])


@overload
def candidates(n: SupportsIndex, prefix: OneBoard) -> list[int]: ...
@overload
def candidates(n: SupportsIndex, prefix: ManyBoards) -> list[list[int]]: ...
@overload
def candidates(n: SupportsIndex, prefix: ArrayLike) -> list[int] | list[list[int]]: ...
def candidates(n: SupportsIndex, prefix: PartialBoards) -> list[int] | list[list[int]]:
    """The unattacked columns of the next row, when `prefix` gives the columns of the first rows.

    A full board has none. A batch of prefixes gives a list for each.

    >>> queens.candidates(8, [3, 0, 4, 7])
    [1, 5]
    """
    n = whole_number(n, "n", 0, MAX_SIZE)
    given = read_columns(prefix, "prefix")
    if given.ndim == 2:
        return [candidates(n, each) for each in given]
    next_row = len(given)
    queens = np.empty((next_row, 2), np.int64 if np.can_cast(given.dtype, np.int64) else object)
    queens[:, 0] = np.arange(next_row)
    queens[:, 1] = given
    rows, columns = _read_queens(n, queens).T
    distances = next_row - rows
    attacked = np.concatenate([columns, columns - distances, columns + distances])
    free = np.ones(n, bool)
    free[attacked[(attacked >= 0) & (attacked < n)]] = False
    return np.flatnonzero(free).tolist()


def without_attacks(batch: NDArray[Any], *, diagonals: bool) -> NDArray[np.bool_]:
    """Whether no two queens share a column or, with `diagonals`, a diagonal. See `read_boards`."""
    from nqueens_fast._kernels.boards import images

    verdicts = np.empty(len(batch), bool)
    seen = np.empty(images.LINES_PER_ROW * batch.shape[1], bool)
    images.check(batch, diagonals, seen, verdicts)
    return verdicts


def allowed_columns(n: int, queens: Squares, blocked: Squares = ()) -> list[int]:
    """For each row, a mask of the columns where its queen may stand.

    Queens that attack each other leave their rows none.
    """
    allowed = [(1 << n) - 1] * n
    for row, column in blocked:
        allowed[row] &= ~(1 << int(column))
    for row, column in queens:
        queen = 1 << int(column)
        for other in range(n):
            distance = abs(other - int(row))
            attacked = queen | (queen << distance) | (queen >> distance)
            allowed[other] &= ~attacked if distance else queen
    return allowed


def checked_position(n: int, queens: Squares, blocked: Squares) -> tuple[SquareArray, SquareArray]:
    """The placed queens and the blocked squares."""
    placed = _read_queens(n, queens)
    barred = _read_squares(n, blocked, "blocked", "blocked square")
    if len(placed) and len(barred):
        queen_columns = np.full(n, -1)
        queen_columns[placed[:, 0]] = placed[:, 1]
        both = barred[queen_columns[barred[:, 0]] == barred[:, 1]]
        if len(both):
            raise ValueError(f"queen {square_name(*both[0])} stands on a blocked square")
    return placed, barred


def _read_queens(n: int, queens: Squares) -> SquareArray:
    """Squares of which no two share a line."""
    placed = _read_squares(n, queens, "queens", "queen")
    if not len(placed):
        return placed
    row, column = placed.T
    lines_through = [
        ("row", row),
        ("column", column),
        ("diagonal", row - column + n),
        ("diagonal", row + column),
    ]
    for name, lines in lines_through:
        crowded = np.flatnonzero(np.bincount(lines) > 1)
        if len(crowded):
            first, second = placed[lines == crowded[0]][:2]
            pair = f"{square_name(*first)} and {square_name(*second)}"
            raise ValueError(f"queens {pair} attack each other along a {name}")
    return placed


def _read_squares(n: int, squares: Squares, name: str, noun: str) -> SquareArray:
    """`name` is the argument's, and `noun` says what one of its squares is."""
    if not isinstance(squares, Iterable):
        raise TypeError(f"{name} must be (row, column) pairs, not {reprlib.repr(squares)}")
    pairs = whole_numbers(squares if isinstance(squares, np.ndarray) else list(squares), name)
    if pairs.shape[:1] == (0,):
        return np.empty((0, 2), np.int64)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        given = reprlib.repr(pairs.tolist())
        raise ValueError(f"{name} must be (row, column) pairs, such as [(0, 3)], not {given}")
    if pairs.min() < 0 or pairs.max() >= n:
        outside = pairs[((pairs < 0) | (pairs >= n)).any(axis=1)]
        raise ValueError(
            f"{noun} {square_name(*outside[0])} is off the {n} x {n} board; "
            "rows and columns count from 0"
        )
    rows, columns = pairs.astype(np.int64).T
    numbers = np.sort(n * rows + columns)
    distinct = numbers[np.diff(numbers, prepend=-1) > 0]
    return np.column_stack(np.divmod(distinct, n))
