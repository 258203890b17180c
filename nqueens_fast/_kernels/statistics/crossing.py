"""Crossing the quarters of both colors, which gives the solutions that each square is part of.

As in the sliced kernel, a color has a *striped* quarter with a column set in each lane, and a
*probing* one with a column set for each line. The placements that a probe spares, each times the
*factor* of its cell, are the solutions that contain the probe. A factor is the other color's tally
for the remaining columns, times the cell's weight.

That credits only the probing quarter, so each color is crossed both ways: with its lanes on the
even columns, and *turned*, with them on the odd ones.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import compact_kernel, helper, inline
from _fastcore.compiler.lanes import read, write
from _fastcore.compiler.scalar import stopped
from _fastcore.compiler.shuffles import transpose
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
    Vectors,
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
    original,
    put,
    width,
    x_of,
)

_BLOCK = 8  # cells each way, that are transposed in registers

Table: TypeAlias = NDArray[np.uint32]
"""[line, lane]"""


class Color(NamedTuple):
    """One color, crossed one way."""

    striped: Placements
    probing: Placements
    lanes: Numbers  # column sets, padded to whole stripes with one that has no placement
    lines: Numbers  # the same
    is_sparse: bool  # whether most probes spare nothing in a layer
    tallies: Table  # its placements for the latest row set; 0 in lines of a stripe without factors
    factors: Table


class Scratch(NamedTuple):
    layer: Layer
    most: Vectors  # one: the largest factors so far
    live_probes: Numbers  # those of a line that spare something
    solutions: Numbers  # with each probe; all 0 between uses
    by_square: Numbers  # the same by probing queen, and then by x


def has_overflowed(scratch: Scratch) -> bool:
    """Whether the solutions of a probe in one layer may have needed more than 32 bits."""
    return SLOTS * LANES * int(scratch.most.max()) > np.iinfo(np.uint32).max


@compact_kernel
def cross(
    colors: tuple[Color, Color, Color, Color],
    weights: Table,
    row_weights: Numbers,
    counts: Numbers,
    scratch: Scratch,
    stop: StopFlag,
) -> None:
    """Add the weighted solutions to `counts`, which is [row, column]. If that is empty, only tally.

    The colors are the light and the heavy one, and then both turned. Each needs the other's
    tallies, so one goes an extra time: that should be the one of fewer queens.
    """
    light, heavy, turned_light, turned_heavy = colors
    no_counts = counts[:0]
    for row_set, weight in enumerate(row_weights):
        if not weight or stopped(stop):
            continue
        _cross_color(light, weights, row_set, weight, no_counts, scratch, stop)
        _multiply(weights, light.tallies, heavy.factors, scratch.most)
        _cross_color(heavy, heavy.factors, row_set, weight, counts, scratch, stop)
        if not len(counts):
            continue
        _multiply(weights, heavy.tallies, light.factors, scratch.most)
        _keep_tallied(heavy)
        _transpose(light.factors, turned_light.factors)
        _transpose(heavy.factors, turned_heavy.factors)
        for color in (light, turned_light, turned_heavy):
            _cross_color(color, color.factors, row_set, weight, counts, scratch, stop)


@helper
def _multiply(weights: Table, tallies: Table, factors: Table, most: Vectors) -> None:
    for at in range(0, weights.size, LANES):
        products = read(weights, at, LANES) * read(tallies, at, LANES)
        write(factors, at, products)
        write(most, 0, maximum(read(most, 0, LANES), products))


@inline
def _keep_tallied(color: Color) -> None:
    """Clear the factors of the cells without a placement, so that their probes can be skipped."""
    for at in range(0, color.factors.size, LANES):
        has_tally = read(color.tallies, at, LANES) != 0
        write(color.factors, at, select(has_tally, read(color.factors, at, LANES), 0))


@helper
def _transpose(table: Table, turned: Table) -> None:
    lines, lanes = table.shape
    for line in range(0, lines, _BLOCK):
        for lane in range(0, lanes, _BLOCK):
            at = line * lanes + lane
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
            at = lane * lines + line
            for vector in transpose(block):
                write(turned, at, vector)
                at += lines


@helper
def _cross_color(
    color: Color,
    factors: Table,
    row_set: int,
    weight: int,
    counts: Numbers,
    scratch: Scratch,
    stop: StopFlag,
) -> None:
    """Fill a color's tallies, and add its solutions to the `counts`, if any, of probed squares."""
    layer = scratch.layer
    starts = color.probing.starts[original(color.probing, row_set)]
    words = color.probing.words[starts[0] : starts[-1]]
    solutions = scratch.solutions[: len(words) if len(counts) else 0]
    for at in range(0, factors.size, LANES):
        write(color.tallies, at, splat(0, np.uint32, LANES))

    for lane in range(0, len(color.lanes), LANES):
        dealt = 0
        while fill_layer(layer, color.striped, row_set, color.lanes[lane:], dealt):
            if stopped(stop):
                return
            dealt += SLOTS
            make_pairs(layer, color.probing, row_set)
            for line, columns in enumerate(color.lines):
                at = line * len(color.lanes) + lane
                probes = starts[columns] - starts[0], starts[columns + 1] - starts[0]
                _probe_line(color, at, read(factors, at, LANES), words, probes, solutions, scratch)
    if len(counts):
        _sum_by_square(words, solutions, scratch.by_square)
        _credit_board(color.probing, row_set, weight, scratch.by_square, counts)


@inline
def _probe_line(
    color: Color,
    at: int,
    factors: Vector,
    words: Numbers,
    probes: tuple[int, int],
    solutions: Numbers,
    scratch: Scratch,
) -> None:
    """Test a range of probes against the layer, for the cells from `at` on."""
    if not has_any(factors):
        return
    first, end = probes
    tallies = read(color.tallies, at, LANES)
    if color.is_sparse:
        for live in range(_list_live_probes(scratch, words, first, end)):
            tallies += _probe(scratch.layer, words, scratch.live_probes[live], factors, solutions)
    else:
        for probe in range(first, end):
            tallies += _probe(scratch.layer, words, probe, factors, solutions)
    write(color.tallies, at, tallies)


@inline
def _list_live_probes(scratch: Scratch, words: Numbers, first: int, end: int) -> int:
    count = 0
    for probe in range(first, end):
        scratch.live_probes[np.uint64(count)] = probe
        count += has_any(spared_by(scratch.layer, words[np.uint64(probe)]))  # without a branch
    return count


@inline
def _probe(layer: Layer, words: Numbers, probe: int, factors: Vector, solutions: Numbers) -> Vector:
    """The placements that a probe spares in each lane. Add to its `solutions`, if there are any."""
    found = popcount(spared_by(layer, words[np.uint64(probe)]))
    if len(solutions):
        solutions[np.uint64(probe)] += np.int64(total(found * factors))
    return found


@inline
def _sum_by_square(words: Numbers, solutions: Numbers, by_square: Numbers) -> None:
    """Move the solutions of each probe to its squares."""
    for probe in range(np.uint64(len(solutions))):
        found = solutions[probe]
        if found:
            solutions[probe] = 0
            word = words[probe]
            first_square = 0
            while word > 1:
                by_square[np.uint64(first_square + x_of(word, 0))] += found
                word >>= X_BITS
                first_square += SIDE


@inline
def _credit_board(
    probing: Placements, row_set: int, weight: int, by_square: Numbers, counts: Numbers
) -> None:
    """Move the solutions of a row set's squares to the board."""
    for queen, row in enumerate(probing.rows[row_set]):
        for x in range(width(probing.n, probing.parity)):
            counts[row, 2 * x + probing.parity] += weight * by_square[SIDE * queen + x]
            by_square[SIDE * queen + x] = 0


@compact_kernel
def place_queens(color: Color, choices: Numbers, boards: NDArray[np.int8], stop: StopFlag) -> None:
    """Put a color's queens on boards, for its only row set.

    A choice is a lane's set, a line's set, and a rank among the placements on those columns.
    """
    striped, probing = color.striped, color.probing
    starts = striped.starts[0]
    for index in range(len(boards)):
        lane, line, rank = choices[index]
        probe = probing.starts[0, line] - 1
        placement = 0
        while rank >= 0:
            if stopped(stop):
                return
            probe += 1
            for placement in range(starts[lane], starts[lane + 1]):
                rank -= not striped.diagonals[placement] & probing.diagonals[probe]
                if rank < 0:
                    break
        put(striped, placement, boards[index])
        put(probing, probe, boards[index])
