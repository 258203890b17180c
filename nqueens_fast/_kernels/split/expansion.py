"""A search that expands a vector of states at a time and compacts the survivors.

A state is three uint32: FC, FB, and a *tag* with the lane in its high half and the unused columns
in its low half. Level i of a `Frontier` holds states with i queens. States are expanded a batch at
a time, deepest level first, which bounds the memory.

A list of states is a range of positions. The fields of the state at position p are at p + FC,
p + FB and p + TAG.
"""

from collections.abc import Callable
from typing import Self

import numpy as np

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.lanes import UInt32s, read, write
from _fastcore.compiler.scalar import bit_count
from _fastcore.compiler.shuffles import COMPRESS_LANES, compress
from _fastcore.compiler.spans import Int64s, Span
from _fastcore.compiler.structs import Struct
from _fastcore.compiler.vector import Vector, minimum, splat, to_bits
from nqueens_fast._kernels.split.quarter import ALL_COLUMNS, QUARTER, Job, shifts

BATCH = 2048  # states expanded at once: more means fewer short loops, fewer stay in the cache
LAST_ROW = -1  # in place of a number of known rows
LANE_BIT = 16  # where the lane starts in a tag

_SLACK = 80  # keeps the fields of a state out of one cache set
_CAPACITY = BATCH + QUARTER * BATCH + _SLACK  # the states that wait, and the children of a batch

FC, FB, TAG, LEVEL = range(0, 4 * _CAPACITY, _CAPACITY)  # LEVEL leads to the next level


class Frontier(Struct):
    job: Job
    states: UInt32s  # flat: [level, field, state]; the last level is for `expand` itself
    sizes: Int64s  # the number of states that wait on each level of the striped quarter
    stack: Int64s  # flat: [probing queen, field]
    expand: Callable[[Self, int, int, int, int, int], int]


@compact_kernel
def expand(frontier: Frontier, start: int, end: int, out: int, row_at: int, known_rows: int) -> int:
    """Write the children of the states from `start` to `end` at `out`, and return their end.

    The list must be sealed, or be whole vectors. Pass p gives each state its p-th free column in
    the job's row `row_at`, and sets aside the states that have another. `known_rows` rows follow
    that one, and a child with no free column in one of the first three is dropped at once:
    testing beats storing dead states.
    """
    states = frontier.states
    rows = frontier.job.rows[row_at:]
    row = rows[0]
    ahead = max(0, known_rows)
    next_rows = rows[min(1, ahead)], rows[min(2, ahead)], rows[min(3, ahead)]
    fc_shift, fb_shift = shifts(row)
    aside = len(states) - LEVEL
    passes = 0
    while end > start:
        unfinished = aside
        for at in range(start, end, COMPRESS_LANES):
            fc = read(states, at + FC, COMPRESS_LANES)
            fb = read(states, at + FB, COMPRESS_LANES)
            tag = read(states, at + TAG, COMPRESS_LANES)
            free = _free_columns(row, fc, fb, tag)
            for _ in range(passes):
                free &= free - 1
            queen = free & -free
            unfinished = _append(states, unfinished, free != queen, fc, fb, tag)

            tag ^= queen
            if known_rows == LAST_ROW:  # a leaf needs only its tag
                write(states, out + TAG, compress(tag, queen != 0))
                out += bit_count(to_bits(queen != 0))
                continue
            fc |= queen << fc_shift
            fb |= queen << fb_shift
            least = queen  # 0 for a dead child; masks would cost more on AVX2
            if known_rows > 0:
                least = minimum(least, _free_columns(next_rows[0], fc, fb, tag))
            if known_rows > 1:
                least = minimum(least, _free_columns(next_rows[1], fc, fb, tag))
            if known_rows > 2:
                least = minimum(least, _free_columns(next_rows[2], fc, fb, tag))
            out = _append(states, out, least != 0, fc, fb, tag)
        start, end = aside, unfinished
        seal(states, end)
        passes += 1
    return out


@inline
def seal(states: Span, end: int) -> None:
    """End a list with states that have no columns left, so that it can be read in whole vectors."""
    write(states, end + TAG, splat(0, np.uint32, COMPRESS_LANES))


@inline
def _free_columns(row: int, fc: Vector, fb: Vector, tag: Vector) -> Vector:
    fc_shift, fb_shift = shifts(row)
    return tag & (row & ALL_COLUMNS) & ~((fc >> fc_shift) | (fb >> fb_shift))


@inline
def _append(states: Span, end: int, keep: Vector, fc: Vector, fb: Vector, tag: Vector) -> int:
    """Add the states that the mask `keep` chooses to a list, and return its new end."""
    write(states, end + FC, compress(fc, keep))
    write(states, end + FB, compress(fb, keep))
    write(states, end + TAG, compress(tag, keep))
    return end + bit_count(to_bits(keep))
