"""Checking, turning and reflecting a batch of boards, in linear time.

A symmetry of the square is three choices, made in this order: transpose, reverse the rows, reverse
the columns. Its number has a bit for each; `_boards.symmetry` names the eight. `transposed` is
scratch for one board.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.jit import inline, kernel

LINES_PER_ROW = 5  # a board has n columns, and fewer than 2n diagonals each way

_IDENTITY = 0
_REVERSE_COLUMNS = 1
_REVERSE_ROWS = 2
_TRANSPOSE = 4
_SYMMETRIES = 8


@kernel
def check(
    boards: NDArray[Any], diagonals: bool, seen: NDArray[np.bool_], verdicts: NDArray[np.bool_]
) -> None:
    """Whether no two queens of each board share a column or, with `diagonals`, a diagonal.

    `seen` is scratch with a flag for each line: the columns, then the falling and rising diagonals.
    """
    n = boards.shape[1]
    for index in range(len(boards)):
        seen[:] = False
        clash = False
        for row in range(n):
            column = boards[index, row]
            falling = 2 * n + column - row
            rising = 3 * n + column + row
            clash |= seen[column] | (diagonals & (seen[falling] | seen[rising]))
            seen[column] = seen[falling] = seen[rising] = True
        verdicts[index] = not clash


@inline
def _transpose(board: NDArray[Any], transposed: NDArray[Any]) -> None:
    for row in range(len(board)):
        transposed[board[row]] = row


@inline
def _image_at(board: NDArray[Any], transposed: NDArray[Any], symmetry: int, row: int) -> int:
    """The column of one row's queen in an image of the board."""
    last = len(board) - 1
    source = last - row if symmetry & _REVERSE_ROWS else row
    column: int = transposed[source] if symmetry & _TRANSPOSE else board[source]
    return last - column if symmetry & _REVERSE_COLUMNS else column


@inline
def _precedes(board: NDArray[Any], transposed: NDArray[Any], one: int, other: int) -> bool:
    """Whether the image under one symmetry comes before that under another."""
    for row in range(len(board)):
        column = _image_at(board, transposed, one, row)
        other_column = _image_at(board, transposed, other, row)
        if column != other_column:
            return column < other_column
    return False


@kernel
def least_images(boards: NDArray[Any], transposed: NDArray[Any], least: NDArray[Any]) -> None:
    """Write the least of each board's eight images."""
    n = boards.shape[1]
    for index in range(len(boards)):
        board = boards[index]
        _transpose(board, transposed)
        best = _IDENTITY
        for symmetry in range(1, _SYMMETRIES):
            if _precedes(board, transposed, symmetry, best):
                best = symmetry
        for row in range(n):
            least[index, row] = _image_at(board, transposed, best, row)


@kernel
def images(
    boards: NDArray[Any], transposed: NDArray[Any], symmetries: NDArray[np.int64], out: NDArray[Any]
) -> None:
    """Write `out[board, k]`, the image of each board under each of `symmetries`."""
    n = boards.shape[1]
    for index in range(len(boards)):
        board = boards[index]
        _transpose(board, transposed)
        for k in range(len(symmetries)):
            for row in range(n):
                out[index, k, row] = _image_at(board, transposed, symmetries[k], row)
