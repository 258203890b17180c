"""How the color-split kernels see a board.

A *quarter* is the squares of one color on the rows of one parity. Its columns all have one parity
too, so a set of them is a mask of 16 bits at most, with bit x for column 2x or 2x + 1. One color
has at most 32 diagonals each way, so the diagonals that some queens take are one int64: the rising
ones (FC) in the low half, and the falling ones (FB) in the high half.

A *row* is an int64 too: the quarter's open columns in bits 0 to 15, then a byte each for the shifts
that turn a column mask into FC and FB. Kernels need nothing else to know about n, the color or
blocked squares.

Work goes by *stripes* of 128 column sets of the *striped* quarter, a *lane* for each. A *tile*
holds a stripe's tallies for one row set. It has a *tier* for each column set of the color's other,
*probing* quarter, in which each lane counts the placements of both quarters. Tallies have 16 bits,
and saturate. A tile is stored as four *panels* of 32 lanes, each with a spare tier at its end.
"""

import numpy as np

from _fastcore.compiler.jit import inline
from _fastcore.compiler.lanes import UInt16s, write
from _fastcore.compiler.spans import Int32s, Int64s, Span
from _fastcore.compiler.structs import Fixed, Struct
from _fastcore.compiler.vector import splat

STRIPE = 128  # lanes: more leave fewer slices half empty, but lengthen every tier
PANEL = 32  # lanes: a tier of them is an AVX-512 vector, and a cache line
PANELS = STRIPE // PANEL
QUARTER = 16  # the most rows, or columns, that one has
ALL_COLUMNS = (1 << QUARTER) - 1
FB_BIT = 32  # where FB starts in a word of diagonals
FULL_TALLY = 0xFFFF

FC_SHIFT_BIT = 16
FB_SHIFT_BIT = 24
SHIFT_MASK = 63

# What a kernel returns. It fails if it is stopped, or if one of its arrays is full.
DONE, FAILED = range(2)


class Job(Struct):
    """The work on one color: one row set of the striped quarter, and a few of the other's."""

    stop: Int32s
    rows: Int64s  # flat: [term, striped queen], and then [row set, probing queen]
    striped_queens: Fixed
    probing_queens: Fixed
    probing_start: Fixed  # in `rows`
    lane_sets: Int64s  # the column set of each lane
    tier_sets: Int64s  # and that of each tier
    tier_of: UInt16s  # for every column set; see `map_tiers`
    first_stripe: Fixed  # these two choose the stripes that are tallied, usually all
    stripe_step: Fixed
    tiles: UInt16s  # flat: [member, stripe from `first` on, panel, tier, lane]

    term: int
    lanes: int  # the first ones, which this term wants
    tiers: int
    panel_size: int  # with `tiers` rounded up to the join's blocks, and the spare tier
    row_set_of: Int64s  # each of those few *members*; those that start alike stand together
    members: int
    first: int  # the range of the chosen stripes that is tallied now
    end: int


def pack_row(columns: int, fc_shift: int, fb_shift: int) -> int:
    """A row in the kernels' form."""
    return columns | (fc_shift << FC_SHIFT_BIT) | (fb_shift << FB_SHIFT_BIT)


def row_offset(row: int) -> int:
    """How far a packed row is below the middle of the board, to within one."""
    fc_shift, fb_shift = shifts(row)
    return fc_shift - fb_shift


@inline
def shifts(row: int) -> tuple[int, int]:
    """How far a column mask is from its FC, and from its FB."""
    return (row >> FC_SHIFT_BIT) & SHIFT_MASK, (row >> FB_SHIFT_BIT) & SHIFT_MASK


@inline
def diagonals_of(row: int, queen: int) -> int:
    """The two diagonals of a queen, given as a column mask."""
    fc_shift, fb_shift = shifts(row)
    return (queen << fc_shift) | (queen << (FB_BIT + fb_shift))


@inline
def free_columns(row: int, columns: int, diagonals: int) -> int:
    """Where a queen can stand in `row` if `columns` and `diagonals` are taken."""
    fc_shift, fb_shift = shifts(row)
    attacked = columns | (diagonals >> fc_shift) | (diagonals >> (FB_BIT + fb_shift))
    return row & ALL_COLUMNS & ~attacked


@inline
def probing_rows(job: Job, member: int) -> int:
    """Where a member's rows start in `job.rows`."""
    return int(job.probing_start + job.row_set_of[member] * job.probing_queens)


@inline
def common_rows(job: Job, one: int, other: int) -> int:
    """How many first rows two members have in common."""
    ones = job.rows[probing_rows(job, one) :]
    others = job.rows[probing_rows(job, other) :]
    count = 0
    while count < job.probing_queens and ones[count] == others[count]:
        count += 1
    return count


@inline
def map_tiers(job: Job, tiers: int, spare: int) -> None:
    """Have `tier_of` give the first `tiers` tiers, and `spare` for any other column set."""
    for at in range(0, len(job.tier_of), PANEL):
        write(job.tier_of, at, splat(spare, np.uint16, PANEL))
    for tier in range(tiers):
        job.tier_of[job.tier_sets[tier]] = tier


@inline
def first_lane(job: Job, stripe: int) -> int:
    """That of one of the chosen stripes."""
    return (job.first_stripe + stripe * job.stripe_step) * STRIPE


@inline
def tile_of(job: Job, member: int, stripe: int) -> Span:
    """A member's tile for one of the chosen stripes."""
    number = member * (job.end - job.first) + stripe - job.first
    return job.tiles[number * PANELS * job.panel_size :]


@inline
def clear_tile(job: Job, member: int, stripe: int) -> None:
    """Panels without a wanted lane are left as they are, and the join skips them."""
    tile = tile_of(job, member, stripe)
    panels = min(PANELS, (job.lanes - first_lane(job, stripe) + PANEL - 1) // PANEL)
    for tier in range(panels * job.panel_size // PANEL):
        write(tile, tier * PANEL, splat(0, np.uint16, PANEL))
