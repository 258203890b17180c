"""Decimation for black-and-white boards of up to 30 by 30, on all lines of an axis at once.

It does what `decimation` does, with the algorithm of `line` in each 32-bit lane of a vector. Line i
is in lane i + 1 and its place j in bit j + 1, and all else is background, so going from rows to
columns is a plain transposition. A whole board is two vectors, the masks for white and for black,
and so it stays in registers and is undone by keeping a copy.

`axis.simd_clues` has `_PER_BLOCK` vectors for each line's first block, second block and so on: the
length, which is zero if the line has no such block, and then shifts that add up to one less.
"""

from typing import TypeAlias

import numpy as np

from _fastcore.compiler.jit import helper, inline, kernel
from _fastcore.compiler.scalar import bit_length, lowest_bit
from _fastcore.compiler.shuffles import transpose_bits
from _fastcore.compiler.spans import Int32s, Span, view
from _fastcore.compiler.vector import (
    Vector,
    from_bits,
    maximum,
    minimum,
    reverse_bits,
    select,
    splat,
    to_bits,
)
from nonogram_fast._kernels.beliefs.lanes import LANES, every, floats, integers
from nonogram_fast._kernels.beliefs.state import Axis, Beliefs, log_odds
from nonogram_fast._kernels.line import flood

Masks: TypeAlias = tuple[Vector, Vector]
"""For each line, the cells that may be white, and those that may be black."""

MAX_SIDE = 30
_BITS = MAX_SIDE + 2
_MAX_BLOCKS = MAX_SIDE // 2
_PER_BLOCK = 6
_TICKS_PER_AXIS = 100

# The parts of `beliefs.simd_scratch`.
_WHITE = 0  # masks, where single lanes can be read and written
_BLACK = _BITS
_NOT_WHITE = 2 * _BITS  # the values below the threshold, in the order of the groups
_NOT_BLACK = 3 * _BITS
_FORWARD = 4 * _BITS  # for each block, two mirrored masks: the gap before it, and its starts

SCRATCH_ROOM = _FORWARD + 2 * _MAX_BLOCKS * _BITS
CLUE_ROOM = _MAX_BLOCKS * _PER_BLOCK * _BITS


@kernel
def decimate_simd(beliefs: Beliefs) -> bool:
    """See `decimation.decimate`."""
    if not beliefs.rows.shifts:  # the first call
        _lay_out_clues(beliefs, beliefs.rows)
        _lay_out_clues(beliefs, beliefs.columns)
    masks = otherwise = _exclude_unlikely(beliefs)
    guessing = False
    while True:
        consistent, masks = _propagate(beliefs, masks)
        if consistent:
            white, black = masks
            _lines(beliefs.simd_scratch[_WHITE:])[0] = white
            _lines(beliefs.simd_scratch[_BLACK:])[0] = black
            open_rows = to_bits((white & black) != 0)
            if not open_rows:
                _write_rows(beliefs)
                return True
            masks, otherwise = _guess(beliefs, masks, lowest_bit(open_rows))
            guessing = True
        elif guessing:
            masks = otherwise
            guessing = False
        else:
            return False


@inline
def _all(mask: int) -> Vector:
    """`mask` for every line."""
    return splat(mask, np.int32, _BITS)


@inline
def _lines(span: Int32s) -> Span:
    """A span as vectors with a lane for each line."""
    return view(span, _all(0))


@inline
def _beyond(axis: Axis) -> int:
    """The bits after a line's last cell."""
    return -2 << axis.length


@helper
def _lay_out_clues(beliefs: Beliefs, axis: Axis) -> None:
    board = beliefs.board
    longest = 2  # at least, so that `shifts` is not zero
    for line in range(axis.lines):
        first = board.first[axis.first_line + line]
        blocks = board.first[axis.first_line + line + 1] - first
        axis.most_blocks = max(axis.most_blocks, blocks)
        for block in range(blocks):
            length = board.lengths[first + block]
            axis.simd_clues[block * _PER_BLOCK * _BITS + line + 1] = length
            longest = max(longest, length)
    axis.shifts = bit_length(longest - 1)
    for block in range(axis.most_blocks):
        clue = _lines(axis.simd_clues)[block * _PER_BLOCK :]
        covered = _all(1)  # each shift at most doubles this
        for step in range(1, _PER_BLOCK):
            clue[step] = maximum(minimum(covered, clue[0] - covered), 0)
            covered += clue[step]


@inline
def _exclude_unlikely(beliefs: Beliefs) -> Masks:
    """The rows, without the values that are below the threshold."""
    columns = beliefs.columns
    scratch = beliefs.simd_scratch
    threshold = every(beliefs.threshold)
    for group in range(len(columns.order) // LANES):
        marginals = floats(beliefs.marginals)[group * columns.padded_length :]
        not_white = not_black = splat(0, np.int32, LANES)
        for place in range(columns.length):
            bit = 2 << place
            not_white = select(marginals[place] > threshold, not_white | bit, not_white)
            not_black = select(marginals[place] < -threshold, not_black | bit, not_black)
        integers(scratch[_NOT_WHITE:])[group] = not_white
        integers(scratch[_NOT_BLACK:])[group] = not_black

    white, black = scratch[_WHITE:], scratch[_BLACK:]
    _lines(white)[0] = _all(-1)
    _lines(black)[0] = _all(0)
    for slot in range(columns.lines):
        column = columns.order[slot]
        domains = beliefs.board.domains[2 * (columns.first_line + column) :]
        white[column + 1] = (domains[0] & ~scratch[_NOT_WHITE + slot]) | _beyond(columns)
        black[column + 1] = domains[1] & ~scratch[_NOT_BLACK + slot]
    return transpose_bits(_lines(white)[0]), transpose_bits(_lines(black)[0])


@inline
def _guess(beliefs: Beliefs, masks: Masks, lane: int) -> tuple[Masks, Masks]:
    """The rows with the likelier value in a row's first open cell, and with the other value."""
    white, black = masks
    scratch = beliefs.simd_scratch
    bit = lowest_bit(scratch[_WHITE + lane] & scratch[_BLACK + lane])
    other_cells = ~select(from_bits(1 << lane, _BITS), _all(1 << bit), 0)
    if_black = white & other_cells, black
    if_white = white, black & other_cells
    if log_odds(beliefs, lane - 1, bit - 1, 1) > 0:
        return if_black, if_white
    return if_white, if_black


@inline
def _write_rows(beliefs: Beliefs) -> None:
    board = beliefs.board
    for row in range(board.height):
        board.domains[2 * row] = beliefs.simd_scratch[_WHITE + row + 1]
        board.domains[2 * row + 1] = beliefs.simd_scratch[_BLACK + row + 1]


@inline
def _propagate(beliefs: Beliefs, masks: Masks) -> tuple[bool, Masks]:
    """Whether line logic meets no contradiction, and if so the rows at its fixed point."""
    passes = 0
    while True:
        on_columns = passes & 1
        axis = beliefs.columns if on_columns else beliefs.rows
        beliefs.board.ticks -= _TICKS_PER_AXIS
        beliefs.board.lines_solved += axis.lines
        consistent, (white, black) = _narrow(axis, masks, beliefs.simd_scratch[_FORWARD:])
        if not consistent:
            return False, masks
        changes = (white ^ masks[0]) | (black ^ masks[1])
        at_fixed_point = passes > 0 and not to_bits(changes != 0)
        if at_fixed_point and not on_columns:
            return True, masks
        masks = transpose_bits(white), transpose_bits(black)
        if at_fixed_point:
            return True, masks
        passes += 1


@inline
def _narrow(axis: Axis, masks: Masks, scratch: Int32s) -> tuple[bool, Masks]:
    """`line.solve_line` for every line of an axis."""
    white, black = masks
    clues = _lines(axis.simd_clues)
    forward = _lines(scratch)

    gap = flood(_all(1), white)
    for block in range(axis.most_blocks):
        clue = clues[block * _PER_BLOCK :]
        length = clue[0]
        room = black
        for step in range(axis.shifts):
            room &= room >> clue[1 + step]
        starts = select(length > 0, (gap << 1) & room, 0)
        forward[2 * block] = reverse_bits(gap)
        forward[2 * block + 1] = reverse_bits(starts)
        gap = select(length > 0, flood((starts << length) & white, white), gap)
    end_pad = 2 << axis.length
    if to_bits((gap & end_pad) == 0):
        return False, masks

    mirrored_end_pad = 1 << (MAX_SIDE - axis.length)
    gap = flood(_all(mirrored_end_pad), reverse_bits(gap))
    white = gap
    black = _all(0)
    for block in range(axis.most_blocks - 1, -1, -1):
        clue = clues[block * _PER_BLOCK :]
        length = clue[0]
        gap_before = forward[2 * block]
        painted = (gap << length) & forward[2 * block + 1]
        gap = select(length > 0, flood((painted << 1) & gap_before, gap_before), gap)
        for step in range(axis.shifts):
            painted |= painted >> clue[1 + step]
        white |= gap
        black |= painted
    return True, (reverse_bits(white) | _all(_beyond(axis)), reverse_bits(black))
