"""Boards as arrays: their types, and reading them from arguments."""

import numbers
import reprlib
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _fastcore.checks import shown, whole_number
from _fastcore.text import counted

MAX_SIZE = 10_000_000
EMPTY = -1  # in place of a column, for a row of a partial board that has no queen

_CELLS_PER_PART = 1 << 20  # more share the steps in Python, fewer take less memory

ColumnType: TypeAlias = np.dtype[np.int8 | np.int32]
BoardArray: TypeAlias = np.ndarray[tuple[int], ColumnType]
BoardArrays: TypeAlias = np.ndarray[tuple[Any, ...], ColumnType]
"""One board or more."""
BatchArray: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.int8]]

Integer: TypeAlias = int | np.integer[Any]
OneBoard: TypeAlias = Sequence[Integer | None] | np.ndarray[tuple[int], Any]
ManyBoards: TypeAlias = Sequence[OneBoard] | np.ndarray[tuple[int, int], Any]
"""The two forms of an argument, by which a type checker tells one answer from many."""

PartialBoards: TypeAlias = ArrayLike | OneBoard | ManyBoards
"""A board or a batch as a caller gives it, with -1 or None for an empty row."""


def board_type(n: int) -> type[np.signedinteger[Any]]:
    """The type of the columns of an n x n board."""
    return np.int8 if n <= np.iinfo(np.int8).max else np.int32


def whole_numbers(value: object, name: str) -> NDArray[Any]:
    """`value` as an array of integers, of any shape. Numbers beyond 64 bits make them objects."""
    array = _as_array(value, name)
    if not array.size:
        return array.astype(np.int64)
    if array.dtype.kind in "iu":
        return array
    # NumPy has made floats of a list that mixes small and 64-bit numbers, so start again.
    array = np.asarray(value, object)
    for item in array.flat:
        if isinstance(item, bool) or not isinstance(item, numbers.Integral):
            raise TypeError(f"{name} must hold whole numbers, not {reprlib.repr(item)}")
    return array


def read_columns(value: object, name: str) -> NDArray[Any]:
    """One sequence of whole numbers, or a batch of them."""
    given = _as_array(value, name)
    if mistake := _mistaken_form(given):
        raise ValueError(
            f"{name} must give the queen's column for each row, as in [1, 3, 0, 2], not {mistake}"
        )
    array = given if given.dtype.kind in "iu" else whole_numbers(value, name)
    if array.ndim not in (1, 2):
        found = f"an array of shape {array.shape}" if array.ndim else shown(array.item())
        raise ValueError(
            f"{name} must be a sequence of columns, or a batch of such sequences, not {found}"
        )
    if array.shape[-1] > MAX_SIZE:
        raise ValueError(f"{name} may have at most {MAX_SIZE:,} rows, not {array.shape[-1]:,}")
    return array


def _as_array(value: object, name: str) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"the parts of {name} differ in length: {reprlib.repr(value)}") from None


def _mistaken_form(array: NDArray[Any]) -> str | None:
    """Other ways to write one board, which would pass for a batch of senseless ones."""
    if array.ndim != 2 or len(array) < 3 or array.dtype.kind not in "biuf":
        return None
    height, width = array.shape
    if height == width and array.max() == 1 and ((array == 0) | (array == 1)).all():
        return "a matrix of 0 and 1: convert that with numpy.argmax(matrix, axis=1)"
    if width == 2 and array.max() > 1 and (np.sort(array[:, 0]) == np.arange(height)).all():
        return "(row, column) pairs"
    return None


def read_boards(board: PartialBoards) -> NDArray[Any]:
    """A board or a batch as kernels take it. Its queens are on the board, but may attack."""
    array = read_columns(board, "board")
    n = array.shape[-1]
    _check_columns(array, 0, n)
    return np.require(array, board_type(n), ["C_CONTIGUOUS", "WRITEABLE", "ALIGNED"])


def read_partial_boards(board: PartialBoards, n: object) -> tuple[NDArray[Any], int]:
    """The first rows of a board or a batch, in which None has become `EMPTY`, and the size."""
    array = read_columns(_without_none(board), "board")
    rows = array.shape[-1]
    n = rows if n is None else whole_number(n, "n", 0, MAX_SIZE)
    if rows > n:
        raise ValueError(f"the board has {counted(rows, 'row')}, but n is {n}")
    _check_columns(array, EMPTY, n)
    return array.astype(board_type(n)), n


def padded(boards: NDArray[Any], n: int) -> NDArray[Any]:
    """Partial boards with empty rows added, up to n."""
    whole = np.full((*boards.shape[:-1], n), EMPTY, boards.dtype)
    whole[..., : boards.shape[-1]] = boards
    return whole


def _without_none(board: object) -> object:
    if isinstance(board, np.ndarray) and board.dtype == object:
        board = board.tolist()
    if isinstance(board, list | tuple):
        return [EMPTY if item is None else _without_none(item) for item in board]
    return board


def _check_columns(boards: NDArray[Any], least: int, n: int) -> None:
    if boards.size and (boards.min() < least or boards.max() >= n):
        batch = np.atleast_2d(boards)
        index, row = np.argwhere((batch < least) | (batch >= n))[0].tolist()
        queen = square_name(row, batch[index, row])
        which = f" of board {index}" if boards.ndim == 2 else ""
        raise ValueError(f"queen {queen}{which} is off the {n} x {n} board")


def square_name(row: int, column: int) -> str:
    return f"({shown(row)}, {shown(column)})"


def parts(batch: NDArray[Any]) -> Iterator[slice]:
    """Slices that divide a batch into short steps."""
    cells_per_board = max(1, batch.shape[1])
    step = max(1, _CELLS_PER_PART // cells_per_board)
    return (slice(start, start + step) for start in range(0, len(batch), step))
