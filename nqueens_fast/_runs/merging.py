"""Adding up checkpoint files, such as those of the shards of a count."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import SupportsFloat

import numpy as np

from _fastcore.budget import Budget
from _fastcore.text import counted
from nqueens_fast._counts import Counts
from nqueens_fast._runs.checkpoint import (
    PathLike,
    as_path,
    check_can_append,
    open_checkpoint,
)
from nqueens_fast._runs.collating import Collation, as_paths
from nqueens_fast._runs.piece_index import Shard
from nqueens_fast._runs.records import CheckpointError, Finished, piece_name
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
    timeout: SupportsFloat | None = None,
) -> Counts:
    """The counts that checkpoint files add up to. The files may overlap, and are only read.

    Raises `IncompleteCount` if pieces are missing, `CheckpointError` if files disagree,
    `ArithmeticError` if the sum differs from a published count, and `TimeoutError` after `timeout`
    seconds. Unless they disagree, their records are first added to the checkpoint `output`, from
    which `count` can go on.

    >>> queens.count(10, checkpoint="10.ckpt") == queens.merge("10.ckpt")
    True
    """
    files = as_paths(paths)
    target = None if output is None else as_path(output, "output")
    budget = Budget(timeout)
    if target:
        check_can_append(target)
        if target.exists() and target not in files:
            files.append(target)
    collation = Collation(files, budget)
    if collation.disputed:
        raise CheckpointError(_what_is_disputed(collation))
    results = collation.results
    if target:
        _write_all(target, results, collation.shards, budget)
    if results.missing:
        raise IncompleteCount(_what_is_missing(results, collation.shards), results)
    return results.counts()


def _write_all(path: Path, results: Results, shards: set[Shard], budget: Budget) -> None:
    """Add to a checkpoint what it lacks."""
    with open_checkpoint(path, results.n, budget) as checkpoint:
        for shard in sorted(shards - checkpoint.shards):
            checkpoint.append(shard)
        for piece, value in results.items():
            budget.check()
            if checkpoint.results.add(piece, value) is None:
                checkpoint.append(Finished(piece, value))


def _what_is_disputed(collation: Collation) -> str:
    disputed = collation.disputed
    named = sorted(disputed, key=piece_name)[:_NAMED_PIECES]
    lines = [f"the files disagree on {counted(len(disputed), 'piece')}:"]
    for piece, claims in collation.claims(named).items():
        sides = (f"{value} in {path}, line {line}" for path, line, value in claims)
        lines.append(f"  {piece_name(piece)}: {'; '.join(sides)}")
    if len(disputed) > len(named):
        lines.append(f"  and {len(disputed) - len(named):,} more")
    return "\n".join(lines)


def _what_is_missing(results: Results, shards: set[Shard]) -> str:
    pieces = counted(len(results.index), "piece")
    lines = [f"the count for n = {results.n} lacks {results.missing:,} of its {pieces}"]
    for of in sorted({shard.of for shard in shards}):
        gaps = _missing_by_shard(results, of)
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


def _missing_by_shard(results: Results, of: int) -> dict[int, int]:
    """The number of missing pieces for each of `of` shards that lacks any."""
    index = results.index
    counts = np.zeros(min(of, len(index)) + 1, np.int64)
    for group in range(len(index.groups)):
        np.add.at(counts, index.shard_numbers(group, results.missing_places(group), of), 1)
    numbers = np.flatnonzero(counts)
    return dict(zip(numbers.tolist(), counts[numbers].tolist(), strict=True))


def _missing_names(results: Results) -> Iterator[str]:
    for group in range(len(results.index.groups)):
        for place in results.missing_places(group).tolist():
            yield piece_name(results.index.piece(group, place))
