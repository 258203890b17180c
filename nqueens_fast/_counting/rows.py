"""Sets of rows, in the form that the color-split kernels take."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._counting.sets import EVEN, ODD, half

BLACK, WHITE = 0, 1


class Rows:
    """The rows of a board as `_kernels/quarter.py` describes them. `allowed` has a mask of open columns for each."""

    def __init__(self, n: int, allowed: Sequence[int] | None = None) -> None:
        self.n = n
        self._words = {}
        for parity in (EVEN, ODD):
            for color in (BLACK, WHITE):
                words = [
                    _word(n, row, parity ^ color, -1 if allowed is None else int(allowed[row]))
                    for row in half(n, parity).center_first
                ]
                self._words[color, parity] = np.array(words, np.int64)

    def of(self, color: int, parity: int, black_sets: NDArray[np.int64]) -> NDArray[np.int64]:
        """[set, queen]: a color's rows of one parity, center first, given black's sets of them, all of one size."""
        words = self._words[color, parity]
        codes = half(self.n, parity).codes[black_sets]
        taken = (codes[:, None] >> np.arange(len(words) - 1, -1, -1) & 1) != color
        return words[np.nonzero(taken)[1]].reshape(len(codes), -1)


def _word(n: int, row: int, column_parity: int, allowed: int) -> int:
    columns = sum((allowed >> column & 1) << column // 2 for column in range(column_parity, n, 2))
    return columns | (row + column_parity) // 2 << 16 | (n - 1 - row + column_parity) // 2 << 24
