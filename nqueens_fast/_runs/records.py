"""The text of a checkpoint file: a header, then a line for each run and each finished piece.

docs/long-runs.md has the format.
"""

import codecs
import itertools
import re
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TypeAlias

from _fastcore.budget import Budget
from _fastcore.compiler.machine import Machine
from nqueens_fast._counting.pieces import (
    HALF_TURN,
    MAX_N,
    QUARTER_TURN,
    Piece,
    SplitPiece,
    SymmetricPiece,
)
from nqueens_fast._runs.piece_index import Shard

VERSION = 2

_LONGEST_LINE = 1 << 28  # more zeros than a power cut can leave, but not all of a foreign file
_CHECKSUM_LENGTH = len(" 01234567")

_TURNS = {"h": HALF_TURN, "q": QUARTER_TURN}
_LETTERS = {turn: letter for letter, turn in _TURNS.items()}

_HEADER = re.compile(rb"nqueens-fast checkpoint (?P<version>\d{1,9}) ")
_OUTCOME = r"(?P<value>\d{1,18})(?: (?P<run>[0-9a-f]{8}) (?P<seconds>\d{1,12}\.\d+))?"
_SPLIT = re.compile(rf"s (?P<rows>[0-9a-f]+) (?P<batch>\d+) {_OUTCOME}")
_SYMMETRIC = re.compile(rf"(?P<turn>[hq]) (?P<columns>\d+(?:,\d+)*) {_OUTCOME}")
_RUN = re.compile(
    r"run (?P<id>[0-9a-f]{8}) (?P<date>\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ) "
    r"(?P<release>[!-~]+) (?P<instruction_set>[!-~]+) (?P<cpu>[ -~]*)"
)
_SHARD = re.compile(r"shard (?P<number>[1-9]\d*)/(?P<of>[1-9]\d{0,8})")


class CheckpointError(ValueError):
    """A file cannot serve as a checkpoint of this count. It has not been changed."""


class Finished(NamedTuple):
    piece: Piece
    value: int
    run: str | None = None  # its id. Format 1 has neither that nor a time.
    seconds: float = 0.0


class Run(NamedTuple):
    """One call of a count, on one kind of machine."""

    id: str
    date: str
    machine: Machine


Record: TypeAlias = Finished | Run | Shard


def piece_name(piece: Piece) -> str:
    if isinstance(piece, SplitPiece):
        return f"s {piece.even_rows:x} {piece.batch}"
    columns = ",".join(map(str, piece.columns))
    return f"{_LETTERS[piece.turn]} {columns}"


def header_line(n: int, version: int = VERSION) -> bytes:
    return _sealed(n, f"nqueens-fast checkpoint {version} n={n}".encode()) + b"\n"


def record_line(n: int, record: Record) -> bytes:
    if isinstance(record, Shard):
        text = f"shard {record}"
    elif isinstance(record, Run):
        release, cpu, instruction_set = record.machine
        text = f"run {record.id} {record.date} {release} {instruction_set} {cpu}"
    else:
        text = f"{piece_name(record.piece)} {record.value}"
        if record.run is not None:
            text += f" {record.run} {record.seconds:.6f}"
    return _sealed(n, text.encode()) + b"\n"


def _sealed(n: int, text: bytes) -> bytes:
    """The checksum starts from n, so that a line from another count never passes."""
    return b"%s %08x" % (text, zlib.crc32(text, n))


def _is_sealed(n: int, line: bytes) -> bool:
    sealed = line.rstrip()
    return sealed == _sealed(n, sealed[:-_CHECKSUM_LENGTH])


class Reader:
    """Reads a checkpoint. `n` is None if the file was cut off before its header was whole.

    A power cut leaves zeros wherever a block had not reached the disk. The records that they tear
    are passed over, as is a last one that is cut short. So a file may be read while it grows.
    A later header raises the file's `version`.
    """

    def __init__(self, file: BinaryIO, name: str, budget: Budget) -> None:
        self.name = name
        self.line_number = 1
        self.version = 1
        self.intact_bytes = 0  # all but a torn last line
        self._budget = budget
        lines = iter(lambda: file.readline(_LONGEST_LINE), b"")
        first, second = next(lines, b""), next(lines, b"")
        self.n = self._board_size(first.removeprefix(codecs.BOM_UTF8), second)
        self._lines = itertools.chain([second], lines)
        if self.n is not None:
            self.intact_bytes = len(first)

    def __iter__(self) -> Iterator[Record]:
        if self.n is None:
            return
        for line in self._lines:
            self._budget.check()
            self.line_number += 1
            if _is_sealed(self.n, line):
                if not self._note_header(line):
                    yield self._parse(line.rstrip()[:-_CHECKSUM_LENGTH].decode("ascii", "replace"))
            elif not line.endswith(b"\n") and len(line) < _LONGEST_LINE:
                return
            elif line.strip() and b"\0" not in line:
                raise self.error("its checksum is wrong")
            self.intact_bytes += len(line)

    def error(self, cause: str) -> CheckpointError:
        return CheckpointError(f"{self.name}, line {self.line_number}, is corrupt: {cause}")

    def _board_size(self, first: bytes, second: bytes) -> int | None:
        """If zeros have torn the header, the next line's checksum tells n."""
        headers = {
            header_line(n, version): n
            for n, version in itertools.product(range(MAX_N + 1), range(1, VERSION + 1))
        }
        written, zero, _ = first.partition(b"\0")
        for header, n in headers.items():
            if first.rstrip() == header.rstrip():
                self._note_header(first)
                return n
            if header.startswith(written) and zero and _is_sealed(n, second):
                return n
        written = first.rstrip(b"\0")
        if not second and any(header.startswith(written) for header in headers):
            return None
        if not self._note_header(first):
            raise CheckpointError(f"{self.name} is not a checkpoint of nqueens-fast")
        raise self.error("the header is damaged")

    def _note_header(self, line: bytes) -> bool:
        """Whether a line is a header. If so, take its version."""
        found = _HEADER.match(line)
        if not found:
            return False
        self.version = max(self.version, int(found["version"]))
        if self.version > VERSION:
            raise CheckpointError(
                f"{self.name} has checkpoint format {self.version}, which needs a newer release"
            )
        return True

    def _parse(self, text: str) -> Record:
        if found := _SPLIT.fullmatch(text):
            return _finished(SplitPiece(int(found["rows"], 16), int(found["batch"])), found)
        if found := _SYMMETRIC.fullmatch(text):
            columns = tuple(map(int, found["columns"].split(",")))
            return _finished(SymmetricPiece(_TURNS[found["turn"]], columns), found)
        if found := _RUN.fullmatch(text):
            return Run(found["id"], found["date"], Machine(*found.group(*Machine._fields)))
        if found := _SHARD.fullmatch(text):
            return Shard(int(found["number"]), int(found["of"]))
        raise self.error("it is no known kind of record")


def _finished(piece: Piece, outcome: re.Match[str]) -> Finished:
    return Finished(piece, int(outcome["value"]), outcome["run"], float(outcome["seconds"] or 0))
