"""The two searches that give UNIQUE by Burnside's lemma."""

import functools
import itertools

import numpy as np

from _fastcore.budget import Budget
from nqueens_fast._counting.pieces import HALF_TURN, QUARTER_TURN, SymmetricPiece
from nqueens_fast._counting.workers import Workers
from nqueens_fast._kernels.split.symmetric import FRAME_FIELDS, count_turned

# From n = 20, a task fixes two rows or three, so that many cores have work.
_SIZES_PER_FIXED_ROW = 10


def count_symmetric(n: int, workers: Workers) -> tuple[int, int]:
    """The numbers of solutions that a half turn, and a quarter turn, leave unchanged."""
    if n <= 1:
        return 1, 1
    unchanged_by = {HALF_TURN: 0, QUARTER_TURN: 0}
    later_rows = [range(n)] * (n // _SIZES_PER_FIXED_ROW - 1)
    tasks = [
        SymmetricPiece(turn, columns)
        for columns in itertools.product(range(n // 2), *later_rows)
        for turn in unchanged_by
    ]
    count_piece = functools.partial(count_symmetric_piece, n)
    with workers.finishing(f"n = {n}, symmetric", count_piece, tasks, len(tasks)) as finished:
        for piece, value in finished:
            unchanged_by[piece.turn] += value
    return unchanged_by[HALF_TURN], unchanged_by[QUARTER_TURN]


def count_symmetric_piece(n: int, piece: SymmetricPiece, budget: Budget) -> int:
    """The solutions with the piece's queens that its turn leaves unchanged, and their mirrors."""
    first_rows = [1 << column for column in piece.columns]
    choices = np.array(first_rows + [(1 << n) - 1] * (n - len(first_rows)), np.int64)
    stack = np.empty((n, FRAME_FIELDS), np.int64)
    found = count_turned(n, piece.turn, choices, stack, budget.stop)
    budget.check()
    return 2 * found
