"""Sieving a stripe's buckets by a prefix, and transposing what is left into slices.

A *slice* holds 64 buckets: *plane* d is a vector with a byte for each, in which a placement has a
bit if it leaves diagonal d free. Lanes differ widely in how many placements a prefix spares, so a
byte belongs to no fixed lane. The buckets are dealt to as few slices as will hold them, with at
most two of one owner in a slice. Three vectors of *picks* then say how to collect the bytes:

    partners    for each byte, the one before it if that has the same owner
    2 halves    for each owner in one half of the stripe, its last byte

Many CPUs can pick bytes only within blocks of 16. A block then has 32 owners, who share its bytes.
"""

import numpy as np

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.lanes import (
    NO_PICK,
    PICK_LANES,
    PICKED_LANES,
    UInt8s,
    read,
    write,
    write_chosen,
)
from _fastcore.compiler.scalar import bit_count
from _fastcore.compiler.shuffles import gather, transpose
from _fastcore.compiler.spans import Int64s, Span, view
from _fastcore.compiler.structs import Struct
from _fastcore.compiler.vector import Vector, splat, to_bits
from nqueens_fast._kernels.split.buckets import BUCKET, Buckets
from nqueens_fast._kernels.split.quarter import STRIPE

WORDS = 8  # int64 in a vector
BYTES = 64
PLANES = 64  # in a slice: one for each diagonal
SLICE_WORDS = PLANES * WORDS
OWNER_BYTES = 2  # in a slice: more would seldom save one, and cost time in every record
PARTNERS, FIRST_HALF, SECOND_HALF, SLICE_PICKS = range(0, 4 * BYTES, BYTES)
BLOCKS = BYTES // PICK_LANES

_BLOCK_OWNERS = STRIPE // BLOCKS
_GROUP = 8  # vectors that are transposed together, in registers
_COMPARED = 32  # owners at a time


class Slices(Struct):
    buckets: Buckets
    block_starts: Int64s  # the first bucket of each block, in the list that is being dealt
    sources: Int64s  # the buckets of the slice that is being made
    planes: Int64s  # flat: [slice, plane, word]
    picks: UInt8s  # flat: [slice, vector, byte]


@compact_kernel
def sieve(buckets: Buckets, start: int, end: int, out: int, diagonals: int) -> int:
    """Copy the placements that leave `diagonals` free to buckets from `out` on. Return the end."""
    words, owners = buckets.words, buckets.owners
    at = out * BUCKET
    previous = -1
    for bucket in range(start, end):
        owner = owners[bucket]
        padding = (owner != previous) * (BUCKET - 1)
        at = (at + padding) & ~padding  # an owner starts a bucket
        previous = owner
        placements = read(words, bucket * BUCKET, BUCKET)
        spared = (~placements & diagonals) == 0

        owners[(at + BUCKET - 1) >> 3] = owner  # of the bucket that may be begun
        write(words, (at + BUCKET) & -BUCKET, splat(0, np.int64, BUCKET))
        write_chosen(words, at, placements, spared)
        at += bit_count(to_bits(spared))
    return (at + BUCKET - 1) >> 3


@inline
def count_slices(slices: Slices, start: int, end: int) -> int:
    """The number of slices that a list of buckets needs. Set `block_starts` for them."""
    owners = slices.buckets.owners
    starts = slices.block_starts
    starts[0] = start
    starts[BLOCKS] = end
    if BLOCKS > 1:
        for block in range(BLOCKS):
            starts[block + 1] = start
        for bucket in range(start, end):
            starts[owners[bucket] // _BLOCK_OWNERS + 1] = bucket + 1
    most = 0
    for block in range(BLOCKS):
        starts[block + 1] = max(starts[block + 1], starts[block])  # it may have no bucket
        most = max(most, starts[block + 1] - starts[block])
    count = (most + PICKED_LANES - 1) // PICKED_LANES

    # One owner's buckets may call for more.
    at = start
    while at + OWNER_BYTES * count < end:
        later = at + OWNER_BYTES * count
        same = to_bits(read(owners, at, _COMPARED) == read(owners, later, _COMPARED))
        in_list = (1 << min(end - later, _COMPARED)) - 1
        if same & in_list:
            count += 1
        else:
            at += _COMPARED
    return count


@compact_kernel
def make_slice(slices: Slices, number: int, turn: int, turns: int) -> int:
    """Make slice `number` of every `turns`-th bucket of each block, from its `turn`-th on.

    A byte that gets no bucket is never picked, and may keep an earlier source.
    """
    owners = slices.buckets.owners
    sources = slices.sources
    picks = slices.picks[number * SLICE_PICKS :]
    write(picks, 0, splat(NO_PICK, np.uint8, SLICE_PICKS))
    for block in range(BLOCKS):
        bucket = slices.block_starts[block] + turn
        end = slices.block_starts[block + 1]
        byte = block * PICK_LANES
        previous = -1
        while bucket < end:
            sources[(byte % _GROUP) * _GROUP + byte // _GROUP] = bucket
            owner = owners[bucket]
            picks[FIRST_HALF + (owner & 1) * BYTES + (owner >> 1)] = byte % PICK_LANES
            picks[PARTNERS + byte] = (byte - 1) % PICK_LANES if owner == previous else NO_PICK
            previous = owner
            bucket += turns
            byte += 1

    # Three transpositions of 8 x 8: of words, of the bits of bytes, and of the bytes of words.
    planes = slices.planes[number * SLICE_WORDS :]
    vectors = view(slices.buckets.words, splat(0, np.int64, BUCKET))
    step = _GROUP * WORDS
    for group in range(_GROUP):
        square = transpose(gather(vectors, sources[group * _GROUP :]))
        _write_transposed(square, 1, planes[group * step :], WORDS)
    for group in range(_GROUP):
        column = planes[group * WORDS :]
        square = (
            read(column, 0, WORDS),
            read(column, step, WORDS),
            read(column, 2 * step, WORDS),
            read(column, 3 * step, WORDS),
            read(column, 4 * step, WORDS),
            read(column, 5 * step, WORDS),
            read(column, 6 * step, WORDS),
            read(column, 7 * step, WORDS),
        )
        _write_transposed(square, _GROUP, column, step)
    return 0


@inline
def _write_transposed(square: tuple[Vector, ...], bits: int, target: Span, step: int) -> None:
    """Trade the place of a vector among eight for that of a block of `bits` among eight."""
    a, b, c, d, e, f, g, h = square
    a, b = _swap(a, b, bits)
    c, d = _swap(c, d, bits)
    e, f = _swap(e, f, bits)
    g, h = _swap(g, h, bits)

    a, c = _swap(a, c, 2 * bits)
    b, d = _swap(b, d, 2 * bits)
    e, g = _swap(e, g, 2 * bits)
    f, h = _swap(f, h, 2 * bits)

    a, e = _swap(a, e, 4 * bits)
    b, f = _swap(b, f, 4 * bits)
    c, g = _swap(c, g, 4 * bits)
    d, h = _swap(d, h, 4 * bits)
    at = 0
    for vector in (a, b, c, d, e, f, g, h):
        write(target, at, vector)
        at += step


@inline
def _swap(low: Vector, high: Vector, bits: int) -> tuple[Vector, Vector]:
    """Cut words into blocks of `bits`, and trade the odd blocks of `low` for the even of `high`."""
    even_blocks = np.int64(np.uint64(2**64 - 1) // np.uint64((1 << bits) + 1))  # 0x55.., 0x33..
    difference = ((low >> bits) ^ high) & even_blocks
    return low ^ (difference << bits), high ^ difference
