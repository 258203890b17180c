"""Completing a position of any size by a search that misses nothing.

The *room* of an empty row or column is its number of open squares, and `room` goes by the line's
number. The search always fills the line with the least room, so it sees at once when a line has
none. The queen of level i is pair i. A step takes time linear in the number of empty rows.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import compact_kernel, helper, inline
from _fastcore.compiler.scalar import stopped
from nqueens_fast._kernels.boards.position import Position, add_to_diagonals, is_open, swap

# A frame has the square that a level is trying, as indexes into the position's rows and columns.
# One of the two names the line that is being filled, and the frame says which other one moves.
FRAME_FIELDS = 3
_ROW, _COLUMN, _MOVING = range(FRAME_FIELDS)

Room: TypeAlias = NDArray[np.int32]
Frame: TypeAlias = NDArray[np.int32]


@compact_kernel
def search(
    position: Position,
    room: Room,
    stack: NDArray[np.int32],
    only_first: bool,
    steps: int,
    stop: StopFlag,
) -> tuple[int, bool]:
    """Return the completions found, and whether the search ended within `steps` visits to a row.

    With `only_first`, it ends at the first completion, which is left in the position's pairs. There
    must be a pair, and `stack` has a frame for each.
    """
    pairs = len(position.rows)
    level = 0
    found = 0
    _choose_line(position, room, level, stack[level])
    while steps > 0 and not stopped(stop):
        steps -= pairs - level
        if not _next_square(position, stack[level]):
            if level == 0:
                return found, True
            level -= 1
            _take_back(position, room, level, stack[level])
        elif level < pairs - 1:
            _place(position, room, level, stack[level])
            level += 1
            _choose_line(position, room, level, stack[level])
        else:
            found += 1
            if only_first:
                return found, True
    return found, False


@inline
def _choose_line(position: Position, room: Room, level: int, frame: Frame) -> None:
    """Start a level just before the first square of the line with the least room."""
    least = position.n + 1
    for index in range(level, len(position.rows)):
        row_room = room[position.rows[index]]
        if row_room < least:
            least = row_room
            frame[_ROW], frame[_COLUMN] = index, level - 1
            frame[_MOVING] = _COLUMN
        column_room = room[position.n + position.columns[index]]
        if column_room < least:
            least = column_room
            frame[_ROW], frame[_COLUMN] = level - 1, index
            frame[_MOVING] = _ROW


@inline
def _next_square(position: Position, frame: Frame) -> bool:
    """Move a level on to the next open square of its line, if there is one."""
    moving = frame[_MOVING]
    while frame[moving] + 1 < len(position.rows):
        frame[moving] += 1
        if is_open(position, position.rows[frame[_ROW]], position.columns[frame[_COLUMN]]):
            return True
    return False


@inline
def _place(position: Position, room: Room, level: int, frame: Frame) -> None:
    _swap_pair(position, level, frame)
    row, column = position.rows[level], position.columns[level]
    _change_room(position, room, level + 1, row, column, -1)
    _add_queens(position, row, column, 1)


@inline
def _take_back(position: Position, room: Room, level: int, frame: Frame) -> None:
    row, column = position.rows[level], position.columns[level]
    _add_queens(position, row, column, -1)
    _change_room(position, room, level + 1, row, column, 1)
    _swap_pair(position, level, frame)


@inline
def _swap_pair(position: Position, level: int, frame: Frame) -> None:
    """Bring the frame's row and column to index `level`, or take them back."""
    swap(position.rows, level, frame[_ROW])
    swap(position.columns, level, frame[_COLUMN])


@inline
def _add_queens(position: Position, row: int, column: int, queens: int) -> None:
    position.queens[row] += queens
    position.queens[position.n + column] += queens
    add_to_diagonals(position, row, column, queens)


@helper
def _change_room(
    position: Position, room: Room, first: int, row: int, column: int, change: int
) -> None:
    """Add `change` for each open square that (row, column) attacks in the pairs from `first` on."""
    n = position.n
    for index in range(first, len(position.rows)):
        other_row, other_column = position.rows[index], position.columns[index]
        if is_open(position, row, other_column):
            room[n + other_column] += change
        for slope in range(-1, 2):
            attacked = column + slope * (other_row - row)
            if 0 <= attacked < n and is_open(position, other_row, attacked):
                room[other_row] += change
                room[n + attacked] += change


@compact_kernel
def measure_room(position: Position, placed: NDArray[np.int64], room: Room, stop: StopFlag) -> None:
    """Fill `room` in the quicker of two ways. `placed` has the squares of the position's queens."""
    if len(position.rows) < len(placed):
        _count_open_squares(position, room, stop)
    else:
        _subtract_lost_squares(position, placed, room, stop)


@inline
def _count_open_squares(position: Position, room: Room, stop: StopFlag) -> None:
    room[:] = 0
    for row_index in range(len(position.rows)):
        if stopped(stop):
            return
        for column_index in range(len(position.columns)):
            row, column = position.rows[row_index], position.columns[column_index]
            if is_open(position, row, column):
                room[row] += 1
                room[position.n + column] += 1


@inline
def _subtract_lost_squares(
    position: Position, placed: NDArray[np.int64], room: Room, stop: StopFlag
) -> None:
    n = position.n
    room[:] = len(position.rows)
    for index in range(len(position.rows)):
        row = position.rows[index]
        for at in range(position.blocked_from[row], position.blocked_from[row + 1]):
            column = position.blocked[at]
            if not position.queens[n + column]:
                room[row] -= 1
                room[n + column] -= 1
    # The diagonals are filled again queen by queen, so that a square is lost only once.
    for diagonal in range(2 * n, len(position.queens)):
        position.queens[diagonal] = 0
    for queen in range(len(placed)):
        if stopped(stop):
            return
        _change_room(position, room, 0, placed[queen, 0], placed[queen, 1], -1)
        add_to_diagonals(position, placed[queen, 0], placed[queen, 1], 1)
