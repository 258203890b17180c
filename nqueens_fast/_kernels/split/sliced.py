"""The sliced kernel: test one placement of the probing quarter against 512 of the striped one.

Most pairs of placements clash, so testing all of them would waste most bits. Instead the kernel
takes each prefix of the probing quarter in turn, sieves out the striped placements that it attacks,
slices the survivors, and runs the prefix's program on them. Row sets that have their
prefixes on the same rows share all but the last step.

The steps are kernels of their own, and are called through pointers. Numba would otherwise optimize
each of them again for every level of calls above it.
"""

from collections.abc import Callable
from typing import Self

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.scalar import lowest_bit, stopped
from _fastcore.compiler.spans import Int64s
from _fastcore.compiler.structs import Fixed, Struct
from nqueens_fast._kernels.split.buckets import (
    COLUMN_BITS,
    EMPTY_BUCKET,
    NO_ROOM,
    Buckets,
    Listing,
)
from nqueens_fast._kernels.split.probing import PREFIX, RUN_FIELDS, WIDEST_RUN, WIDTH, Runs
from nqueens_fast._kernels.split.program import NOT_BUILT, Programs
from nqueens_fast._kernels.split.quarter import (
    ALL_COLUMNS,
    DONE,
    FAILED,
    QUARTER,
    Job,
    clear_tile,
    common_rows,
    diagonals_of,
    probing_rows,
)
from nqueens_fast._kernels.split.slicing import Slices, count_slices

SLICES = 32  # made before use: more means fewer passes over the tiles, fewer stay in the L2 cache


class Sliced(Struct):
    job: Job
    buckets: Buckets
    slices: Slices
    programs: Programs
    runs: Runs

    keeps_buckets: Fixed  # whether those of all stripes stay for the term's other row sets
    keeps_programs: Fixed  # whether those of all row sets stay for other stripes and terms
    prefixes_at_once: Fixed  # that have programs
    listed_term: int  # the buckets are this term's, up to this stripe
    listed_end: int
    sieves: Int64s  # flat: [queens of the prefix, 2], the range of the buckets that they spare

    list_placements: Callable[[Listing, int, int, int], int]
    fill_buckets: Callable[[Buckets, int], int]
    build_programs: Callable[[Programs, int, int, int], int]
    tally_stripe: Callable[[Self, int, int, int, int, int], int]
    sieve: Callable[[Buckets, int, int, int, int], int]
    make_slice: Callable[[Slices, int, int, int], int]
    run_programs: Callable[[Runs, int, int, int], int]


@compact_kernel
def tally_by_slices(sliced: Sliced) -> int:
    """Fill the job's tiles."""
    job = sliced.job
    programs = sliced.programs
    if not sliced.keeps_buckets or sliced.listed_term != job.term:
        sliced.listed_term = job.term
        sliced.listed_end = job.first
        sliced.buckets.starts[job.first] = EMPTY_BUCKET + 1
    while sliced.listed_end < job.end:
        if sliced.fill_buckets(sliced.buckets, sliced.listed_end) == FAILED:
            return FAILED
        sliced.listed_end += 1

    low = 0
    for high in range(1, job.members + 1):
        if high < job.members and common_rows(job, low, high) >= programs.depth:
            continue
        first_row = probing_rows(job, low)
        prefixes = sliced.list_placements(programs.prefixes, first_row, programs.depth, ALL_COLUMNS)
        if prefixes == NO_ROOM:
            return FAILED
        # Tiles are cleared even if there is no prefix.
        for first in range(0, max(1, prefixes), sliced.prefixes_at_once):
            end = min(first + sliced.prefixes_at_once, prefixes)
            if _provide_programs(sliced, low, high, first, end) == FAILED:
                return FAILED
            for stripe in range(job.first, job.end):
                if sliced.tally_stripe(sliced, stripe, low, high, first, end) == FAILED:
                    return FAILED
        low = high
    return DONE


@inline
def _provide_programs(sliced: Sliced, low: int, high: int, first: int, end: int) -> int:
    """See to it that a range of members has programs for a range of prefixes."""
    job = sliced.job
    programs = sliced.programs
    if not sliced.keeps_programs:
        programs.count = 0
        programs.tiers = job.tiers
    for member in range(low, high):
        is_built = sliced.keeps_programs and programs.first_of[job.row_set_of[member]] != NOT_BUILT
        if not is_built and sliced.build_programs(programs, member, first, end) == FAILED:
            return FAILED
    return DONE


@compact_kernel
def tally_stripe(sliced: Sliced, stripe: int, low: int, high: int, first: int, end: int) -> int:
    """Tally a range of prefixes for a range of members. Prefix 0 starts their tiles."""
    job = sliced.job
    runs = sliced.runs.runs
    is_new = first == 0
    prefix = first - 1
    turn = turns = 0  # the slices of this prefix that are made, and that it needs
    while True:
        count = made = 0
        while made + WIDEST_RUN <= len(runs) // RUN_FIELDS:
            if turn < turns:
                runs_left = (turns - turn + WIDEST_RUN - 1) // WIDEST_RUN
                width = (turns - turn) // runs_left  # a narrow run is the least efficient
                runs[count * RUN_FIELDS + PREFIX] = prefix - first
                runs[count * RUN_FIELDS + WIDTH] = width
                count += 1
                for _ in range(width):
                    sliced.make_slice(sliced.slices, made, turn, turns)
                    made += 1
                    turn += 1
            elif prefix + 1 < end and not stopped(job.stop):
                prefix += 1
                start, stop = _sieve_prefix(sliced, stripe, low, prefix, prefix == first)
                turn, turns = 0, count_slices(sliced.slices, start, stop)
            else:
                break
        if stopped(job.stop):
            return FAILED
        if not count and not is_new:
            return DONE
        for member in range(low, high):
            if is_new:  # just before its use, which also brings it into the cache
                clear_tile(job, member, stripe)
            sliced.run_programs(sliced.runs, count, member, stripe)
        is_new = False


@inline
def _sieve_prefix(
    sliced: Sliced, stripe: int, member: int, prefix: int, is_first: bool
) -> tuple[int, int]:
    """Redo the sieves in which a prefix differs from the one before. Return the last's range."""
    job = sliced.job
    buckets = sliced.buckets
    sieves = sliced.sieves
    paths = sliced.programs.prefixes.paths
    path = paths[prefix] >> QUARTER
    unchanged = 0
    if is_first:
        sieves[0] = buckets.starts[stripe]
        sieves[1] = buckets.starts[stripe + 1]
    else:
        previous_path = paths[prefix - 1] >> QUARTER
        unchanged = lowest_bit(path ^ previous_path) // COLUMN_BITS
    start, end = sieves[2 * unchanged], sieves[2 * unchanged + 1]
    for queen in range(unchanged, buckets.depth):
        column = (path >> (COLUMN_BITS * queen)) & (QUARTER - 1)
        diagonals = diagonals_of(job.rows[probing_rows(job, member) + queen], 1 << column)
        out = end if queen else buckets.starts[sliced.listed_end]
        start, end = out, sliced.sieve(buckets, start, end, out, diagonals)
        sieves[2 * queen + 2] = start
        sieves[2 * queen + 3] = end
    return start, end
