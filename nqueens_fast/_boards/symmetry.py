"""The eight symmetries. Each function takes a board or a batch, with one queen in every column."""

import reprlib
from typing import Any, Literal, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _fastcore.checks import whole_number
from nqueens_fast._arrays import (
    BoardArray,
    BoardArrays,
    ColumnType,
    ManyBoards,
    OneBoard,
    PartialBoards,
    read_boards,
)
from nqueens_fast._boards.rules import without_attacks
from nqueens_fast._drawing.notebook import Boards

Axis: TypeAlias = Literal["horizontal", "vertical", "diagonal", "antidiagonal"]
_Batch: TypeAlias = np.ndarray[tuple[int, int], ColumnType]

# The kernels' numbers. From the left, the bits transpose, reverse the rows and reverse the columns.
_TURNS = (0b000, 0b110, 0b011, 0b101)
_REFLECTIONS = {"horizontal": 0b010, "vertical": 0b001, "diagonal": 0b100, "antidiagonal": 0b111}


@overload
def rotate(board: OneBoard, k: SupportsIndex = 1) -> BoardArray: ...
@overload
def rotate(board: ManyBoards, k: SupportsIndex = 1) -> _Batch: ...
@overload
def rotate(board: ArrayLike, k: SupportsIndex = 1) -> BoardArray | _Batch: ...
def rotate(board: PartialBoards, k: SupportsIndex = 1) -> BoardArrays:
    """The board after `k` quarter turns counterclockwise, as `numpy.rot90` turns its picture.

    >>> queens.rotate([0, 2, 4, 1, 3]).tolist()
    [2, 4, 1, 3, 0]
    """
    turn = _TURNS[whole_number(k, "k") % 4]
    return _images(board, [turn])[..., 0, :]


@overload
def reflect(board: OneBoard, axis: Axis = "vertical") -> BoardArray: ...
@overload
def reflect(board: ManyBoards, axis: Axis = "vertical") -> _Batch: ...
@overload
def reflect(board: ArrayLike, axis: Axis = "vertical") -> BoardArray | _Batch: ...
def reflect(board: PartialBoards, axis: Axis = "vertical") -> BoardArrays:
    """The mirror image in a line through the center.

    The vertical swaps left and right, and the diagonal transposes.

    >>> queens.reflect([1, 3, 0, 2]).tolist()
    [2, 0, 3, 1]
    """
    if not isinstance(axis, str) or axis not in _REFLECTIONS:
        raise ValueError(f"axis must be one of {', '.join(_REFLECTIONS)}, not {reprlib.repr(axis)}")
    return _images(board, [_REFLECTIONS[axis]])[..., 0, :]


def symmetries(board: ArrayLike) -> BoardArrays:
    """All eight images, equal ones included: an array of shape (8, n), or (m, 8, n) for a batch.

    They are the board after 0 to 3 quarter turns, then its horizontal, vertical, diagonal and
    antidiagonal reflection.

    >>> queens.symmetries([0, 2, 4, 1, 3]).shape
    (8, 5)
    """
    return _images(board, [*_TURNS, *_REFLECTIONS.values()])


@overload
def canonical(board: OneBoard) -> BoardArray: ...
@overload
def canonical(board: ManyBoards) -> _Batch: ...
@overload
def canonical(board: ArrayLike) -> BoardArray | _Batch: ...
def canonical(board: PartialBoards) -> BoardArrays:
    """The lexicographically least of the eight images. Boards of one orbit have the same one.

    >>> queens.canonical([2, 4, 1, 3, 0]).tolist()
    [0, 2, 4, 1, 3]
    """
    boards = _read_permutations(board)
    return least_images(np.atleast_2d(boards)).reshape(boards.shape).view(Boards)


def least_images(batch: NDArray[Any]) -> NDArray[Any]:
    """The least image of each board of a checked batch."""
    from nqueens_fast._kernels.boards import images

    least = np.empty_like(batch)
    transposed = np.empty(batch.shape[1], batch.dtype)
    images.least_images(batch, transposed, least)
    return least


def _images(board: PartialBoards, numbers: list[int]) -> NDArray[Any]:
    boards = _read_permutations(board)
    from nqueens_fast._kernels.boards import images

    batch = np.atleast_2d(boards)
    count, n = batch.shape
    out = np.empty((count, len(numbers), n), batch.dtype)
    transposed = np.empty(n, batch.dtype)
    images.images(batch, transposed, np.array(numbers, np.int64), out)
    return (out if boards.ndim == 2 else out[0]).view(Boards)


def _read_permutations(board: PartialBoards) -> NDArray[Any]:
    boards = read_boards(board)
    batch = np.atleast_2d(boards)
    is_permutation = without_attacks(batch, diagonals=False)
    if is_permutation.all():
        return boards
    index = is_permutation.argmin()
    column = np.bincount(batch[index]).argmax()
    first, second = np.flatnonzero(batch[index] == column)[:2]
    which = f" of board {index}" if boards.ndim == 2 else ""
    raise ValueError(
        f"queens ({first}, {column}) and ({second}, {column}){which} share a column; "
        "only a board with one queen in each column can be turned or reflected"
    )
