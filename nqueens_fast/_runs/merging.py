"""Adding up checkpoint files, such as those of the shards of a count."""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator
from typing import SupportsFloat

from _fastcore.budget import Budget
from _fastcore.text import counted
from nqueens_fast._counts import Counts
from nqueens_fast._runs.checkpoint import (
    PathLike,
    as_path,
    check_can_append,
    open_checkpoint,
)
from nqueens_fast._runs.collating import NAMED_PIECES, Collation, as_paths
from nqueens_fast._runs.ledger import Ledger
from nqueens_fast._runs.records import piece_name
from nqueens_fast._runs.results import Results

_NAMED_SHARDS = 100  # the most that one message names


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
    """The counts that checkpoint files add up to, with their `sources`.

    The files may overlap, and are only read. Raises `IncompleteCount` if pieces are missing,
    `CheckpointError` if files disagree, `ArithmeticError` if the sum differs from a published
    count, and `TimeoutError` after `timeout` seconds. Unless they disagree, their records are first
    added to the checkpoint `output`, from which `count` can go on.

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
    collation.check_agreement()
    ledger, results = collation.ledger, collation.ledger.results
    if target:
        readers = collation.read_again()
        with open_checkpoint(target, results.n, budget) as checkpoint:
            for record in itertools.chain.from_iterable(readers):
                checkpoint.add(record)
    if results.missing:
        raise IncompleteCount(_what_is_missing(ledger), results)
    return dataclasses.replace(results.counts(), sources=tuple(ledger.sources()))


def _what_is_missing(ledger: Ledger) -> str:
    results = ledger.results
    pieces = counted(len(results.index), "piece")
    lines = [f"the count for n = {results.n} lacks {results.missing:,} of its {pieces}"]
    unfinished = ledger.unfinished_shards()
    for each in unfinished[:_NAMED_SHARDS]:
        state = "is unfinished" if each.has_file else "has no file"
        missing = counted(each.missing, "piece")
        lines.append(f"  shard {each.shard}/{each.shards} {state}: {missing} missing")
    if len(unfinished) > _NAMED_SHARDS:
        lines.append(f"  and {len(unfinished) - _NAMED_SHARDS:,} more shards")
    names = list(itertools.islice(_missing_names(results), NAMED_PIECES))
    if results.missing > len(names):
        names.append(f"and {results.missing - len(names):,} more")
    lines.append(f"  missing: {'; '.join(names)}")
    return "\n".join(lines)


def _missing_names(results: Results) -> Iterator[str]:
    for group in range(len(results.index.groups)):
        for place in results.missing_places(group).tolist():
            yield piece_name(results.index.piece(group, place))
