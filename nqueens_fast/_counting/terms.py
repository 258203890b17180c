"""What the color-split kernels are asked to count, as tables.

A *term* is one set of even rows, with weighted sets of odd rows (*row sets*), of even columns and
of odd columns. Its value is the weighted sum, over all three, of black's placements times white's.
Terms that differ only in their even rows, and in how many of the column sets they want, share one
`Terms`. The pieces of a batch do.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._counting import pieces
from nqueens_fast._counting.pieces import Weights
from nqueens_fast._counting.rows import Rows, board_rows
from nqueens_fast._counting.sets import (
    BLACK,
    EVEN,
    ODD,
    WHITE,
    Sets,
    black_set_size,
    moment_range,
    parity_class,
)
from nqueens_fast._kernels.split.quarter import QUARTER


class Side(NamedTuple):
    """One color of some terms. Its lanes pair off with the other color's tiers, in order."""

    striped_rows: NDArray[np.int64]  # [term, queen], packed
    probing_rows: NDArray[np.int64]  # [row set, queen]; those that start alike stand together
    lanes: Sets  # the column sets of its queens on even rows
    tiers: Sets  # and of those on odd rows
    weights: Weights  # of each lane: 1 or 2
    cuts: NDArray[np.int64]  # [term, 2]: how many first lanes have twice that, and how many count
    stripes: slice = slice(None)  # a start and a step; the other lanes count as 0


class Terms(NamedTuple):
    n: int
    sides: tuple[Side, Side]  # by color
    row_weights: Weights  # [term, row set]

    @property
    def is_empty(self) -> bool:
        return not (self.row_weights.any() and all(len(side.lanes) for side in self.sides))

    def with_side(self, color: int, side: Side) -> "Terms":
        black, white = self.sides
        return self._replace(sides=(side, white) if color == BLACK else (black, side))

    def single(self, term: int) -> "Terms":
        """One of the terms alone."""
        one = slice(term, term + 1)
        black, white = (
            side._replace(striped_rows=side.striped_rows[one], cuts=side.cuts[one])
            for side in self.sides
        )
        return Terms(self.n, (black, white), self.row_weights[one])

    def halves(self, color: int) -> list["Terms"]:
        """Two that add up to these, with smaller tallies: they share out the squares of a row."""
        side = self.sides[color]
        for field in ("striped_rows", "probing_rows"):
            rows = getattr(side, field)
            for row in rows[0].tolist():
                squares = [1 << column for column in range(QUARTER) if (row >> column) & 1]
                # A set without this row would have its solutions in both halves.
                if len(squares) > 1 and (rows == row).any(axis=1).all():
                    fewer = (
                        np.where(rows == row, row - sum(squares[at::2]), rows) for at in (0, 1)
                    )
                    return [self.with_side(color, side._replace(**{field: each})) for each in fewer]
        raise OverflowError(f"a tally for n = {self.n} is too large for the kernels")


def plain_side(
    striped_rows: NDArray[np.int64], probing_rows: NDArray[np.int64], lanes: Sets, tiers: Sets
) -> Side:
    """A side on which every lane counts once."""
    cuts = np.tile([0, len(lanes)], (len(striped_rows), 1))
    return Side(striped_rows, probing_rows, lanes, tiers, np.ones_like(lanes), cuts)


def plain_terms(
    rows: Rows, even_rows: Sets, odd_rows: Sets, columns: tuple[Sets, Sets] | None = None
) -> Terms:
    """The solutions whose black queens have these rows and, if given, even and odd columns."""
    n = rows.n
    k = int(even_rows[0]).bit_count()
    evens, odds = columns or (
        parity_class(n, parity).of_size(black_set_size(n, k, parity)) for parity in (EVEN, ODD)
    )
    column_sets = _column_sets(n, evens, odds)
    black, white = (
        plain_side(
            rows.packed(color, EVEN, even_rows),
            rows.packed(color, ODD, odd_rows),
            *column_sets[color],
        )
        for color in (BLACK, WHITE)
    )
    return Terms(n, (black, white), _are_possible(n, even_rows, odd_rows).astype(np.int64))


@functools.lru_cache(maxsize=32)
def piece_terms(n: int, k: int, batch: int) -> Terms:
    """The pieces of a batch, in the order of `pieces.even_row_sets`."""
    even_rows = pieces.even_row_sets(n, k)
    odd_rows = pieces.batch_rows(n, pieces.SplitPiece(int(even_rows[0]), batch))
    black, white = (
        side._replace(probing_rows=board_rows(n).packed(color, ODD, odd_rows))
        for color, side in enumerate(_piece_sides(n, k))
    )
    weights = pieces.row_weights(n, even_rows[:, None], odd_rows)
    return Terms(n, (black, white), weights * _are_possible(n, even_rows, odd_rows))


@functools.lru_cache(maxsize=17)
def _piece_sides(n: int, k: int) -> list[Side]:
    """What all batches have in common."""
    even_rows = pieces.even_row_sets(n, k)
    evens, odds = (pieces.weighted_columns(n, k, parity) for parity in (EVEN, ODD))
    column_sets = _column_sets(n, evens.sets, odds.sets)
    return [
        Side(
            board_rows(n).packed(color, EVEN, even_rows),
            np.empty((0, 0), np.int64),
            *column_sets[color],
            weights=lanes.weights,
            cuts=lanes.cuts,
        )
        for color, lanes in ((BLACK, evens), (WHITE, odds))
    ]


def _column_sets(n: int, evens: Sets, odds: Sets) -> dict[int, tuple[Sets, Sets]]:
    """The lanes and the tiers of each color, from black's columns."""
    other_evens = parity_class(n, EVEN).full ^ evens
    other_odds = parity_class(n, ODD).full ^ odds
    return {BLACK: (evens, odds), WHITE: (other_odds, other_evens)}


def _are_possible(n: int, even_rows: Sets, odd_rows: Sets) -> NDArray[np.bool_]:
    """[even rows, odd rows]: whether any columns would give a moment that both colors can have."""
    low, high = _row_moment_range(n, int(even_rows[0]).bit_count())
    moments = (
        parity_class(n, EVEN).moments[even_rows, None] + parity_class(n, ODD).moments[odd_rows]
    )
    return np.asarray((low <= moments) & (moments <= high))


@functools.lru_cache(maxsize=64)
def _row_moment_range(n: int, k: int) -> tuple[int, int]:
    low, high = moment_range(n, k + black_set_size(n, k, ODD))
    for parity in (EVEN, ODD):
        indexes = parity_class(n, parity)
        moments = indexes.moments[indexes.sizes == black_set_size(n, k, parity)]
        low, high = low - int(moments.max()), high - int(moments.min())
    return low, high
