"""Crossing the quarters of both colors, which gives the solutions that each square is part of.

As in the sliced kernel, a color has a *striped* quarter with a column set in each lane, and a
*probing* one with a column set for each tier. The placements that a probe spares, each times the
*factor* of its cell, are the solutions that contain the probe. A factor is the other color's tally
for the remaining columns, times the cell's weight.

That credits only the probing quarter, so each color is crossed both ways: with its lanes on the
even columns, and *turned*, with them on the odd ones.
"""

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import compact_kernel, helper, inline
from _fastcore.compiler.lanes import UInt32s, read, write
from _fastcore.compiler.scalar import stopped
from _fastcore.compiler.shuffles import transpose
from _fastcore.compiler.spans import Int32s, Int64s, Span
from _fastcore.compiler.structs import Fixed, Struct
from _fastcore.compiler.vector import (
    Vector,
    maximum,
    popcount,
    select,
    splat,
    total,
)
from nqueens_fast._kernels.statistics.layers import (
    LANES,
    SLOTS,
    Layer,
    fill_layer,
    has_any,
    make_pairs,
    spared_by,
)
from nqueens_fast._kernels.statistics.placements import (
    SIDE,
    X_BITS,
    Numbers,
    Placements,
    put,
    rows_of,
    starts_of,
    width,
    x_of,
)

_BLOCK = 8  # cells each way, that are transposed in registers


class Color(Struct):
    """One color, crossed one way. Its tables are flat: [tier, lane]."""

    striped: Placements
    probing: Placements
    lanes: Int64s  # column sets, padded to whole stripes with one that has no placement
    tiers: Int64s  # the same
    is_sparse: Fixed  # whether most probes spare nothing in a layer
    tallies: UInt32s  # for the latest row set; 0 in tiers of a stripe without factors
    factors: UInt32s


class Crossing(Struct):
    """Each color needs the other's tallies, so the *light* one, of fewer queens, goes twice."""

    stop: Int32s
    light: Color
    heavy: Color
    turned_light: Color
    turned_heavy: Color
    weights: UInt32s  # of each cell of the tables
    row_weights: Int64s
    counts: Int64s  # flat: [row, column]

    layer: Layer
    most: UInt32s  # one vector: the largest factors so far
    live_probes: Int64s  # those of a tier that spare something
    solutions: Int64s  # with each probe; all 0 between uses
    by_square: Int64s  # the same by probing queen, and then by x


def has_overflowed(crossing: Crossing) -> bool:
    """Whether the solutions of a probe in one layer may have needed more than 32 bits."""
    return SLOTS * LANES * int(crossing.most.max()) > np.iinfo(np.uint32).max


@compact_kernel
def cross(crossing: Crossing, credits: bool) -> None:
    """Tally both colors. With `credits`, add the weighted solutions to the `counts`."""
    light, heavy = crossing.light, crossing.heavy
    for row_set in range(len(crossing.row_weights)):
        if not crossing.row_weights[row_set] or stopped(crossing.stop):
            continue
        _cross_color(crossing, light, crossing.weights, row_set, False)
        _multiply(crossing, light.tallies, heavy.factors)
        _cross_color(crossing, heavy, heavy.factors, row_set, credits)
        if not credits:
            continue
        _multiply(crossing, heavy.tallies, light.factors)
        _keep_tallied(heavy)
        _turn_factors(light, crossing.turned_light.factors)
        _turn_factors(heavy, crossing.turned_heavy.factors)
        for color in (light, crossing.turned_light, crossing.turned_heavy):
            _cross_color(crossing, color, color.factors, row_set, credits)


@helper
def _multiply(crossing: Crossing, tallies: Span, factors: Span) -> None:
    for at in range(0, len(tallies), LANES):
        products = read(crossing.weights, at, LANES) * read(tallies, at, LANES)
        write(factors, at, products)
        write(crossing.most, 0, maximum(read(crossing.most, 0, LANES), products))


@inline
def _keep_tallied(color: Color) -> None:
    """Clear the factors of the cells without a placement, so that their probes can be skipped."""
    for at in range(0, len(color.factors), LANES):
        has_tally = read(color.tallies, at, LANES) != 0
        write(color.factors, at, select(has_tally, read(color.factors, at, LANES), 0))


@helper
def _turn_factors(color: Color, turned: Span) -> None:
    table = color.factors
    tiers, lanes = len(color.tiers), len(color.lanes)
    for tier in range(0, tiers, _BLOCK):
        for lane in range(0, lanes, _BLOCK):
            at = tier * lanes + lane
            block = (
                read(table, at, _BLOCK),
                read(table, at + lanes, _BLOCK),
                read(table, at + 2 * lanes, _BLOCK),
                read(table, at + 3 * lanes, _BLOCK),
                read(table, at + 4 * lanes, _BLOCK),
                read(table, at + 5 * lanes, _BLOCK),
                read(table, at + 6 * lanes, _BLOCK),
                read(table, at + 7 * lanes, _BLOCK),
            )
            at = lane * tiers + tier
            for vector in transpose(block):
                write(turned, at, vector)
                at += tiers


@helper
def _cross_color(
    crossing: Crossing, color: Color, factors: Span, row_set: int, credits: bool
) -> None:
    """Fill a color's tallies. With `credits`, add its solutions to the probed squares' `counts`."""
    layer = crossing.layer
    starts = starts_of(color.probing, row_set)
    words = color.probing.words[starts[0] : starts[len(starts) - 1]]
    for at in range(0, len(factors), LANES):
        write(color.tallies, at, splat(0, np.uint32, LANES))

    for lane in range(0, len(color.lanes), LANES):
        dealt = 0
        while fill_layer(layer, color.striped, row_set, color.lanes[lane:], dealt):
            if stopped(crossing.stop):
                return
            dealt += SLOTS
            make_pairs(layer, color.probing, row_set)
            for tier in range(len(color.tiers)):
                at = tier * len(color.lanes) + lane
                tier_factors = read(factors, at, LANES)
                if has_any(tier_factors):
                    columns = color.tiers[tier]
                    probes = starts[columns] - starts[0], starts[columns + 1] - starts[0]
                    found = _probe_tier(crossing, color, words, probes, tier_factors, credits)
                    write(color.tallies, at, read(color.tallies, at, LANES) + found)
    if credits:
        _sum_by_square(crossing, words)
        _credit_board(crossing, color.probing, row_set)


@inline
def _probe_tier(
    crossing: Crossing,
    color: Color,
    words: Span,
    probes: tuple[int, int],
    factors: Vector,
    credits: bool,
) -> Vector:
    """The placements of the layer that a range of probes spares, in each lane."""
    first, end = probes
    found = splat(0, np.uint32, LANES)
    if color.is_sparse:
        for live in range(_list_live_probes(crossing, words, first, end)):
            found += _probe(crossing, words, crossing.live_probes[live], factors, credits)
    else:
        for probe in range(first, end):
            found += _probe(crossing, words, probe, factors, credits)
    return found


@inline
def _list_live_probes(crossing: Crossing, words: Span, first: int, end: int) -> int:
    count = 0
    for probe in range(first, end):
        crossing.live_probes[count] = probe
        count += has_any(spared_by(crossing.layer, words[probe]))  # without a branch
    return count


@inline
def _probe(crossing: Crossing, words: Span, probe: int, factors: Vector, credits: bool) -> Vector:
    """The placements that a probe spares in each lane. With `credits`, add to its `solutions`."""
    found = popcount(spared_by(crossing.layer, words[probe]))
    if credits:
        crossing.solutions[probe] += np.int64(total(found * factors))
    return found


@inline
def _sum_by_square(crossing: Crossing, words: Span) -> None:
    """Move the solutions of each probe to its squares."""
    for probe in range(len(words)):
        found = crossing.solutions[probe]
        if found:
            crossing.solutions[probe] = 0
            word = words[probe]
            first_square = 0
            while word > 1:
                crossing.by_square[first_square + x_of(word, 0)] += found
                word >>= X_BITS
                first_square += SIDE


@inline
def _credit_board(crossing: Crossing, probing: Placements, row_set: int) -> None:
    """Move the solutions of a row set's squares to the board."""
    weight = crossing.row_weights[row_set]
    rows = rows_of(probing, row_set)
    for queen in range(probing.queens):
        counts = crossing.counts[rows[queen] * probing.n :]
        for x in range(width(probing.n, probing.parity)):
            counts[2 * x + probing.parity] += weight * crossing.by_square[SIDE * queen + x]
            crossing.by_square[SIDE * queen + x] = 0


@compact_kernel
def place_queens(color: Color, choices: Numbers, boards: NDArray[np.int8], stop: StopFlag) -> None:
    """Put a color's queens on boards, for its only row set.

    A choice is a lane's set, a tier's set, and a rank among the placements on those columns.
    """
    striped, probing = color.striped, color.probing
    starts = striped.starts
    for index in range(len(boards)):
        lane, tier, rank = choices[index]
        probe = probing.starts[tier] - 1
        placement = 0
        while rank >= 0:
            if stopped(stop):
                return
            probe += 1
            for placement in range(starts[lane], starts[lane + 1]):
                shared = striped.diagonals[placement] & probing.diagonals[probe]
                rank -= shared == 0
                if rank < 0:
                    break
        put(striped, placement, boards[index])
        put(probing, probe, boards[index])
