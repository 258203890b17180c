"""A piece of the color split, set up for the kernels that know the squares of its solutions."""

import functools
import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.compiler.structs import aligned_zeros
from nqueens_fast._counting import pieces
from nqueens_fast._counting.pieces import SplitPiece
from nqueens_fast._counting.rows import board_rows
from nqueens_fast._counting.sets import BLACK, EVEN, ODD, WHITE, Sets, parity_class
from nqueens_fast._counting.terms import piece_terms
from nqueens_fast._kernels.state import holding
from nqueens_fast._kernels.statistics.crossing import (
    Color,
    Crossing,
    cross,
    has_overflowed,
    place_queens,
)
from nqueens_fast._kernels.statistics.layers import LANES, Layer, new_layer
from nqueens_fast._kernels.statistics.placements import (
    SIDE,
    Numbers,
    Placements,
    list_placements,
)

_KEPT_BATCHES = 2  # threads are on one batch, or go over to the next
_FIRST_LARGE_N = 22  # from here on, a whole batch's placements take from 60 MB to gigabytes
_LARGE_ROW_SETS = 2  # more share the listing of the even rows, and take more memory
_SPARSE_SHARE = 0.57  # of all queens: from here on, under half of a color's probes find anything


class Quarter(NamedTuple):
    placements: Placements
    fullness: Numbers  # the placements of each column set, over all row sets
    most: int  # placements of one row set


class Quarters(NamedTuple):
    """What a crossing is made of."""

    piece: SplitPiece
    by_color: dict[tuple[int, int], Quarter]  # and by the parity of the columns
    layer: Layer


class Lister:
    """Lists the placements for the pieces of one board, from any number of threads."""

    def __init__(self, n: int) -> None:
        self._n = n
        self.most_row_sets = pieces.batch_size(n) if n < _FIRST_LARGE_N else _LARGE_ROW_SETS
        """So many may be listed at once."""
        # Pieces that follow each other have the same odd rows.
        self._on_odd_rows = functools.lru_cache(2 * _KEPT_BATCHES)(_list)
        self._layer_of = functools.cache(lambda thread: new_layer())

    def quarters(self, piece: SplitPiece, row_sets: range, budget: Budget) -> Quarters:
        """The placements for the sets of odd rows that have these places in a piece's batch."""
        odd_rows = tuple(pieces.batch_rows(self._n, piece)[row_sets].tolist())
        by_color = {}
        for color in (BLACK, WHITE):
            by_color[color, EVEN ^ color] = _list(self._n, color, EVEN, (piece.even_rows,), budget)
            by_color[color, ODD ^ color] = self._on_odd_rows(self._n, color, ODD, odd_rows, budget)
        return Quarters(piece, by_color, self._layer_of(threading.get_ident()))


def _list(n: int, color: int, parity: int, black_sets: tuple[int, ...], budget: Budget) -> Quarter:
    """A color's placements on the rows of one parity."""
    rows = board_rows(n).numbers(color, parity, np.array(black_sets))
    placements = list_placements(n, parity ^ color, rows.astype(np.int64), budget)
    starts = placements.starts.reshape(len(rows), -1)
    most = int((starts[:, -1] - starts[:, 0]).max())
    return Quarter(placements, np.diff(starts.sum(axis=0)), most)


class CrossedPiece:
    """Some row sets of a piece, ready for the kernel."""

    def __init__(self, n: int, quarters: Quarters) -> None:
        self._n = n
        by_color = quarters.by_color
        queens = {
            color: sum(by_color[color, each].placements.queens for each in (EVEN, ODD))
            for color in (BLACK, WHITE)
        }
        light, heavy = sorted(queens, key=queens.__getitem__)

        own_sets = {}
        weights = []
        for parity, on_even_rows in ((EVEN, BLACK), (ODD, WHITE)):
            sets, set_weights = _weighted_columns(n, quarters.piece, parity)
            # A stripe has as many layers as its fullest lane needs, so equally full lanes go
            # together. That matters most for the heavy color, and is known best on the even rows.
            guide = heavy if queens[heavy] > queens[light] else on_even_rows
            order = np.argsort(-by_color[guide, parity].fullness[sets[guide]], kind="stable")
            no_columns = parity_class(n, parity).full + 1
            for color in (BLACK, WHITE):
                own_sets[color, parity] = _in_stripes(sets[color][order], no_columns)
            weights.append(_in_stripes(set_weights[order], 0))

        def crossed(color: int, parity: int) -> Color:
            lanes, tiers = own_sets[color, parity], own_sets[color, 1 - parity]
            tallies, factors = aligned_zeros((2, len(tiers) * len(lanes)), np.uint32)
            return holding(
                Color,
                striped=by_color[color, parity].placements,
                probing=by_color[color, 1 - parity].placements,
                lanes=lanes,
                tiers=tiers,
                is_sparse=queens[color] > _SPARSE_SHARE * n,
                tallies=tallies,
                factors=factors,
            )

        most_probes = max(quarter.most for quarter in by_color.values())
        self._crossing = Crossing(
            light=crossed(light, EVEN),
            heavy=crossed(heavy, EVEN),
            turned_light=crossed(light, ODD),
            turned_heavy=crossed(heavy, ODD),
            weights=len(weights[EVEN]) * len(weights[ODD]),
            counts=n * n,
            layer=quarters.layer,
            most=LANES,
            live_probes=most_probes,
            solutions=most_probes,
            by_square=SIDE**2,
        )
        combine = np.multiply if pieces.multiplies_weights(n) else np.minimum
        self._crossing.weights[:] = combine(weights[EVEN], weights[ODD][:, None]).ravel()

    def square_counts(self, row_weights: Numbers, budget: Budget) -> Numbers:
        """[row, column]: the weighted solutions with a queen there."""
        self._cross(row_weights, True, budget)
        return self._crossing.counts.reshape(self._n, self._n).copy()

    def boards(self, ranks: Numbers, budget: Budget) -> NDArray[np.int8]:
        """The solutions of these ranks, for one row set. Each has as many as its columns weigh."""
        self._cross(np.ones(1, np.int64), False, budget)
        light, heavy = self._crossing.light, self._crossing.heavy
        cells, ranks = locate(heavy.factors.astype(np.int64) * heavy.tallies, ranks)
        tier, lane = np.divmod(cells, len(heavy.lanes))
        boards = np.empty((len(ranks), self._n), np.int8)
        for color in (light, heavy):
            ranks, own_ranks = np.divmod(ranks, color.tallies[cells])
            choices = np.column_stack([color.lanes[lane], color.tiers[tier], own_ranks])
            place_queens(color, choices, boards, budget.stop)
        return boards

    def _cross(self, row_weights: Numbers, credits: bool, budget: Budget) -> None:
        self._crossing.stop = budget.stop
        self._crossing.row_weights = row_weights
        cross(self._crossing, credits)
        budget.check()
        if has_overflowed(self._crossing):
            raise OverflowError(f"a tally for n = {self._n} is too large for the kernels")


def locate(sizes: Numbers, ranks: Numbers) -> tuple[Numbers, Numbers]:
    """For ranks among the items of some groups in a row: each one's group, and its rank there."""
    ends = sizes.cumsum()
    groups = ends.searchsorted(ranks, side="right")
    return groups, ranks - ends[groups] + sizes[groups]


def place_of(n: int, piece: SplitPiece) -> int:
    """The number of a piece among the terms of its batch."""
    return int((pieces.even_row_sets(n, piece.even_rows.bit_count()) == piece.even_rows).argmax())


def row_weights(n: int, piece: SplitPiece) -> Numbers:
    """The weight of each set of odd rows, or 0 if the moments leave it no solution."""
    terms = piece_terms(n, piece.even_rows.bit_count(), piece.batch)
    return terms.row_weights[place_of(n, piece), :]


def _weighted_columns(n: int, piece: SplitPiece, parity: int) -> tuple[dict[int, Sets], Numbers]:
    """The column sets of one parity that count, as each color has them, and their weights."""
    sets, weights, cuts = pieces.weighted_columns(n, piece.even_rows.bit_count(), parity)
    doubled, counted = cuts[place_of(n, piece)]
    by_color = {BLACK: sets[:counted], WHITE: parity_class(n, parity).full ^ sets[:counted]}
    return by_color, weights[:counted] << (np.arange(counted) < doubled)


def _in_stripes(lanes: Numbers, padding: int) -> Numbers:
    return np.concatenate([lanes, np.full(-len(lanes) % LANES, padding)])
