"""The searches that keep FA, FB and FC as bit masks: three variants, and the listing of boards.

Bit c of `allowed[row]` says that the search may use column c of that row. FB and FC slide by one
column a row, so that bit c of all three masks speaks of column c of the row at hand. `stack` has a
frame for each row.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import helper, inline, kernel
from _fastcore.compiler.scalar import lowest_bit, stopped

Numbers: TypeAlias = NDArray[np.int64]

FRAME_FIELDS = 5
_FA, _FB, _FC, _UNTRIED, _QUEEN = range(FRAME_FIELDS)

LARGEST_ORBIT = 8
ENDED = -1  # in place of a row
UNFINISHED = -1  # in place of a total

_NOT_LEAST = 0  # in place of the size of an orbit
_NEVER = 2**63 - 1  # in place of a number of queens


def start(allowed: Sequence[int]) -> tuple[Numbers, Numbers]:
    """`allowed` and `stack` for a search that stands at row 0."""
    stack = np.zeros((len(allowed), FRAME_FIELDS), np.int64)
    stack[0, _UNTRIED] = allowed[0]
    return np.array(allowed, np.int64), stack


def bitmask(allowed: Sequence[int], stop: StopFlag) -> tuple[int, int]:
    """The number of solutions on the allowed squares, and that of the queens placed."""
    if len(allowed) == 0:
        return 1, 0
    return _count(*start(allowed), stop)


@kernel
def _count(allowed: Numbers, stack: Numbers, stop: StopFlag) -> tuple[int, int]:
    return count_up_to(allowed, stack, _NEVER, stop)


@inline
def count_up_to(
    allowed: Numbers, stack: Numbers, most_nodes: int, stop: StopFlag
) -> tuple[int, int]:
    """As `bitmask`, on a clear stack. The total is `UNFINISHED` if `most_nodes` were too few."""
    stack[0, _UNTRIED] = allowed[0]
    row = total = nodes = 0
    while True:
        is_solved, row, nodes = _next_solution(allowed, stack, row, nodes, most_nodes, stop)
        if not is_solved:
            return (total if row == ENDED else UNFINISHED), nodes
        total += 1


@kernel
def symmetry(
    share: int,
    shares: int,
    allowed: Numbers,
    stack: Numbers,
    images: Numbers,
    orbits: Numbers,
    stop: StopFlag,
) -> int:
    """Add 1 to `orbits[size]` for the least board of each orbit, and return the queens placed.

    The borders are dealt out in turn to so many `shares`, and one share is searched. `stack` starts
    clear. `allowed` is room for a mask a row, and `images` for two boards.
    """
    n = len(allowed)
    borders = nodes = 0
    for bound in range(n // 2):
        for first in range(n):
            for second in range(n):
                if not _is_border(n, bound, first, second):
                    continue
                borders += 1
                if borders % shares == share and not stopped(stop):
                    _keep_to_border(allowed, bound, first, second)
                    nodes += _add_orbits(allowed, stack, images, orbits, stop)
    return nodes


@kernel
def list_boards(
    allowed: Numbers,
    stack: Numbers,
    row: int,
    boards: NDArray[np.int8],
    most_nodes: int,
    stop: StopFlag,
) -> tuple[int, int]:
    """Go on from `row`, until `boards` is full or about `most_nodes` queens have been placed.

    Return the number of boards, which are in lexicographic order, and the row to go on from.
    """
    nodes = 0
    for found in range(len(boards)):
        is_solved, row, nodes = _next_solution(allowed, stack, row, nodes, most_nodes, stop)
        if not is_solved:
            return found, row
        for each in range(len(allowed)):
            boards[found, each] = lowest_bit(stack[each, _QUEEN])
    return len(boards), row


@inline
def _next_solution(
    allowed: Numbers, stack: Numbers, row: int, nodes: int, most_nodes: int, stop: StopFlag
) -> tuple[bool, int, int]:
    """Resume the search at `row`, until every frame holds a queen, or it ends or must pause.

    Return whether it was the first, the row to resume at, and `nodes` plus the queens placed.
    """
    last = len(allowed) - 1
    fa, fb, fc = stack[row, _FA], stack[row, _FB], stack[row, _FC]
    untried = stack[row, _UNTRIED]
    while True:
        if untried == 0:
            if row == 0 or stopped(stop):
                return False, ENDED, nodes
            if nodes > most_nodes:
                return False, row, nodes
            row -= 1
            fa, fb, fc = stack[row, _FA], stack[row, _FB], stack[row, _FC]
            untried = stack[row, _UNTRIED]
            continue
        queen = untried & -untried
        untried ^= queen
        stack[row, _UNTRIED] = untried
        stack[row, _QUEEN] = queen
        nodes += 1
        if row == last:
            return True, row, nodes
        next_fa = fa | queen
        next_fb = (fb | queen) << 1
        next_fc = (fc | queen) >> 1
        free = allowed[row + 1] & ~(next_fa | next_fb | next_fc)
        if free:
            row += 1
            untried = free
            fa, fb, fc = next_fa, next_fb, next_fc
            stack[row, _FA], stack[row, _FB], stack[row, _FC] = fa, fb, fc


@inline
def _is_border(n: int, bound: int, first: int, second: int) -> bool:
    """Whether an orbit's least board can have these queens. None of its mirror images can.

    The first row's queen is in column `bound`, and no queen on the border is nearer to a corner.
    `first` and `second` are the rows of the queens in the outer columns. But a queen in the corner
    leaves the board and its transpose: then they are the second row's column and the second
    column's row, which tell those apart.
    """
    if bound == 0:
        return 2 <= first < second
    return first != second and bound <= first < n - bound and bound <= second < n - bound


@helper
def _keep_to_border(allowed: Numbers, bound: int, first: int, second: int) -> None:
    n = len(allowed)
    for row in range(n):
        allowed[row] = (1 << n) - 1
    _place(allowed, 0, bound)
    if bound == 0:
        _place(allowed, 1, first)
        _place(allowed, second, 1)
    else:
        _place(allowed, first, 0)
        _place(allowed, second, n - 1)
        allowed[n - 1] &= (1 << (n - bound)) - (1 << bound)


@helper
def _place(allowed: Numbers, row: int, column: int) -> None:
    """Leave a row only this square, and the others only what it does not attack."""
    queen = 1 << column
    for other in range(len(allowed)):
        distance = abs(other - row)
        attacked = queen | (queen << distance) | (queen >> distance)
        allowed[other] &= ~attacked if distance else queen


@helper
def _add_orbits(
    allowed: Numbers, stack: Numbers, images: Numbers, orbits: Numbers, stop: StopFlag
) -> int:
    stack[0, _UNTRIED] = allowed[0]
    row = nodes = 0
    while True:
        is_solved, row, nodes = _next_solution(allowed, stack, row, nodes, _NEVER, stop)
        if not is_solved:
            return nodes
        orbits[_orbit_size(stack, images)] += 1


@helper
def _orbit_size(stack: Numbers, images: Numbers) -> int:
    """The size of the orbit of the solution on the stack, if no rotation of it comes first."""
    n = len(stack)
    for row in range(n):
        images[0, row] = lowest_bit(stack[row, _QUEEN])
    for turns in range(1, 4):
        before, after = images[(turns - 1) % 2], images[turns % 2]
        for row in range(n):
            after[before[row]] = n - 1 - row
        row = 0
        while row < n and (1 << after[row]) == stack[row, _QUEEN]:
            row += 1
        if row == n:
            return 2 * turns  # that many rotations, and their mirror images
        if (1 << after[row]) < stack[row, _QUEEN]:
            return _NOT_LEAST
    return LARGEST_ORBIT
