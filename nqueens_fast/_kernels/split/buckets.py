"""Listing the placements of a quarter, and keeping the striped quarter's in buckets.

A *bucket* is one vector: up to eight placements of one lane, each as the word of the diagonals that
it leaves free, and then zeros. A stripe's buckets are in order of their *owners*. Owner 2i is byte
i of the stripe's first *half*, and owner 2i + 1 that of its second. The even and the odd bytes of a
half are the lanes of two panels.
"""

from collections.abc import Callable

import numpy as np

from _fastcore.compiler.jit import compact_kernel
from _fastcore.compiler.lanes import UInt8s, read, write
from _fastcore.compiler.scalar import lowest_bit, stopped
from _fastcore.compiler.spans import Int64s
from _fastcore.compiler.structs import Fixed, Struct
from _fastcore.compiler.vector import splat
from nqueens_fast._kernels.split.quarter import (
    ALL_COLUMNS,
    DONE,
    FAILED,
    PANEL,
    QUARTER,
    STRIPE,
    Job,
    diagonals_of,
    first_lane,
)

BUCKET = 8  # placements: the bits of a byte
COLUMN_BITS = 4  # for each queen of a path
MOST_LISTED = 11  # queens: their path and their unused columns fill an int64
NO_ROOM = -1
EMPTY_BUCKET = 0  # the source of a slice's bytes until they get another

_SPARE_BUCKETS = STRIPE  # after the last list, for vectors that reach past its end


class Listing(Struct):
    """Room for two levels of a breadth-first search. Its result is at the start."""

    job: Job
    free: Int64s  # the diagonals that each placement leaves free
    paths: Int64s  # its unused columns, and above them its queens' columns, the first lowest
    is_full: int


class Buckets(Struct):
    """The buckets of some stripes, and after them those of the sieves."""

    job: Job
    listing: Listing
    list_placements: Callable[[Listing, int, int, int], int]
    depth: Fixed
    words: Int64s  # flat: [bucket, placement]
    owners: UInt8s
    starts: Int64s  # the first bucket of each stripe; then the end
    is_full: int


@compact_kernel
def list_placements(listing: Listing, first_row: int, queens: int, columns: int) -> int:
    """List the placements on `columns` and some of the job's rows. Return how many, or NO_ROOM.

    Those that start alike stand together.
    """
    free, paths = listing.free, listing.paths
    room = len(free) // 2
    source = (queens % 2) * room
    free[source] = -1
    paths[source] = columns
    count = 1
    for queen in range(queens):
        row = listing.job.rows[first_row + queen]
        path_bit = QUARTER + COLUMN_BITS * queen
        target = end = room - source
        for parent in range(source, source + count):
            if end + QUARTER > target + room:
                listing.is_full = 1
                return NO_ROOM
            spared, path = free[parent], paths[parent]
            # Trying attacked squares too gives each parent equally many, which the CPU foresees.
            untried = path & row & ALL_COLUMNS
            while untried:
                column = untried & -untried
                untried ^= column
                diagonals = diagonals_of(row, column)
                free[end] = spared ^ diagonals
                paths[end] = (path ^ column) | (lowest_bit(column) << path_bit)
                end += (spared & diagonals) == diagonals  # keeps it or not, without a branch
        source, count = target, end - target
    return count


@compact_kernel
def fill_buckets(buckets: Buckets, stripe: int) -> int:
    """Write the buckets of a stripe from its start on, and leave room for sieves."""
    job = buckets.job
    listing = buckets.listing
    first_row = job.term * job.striped_queens
    start = end = buckets.starts[stripe]
    for owner in range(STRIPE):
        half, byte = owner % 2, owner // 2
        panel = 2 * half + byte % 2
        lane = first_lane(job, stripe) + panel * PANEL + byte // 2
        if lane >= job.lanes:
            continue
        count = buckets.list_placements(listing, first_row, job.striped_queens, job.lane_sets[lane])
        if count == NO_ROOM or stopped(job.stop):
            return FAILED
        size = end - start + count // BUCKET + 2
        if start + (buckets.depth + 1) * size + _SPARE_BUCKETS > len(buckets.owners):
            buckets.is_full = 1
            return FAILED
        write(listing.free, count, splat(0, np.int64, BUCKET))
        at = 0
        while at < count:
            write(buckets.words, end * BUCKET, read(listing.free, at, BUCKET))
            buckets.owners[end] = owner
            end += 1
            at += BUCKET
    buckets.starts[stripe + 1] = end
    return DONE
