"""Running programs on slices: the loop in which a count spends most of its time.

The placements that some queens spare are the AND of their planes. A population count of each byte,
and then the slice's picks, turn those into a gain for each lane of a tier. Loads are what limits
this, so up to four slices of a prefix run together: they share the reading of the program and the
update of the tile. `width` and `size` are constants in each copy of a helper.
"""

import numpy as np

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.lanes import pick, prefetch, read, read_word, write
from _fastcore.compiler.scalar import lowest_bit
from _fastcore.compiler.spans import Int64s, Span
from _fastcore.compiler.structs import Struct
from _fastcore.compiler.vector import Vector, add_saturating, popcount, reinterpret
from nqueens_fast._kernels.split.program import (
    ENTRIES,
    ENTRY_BITS,
    MASKS,
    NO_TIER,
    Programs,
    suffix_rows,
)
from nqueens_fast._kernels.split.quarter import (
    FB_BIT,
    PANEL,
    PANELS,
    Job,
    first_lane,
    shifts,
    tile_of,
)
from nqueens_fast._kernels.split.slicing import (
    BYTES,
    FIRST_HALF,
    PARTNERS,
    SECOND_HALF,
    SLICE_PICKS,
    SLICE_WORDS,
    WORDS,
    Slices,
)

WIDEST_RUN = 4  # slices: the picks of more would not fit the registers
RUN_FIELDS = 2
PREFIX, WIDTH = range(RUN_FIELDS)

_WORD = 4  # the uint16 that are read at once
_TABLE = (ENTRIES + 11) * WORDS  # the slack spreads the tables' first entries over the L1 cache
_TABLES = 2 * _TABLE  # for one slice: the left half's and the right half's
TABLE_WORDS = WIDEST_RUN * _TABLES


class Runs(Struct):
    """The slices that have been made, as *runs* of a few with one prefix."""

    programs: Programs
    slices: Slices
    runs: Int64s  # flat: [run, field]; prefixes count from the first one that has programs
    tables: Int64s


@compact_kernel
def run_programs(runs: Runs, count: int, member: int, stripe: int) -> int:
    """Add what the first `count` runs give to a member's tile."""
    programs = runs.programs
    job = programs.job
    rows = suffix_rows(job, member, programs.depth)
    starts = programs.starts[programs.first_of[job.row_set_of[member]] :]
    tile = tile_of(job, member, stripe)
    has_both_halves = job.lanes > first_lane(job, stripe) + BYTES
    tables = runs.tables
    planes = runs.slices.planes
    picks = runs.slices.picks
    for run in range(count):
        prefix = runs.runs[run * RUN_FIELDS + PREFIX]
        code = programs.code[starts[prefix] :]
        width = runs.runs[run * RUN_FIELDS + WIDTH]
        if width == 1:
            _run(code, rows, planes, picks, 1, tables, tile, job, has_both_halves)
        elif width == 2:
            _run(code, rows, planes, picks, 2, tables, tile, job, has_both_halves)
        elif width == 3:
            _run(code, rows, planes, picks, 3, tables, tile, job, True)
        else:
            _run(code, rows, planes, picks, 4, tables, tile, job, True)
        planes = planes[width * SLICE_WORDS :]
        picks = picks[width * SLICE_PICKS :]
    return 0


@inline
def _run(
    code: Span,
    rows: tuple[int, int, int, int],
    planes: Span,
    picks: Span,
    width: int,
    tables: Span,
    tile: Span,
    job: Job,
    both: bool,
) -> None:
    _fill_table(rows[0], code[0], rows[1], code[1], planes, width, tables)
    _fill_table(rows[2], code[2], rows[3], code[3], planes, width, tables[_TABLE:])
    _run_stream(code[code[MASKS] :], 1, picks, width, tables, tile, job, both)
    _run_stream(code[code[MASKS + 1] :], 2, picks, width, tables, tile, job, both)
    _run_stream(code[code[MASKS + 2] :], 3, picks, width, tables, tile, job, both)
    _run_stream(code[code[MASKS + 3] :], 4, picks, width, tables, tile, job, both)
    _run_stream(code[code[MASKS + 4] :], 5, picks, width, tables, tile, job, both)


@inline
def _fill_table(
    outer_row: int, outers: int, inner_row: int, inners: int, planes: Span, width: int, table: Span
) -> None:
    """Make one half's table for each slice, from the free columns of its two rows."""
    end = 0
    untried = inners
    while untried:
        _write_entry(table, end, width, _spared(planes, inner_row, lowest_bit(untried)))
        untried &= untried - 1
        end += WORDS
    while outers:
        a, b, c, d = _spared(planes, outer_row, lowest_bit(outers))
        outers &= outers - 1
        square = table
        untried = inners
        while untried:
            untried &= untried - 1
            both = (
                a & read(square, 0, WORDS),
                b & read(square, _TABLES, WORDS),
                c & read(square, 2 * _TABLES, WORDS),
                d & read(square, 3 * _TABLES, WORDS),
            )
            _write_entry(table, end, width, both)
            square = square[WORDS:]
            end += WORDS


@inline
def _spared(planes: Span, row: int, column: int) -> tuple[Vector, Vector, Vector, Vector]:
    """In each of four slices, the placements that do not attack a square."""
    fc_shift, fb_shift = shifts(row)
    fc = planes[(column + fc_shift) * WORDS :]
    fb = planes[(column + fb_shift + FB_BIT) * WORDS :]
    return (
        read(fc, 0, WORDS) & read(fb, 0, WORDS),
        read(fc, SLICE_WORDS, WORDS) & read(fb, SLICE_WORDS, WORDS),
        read(fc, 2 * SLICE_WORDS, WORDS) & read(fb, 2 * SLICE_WORDS, WORDS),
        read(fc, 3 * SLICE_WORDS, WORDS) & read(fb, 3 * SLICE_WORDS, WORDS),
    )


@inline
def _write_entry(table: Span, at: int, width: int, vectors: tuple[Vector, ...]) -> None:
    """Write the first `width` vectors. LLVM drops the work on the others."""
    write(table, at, vectors[0])
    if width > 1:
        write(table, at + _TABLES, vectors[1])
    if width > 2:
        write(table, at + 2 * _TABLES, vectors[2])
    if width > 3:
        write(table, at + 3 * _TABLES, vectors[3])


@inline
def _run_stream(
    code: Span, size: int, picks: Span, width: int, tables: Span, tile: Span, job: Job, both: bool
) -> None:
    """Run the records of `size` probes, up to the first tier that is not wanted.

    Each record is read a turn ahead, or its loads would queue behind those of the one before.
    """
    tiers, panel_size = job.tiers, job.panel_size
    head, tail = read_word(code, 0), read_word(code, _WORD)
    while (head & NO_TIER) < tiers:
        tier = tile[(head & NO_TIER) * PANEL :]
        for panel in range(PANELS):  # with narrow vectors, the CPU cannot see so far ahead
            prefetch(tier, panel * panel_size)
        found = (
            _found(head, tail, size, tables, picks),
            _found(head, tail, size, tables[_TABLES:], picks[SLICE_PICKS:]),
            _found(head, tail, size, tables[2 * _TABLES :], picks[2 * SLICE_PICKS :]),
            _found(head, tail, size, tables[3 * _TABLES :], picks[3 * SLICE_PICKS :]),
        )
        code = code[1 + size :]
        head, tail = read_word(code, 0), read_word(code, _WORD)
        _add_to_half(tier, panel_size, found, picks[FIRST_HALF:], width)
        if both:
            _add_to_half(tier[2 * panel_size :], panel_size, found, picks[SECOND_HALF:], width)


@inline
def _found(head: int, tail: int, size: int, tables: Span, picks: Span) -> Vector:
    """What the record that is in two words finds in a slice, at the last byte of each owner."""
    found = _probe(head >> 16, tables)
    if size > 1:
        found += _probe(head >> 32, tables)
    if size > 2:
        found += _probe(head >> 48, tables)
    if size > 3:
        found += _probe(tail, tables)
    if size > 4:
        found += _probe(tail >> 16, tables)
    return found + pick(found, read(picks, PARTNERS, BYTES))


@inline
def _probe(entries: int, tables: Span) -> Vector:
    """For each bucket, how many of its placements spare the two entries in the lowest bytes."""
    left_entry = entries & (ENTRIES - 1)
    right_entry = (entries >> ENTRY_BITS) & (ENTRIES - 1)
    left = read(tables, left_entry * WORDS, WORDS)
    right = read(tables, right_entry * WORDS + _TABLE, WORDS)
    return popcount(reinterpret(left & right, np.uint8))


@inline
def _add_to_half(
    tier: Span, panel_size: int, found: tuple[Vector, ...], picks: Span, width: int
) -> None:
    """A byte can hold what three slices give: 2 buckets x 8 placements x 5 probes each."""
    gains = pick(found[0], read(picks, 0, BYTES))
    if width > 1:
        gains += pick(found[1], read(picks, SLICE_PICKS, BYTES))
    if width > 2:
        gains += pick(found[2], read(picks, 2 * SLICE_PICKS, BYTES))
    pairs = reinterpret(gains, np.uint16)
    evens, odds = pairs & 0xFF, pairs >> 8
    if width > 3:
        pairs = reinterpret(pick(found[3], read(picks, 3 * SLICE_PICKS, BYTES)), np.uint16)
        evens += pairs & 0xFF
        odds += pairs >> 8
    write(tier, 0, add_saturating(read(tier, 0, PANEL), evens))
    write(tier, panel_size, add_saturating(read(tier, panel_size, PANEL), odds))
