"""All the pieces of one count, numbered. They are computed on demand: there can be 150 million.

Pieces come in *groups*, and a piece is found by its group and its *place* there. Shards are cut by
the pieces' numbers, so the order is fixed for good.
"""

import bisect
import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.checks import whole_number
from nqueens_fast._counting import pieces
from nqueens_fast._counting.pieces import SYMMETRIC, Piece, SplitPiece, SymmetricPiece
from nqueens_fast._counting.sets import EVEN, ODD

_MOST_SHARDS = 1_000_000
_GOLDEN_RATIO = 0.6180339887498949  # its multiples spread most evenly modulo 1


class Shard(NamedTuple):
    """Every `of`-th piece. Neighbors cost about the same, so shards do too."""

    number: int  # from 1
    of: int

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"


WHOLE = Shard(1, 1)


def checked_shard(number: object, of: object) -> Shard:
    shards = whole_number(of, "the number of shards", 1, _MOST_SHARDS)
    return Shard(whole_number(number, "the shard", 1, shards), shards)


class Group(NamedTuple):
    """The pieces of one batch of odd rows: one for each of the first `size` sets of k even rows."""

    k: int
    batch: int
    size: int


class PieceIndex:
    """Numbers run through k, then the batches, then the even rows. Symmetric pieces come last."""

    def __init__(self, n: int) -> None:
        self.n = n
        self._symmetric_pieces = pieces.symmetric_pieces(n)
        self.groups = list(_split_groups(n))
        self.symmetric_group = len(self.groups)
        self.groups.append(Group(SYMMETRIC, 0, len(self._symmetric_pieces)))
        self._starts = [0, *itertools.accumulate(group.size for group in self.groups)]

    def __len__(self) -> int:
        return self._starts[-1]

    def piece(self, group: int, place: int) -> Piece:
        k, batch, _ = self.groups[group]
        if k == SYMMETRIC:
            return self._symmetric_pieces[place]
        return SplitPiece(int(pieces.even_row_sets(self.n, k)[place]), batch)

    def locate(self, piece: Piece) -> tuple[int, int]:
        """The group and the place of a piece. Raises `KeyError` if the count has no such piece."""
        if isinstance(piece, SymmetricPiece):
            return self.symmetric_group, _symmetric_places(self.n)[piece]
        place = _even_row_places(self.n)[piece.even_rows]
        wanted = (piece.even_rows.bit_count(), piece.batch)
        group = bisect.bisect_left(self.groups, wanted, hi=self.symmetric_group)
        k, batch, size = self.groups[group]
        if (k, batch) != wanted or place >= size:
            raise KeyError(piece)
        return group, place

    def places(self, group: int, shard: Shard) -> NDArray[np.int64]:
        """The places in a group that belong to a shard."""
        first = (shard.number - 1 - self._starts[group]) % shard.of
        return np.arange(first, self.groups[group].size, shard.of)

    def shard_numbers(self, group: int, places: NDArray[np.int64], of: int) -> NDArray[np.int64]:
        """The shard, out of `of`, that each of some places belongs to."""
        return (self._starts[group] + places) % of + 1

    def mixed_groups(self) -> list[int]:
        """The groups, in an order of which every stretch is a fair sample, as progress needs.

        The quick symmetric pieces fill the end.
        """
        phases = (np.arange(1, self.symmetric_group + 1) * _GOLDEN_RATIO) % 1
        return [*np.argsort(phases).tolist(), self.symmetric_group]


@functools.lru_cache(maxsize=4)
def _symmetric_places(n: int) -> dict[SymmetricPiece, int]:
    return {piece: place for place, piece in enumerate(pieces.symmetric_pieces(n))}


@functools.lru_cache(maxsize=4)
def _even_row_places(n: int) -> dict[int, int]:
    return {
        even_rows: place
        for k in pieces.k_values(n)
        for place, even_rows in enumerate(pieces.even_row_sets(n, k).tolist())
    }


def _split_groups(n: int) -> Iterator[Group]:
    if n <= 1:  # these boards are their own mirror images, so the weights do not hold
        return
    for k in pieces.k_values(n):
        for batch, size in enumerate(_group_sizes(n, k)):
            if size:
                yield Group(k, batch, size)


def _group_sizes(n: int, k: int) -> list[int]:
    """For even n, a batch has pieces only for the even rows whose key is at most its highest."""
    even_keys = pieces.keys(n, EVEN)[pieces.even_row_sets(n, k)]
    if not pieces.is_keyed(n, ODD):
        return [len(even_keys)] * pieces.batch_count(n, k)
    odd_keys = pieces.keys(n, ODD)[pieces.odd_row_sets(n, k)]
    highest = np.maximum.reduceat(odd_keys, range(0, len(odd_keys), pieces.batch_size(n)))
    return np.searchsorted(even_keys, highest, side="right").tolist()
