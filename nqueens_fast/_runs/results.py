"""The values of a count's finished pieces. Each piece has one place, so none is counted twice."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._counting.pieces import HALF_TURN, QUARTER_TURN, Piece, SymmetricPiece
from nqueens_fast._counting.published import COUNTS
from nqueens_fast._counts import Counts, from_orbits, from_symmetric
from nqueens_fast._runs.piece_index import WHOLE, PieceIndex, Shard

_MISSING = -1


class Results:
    def __init__(self, n: int) -> None:
        self.n = n
        self.index = PieceIndex(n)
        self.missing = len(self.index)  # the number of pieces without a value
        self._values: dict[int, NDArray[np.int64]] = {}  # by place, for each group that is begun
        self._total = 0
        self._unchanged_by = {HALF_TURN: 0, QUARTER_TURN: 0}

    @property
    def done(self) -> int:
        """The number of pieces with a value."""
        return len(self.index) - self.missing

    def add(self, piece: Piece, value: int) -> int | None:
        """Note a value, unless the piece has one: then return that.

        Raises `KeyError` for a piece of another count.
        """
        group, place = self.index.locate(piece)
        values = self._values_of(group)
        if values[place] != _MISSING:
            return int(values[place])
        values[place] = value
        self.missing -= 1
        if isinstance(piece, SymmetricPiece):
            self._unchanged_by[piece.turn] += value
        else:
            self._total += value
        return None

    def add_new(self, group: int, places: list[int], values: list[int]) -> None:
        """Note the values of some pieces of a group that have none, all at once."""
        if group == self.index.symmetric_group:
            for place, value in zip(places, values, strict=True):
                self.add(self.index.piece(group, place), value)
            return
        self._values_of(group)[places] = values
        self.missing -= len(places)
        self._total += sum(values)

    def _values_of(self, group: int) -> NDArray[np.int64]:
        if group not in self._values:
            self._values[group] = np.full(self.index.groups[group].size, _MISSING)
        return self._values[group]

    def items(self) -> Iterator[tuple[Piece, int]]:
        """The finished pieces and their values."""
        for group, values in sorted(self._values.items()):
            for place in np.flatnonzero(values != _MISSING).tolist():
                yield self.index.piece(group, place), int(values[place])

    def missing_places(self, group: int, shard: Shard = WHOLE) -> NDArray[np.int64]:
        """The places of a shard's pieces in a group that have no value yet."""
        places = self.index.places(group, shard)
        if group not in self._values:
            return places
        return places[self._values[group][places] == _MISSING]

    def finished_places(self, shard: Shard) -> Iterator[tuple[int, NDArray[np.int64]]]:
        """Each group that has been begun, with the places of a shard's finished pieces."""
        for group, values in self._values.items():
            places = self.index.places(group, shard)
            yield group, places[values[places] != _MISSING]

    def counts(self) -> Counts:
        """The answer, once every piece is finished. Raises `ArithmeticError` if it is wrong."""
        if self.n <= 1:
            return from_orbits(self.n, 0, 0, 0)
        half_turn = self._unchanged_by[HALF_TURN]
        quarter_turn = self._unchanged_by[QUARTER_TURN]
        counts = from_symmetric(self.n, self._total, half_turn, quarter_turn)
        if self.n in COUNTS and (counts.total, counts.unique) != COUNTS[self.n]:
            total, unique = COUNTS[self.n]
            raise ArithmeticError(
                f"the pieces for n = {self.n} add up to {counts.total} solutions, {counts.unique} "
                f"of them unique, which differs from the published {total} and {unique}: "
                "verify the checkpoint"
            )
        return counts
