"""A checkpoint file in use: locked, read into `Results`, and then only appended to."""

import contextlib
import io
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from _fastcore.budget import Budget
from _fastcore.files import check_destination
from nqueens_fast._counting.pieces import Piece
from nqueens_fast._runs.locking import lock
from nqueens_fast._runs.piece_index import Shard
from nqueens_fast._runs.records import (
    CheckpointError,
    Reader,
    Record,
    header_line,
    piece_name,
    record_line,
)
from nqueens_fast._runs.results import Results

PathLike: TypeAlias = str | os.PathLike[str]

_SYNC_SECONDS = 5.0  # records reach the system at once, and the disk this often


class Disagreement(NamedTuple):
    """Two values for one piece."""

    piece: Piece
    earlier: int
    later: int


def as_path(path: object, name: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {path!r}")
    if not os.fspath(path):
        raise ValueError(f"{name} must be a path, not an empty string")
    return Path(path)


def read_into(results: Results, shards: set[Shard], reader: Reader) -> Iterator[Disagreement]:
    """Add a file's records, and yield those whose piece already had another value."""
    for record in reader:
        if isinstance(record, Shard):
            shards.add(record)
            continue
        piece, value = record
        try:
            earlier = results.add(piece, value)
        except KeyError:
            raise reader.error(f"n = {results.n} has no piece {piece_name(piece)}") from None
        if earlier is not None and earlier != value:
            yield Disagreement(piece, earlier, value)


class Checkpoint:
    """Nothing is written until the whole file has been read and found good."""

    def __init__(self, file: io.FileIO, path: Path, n: int, budget: Budget) -> None:
        self.results = Results(n)
        self.shards: set[Shard] = set()
        self._file = file
        self._path = path
        self._last_sync = time.monotonic()
        self._mend_end(self._read(budget))

    def append(self, record: Record) -> None:
        self._write(record_line(self.results.n, record))
        if time.monotonic() > self._last_sync + _SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        with self._naming_the_file():
            os.fsync(self._file.fileno())
        self._last_sync = time.monotonic()

    def _read(self, budget: Budget) -> int:
        """Read all records, and return the length of the file's intact part."""
        n = self.results.n
        with open(self._file.fileno(), "rb", closefd=False) as buffered:
            reader = Reader(buffered, str(self._path), budget)
            if reader.n not in (n, None):
                raise CheckpointError(
                    f"{self._path} is a checkpoint for n = {reader.n}, not for n = {n}"
                )
            for piece, earlier, later in read_into(self.results, self.shards, reader):
                raise reader.error(
                    f"it gives {later} for piece {piece_name(piece)}, and an earlier line {earlier}"
                )
        return reader.intact_bytes

    def _mend_end(self, intact_bytes: int) -> None:
        """Drop a torn end, and stand at the start of a new line after the header."""
        file = self._file
        if file.seek(0, os.SEEK_END) > intact_bytes:
            file.truncate(intact_bytes)
        if not intact_bytes:
            file.seek(0)
            self._write(header_line(self.results.n))
            return
        file.seek(intact_bytes - 1)
        if file.read(1) != b"\n":
            self._write(b"\n")

    def _write(self, line: bytes) -> None:
        with self._naming_the_file():
            while line:
                written = self._file.write(line)
                line = line[written:]

    @contextlib.contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = "the work recorded so far is safe, and the same count will resume from it"
            raise OSError(error.errno, f"{error.strerror}; {advice}", str(self._path)) from None


@contextlib.contextmanager
def open_checkpoint(path: Path, n: int, budget: Budget) -> Iterator[Checkpoint]:
    """Open or create the checkpoint for n at `path`, for this caller alone."""
    with _locked(path) as file:
        checkpoint = Checkpoint(file, path, n, budget)
        try:
            yield checkpoint
        finally:
            checkpoint.sync()


def check_can_append(path: Path) -> None:
    """Fail as `open_checkpoint` would, but leave no trace."""
    if not path.exists():
        check_destination(path)
        return
    with _locked(path):
        pass


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[io.FileIO]:
    with io.FileIO(path, "r+", opener=_open_or_create) as file:
        if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            raise CheckpointError(f"{path} is not a regular file")
        lock(file, path)
        yield file


def _open_or_create(name: str, flags: int) -> int:
    return os.open(name, flags | os.O_CREAT, 0o666)
