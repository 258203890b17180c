"""The exhaustive search on bit masks, for a position with up to 64 empty rows. It can pause.

Only the m empty rows and columns are kept, numbered from 0. A *state* has a mask of open squares
for each of these *lines*: row i is line 2i and has a bit for each column, and column i is line
2i + 1 and has a bit for each row. A queen ANDs the state with what her row, her column and her two
diagonals spare, a vector of lines at a time. The search then fills the first of the lines with the
fewest open squares.
"""

import math

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.lanes import read, write
from _fastcore.compiler.scalar import bit_count, lowest_bit, stopped
from _fastcore.compiler.spans import Int32s, Int64s
from _fastcore.compiler.structs import Struct, aligned_zeros
from _fastcore.compiler.vector import (
    minimum,
    popcount,
    splat,
    to_bits,
)

MOST_ROWS = 64
ENDED = -1  # in place of a level

_LANES = 8
_LINE_BITS = 7
_FILLED = 127  # in place of a line's open squares, less one
_LINES_THROUGH = 4  # a square
_DEAD_END = -1  # in place of a line


class MaskedSearch(Struct):
    """The spans from `states` to `columns` go by level."""

    spared: Int64s  # flat: [line or diagonal, line], the state that it leaves open
    through: Int32s  # flat: [row, column, 4], where those through a square start in `spared`
    numbers: Int64s  # of the lines, and on to the end of their last vector
    scratch: Int64s  # one vector
    states: Int64s
    lines: Int64s  # the one that is being filled
    untried: Int64s
    rows: Int64s  # of the queen
    columns: Int64s
    paused_at: int  # a level, or ENDED


def start(
    rows: NDArray[np.int32], columns: NDArray[np.int32], is_open: NDArray[np.bool_]
) -> MaskedSearch:
    """A search over some rows and columns of the board. `is_open` has their squares."""
    m = len(rows)
    width = _LANES * math.ceil(2 * m / _LANES)
    row, column = np.indices((m, m))
    falling = 2 * m + _renumbered(columns - rows[:, None])
    rising = falling.max() + 1 + _renumbered(columns + rows[:, None])
    through = np.stack([2 * row, 2 * column + 1, falling, rising])

    # Two different lines meet in one square at most, and a line spares nothing of itself.
    bits = 1 << np.arange(m, dtype=np.int64)
    spared = aligned_zeros((int(through.max()) + 1, width), np.int64)
    spared[:] = ~0
    spared[through, 2 * row] = ~bits
    spared[through, 2 * column + 1] = ~bits[:, None]
    np.fill_diagonal(spared[: 2 * m], 0)

    search = MaskedSearch(
        numbers=width, scratch=_LANES, states=(m + 1) * width, lines=m, untried=m, rows=m, columns=m
    )
    search.spared = spared.ravel()
    search.through = np.moveaxis(through * width, 0, -1).ravel()
    search.numbers[:] = np.arange(width)
    state = search.states[: 2 * m]
    state[0::2] = is_open @ bits
    state[1::2] = bits @ is_open
    narrowest = np.bitwise_count(state.view(np.uint64)).argmin()
    search.lines[0] = narrowest
    search.untried[0] = state[narrowest]
    return search


def _renumbered(diagonals: NDArray[np.int32]) -> NDArray[np.intp]:
    """Numbers from 0 without gaps, of which a large board would have millions."""
    return np.unique(diagonals).searchsorted(diagonals)


@compact_kernel
def advance(search: MaskedSearch, only_first: bool, nodes: int, stop: StopFlag) -> int:
    """Go on until `nodes` queens have been tried, and return the completions found.

    With `only_first`, it pauses at a completion, which is left in the search's rows and columns.
    """
    last = len(search.rows) - 1
    level = search.paused_at
    found = 0
    while nodes and level != ENDED and not stopped(stop):
        untried = search.untried[level]
        if not untried:
            level -= 1
            continue
        nodes -= 1
        search.untried[level] = untried & (untried - 1)
        line, across = search.lines[level], lowest_bit(untried)
        row = across if line & 1 else line >> 1
        column = line >> 1 if line & 1 else across
        search.rows[level] = row
        search.columns[level] = column
        if level == last:
            found += 1
            if only_first:
                break
            continue
        line = _place(search, level, row, column)
        if line != _DEAD_END:
            level += 1
            search.lines[level] = line
            search.untried[level] = search.states[level * len(search.numbers) + line]
    search.paused_at = level
    return found


@inline
def _place(search: MaskedSearch, level: int, row: int, column: int) -> int:
    """Write the next level's state, and return the line that it should fill."""
    spared, states = search.spared, search.states
    square = row * len(search.rows) + column
    through = search.through[square * _LINES_THROUGH :]
    width = len(search.numbers)
    least = splat(_FILLED << _LINE_BITS, np.int64, _LANES)
    live_lines = 0
    for at in range(0, width, _LANES):
        masks = read(states, level * width + at, _LANES)
        for index in range(_LINES_THROUGH):
            masks &= read(spared, through[index] + at, _LANES)
        write(states, (level + 1) * width + at, masks)
        live_lines += bit_count(to_bits(masks != 0))
        room = (popcount(masks) - 1) & _FILLED
        ranks = (room << _LINE_BITS) | read(search.numbers, at, _LANES)
        least = minimum(least, ranks)
    if live_lines < 2 * (len(search.rows) - 1 - level):
        return _DEAD_END
    write(search.scratch, 0, least)
    rank = search.scratch[0]
    for lane in range(1, _LANES):
        rank = min(rank, search.scratch[lane])
    return rank & ((1 << _LINE_BITS) - 1)
