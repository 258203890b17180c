"""Reading checkpoint files as one count, for `status`, `merge` and `verify`. No lock is taken."""

import os
import reprlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from _fastcore.budget import Budget
from _fastcore.files import is_device
from _fastcore.text import counted
from nqueens_fast._counting.pieces import Piece
from nqueens_fast._runs.checkpoint import as_path
from nqueens_fast._runs.ledger import Ledger
from nqueens_fast._runs.records import CheckpointError, Finished, Reader, piece_name

NAMED_PIECES = 10  # the most that one message names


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
    """The `ledger` of all the files, and the pieces that have two values."""

    def __init__(self, files: list[Path], budget: Budget) -> None:
        self._files = files
        self._budget = budget
        self.disputed: set[Piece] = set()
        # A wrong file is refused before the long reading. Only a pipe must wait for its turn.
        for _ in _readers([path for path in files if not is_device(path)], budget):
            pass
        ledger = None
        for n, reader in _readers(files, budget):
            ledger = ledger or Ledger(n)
            self.disputed.update(found.piece for found in ledger.read(reader))
        if ledger is None:
            cause = "the files are empty" if files else "no file was given"
            raise CheckpointError(f"there is no checkpoint to read: {cause}")
        self.ledger = ledger

    def check_agreement(self) -> None:
        """Raise `CheckpointError` if a piece has two values, and name their lines."""
        if not self.disputed:
            return
        named = sorted(self.disputed, key=piece_name)[:NAMED_PIECES]
        lines = [f"the files disagree on {counted(len(self.disputed), 'piece')}:"]
        for piece, claims in self.claims(named).items():
            sides = (f"{value} in {path}, line {line}" for path, line, value in claims)
            lines.append(f"  {piece_name(piece)}: {'; '.join(sides)}")
        if len(self.disputed) > len(named):
            lines.append(f"  and {len(self.disputed) - len(named):,} more")
        raise CheckpointError("\n".join(lines))

    def read_again(self) -> Iterator[Reader]:
        """The files once more, for what a ledger does not keep of each line."""
        for path in filter(is_device, self._files):
            raise CheckpointError(f"{path} must be read twice, so it cannot be a pipe")
        return (reader for _, reader in _readers(self._files, self._budget))

    def claims(self, pieces: Iterable[Piece]) -> dict[Piece, list[Claim]]:
        """Every record of some pieces."""
        claims: dict[Piece, list[Claim]] = {piece: [] for piece in pieces}
        for reader in self.read_again():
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
