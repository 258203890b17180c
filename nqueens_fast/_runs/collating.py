"""Reading several checkpoint files as one count, for `merge` and `verify`."""

import os
import reprlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from _fastcore.budget import Budget
from _fastcore.files import is_device
from nqueens_fast._counting.pieces import Piece
from nqueens_fast._runs.checkpoint import as_path, read_into
from nqueens_fast._runs.piece_index import Shard
from nqueens_fast._runs.records import CheckpointError, Finished, Reader
from nqueens_fast._runs.results import Results


class Claim(NamedTuple):
    """The value that one line of a file gives a piece."""

    path: str
    line: int
    value: int


def as_paths(paths: object) -> list[Path]:
    """The distinct ones of some paths, or one path."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    if not isinstance(paths, Iterable):
        raise TypeError(f"paths must be a list of checkpoint files, not {reprlib.repr(paths)}")
    return list(dict.fromkeys(as_path(path, "a checkpoint") for path in paths))


class Collation:
    """The first value of each piece, the shards that were run, and the pieces with two values."""

    def __init__(self, files: list[Path], budget: Budget) -> None:
        self._files = files
        self._budget = budget
        self.shards: set[Shard] = set()
        self.disputed: set[Piece] = set()
        # A wrong file is refused before the long reading. Only a pipe must wait for its turn.
        for _ in _readers([path for path in files if not is_device(path)], budget):
            pass
        results = None
        for n, reader in _readers(files, budget):
            results = results or Results(n)
            self.disputed.update(found.piece for found in read_into(results, self.shards, reader))
        if results is None:
            cause = "the files are empty" if files else "no file was given"
            raise CheckpointError(f"there is no checkpoint to read: {cause}")
        self.results = results

    def claims(self, pieces: Iterable[Piece]) -> dict[Piece, list[Claim]]:
        """Every record of some pieces, from a second reading."""
        for path in filter(is_device, self._files):
            raise CheckpointError(f"{path} must be read twice, so it cannot be a pipe")
        claims: dict[Piece, list[Claim]] = {piece: [] for piece in pieces}
        for _, reader in _readers(self._files, self._budget):
            for record in reader:
                if isinstance(record, Finished) and record.piece in claims:
                    claim = Claim(reader.name, reader.line_number, record.value)
                    claims[record.piece].append(claim)
        return claims


def _readers(files: list[Path], budget: Budget) -> Iterator[tuple[int, Reader]]:
    """Those of the files that are not empty, with their n, which must be the same."""
    first = None
    for path in files:
        with path.open("rb") as file:
            reader = Reader(file, str(path), budget)
            if reader.n is None:
                continue
            first = first or reader
            if reader.n != first.n:
                raise CheckpointError(
                    f"{reader.name} is a checkpoint for n = {reader.n}, "
                    f"but {first.name} is for n = {first.n}"
                )
            yield reader.n, reader
