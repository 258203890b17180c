"""Adding up checkpoint files, such as those of the shards of a count."""

import itertools
import os
import reprlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from _fastcore.budget import Budget
from _fastcore.text import counted
from nqueens_fast._counting.pieces import Piece
from nqueens_fast._counts import Counts
from nqueens_fast._runs.checkpoint import PathLike, as_path, open_checkpoint, read_into
from nqueens_fast._runs.piece_index import Shard
from nqueens_fast._runs.records import CheckpointError, Finished, Reader, piece_name
from nqueens_fast._runs.results import Results

# The most that one message names.
_NAMED_PIECES = 10
_NAMED_SHARDS = 100


class IncompleteCount(ValueError):
    """The files do not hold every piece of the count."""

    def __init__(self, message: str, results: Results | None = None) -> None:
        super().__init__(message)
        self._results = results

    def missing(self) -> Iterator[str]:
        """The names of all the missing pieces, as a checkpoint spells them."""
        return _missing_names(self._results) if self._results else iter(())


def merge(
    paths: Iterable[PathLike] | PathLike,
    *,
    output: PathLike | None = None,
    timeout: float | None = None,
) -> Counts:
    """The counts that checkpoint files add up to. The files may overlap, and are only read.

    Raises `IncompleteCount` if pieces are missing, `CheckpointError` if files disagree, and
    `TimeoutError` after `timeout` seconds. Unless they disagree, their records are first added to
    the checkpoint `output`, from which `count` can go on.

    >>> queens.count(10, checkpoint="10.ckpt") == queens.merge("10.ckpt")
    True
    """
    files = as_paths(paths)
    target = None if output is None else as_path(output, "output")
    budget = Budget(timeout)
    if target and target.is_file():
        files.append(target)
    results, shards, disputed = read_all(files, budget)
    if disputed:
        raise CheckpointError(_what_is_disputed(files, disputed, budget))
    if target:
        _write_all(target, results, shards, budget)
    if results.missing:
        raise IncompleteCount(_what_is_missing(results, shards, budget), results)
    return results.counts()


def as_paths(paths: object) -> list[Path]:
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    if not isinstance(paths, Iterable):
        raise TypeError(f"paths must be a list of checkpoint files, not {reprlib.repr(paths)}")
    return [as_path(path, "a checkpoint") for path in paths]


def readers(files: list[Path], budget: Budget) -> Iterator[Reader]:
    for path in files:
        with path.open("rb") as file:
            yield Reader(file, str(path), budget)


def read_all(files: list[Path], budget: Budget) -> tuple[Results, set[Shard], set[Piece]]:
    """The first value of each piece, the shards that were run, and the pieces with two values."""
    results = None
    first_name = ""
    shards: set[Shard] = set()
    disputed: set[Piece] = set()
    for reader in readers(files, budget):
        if reader.n is None:
            continue
        if results is None:
            results = Results(reader.n)
            first_name = reader.name
        if reader.n != results.n:
            raise CheckpointError(
                f"{reader.name} is a checkpoint for n = {reader.n}, "
                f"but {first_name} is for n = {results.n}"
            )
        disputed.update(found.piece for found in read_into(results, shards, reader))
    if results is None:
        cause = "the files are empty" if files else "no file was given"
        raise CheckpointError(f"there is no checkpoint to read: {cause}")
    return results, shards, disputed


def _write_all(path: Path, results: Results, shards: set[Shard], budget: Budget) -> None:
    """Add to a checkpoint what it lacks."""
    with open_checkpoint(path, results.n, budget) as checkpoint:
        for shard in sorted(shards - checkpoint.shards):
            checkpoint.append(shard)
        for piece, value in results.items():
            budget.check()
            if checkpoint.results.add(piece, value) is None:
                checkpoint.append(Finished(piece, value))


def _what_is_disputed(files: list[Path], disputed: set[Piece], budget: Budget) -> str:
    named = sorted(disputed, key=piece_name)[:_NAMED_PIECES]
    claims: dict[Piece, list[str]] = {piece: [] for piece in named}
    for reader in readers(files, budget):
        for record in reader:
            if isinstance(record, Finished) and record.piece in claims:
                claim = f"{record.value} in {reader.name}, line {reader.line_number}"
                claims[record.piece].append(claim)
    lines = [f"the files disagree on {counted(len(disputed), 'piece')}:"]
    lines += [f"  {piece_name(piece)}: {'; '.join(claims[piece])}" for piece in named]
    if len(disputed) > len(named):
        lines.append(f"  and {len(disputed) - len(named):,} more")
    return "\n".join(lines)


def _what_is_missing(results: Results, shards: set[Shard], budget: Budget) -> str:
    pieces = counted(len(results.index), "piece")
    lines = [f"the count for n = {results.n} lacks {results.missing:,} of its {pieces}"]
    for of in sorted({shard.of for shard in shards}):
        gaps = _missing_by_shard(results, of, budget)
        for number in sorted(gaps)[:_NAMED_SHARDS]:
            shard = Shard(number, of)
            state = "is unfinished" if shard in shards else "has no file"
            lines.append(f"  shard {shard} {state}: {counted(gaps[number], 'piece')} missing")
        if len(gaps) > _NAMED_SHARDS:
            lines.append(f"  and {len(gaps) - _NAMED_SHARDS:,} more shards of {of}")
    names = list(itertools.islice(_missing_names(results), _NAMED_PIECES))
    if results.missing > len(names):
        names.append(f"and {results.missing - len(names):,} more")
    lines.append(f"  missing: {'; '.join(names)}")
    return "\n".join(lines)


def _missing_by_shard(results: Results, of: int, budget: Budget) -> dict[int, int]:
    """The number of missing pieces for each of `of` shards that lacks any."""
    index = results.index
    counts = np.zeros(min(of, len(index)) + 1, np.int64)
    for group in range(len(index.groups)):
        budget.check()
        np.add.at(counts, index.shard_numbers(group, results.missing_places(group), of), 1)
    numbers = np.flatnonzero(counts)
    return dict(zip(numbers.tolist(), counts[numbers].tolist(), strict=True))


def _missing_names(results: Results) -> Iterator[str]:
    for group in range(len(results.index.groups)):
        for place in results.missing_places(group).tolist():
            yield piece_name(results.index.piece(group, place))
