"""The sliced kernel: one placement of the probing quarter is tested against 512 of the striped quarter at once.

A *slice* holds up to 16 placements for each lane of a stripe, transposed: plane d is a vector of 16-bit lanes with a
bit for each placement that leaves diagonal d free. The placements that some queens spare are the AND of their planes,
and a population count adds them to a line of the tile.

Most pairs of placements clash, so slicing all of them wastes most bits. Instead the kernel takes each prefix of the
probing quarter in turn, sieves out the striped placements that it attacks, and slices the survivors. Row sets that
share the prefix's rows share that work. `program.py` describes what is then run on each slice.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.jit import helper, inline, kernel
from _fastcore.scalar import bit_count, lowest_bit, stopped
from _fastcore.threads import StopFlag
from _fastcore.vector import Vector, load, popcount, splat, store, to_bits
from nqueens_fast._kernels import frontier as front
from nqueens_fast._kernels.program import SECTIONS, Programs
from nqueens_fast._kernels.quarter import STRIPE, Color, Words, clear_tile, common_rows, fb_shift, fc_shift, tile_start
from nqueens_fast._kernels.shuffles import COMPRESS_LANES as LANES
from nqueens_fast._kernels.shuffles import add_saturating, compress

SLOTS = 16  # placements of one lane in a slice
SLICE = 64 * STRIPE  # uint16 in a slice
WORDS = 8  # int64 in a vector
SLICES = 64  # made before they are used: more means fewer passes over the tiles, fewer stay in the L2 cache


class Slicer(NamedTuple):
    """Scratch for `tally_by_slices`."""

    sieves: NDArray[np.uint32]  # [queens of the prefix, field, placement]: the survivors, as in a frontier
    sizes: Words  # the number of survivors in each sieve
    shelves: Words  # [slot, place of the lane]: a survivor's free diagonals; all 0 between uses
    ends: Words  # for each lane, where its next survivor goes in `shelves`
    slices: Words
    planes: NDArray[np.uint16]  # the same memory as `slices`
    owners: Words  # the prefix that each slice belongs to
    table: NDArray[np.uint16]


@inline
def _first_sieve(rows: Words, frontier: front.Frontier, slicer: Slicer, stop: StopFlag) -> bool:
    """Collect the frontier's placements on `rows`. Return whether the sieve filled up, so that more may follow."""
    sieve, leaves, size = slicer.sieves[0], len(rows) * front.LEVEL, 0
    width = sieve.shape[1]
    found = 1
    while found and size + front.CAPACITY < width:
        found = front.advance(frontier, rows, stop)
        for field in range(3):
            for at in range(0, found, LANES):
                store(
                    sieve, field * width + size + at, load(frontier.states, leaves + field * front.CAPACITY + at, LANES)
                )
        size += found
    slicer.sizes[0] = size
    return found > 0


@inline
def _sieve(source: NDArray[np.uint32], size: int, row: int, column: int, target: NDArray[np.uint32]) -> int:
    """Copy the placements that do not attack a square. Return their number."""
    width, kept = source.shape[1], 0
    fc_bit, fb_bit = 1 << column + fc_shift(row), 1 << column + fb_shift(row)
    store(source, size, splat(-1, np.uint32, LANES))
    for at in range(0, size, LANES):
        fc, fb = load(source, at, LANES), load(source, width + at, LANES)
        keep = (fc & fc_bit | fb & fb_bit) == 0
        store(target, kept, compress(fc, keep))
        store(target, width + kept, compress(fb, keep))
        store(target, 2 * width + kept, compress(load(source, 2 * width + at, LANES), keep))
        kept += bit_count(to_bits(keep))
    return kept


@inline
def _shelve(sieve: NDArray[np.uint32], size: int, shelves: Words, ends: Words) -> int:
    """Sort placements by lane. Return the number of slots that the fullest lane uses."""
    for lane in range(STRIPE):
        ends[lane] = lane % 4 * WORDS + lane // 4  # the place from which the transposition brings it home
    for at in range(size):
        lane = sieve[2, at] >> np.uint32(16)
        end = ends[lane]
        shelves[np.uint64(end)] = ~(np.int64(sieve[0, at]) | np.int64(sieve[1, at]) << 32)
        ends[lane] = end + STRIPE
    tallest = 0
    for lane in range(STRIPE):
        tallest = max(tallest, ends[lane])
    return tallest // STRIPE


@inline
def _swap(low: Vector, high: Vector, shift: int) -> tuple[Vector, Vector]:
    """One step of a bit-matrix transposition: trade the upper `shift` bits of each group for the other's lower bits."""
    lower = np.int64(np.uint64(2**64 - 1) // np.uint64((1 << shift) + 1))
    difference = (low >> shift ^ high) & lower
    return low ^ difference << shift, high ^ difference


@inline
def _transpose_eight(source: Words, at: int, step: int, target: Words, to: int, stride: int, shift: int) -> None:
    """Three steps of the transposition on eight vectors, in registers."""
    a, b = _swap(load(source, at, WORDS), load(source, at + step, WORDS), shift)
    c, d = _swap(load(source, at + 2 * step, WORDS), load(source, at + 3 * step, WORDS), shift)
    e, f = _swap(load(source, at + 4 * step, WORDS), load(source, at + 5 * step, WORDS), shift)
    g, h = _swap(load(source, at + 6 * step, WORDS), load(source, at + 7 * step, WORDS), shift)
    (a, c), (b, d) = _swap(a, c, 2 * shift), _swap(b, d, 2 * shift)
    (e, g), (f, h) = _swap(e, g, 2 * shift), _swap(f, h, 2 * shift)
    (a, e), (b, f) = _swap(a, e, 4 * shift), _swap(b, f, 4 * shift)
    (c, g), (d, h) = _swap(c, g, 4 * shift), _swap(d, h, 4 * shift)
    for vector in (a, b, c, d, e, f, g, h):
        store(target, to, vector)
        to += stride


@inline
def _slice(shelves: Words, slot: int, slices: Words, number: int) -> None:
    """Move 16 slots into a slice. Each int64 of a vector is a transposition of 4 lanes x 16 slots by 64 diagonals."""
    start = number * 64 * WORDS
    for part in range(8):
        at = (slot + part % 2 * 8) * STRIPE + part // 2 * WORDS
        _transpose_eight(shelves, at, STRIPE, slices, start + part * 8 * WORDS, WORDS, 1)
    for at in range(start, start + 8 * WORDS, WORDS):
        _transpose_eight(slices, at, 8 * WORDS, slices, at, 8 * WORDS, 8)
    for at in range(slot * STRIPE, (slot + SLOTS) * STRIPE, WORDS):
        store(shelves, at, splat(0, np.int64, WORDS))


@inline
def _both(vectors: NDArray[np.uint16], code: NDArray[np.uint32], at: int) -> Vector:
    pair = np.int64(code[np.uint64(at)])
    return load(vectors, pair & 0xFFFF, STRIPE) & load(vectors, pair >> 16, STRIPE)


@inline
def _run_stream(
    code: NDArray[np.uint32], at: int, probes: int, table: NDArray[np.uint16], tile: NDArray[Any], lines: int
) -> None:
    line = np.int64(code[np.uint64(at)])
    while line < lines:
        found = popcount(_both(table, code, at + 1))
        if probes > 1:  # LLVM would not unroll a loop here
            found += popcount(_both(table, code, at + 2))
        if probes > 2:
            found += popcount(_both(table, code, at + 3))
        if probes > 3:
            found += popcount(_both(table, code, at + 4))
        store(tile, line * STRIPE, add_saturating(load(tile, line * STRIPE, STRIPE), found))
        at += 1 + probes
        line = np.int64(code[np.uint64(at)])


@helper
def _run_programs(color: Color, stripe: int, row_set: int, programs: Programs, slicer: Slicer, count: int) -> None:
    """Run a row set's programs on the first `count` slices."""
    code, table, lines = programs.code, slicer.table, color.lines
    tile = color.tiles[tile_start(color, stripe, row_set) :]
    for number in range(count):
        marks = programs.marks[(programs.spans[row_set, 0] + slicer.owners[number]) * SECTIONS :]
        planes = slicer.planes[number * SLICE :]
        entry = 0
        for at in range(marks[0], marks[1]):
            store(table, entry, _both(planes, code, at))
            entry += STRIPE
        for at in range(marks[1], marks[2]):
            store(table, entry, _both(table, code, at))
            entry += STRIPE
        _run_stream(code, marks[2], 1, table, tile, lines)
        _run_stream(code, marks[3], 2, table, tile, lines)
        _run_stream(code, marks[4], 3, table, tile, lines)
        _run_stream(code, marks[5], 4, table, tile, lines)


@helper
def _tally_run(
    color: Color, stripe: int, low: int, high: int, fresh: bool, programs: Programs, slicer: Slicer, stop: StopFlag
) -> None:
    """Tally the first sieve against the row sets from `low` to `high`, whose prefixes stand on the same rows.

    If `fresh`, each tile is cleared first, just before it is used, which also brings it into the cache.
    """
    depth, rows, sieves, sizes = programs.depth, color.probing_rows[low], slicer.sieves, slicer.sizes
    prefixes = programs.prefixes[programs.spans[low, 0] : programs.spans[low, 1]]
    owner = -1
    slot = height = count = 0
    while owner < len(prefixes) and not stopped(stop):
        if slot < height:
            _slice(slicer.shelves, slot, slicer.slices, count)
            slicer.owners[count] = owner
            slot, count = slot + SLOTS, count + 1
        else:
            owner += 1
            if owner < len(prefixes):
                changed = prefixes[owner] ^ prefixes[owner - 1] if owner else 1
                for queen in range(lowest_bit(changed) // 4, depth):
                    column = prefixes[owner] >> 4 * queen & 15
                    sizes[queen + 1] = _sieve(sieves[queen], sizes[queen], rows[queen], column, sieves[queen + 1])
                slot, height = 0, _shelve(sieves[depth], sizes[depth], slicer.shelves, slicer.ends)
        if count == SLICES or owner == len(prefixes):
            for row_set in range(low, high):
                if fresh:
                    clear_tile(color, stripe, row_set)
                _run_programs(color, stripe, row_set, programs, slicer, count)
            fresh, count = False, 0


@kernel
def tally_by_slices(color: Color, programs: Programs, frontier: front.Frontier, slicer: Slicer, stop: StopFlag) -> None:
    """Fill `color.tiles`. If it is stopped, `slicer` cannot be used again."""
    batch = color.probing_rows.shape[0]
    for stripe in range(len(color.lanes) // STRIPE):
        front.start_stripe(frontier, color.lanes, stripe)
        fresh = more = True
        while more:
            more = _first_sieve(color.striped_rows, frontier, slicer, stop)
            low = 0
            for high in range(1, batch + 1):
                if high == batch or common_rows(color, low, high) < programs.depth:
                    _tally_run(color, stripe, low, high, fresh, programs, slicer, stop)
                    low = high
            fresh = False
