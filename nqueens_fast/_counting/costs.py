"""Planning a count: which kernel tallies each color, in what portions, and how long that takes.

A plan only chooses among ways that give the same result.
"""

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._counting import pieces
from nqueens_fast._counting.methods import FRONTIER, PRICES, ColorModel, Method, Shape
from nqueens_fast._counting.sets import BLACK, EVEN, ODD, WHITE
from nqueens_fast._counting.terms import Side, Terms, piece_terms
from nqueens_fast._kernels.split.quarter import ALL_COLUMNS, PANEL, row_offset

# Each thread's memory, in bytes. More shares more work, and less stays in the caches.
_LIGHT_TILES = 128 << 20
_HEAVY_TILES = 64 << 20
_FRONTIER_PANELS = 640 << 10  # the frontier kernel adds to those of all members at random

_MOST_MEMBERS = 16  # more share their sieves, but their tiles leave the L2 cache
_TALLY_BYTES = 2


class Plan(NamedTuple):
    """How to count some terms."""

    methods: tuple[Method, Method]  # by color
    heavy: int  # the color with more queens
    row_sets_at_once: int
    stripes_at_once: int  # of the heavy color

    @property
    def seconds(self) -> float:
        """For one row set of a typical term."""
        return 1e-9 * sum(method.work.nanoseconds for method in self.methods)

    def share_of_cut(self, step: int) -> float:
        """The share of the time that every `step`-th stripe takes. Programs are needed in full."""
        building = building_once = 0.0
        for method in self.methods:
            if not method.keeps_programs:
                share = 1e-9 * PRICES.emitted * method.work.emitted / self.seconds
                building += share
                building_once += share / method.rounds
        return building_once + (1 - building) / step


def plan(terms: Terms) -> Plan:
    """The cheapest method for each color."""
    return _cheapest_plan(*shapes(terms))


@functools.lru_cache(maxsize=256)
def piece_plan(n: int, k: int, batch: int) -> Plan:
    """That for the pieces of a batch, which every thread asks for."""
    return plan(piece_terms(n, k, batch))


@functools.lru_cache(maxsize=256)
def _cheapest_plan(black: Shape, white: Shape) -> Plan:
    return plans(black, white)[0]


def plans(black: Shape, white: Shape) -> list[Plan]:
    """Every way to count, the cheapest first."""
    heavy = BLACK if black.queens > white.queens else WHITE
    heavy_shape = (black, white)[heavy]
    # Some terms want twice the typical tiles, so the limits on memory are soft ones.
    table_bytes = _TALLY_BYTES * black.lanes * black.tiers
    row_sets_at_once = _power_of_two(min(_MOST_MEMBERS, _LIGHT_TILES / table_bytes))
    members = min(row_sets_at_once, black.row_sets)
    stripes = heavy_shape.stripes
    rounds = math.ceil(members * table_bytes / _HEAVY_TILES)
    stripes_at_once = math.ceil(stripes / rounds)
    blacks, whites = (
        ColorModel(shape, members, rounds if color == heavy else 1).methods()
        for color, shape in enumerate((black, white))
    )
    panel_bytes = _TALLY_BYTES * PANEL * heavy_shape.tiers
    frontier_row_sets = min(row_sets_at_once, _power_of_two(_FRONTIER_PANELS / panel_bytes))
    found = []
    for methods in itertools.product(blacks, whites):
        # Taking many stripes at once only serves to share programs that cannot be kept.
        shares_programs = methods[heavy].depth != FRONTIER and not methods[heavy].keeps_programs
        size = frontier_row_sets if methods[heavy].depth == FRONTIER else row_sets_at_once
        found.append(Plan(methods, heavy, size, stripes_at_once if shares_programs else 1))
    return sorted(found, key=lambda each: each.seconds)


def shapes(terms: Terms) -> tuple[Shape, Shape]:
    black, white = terms.sides
    return _shape(terms.n, black, white), _shape(terms.n, white, black)


def _shape(n: int, side: Side, other: Side) -> Shape:
    typical = _typical(len(side.cuts))
    row_sets, probing_queens = side.probing_rows.shape
    typical_rows = side.probing_rows[row_sets // 2].tolist()
    columns = int(np.bitwise_or.reduce(side.probing_rows, axis=None) & ALL_COLUMNS).bit_count()
    squares = sum((row & ALL_COLUMNS).bit_count() for row in typical_rows)
    return Shape(
        n=n,
        striped_rows=tuple(map(row_offset, side.striped_rows[typical].tolist())),
        probing_rows=tuple(map(row_offset, typical_rows)),
        probing_columns=max(columns, probing_queens),
        openness=squares / (columns * probing_queens) if squares else 1.0,
        lanes=int(side.cuts[typical, 1]),
        tiers=int(other.cuts[typical, 1]),
        all_tiers=len(side.tiers),
        terms=len(side.cuts),
        row_sets=row_sets,
    )


def _power_of_two(limit: float) -> int:
    """The greatest one up to `limit`, but at least 1."""
    return 1 << max(0, int(limit).bit_length() - 1)


def _typical(count: int) -> int:
    """The place of a typical set of even rows. Early ones cost more, so it is before the middle."""
    return count // 3


@functools.lru_cache(maxsize=64)
def even_row_costs(n: int, k: int) -> NDArray[np.float64]:
    """For each set of k even rows, the seconds that all its pieces take.

    A row set's time grows with the cells of its tiles, and the plan knows the typical time.
    """
    evens, odds = (pieces.weighted_columns(n, k, parity).cuts[:, 1] for parity in (EVEN, ODD))
    row_sets = odds if pieces.is_keyed(n, ODD) else len(pieces.odd_row_sets(n, k))
    cells = evens * odds
    seconds = piece_plan(n, k, pieces.batch_count(n, k) // 2).seconds
    return np.asarray(seconds * row_sets * cells / cells[_typical(len(cells))])
