"""All that the records of a count say. A piece's first record stands, with its run and time."""

import collections
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from _fastcore.once import once
from nqueens_fast._counting.pieces import Piece
from nqueens_fast._runs.piece_index import Shard
from nqueens_fast._runs.records import Finished, Reader, Record, Run, piece_name
from nqueens_fast._runs.results import Results
from nqueens_fast._sources import Source


class Disagreement(NamedTuple):
    """Two values for one piece."""

    piece: Piece
    earlier: int
    later: int


@dataclass(frozen=True)
class UnfinishedShard:
    """Share number `shard` of `shards` has so many pieces `missing`. No file need name it yet."""

    shard: int
    shards: int
    missing: int
    has_file: bool


class Ledger:
    def __init__(self, n: int) -> None:
        self.results = Results(n)
        self.shards: set[Shard] = set()
        self._runs: dict[str, Run] = {}
        self._pieces: collections.Counter[str] = collections.Counter()  # by run
        self._seconds: dict[str, float] = collections.defaultdict(float)

    @once
    def untimed(self) -> Results:
        """Those of the results that were recorded in format 1."""
        return Results(self.results.n)

    def read(self, reader: Reader) -> Iterator[Disagreement]:
        """Add a file's records, and yield those whose piece already had another value."""
        for record in reader:
            if not isinstance(record, Finished):
                self.add(record)
                continue
            try:
                earlier = self._add_piece(record)
            except KeyError:
                name = piece_name(record.piece)
                raise reader.error(f"n = {self.results.n} has no piece {name}") from None
            if earlier is not None and earlier != record.value:
                yield Disagreement(record.piece, earlier, record.value)

    def add(self, record: Record) -> bool:
        """Note a record, and tell whether it is new."""
        if isinstance(record, Finished):
            return self._add_piece(record) is None
        if isinstance(record, Run):
            return self._runs.setdefault(record.id, record) is record
        is_new = record not in self.shards
        self.shards.add(record)
        return is_new

    def _add_piece(self, record: Finished) -> int | None:
        """Return the value that the piece already has, if any."""
        earlier = self.results.add(record.piece, record.value)
        if earlier is not None:
            return earlier
        if record.run is None:
            self.untimed.add(record.piece, record.value)
        else:
            self._pieces[record.run] += 1
            self._seconds[record.run] += record.seconds
        return None

    def unfinished_shards(self) -> list[UnfinishedShard]:
        """For each number of shards that a record names, those that lack pieces."""
        index = self.results.index
        unfinished = []
        for of in sorted({shard.of for shard in self.shards}):
            missing = np.zeros(min(of, len(index)) + 1, np.int64)
            for group in range(len(index.groups)):
                places = self.results.missing_places(group)
                np.add.at(missing, index.shard_numbers(group, places, of), 1)
            unfinished += [
                UnfinishedShard(number, of, int(missing[number]), Shard(number, of) in self.shards)
                for number in np.flatnonzero(missing).tolist()
            ]
        return unfinished

    def sources(self) -> list[Source]:
        """The runs that gave pieces, the oldest first."""
        untimed = self.results.done - self._pieces.total()
        sources = [Source(None, None, None, None, untimed, None)] if untimed else []
        sources += map(self._source, sorted(self._pieces))
        return sorted(sources, key=lambda source: source.date or "")

    def _source(self, run_id: str) -> Source:
        pieces, seconds = self._pieces[run_id], round(self._seconds[run_id], 6)
        if run := self._runs.get(run_id):
            return Source(*run.machine, run.date, pieces, seconds)
        return Source(None, None, None, None, pieces, seconds)  # a power cut tore its line
