"""A piece's value from its definition in docs/queens-method.md, by a plain search.

This module restates that definition on purpose, and takes only the names of pieces from the
counter, so that a fault there cannot repeat itself here. Sets of rows or columns are Python sets.
A piece is recounted in *parts*, whose values add up to its own.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from _fastcore.budget import Budget
from nqueens_fast._counting.pieces import QUARTER_TURN, Piece, SplitPiece, SymmetricPiece
from nqueens_fast._kernels.recount import FRAME_FIELDS, Color, Numbers, count_split, count_unchanged

Indexes: TypeAlias = frozenset[int]
RowSet: TypeAlias = tuple[Indexes, int]  # with its weight
ColumnSet: TypeAlias = tuple[Indexes, Numbers]  # even ones, with the weight of each set of odd ones
Recount: TypeAlias = Callable[[Budget], int]

_EVEN, _ODD = 0, 1
_BLACK, _WHITE = 0, 1
_BATCH_SIZES = {26: 32, 27: 16, 28: 8, 29: 2, 30: 1, 31: 1, 32: 1}
_USUAL_BATCH_SIZE = 64
COLUMN_SETS_PER_PART = 64  # more save set-up on small boards, fewer make progress smoother


class Part(NamedTuple):
    piece: Piece
    of: int  # the number of its piece's parts
    recount: Recount


class Recounter:
    """Cuts the pieces of one board into parts, which any thread may recount."""

    def __init__(self, n: int) -> None:
        self._n = n
        self._keyed_sets = functools.cache(functools.partial(_keyed_sets, n))

    def parts(self, piece: Piece) -> list[Part]:
        """At least one part."""
        if isinstance(piece, SymmetricPiece):
            recounts: list[Recount] = [functools.partial(_recount_symmetric, self._n, piece)]
        else:
            recounts = list(self._split_recounts(piece)) or [lambda _: 0]
        return [Part(piece, len(recounts), recount) for recount in recounts]

    def _split_recounts(self, piece: SplitPiece) -> Iterator[Recount]:
        row_sets, even_columns = self.searches(piece)
        for rows, weight in row_sets:
            for start in range(0, len(even_columns), COLUMN_SETS_PER_PART):
                some = even_columns[start : start + COLUMN_SETS_PER_PART]
                yield functools.partial(recount_split, self._n, rows, weight, some)

    def searches(self, piece: SplitPiece) -> tuple[list[RowSet], list[ColumnSet]]:
        """Black's rows and its even columns. A piece has one search for each pair of them."""
        n = self._n
        even_rows = frozenset(row for row in range(0, n, 2) if (piece.even_rows >> (row // 2)) & 1)
        even_sets = self._keyed_sets(_EVEN, len(even_rows))
        odd_sets = self._keyed_sets(_ODD, len(even_rows) - n % 2)
        pivot = even_sets[even_rows]

        def s(key: int) -> int:
            return (key >= pivot) + (key > pivot)

        # The weight of the columns, by s(even columns) and then by the odd columns.
        weights = np.zeros((3, 1 << (n // 2)), np.int64)
        for columns, key in odd_sets.items():
            odd_set = sum(1 << (column // 2) for column in columns)
            weights[:, odd_set] = [even if n % 2 else min(even, s(key)) for even in range(3)]
        even_columns = [(columns, weights[s(key)]) for columns, key in even_sets.items() if s(key)]

        size = _BATCH_SIZES.get(n, _USUAL_BATCH_SIZE)
        row_sets = []
        for odd_rows in list(odd_sets)[piece.batch * size :][:size]:
            if n % 2:
                weight = 1 if _mirrored(n, even_rows) == even_rows else 2
            else:
                weight = 2 * s(odd_sets[odd_rows])
            if weight:
                row_sets.append((even_rows | odd_rows, weight))
        return row_sets, even_columns


def _keyed_sets(n: int, parity: int, size: int) -> dict[Indexes, int]:
    """The key of each set of `size` indexes of one parity. The sets are in order of code."""
    indexes = sorted(range(parity, n, 2), key=lambda index: (abs(2 * index - (n - 1)), index))

    def code(chosen: Indexes) -> int:
        return sum(1 << place for place, index in enumerate(reversed(indexes)) if index in chosen)

    def key(chosen: Indexes) -> int:
        partner = _mirrored(n, chosen) if n % 2 else frozenset(indexes) - chosen
        return min(code(chosen), code(partner))

    sets = sorted(map(frozenset, itertools.combinations(indexes, size)), key=code)
    return {chosen: key(chosen) for chosen in sets}


def _mirrored(n: int, indexes: Indexes) -> Indexes:
    return frozenset(n - 1 - index for index in indexes)


def recount_split(
    n: int, black_rows: Indexes, weight: int, even_columns: Iterable[ColumnSet], budget: Budget
) -> int:
    black = _color(n, _BLACK, black_rows)
    white = _color(n, _WHITE, frozenset(range(n)) - black_rows)
    stack = np.zeros((n + 1, FRAME_FIELDS), np.int64)
    found = 0
    for columns, weights in even_columns:
        mask = sum(1 << column for column in columns)
        found += count_split(n, black, white, mask, weights, stack, budget.stop)
    return weight * found


def _color(n: int, parity: int, rows: Indexes) -> Color:
    """Central rows go first, since their queens attack the most squares."""
    ordered = sorted(rows, key=lambda row: ((row + parity) % 2, abs(2 * row - (n - 1))))
    color = Color(parity=parity, tally=1 << (n // 2))
    color.rows = ordered
    return color


def _recount_symmetric(n: int, piece: SymmetricPiece, budget: Budget) -> int:
    allowed = np.full(n, (1 << n) - 1, np.int64)
    for step, column in enumerate(piece.columns):
        allowed[n // 2 - 1 - step] = 1 << column
    quarter_turns = 1 if piece.turn == QUARTER_TURN else 2
    stack = np.zeros((n + 1, FRAME_FIELDS), np.int64)
    return 2 * count_unchanged(n, quarter_turns, allowed, stack, budget.stop)
