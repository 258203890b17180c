"""The frontier kernel: a search that advances a vector of states at a time and compacts the survivors.

A state is three uint32: FC, FB, and a tag with the lane in its high half and the unused columns in its low half. Level
i of a `Frontier` holds states with i queens. Working on the deepest level that has a full batch bounds the memory, and
letting smaller levels wait keeps the vectors full. The cost follows the number of nodes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.jit import helper, inline, kernel
from _fastcore.scalar import bit_count, stopped
from _fastcore.threads import StopFlag
from _fastcore.vector import Vector, load, splat, store, to_bits
from nqueens_fast._kernels.quarter import COLUMNS, STRIPE, Color, Words, clear_tile, fb_shift, fc_shift, tile_start
from nqueens_fast._kernels.shuffles import COMPRESS_LANES as LANES
from nqueens_fast._kernels.shuffles import compress

BATCH = 1024  # states advanced at once: more fills the pipeline better, fewer stay in the L1 cache
CAPACITY = 17 * BATCH + 80  # a waiting level, a batch's children, and slack that keeps the fields off one cache set
LOOKAHEAD = 3  # rows in which a new state must have a free square: a test costs less than storing a dead state
LEVEL = 3 * CAPACITY
LEVELS = 17
FC, FB, TAG = 0, CAPACITY, 2 * CAPACITY


class Frontier(NamedTuple):
    states: NDArray[np.uint32]  # flat: [level, field, state]
    sizes: Words  # the number of states on each level


@inline
def _free(row: int, fc: Vector, fb: Vector, tag: Vector) -> Vector:
    return tag & (row & COLUMNS) & ~(fc >> fc_shift(row) | fb >> fb_shift(row))


@inline
def _append(states: NDArray[np.uint32], end: int, keep: Vector, fc: Vector, fb: Vector, tag: Vector) -> int:
    store(states, end + FC, compress(fc, keep))
    store(states, end + FB, compress(fb, keep))
    store(states, end + TAG, compress(tag, keep))
    return int(end + bit_count(to_bits(keep)))


@inline
def _expand(states: NDArray[np.uint32], start: int, end: int, out: int, row: int, later_rows: Words) -> int:
    """Replace the states from `start` to `end` by their children, appended at `out`. Return the end of those.

    Pass p gives each state its p-th free column and keeps only the states that have another. A child with no free
    column in one of `later_rows` is dropped at once.
    """
    passes = 0
    while end > start:
        store(states, end + TAG, splat(0, np.uint32, LANES))
        kept = start
        for at in range(start, end, LANES):
            fc, fb, tag = load(states, at + FC, LANES), load(states, at + FB, LANES), load(states, at + TAG, LANES)
            free = _free(row, fc, fb, tag)
            for _ in range(passes):
                free &= free - 1
            queen = free & -free
            kept = _append(states, kept, free != queen, fc, fb, tag)
            fc, fb, tag = fc | queen << fc_shift(row), fb | queen << fb_shift(row), tag ^ queen
            alive = queen != 0
            for later in range(len(later_rows)):
                alive &= _free(later_rows[later], fc, fb, tag) != 0
            out = _append(states, out, alive, fc, fb, tag)
        end = kept
        passes += 1
    return out


@helper
def advance(frontier: Frontier, rows: Words, stop: StopFlag) -> int:
    """Search on until a batch of states has a queen in each of `rows`. Return their number, which is 0 at the end.

    They stand at the start of level `len(rows)`, until the next call.
    """
    states, sizes = frontier
    goal = len(rows)
    while sizes[goal] < BATCH and not stopped(stop):
        level = -1
        for candidate in range(goal):
            if sizes[candidate] >= BATCH or (level < 0 and sizes[candidate]):
                level = candidate
        if level < 0:
            break
        end = level * LEVEL + sizes[level]
        sizes[level] = max(0, sizes[level] - BATCH)
        children = (level + 1) * LEVEL
        later_rows = rows[level + 1 : level + 1 + LOOKAHEAD]
        out = _expand(states, level * LEVEL + sizes[level], end, children + sizes[level + 1], rows[level], later_rows)
        sizes[level + 1] = out - children
    found = int(sizes[goal])
    sizes[goal] = 0
    return found


@inline
def start_stripe(frontier: Frontier, lanes: Words, stripe: int) -> None:
    """Start a search with an empty board for each lane of a stripe, which may use only that lane's columns."""
    states, sizes = frontier
    for level in range(LEVELS):
        sizes[level] = 0
    for lane in range(STRIPE):
        if lanes[stripe * STRIPE + lane] >= 0:
            states[FC + lane], states[FB + lane], states[TAG + lane] = 0, 0, lane << 16 | lanes[stripe * STRIPE + lane]
            sizes[0] = lane + 1


@inline
def _tally_leaves(color: Color, tile: int, states: NDArray[np.uint32], found: int) -> None:
    tiles, tags = color.tiles, color.probing_rows.shape[1] * LEVEL + TAG
    for at in range(tags, tags + found):
        tag = np.int64(states[np.uint64(at)])
        cell = np.uint64(tile + color.line_of[np.uint64(~tag & COLUMNS)] * STRIPE + (tag >> 16))
        tiles[cell] += tiles[cell] != np.iinfo(tiles.dtype).max


@kernel
def tally_by_frontier(color: Color, outer: Frontier, inner: Frontier, stop: StopFlag) -> None:
    """Fill `color.tiles`. The `outer` search places the striped quarter, and the `inner` one goes on from there."""
    placed = len(color.striped_rows) * LEVEL
    for level in range(LEVELS):
        inner.sizes[level] = 0
    for stripe in range(len(color.lanes) // STRIPE):
        for row_set in range(color.probing_rows.shape[0]):
            clear_tile(color, stripe, row_set)
        start_stripe(outer, color.lanes, stripe)
        while True:
            starts = advance(outer, color.striped_rows, stop)
            if not starts:
                break
            for row_set in range(color.probing_rows.shape[0]):
                for at in range(0, starts, LANES):
                    store(inner.states, at + FC, load(outer.states, placed + at + FC, LANES))
                    store(inner.states, at + FB, load(outer.states, placed + at + FB, LANES))
                    store(inner.states, at + TAG, load(outer.states, placed + at + TAG, LANES) | COLUMNS)
                inner.sizes[0] = starts
                rows = color.probing_rows[row_set]
                while True:
                    found = advance(inner, rows, stop)
                    if not found:
                        break
                    _tally_leaves(color, tile_start(color, stripe, row_set), inner.states, found)
        if stopped(stop):
            return
