"""Boards as numbers: one code for a whole board, or one number for each queen's square.

Both directions halve the digits until they fit an int64. Digit by digit, a large board would take
quadratic time in Python steps.
"""

import math
from typing import Any, SupportsFloat, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _fastcore.budget import Budget
from _fastcore.checks import shown, whole_number
from nqueens_fast._arrays import (
    MAX_SIZE,
    BoardArrays,
    ManyBoards,
    OneBoard,
    PartialBoards,
    board_type,
    parts,
    read_boards,
    whole_numbers,
)
from nqueens_fast._drawing.notebook import Boards


def squares(board: ArrayLike) -> NDArray[np.int64]:
    """The number `n * row + column` of each queen's square.

    >>> queens.squares([1, 3, 0, 2]).tolist()
    [1, 7, 8, 14]
    """
    boards = read_boards(board)
    n = boards.shape[-1]
    return np.asarray(n * np.arange(n, dtype=np.int64) + boards)


@overload
def encode(board: OneBoard, *, timeout: SupportsFloat | None = None) -> int: ...
@overload
def encode(
    board: ManyBoards, *, timeout: SupportsFloat | None = None
) -> NDArray[np.int64 | np.object_]: ...
@overload
def encode(
    board: ArrayLike, *, timeout: SupportsFloat | None = None
) -> int | NDArray[np.int64 | np.object_]: ...
def encode(
    board: PartialBoards, *, timeout: SupportsFloat | None = None
) -> int | NDArray[np.int64 | np.object_]:
    """The columns as the digits of one number in base n, first row most significant.

    Codes sort as boards do. A batch gives an array: of int64 up to n = 15, and of Python ints
    beyond. Raises `TimeoutError` between boards, after `timeout` seconds.

    >>> queens.encode([1, 3, 0, 2])
    114
    """
    budget = Budget(timeout)
    boards = read_boards(board)
    batch = np.atleast_2d(boards)
    n = batch.shape[1]
    codes = np.empty(len(batch), np.int64 if _fits_int64(n, n) else object)
    for part in parts(batch):
        budget.check()
        codes[part] = _from_digits(batch[part], n)
    return codes if boards.ndim == 2 else int(codes[0])


def decode(
    code: int | ArrayLike, n: SupportsIndex, *, timeout: SupportsFloat | None = None
) -> BoardArrays:
    """The board that `encode` gives `code` for. A sequence of codes gives a batch.

    Raises `TimeoutError` between boards, after `timeout` seconds.

    >>> queens.decode(114, 4).tolist()
    [1, 3, 0, 2]
    """
    n = whole_number(n, "n", 0, MAX_SIZE)
    budget = Budget(timeout)
    codes = whole_numbers(code, "code")
    if codes.ndim > 1:
        raise ValueError(
            f"code must be a number or a sequence of numbers, not an array of shape {codes.shape}"
        )
    batch = codes.reshape(-1)
    least = int(batch.min(initial=0))
    greatest = int(batch.max(initial=0))
    if least < 0 or not _is_code(greatest, n):
        wrong = shown(least if least < 0 else greatest)
        raise ValueError(f"a code for n = {n} must be from 0 to {n}**{n} - 1, not {wrong}")

    boards = np.zeros((len(batch), n), board_type(n))
    leading_zeros = n - min(n, _most_digits(greatest, n))
    for part in parts(boards):
        budget.check()
        _to_digits(batch[part], n, boards[part, leading_zeros:])
    return (boards if codes.ndim else boards[0]).view(Boards)


def _most_digits(number: int, base: int) -> int:
    """The number of digits, or up to two more."""
    return int(number.bit_length() / math.log2(max(base, 2))) + 2


def _is_code(number: int, n: int) -> bool:
    """Whether a number is below n**n. That can be huge, so it is computed only in a close case."""
    digits = _most_digits(number, n)
    if abs(digits - n) > 3:
        return digits < n
    return number < n**n


def _fits_int64(base: int, digits: int) -> bool:
    return digits < 64 and base**digits < 2**63


def _from_digits(digits: NDArray[Any], base: int) -> NDArray[Any]:
    width = digits.shape[1]
    if _fits_int64(base, width):
        return np.asarray(digits) @ base ** np.arange(width, dtype=np.int64)[::-1]
    low_width = width // 2
    highs = _from_digits(digits[:, :-low_width], base).astype(object)
    lows = _from_digits(digits[:, -low_width:], base).astype(object)
    return highs * base**low_width + lows


def _to_digits(codes: NDArray[Any], base: int, digits: NDArray[Any]) -> None:
    width = digits.shape[1]
    if _fits_int64(base, width):
        codes = codes.astype(np.int64)
        for place in reversed(range(width)):
            codes, digits[:, place] = np.divmod(codes, base)
        return
    low_width = width // 2
    unit = base**low_width
    highs, lows = np.array([divmod(int(code), unit) for code in codes.tolist()], object).T
    _to_digits(highs, base, digits[:, :-low_width])
    _to_digits(lows, base, digits[:, -low_width:])
