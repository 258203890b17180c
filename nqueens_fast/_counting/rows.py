"""Sets of rows, in the form that the color-split kernels take."""

import functools

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._counting.sets import BLACK, EVEN, ODD, WHITE, Sets, parity_class
from nqueens_fast._kernels.split.quarter import pack_row


class Rows:
    """The rows of a board. `allowed` has a mask of open columns for each."""

    def __init__(self, n: int, allowed: list[int]) -> None:
        self.n = n
        self._packed = [
            np.array([_packed_row(n, row, color, allowed[row]) for row in range(n)], np.int64)
            for color in (BLACK, WHITE)
        ]
        self._own_first = {
            (color, parity): _own_rows_first(n, color, parity)
            for color in (BLACK, WHITE)
            for parity in (EVEN, ODD)
        }

    def numbers(self, color: int, parity: int, black_sets: Sets) -> NDArray[np.uint8]:
        """[set, queen]: a color's rows of one parity, center first.

        `black_sets` are black's sets of those rows, all of one size.
        """
        table = self._own_first[color, parity]
        black_queens = int(black_sets[0]).bit_count()
        queens = black_queens if color == BLACK else table.shape[1] - black_queens
        return table[black_sets, :queens]

    def packed(self, color: int, parity: int, black_sets: Sets) -> NDArray[np.int64]:
        """The same rows as the kernels take them."""
        return self._packed[color].take(self.numbers(color, parity, black_sets))


@functools.lru_cache(maxsize=2)
def board_rows(n: int) -> Rows:
    """Those of a board on which every square is open."""
    return Rows(n, [(1 << n) - 1] * n)


def _packed_row(n: int, row: int, color: int, allowed: int) -> int:
    columns = range((row + color) % 2, n, 2)
    return pack_row(
        columns=sum(1 << (column // 2) for column in columns if (allowed >> column) & 1),
        fc_shift=(row + columns.start) // 2,
        fb_shift=(n - 1 - row + columns.start) // 2,
    )


def _own_rows_first(n: int, color: int, parity: int) -> NDArray[np.uint8]:
    """[black's set, rank]: the rows of one parity that are this color's, then the others."""
    indexes = parity_class(n, parity)
    rows = np.array(indexes.center_first, np.uint8)
    black_sets = np.arange(indexes.full + 1)
    is_black = ((black_sets[:, None] >> (rows // 2)) & 1) == 1
    is_foreign = ~is_black if color == BLACK else is_black
    return rows[np.argsort(is_foreign, axis=1, kind="stable")]
