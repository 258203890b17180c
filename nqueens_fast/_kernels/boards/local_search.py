"""Completing a position by local search, after Sosic and Gu (1994). It cannot prove that none fits.

Rows and columns are always paired one to one, so only diagonals and blocked squares cause
conflicts. A greedy start leaves a few dozen, however large the board; swapping the columns of two
pairs then removes them. Every conflict involves a *suspect*, so the board is solved when no suspect
is left.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import compact_kernel, helper, inline
from _fastcore.compiler.scalar import stopped
from nqueens_fast._kernels.boards.position import (
    Position,
    add_to_diagonals,
    diagonal_queens,
    is_blocked,
    swap,
)
from nqueens_fast._kernels.rng import Rng, below

_GREEDY_TRIES = 64  # random columns offered to a row at the start, before it settles for a conflict
_MOST_PARTNERS = 4096  # swaps weighed in one step, when none of them is an improvement
_CLEARED = -1  # the last partner of a pair that is not a suspect
_WORST_CHANGE = 1 << 40


Pairs: TypeAlias = NDArray[np.int32]


@compact_kernel
def repair(
    position: Position, suspects: Pairs, last_partner: Pairs, rng: Rng, steps: int, stop: StopFlag
) -> bool:
    """Pair rows with columns so that nothing conflicts, or give up after weighing `steps` swaps.

    Both arrays are scratch, with a cell for each pair. A swap with the last partner is taboo.
    """
    last_partner[:] = _CLEARED
    count = _start_greedily(position, suspects, last_partner, rng, stop)
    while count and steps > 0 and not stopped(stop):
        place = below(rng, count)
        pair = suspects[place]
        _lift(position, pair)
        conflicts = _put(position, pair)
        if not conflicts:
            count -= 1
            suspects[place] = suspects[count]
            last_partner[pair] = _CLEARED
            continue
        partner, weighed = _best_partner(position, pair, last_partner[pair], rng)
        steps -= weighed
        if partner != pair:
            _exchange(position, pair, partner)
        if last_partner[partner] == _CLEARED:
            suspects[count] = partner
            count += 1
        last_partner[pair] = partner
        last_partner[partner] = pair
    return count == 0 and not stopped(stop)


@inline
def _start_greedily(
    position: Position, suspects: Pairs, last_partner: Pairs, rng: Rng, stop: StopFlag
) -> int:
    """Give each row a random column, without a conflict if it can. Count the suspects."""
    size = len(position.rows)
    count = 0
    for pair in range(size):
        if stopped(stop):
            break
        for _ in range(_GREEDY_TRIES):
            choice = pair + below(rng, size - pair)
            if not _conflicts(position, position.rows[pair], position.columns[choice]):
                break
        swap(position.columns, pair, choice)
        conflicts = _put(position, pair)
        if conflicts:
            suspects[count] = pair
            last_partner[pair] = pair
            count += 1
    return count


@helper
def _best_partner(position: Position, pair: int, taboo: int, rng: Rng) -> tuple[int, int]:
    """The first pair whose swap gains, else the one that loses least; and the number weighed."""
    size = len(position.rows)
    tries = min(size, _MOST_PARTNERS)
    best = pair
    least_change = _WORST_CHANGE
    partner = below(rng, size)
    for weighed in range(1, tries + 1):
        partner = partner + 1 if partner + 1 < size else 0
        if partner in (pair, taboo):
            continue
        change = _exchange(position, pair, partner)
        _exchange(position, pair, partner)  # and back
        if change < 0:
            return partner, weighed
        if change < least_change:
            best = partner
            least_change = change
    return best, tries


@helper
def _exchange(position: Position, first: int, second: int) -> int:
    """Swap the columns of two pairs, and return the change in conflicts."""
    removed = _lift(position, first) + _lift(position, second)
    swap(position.columns, first, second)
    added = _put(position, first) + _put(position, second)
    return added - removed


@inline
def _put(position: Position, pair: int) -> int:
    """Put a pair's queen on the board, and return the conflicts that this adds."""
    row, column = position.rows[pair], position.columns[pair]
    conflicts = _conflicts(position, row, column)
    add_to_diagonals(position, row, column, 1)
    return conflicts


@inline
def _lift(position: Position, pair: int) -> int:
    """Take a pair's queen off the board, and return the conflicts that this removes."""
    row, column = position.rows[pair], position.columns[pair]
    add_to_diagonals(position, row, column, -1)
    return _conflicts(position, row, column)


@inline
def _conflicts(position: Position, row: int, column: int) -> int:
    """The conflicts that a new queen on this square would have. A blocked square counts as one."""
    return diagonal_queens(position, row, column) + is_blocked(position, row, column)
