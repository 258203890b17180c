"""A checkpoint file in use: locked, read into a `Ledger`, and then only appended to."""

import contextlib
import io
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from _fastcore.budget import Budget
from _fastcore.files import check_destination
from nqueens_fast._runs.ledger import Ledger
from nqueens_fast._runs.locking import lock
from nqueens_fast._runs.records import (
    VERSION,
    CheckpointError,
    Reader,
    Record,
    header_line,
    piece_name,
    record_line,
)

PathLike: TypeAlias = str | os.PathLike[str]

_SYNC_SECONDS = 5.0  # records reach the system at once, and the disk this often


def as_path(path: object, name: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a path, not {path!r}")
    if not os.fspath(path):
        raise ValueError(f"{name} must be a path, not an empty string")
    return Path(path)


class Checkpoint:
    """Nothing is written until the whole file has been read and found good.

    A file of an older format keeps every byte. It gets a second header before its first new record.
    """

    def __init__(self, file: io.FileIO, path: Path, n: int, budget: Budget) -> None:
        self.ledger = Ledger(n)
        self._n = n
        self._version = VERSION
        self._file = file
        self._path = path
        self._last_sync = time.monotonic()
        self._mend_end(self._read(budget))

    def add(self, record: Record) -> None:
        """Append a record, unless the file has it."""
        if self.ledger.add(record):
            self.append(record)

    def append(self, record: Record) -> None:
        """Write a record, and leave the ledger as it is."""
        if self._version < VERSION:
            self._write_header()
        self._write(record_line(self._n, record))
        if time.monotonic() > self._last_sync + _SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        with self._naming_the_file():
            os.fsync(self._file.fileno())
        self._last_sync = time.monotonic()

    def _read(self, budget: Budget) -> int:
        """Read all records, and return the length of the file's intact part."""
        n = self._n
        with open(self._file.fileno(), "rb", closefd=False) as buffered:
            reader = Reader(buffered, str(self._path), budget)
            if reader.n not in (n, None):
                raise CheckpointError(
                    f"{self._path} is a checkpoint for n = {reader.n}, not for n = {n}"
                )
            for piece, earlier, later in self.ledger.read(reader):
                raise reader.error(
                    f"it gives {later} for piece {piece_name(piece)}, and an earlier line {earlier}"
                )
        self._version = reader.version
        return reader.intact_bytes

    def _mend_end(self, intact_bytes: int) -> None:
        """Drop a torn end, and stand at the start of a new line after the header."""
        file = self._file
        if file.seek(0, os.SEEK_END) > intact_bytes:
            file.truncate(intact_bytes)
        if not intact_bytes:
            file.seek(0)
            self._write_header()
            return
        file.seek(intact_bytes - 1)
        if file.read(1) != b"\n":
            self._write(b"\n")

    def _write_header(self) -> None:
        self._write(header_line(self._n))
        self._version = VERSION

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
