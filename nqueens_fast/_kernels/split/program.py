"""Turning the placements of the probing quarter into programs for the sliced kernel.

All but the last two to four queens of a placement are its *prefix*. The others fall in two halves,
each with an *inner* row and perhaps an *outer* one. The kernel makes a table for each half, with an
entry for each free square of the inner row, and then for each pair of free squares of both rows:
the striped placements that these squares spare. A whole placement is then a *probe*: the AND of two
entries, whose numbers are the bytes of a uint16.

There is a program for each row set and each prefix:

    4 masks     the free columns of the left half's outer and inner rows, then of the right half's
    5 offsets   where each stream starts
    5 streams   records of a tier and of 1, 2, 3, 4 and 5 probes that count toward it

Records of one size make loops without unpredictable branches. A stream is in order of tiers and
ends with NO_TIER, so the kernel can stop at the first tier that it does not want.
"""

import numpy as np

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.lanes import UInt8s, UInt16s, UInt32s, read, write
from _fastcore.compiler.scalar import bit_count, lowest_bit, stopped
from _fastcore.compiler.shuffles import COMPRESS_LANES, compress
from _fastcore.compiler.spans import Int64s, Span
from _fastcore.compiler.structs import Fixed, Struct
from _fastcore.compiler.vector import splat, to_bits
from nqueens_fast._kernels.split.buckets import Listing
from nqueens_fast._kernels.split.quarter import (
    ALL_COLUMNS,
    DONE,
    FAILED,
    FB_BIT,
    QUARTER,
    Job,
    diagonals_of,
    free_columns,
    map_tiers,
    probing_rows,
)

SUFFIXES = range(2, 5)  # the numbers of queens that can follow a prefix
MOST_FREE_COLUMNS = 15  # after a prefix: a table's entries are numbered by a byte
ENTRIES = 256
ENTRY_BITS = 8
WIDEST_RECORD = 5  # probes: more save loads and stores of the tile, but make shorter streams
MASKS = 4
HEADER = MASKS + WIDEST_RECORD
LONGEST_PROGRAM = 1 << 16  # 15 columns give at most 32,760 probes, on 1,365 tiers
NO_TIER = 0xFFFF
NOT_BUILT = -1

_NO_ROW = 0  # it has no columns
_COPIED = 32  # uint16 at a time
_TIER_ROOM = 32  # for the 24 ways to put four queens on four columns
_SCANNED = 64  # tiers at a time
_MOST_TIERS = 1 << 14  # 16 columns have at most 12,870 sets of one size

# A half's placements are three lists of uint32. A tag has the columns, and above them the probe.
_LIST = ENTRIES + COMPRESS_LANES
_FC, _FB, _TAG = range(0, 3 * _LIST, _LIST)
_RIGHT = 3 * _LIST


class Programs(Struct):
    """The programs of some row sets, for a range of the prefixes in `prefixes`."""

    job: Job
    prefixes: Listing
    depth: Fixed  # the queens in a prefix
    tiers: int  # the first ones, which get records
    code: UInt16s
    starts: Int64s  # of each program in `code`; then the end
    count: int
    first_of: Int64s  # each row set's first program, or NOT_BUILT
    is_full: int

    halves: UInt32s
    tags: UInt32s  # of the placements of both halves
    tier_probes: UInt16s  # flat: [tier, probe]
    tier_sizes: UInt8s  # all 0 between uses
    streams: UInt16s  # flat: [probes in a record - 1, position]
    stream_ends: Int64s


SCRATCH_SIZES = {
    "halves": 2 * _RIGHT,
    "tags": LONGEST_PROGRAM,
    "tier_probes": _MOST_TIERS * _TIER_ROOM,
    "tier_sizes": _MOST_TIERS,
    "streams": WIDEST_RECORD * LONGEST_PROGRAM,
    "stream_ends": WIDEST_RECORD,
}


@inline
def suffix_rows(job: Job, member: int, depth: int) -> tuple[int, int, int, int]:
    """The outer and inner rows of a member's left half, and those of its right half."""
    rows = job.rows[probing_rows(job, member) + depth :]
    queens = job.probing_queens - depth
    left_outer = rows[3] if queens > 3 else _NO_ROW
    right_outer = rows[2] if queens > 2 else _NO_ROW
    return left_outer, rows[0], right_outer, rows[1]


@compact_kernel
def build_programs(programs: Programs, member: int, low: int, high: int) -> int:
    """Add a member's programs for the prefixes from `low` up to `high`."""
    job = programs.job
    halves = programs.halves
    left_outer, left_inner, right_outer, right_inner = suffix_rows(job, member, programs.depth)
    map_tiers(job, programs.tiers, programs.tiers)
    first = programs.count
    for prefix in range(low, high):
        start = programs.starts[programs.count]
        lacks_code = start + LONGEST_PROGRAM > len(programs.code)
        if lacks_code or programs.count + 2 > len(programs.starts):
            programs.is_full = 1
            return FAILED
        if stopped(job.stop):
            return FAILED
        code = programs.code[start:]
        columns = ~programs.prefixes.paths[prefix] & ALL_COLUMNS
        diagonals = ~programs.prefixes.free[prefix]
        code[0] = free_columns(left_outer, columns, diagonals)
        code[1] = free_columns(left_inner, columns, diagonals)
        code[2] = free_columns(right_outer, columns, diagonals)
        code[3] = free_columns(right_inner, columns, diagonals)
        lefts = _list_half(halves, left_outer, left_inner, code, QUARTER)
        rights = _list_half(
            halves[_RIGHT:], right_outer, right_inner, code[2:], QUARTER + ENTRY_BITS
        )

        probes = _join_halves(programs, lefts, rights)
        _sort_by_tier(programs, probes, columns)
        _deal_records(programs)
        programs.count += 1
        programs.starts[programs.count] = start + _move_streams(programs, code)
    programs.first_of[job.row_set_of[member]] = first
    return DONE


@inline
def _list_half(half: Span, outer_row: int, inner_row: int, masks: Span, entry_bit: int) -> int:
    """List the peaceful placements of a half, and return their number."""
    outers, inners = masks[0], masks[1]
    entry = 0 if outer_row == _NO_ROW else bit_count(inners)
    count = 0
    while outers or (outer_row == _NO_ROW and inners and not entry):
        outer = outers & -outers  # 0 stands for no queen
        outers ^= outer
        taken = diagonals_of(outer_row, outer)
        untried = inners
        while untried:
            inner = untried & -untried
            untried ^= inner
            diagonals = diagonals_of(inner_row, inner)
            half[_FC + count] = taken | diagonals  # its low half
            half[_FB + count] = (taken | diagonals) >> FB_BIT
            half[_TAG + count] = outer | inner | (entry << entry_bit)
            shared = (taken & diagonals) | (outer & inner)
            count += shared == 0  # without a branch
            entry += 1
    write(half, _TAG + count, splat(ALL_COLUMNS, np.uint32, COMPRESS_LANES))  # these clash with all
    return count


@inline
def _join_halves(programs: Programs, lefts: int, rights: int) -> int:
    """List the tags of the pairs of halves that leave each other in peace. Return their number."""
    halves, tags = programs.halves, programs.tags
    count = 0
    at = _RIGHT
    while at < _RIGHT + rights:
        fc = read(halves, at + _FC, COMPRESS_LANES)
        fb = read(halves, at + _FB, COMPRESS_LANES)
        tag = read(halves, at + _TAG, COMPRESS_LANES)
        for left in range(lefts):
            left_tag = halves[_TAG + left]
            shared = (fc & halves[_FC + left]) | (fb & halves[_FB + left]) | (tag & left_tag)
            peaceful = shared == 0
            write(tags, count, compress(tag, peaceful) | left_tag)
            count += bit_count(to_bits(peaceful))
        at += COMPRESS_LANES
    return count


@inline
def _sort_by_tier(programs: Programs, count: int, prefix_columns: int) -> None:
    """Add each probe to its tier's list. Those that are not wanted go to one more tier."""
    tier_of = programs.job.tier_of
    sizes = programs.tier_sizes
    for at in range(count):
        tag = programs.tags[at]
        tier = tier_of[(tag & ALL_COLUMNS) | prefix_columns]
        size = sizes[tier]
        programs.tier_probes[tier * _TIER_ROOM + size % _TIER_ROOM] = tag >> QUARTER
        sizes[tier] = size + 1
    sizes[programs.tiers] = 0


@inline
def _deal_records(programs: Programs) -> None:
    """Empty the tiers' lists into the streams."""
    sizes = programs.tier_sizes
    ends = programs.stream_ends
    for stream in range(WIDEST_RECORD):
        ends[stream] = stream * LONGEST_PROGRAM
    for first in range(0, programs.tiers, _SCANNED):
        used = to_bits(read(sizes, first, _SCANNED) != 0)
        while used:
            tier = first + lowest_bit(used)
            used &= used - 1
            left = sizes[tier]
            while left:
                size = min(left, WIDEST_RECORD)
                left -= size
                end = ends[size - 1]
                programs.streams[end] = tier
                probes = read(programs.tier_probes, tier * _TIER_ROOM + left, 8)
                write(programs.streams, end + 1, probes)  # the next record overwrites any excess
                ends[size - 1] = end + 1 + size
        write(sizes, first, splat(0, np.uint8, _SCANNED))


@inline
def _move_streams(programs: Programs, code: Span) -> int:
    """Put the streams after a program's header, and return its length."""
    end = HEADER
    for stream in range(WIDEST_RECORD):
        code[MASKS + stream] = end
        start = stream * LONGEST_PROGRAM
        length = programs.stream_ends[stream] - start
        at = 0
        while at < length:
            write(code, end + at, read(programs.streams, start + at, _COPIED))
            at += _COPIED
        code[end + length] = NO_TIER
        end += length + 1
    return end
