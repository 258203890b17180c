"""Completing a position of any size, by local search and by an exhaustive search."""

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.threads import run_one
from nqueens_fast._boards.proving import exhaustive_search
from nqueens_fast._boards.rules import SquareArray
from nqueens_fast._kernels.boards import local_search
from nqueens_fast._kernels.boards.position import fresh, set_up
from nqueens_fast._kernels.rng import seeded

_FIRST_STEPS = 20_000  # of the first turn, besides a few for every row: about a millisecond
_STEPS_PER_ROW = 8
_SQUARES_PER_STEP = 16  # about as many can be looked at in the time of one step


def complete(
    n: int, placed: SquareArray, barred: SquareArray, seed: int, budget: Budget
) -> NDArray[np.int32] | None:
    """A completion, or None if there is none."""
    return run_one(lambda shared: _take_turns(n, placed, barred, seed, shared), budget)


def _take_turns(
    n: int, placed: SquareArray, barred: SquareArray, seed: int, budget: Budget
) -> NDArray[np.int32] | None:
    """Turns grow longer. They are counted in steps, so the clock never picks the board."""
    given = set_up(n, placed, barred)
    rng = seeded(seed)
    pairs = len(given.rows)
    steps = _FIRST_STEPS + _STEPS_PER_ROW * pairs
    steps_to_set_up = pairs * min(pairs, len(placed)) / _SQUARES_PER_STEP
    suspects, last_partner = np.empty((2, pairs), np.int32)
    search = None
    while True:
        budget.check()
        position = fresh(given)
        if local_search.repair(position, suspects, last_partner, rng, steps, budget.stop):
            return _board(placed, position.rows, position.columns)
        steps *= 2
        if steps < steps_to_set_up:
            continue

        search = search or exhaustive_search(given, placed, seed, budget)
        if search is None:
            return None
        turn = search.take_turn(steps, budget, only_first=True)
        if turn.found:
            return _board(placed, turn.rows, turn.columns)
        if turn.has_ended:
            return None


def _board(
    placed: SquareArray, rows: NDArray[np.int32], columns: NDArray[np.int32]
) -> NDArray[np.int32]:
    board = np.empty(len(placed) + len(rows), np.int32)
    board[placed[:, 0]] = placed[:, 1]
    board[rows] = columns
    return board
