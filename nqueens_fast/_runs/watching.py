"""How far a count has come, from checkpoints that may still be growing."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, SupportsFloat

from _fastcore.budget import Budget
from _fastcore.progress import rough_time
from _fastcore.text import counted
from nqueens_fast._runs.checkpoint import PathLike
from nqueens_fast._runs.collating import Collation, as_paths
from nqueens_fast._runs.ledger import UnfinishedShard
from nqueens_fast._runs.piece_index import WHOLE
from nqueens_fast._sources import Source, described


@dataclass(frozen=True)
class Status:
    """The count for `n` has `done` so many of its `pieces`, which are this `share` of the work.

    `core_seconds` is what they took, and `seconds_left` what the others should take on one core, at
    the same pace. Pieces of checkpoint format 1 have no time, and while there is no other,
    `seconds_left` is None. It prints as a report.
    """

    n: int
    done: int
    pieces: int
    share: float
    core_seconds: float
    seconds_left: float | None
    unfinished_shards: list[UnfinishedShard]
    sources: list[Source]

    def to_dict(self) -> dict[str, Any]:
        """What `status --json` prints."""
        return asdict(self)

    def __str__(self) -> str:
        percent = math.floor(1000 * self.share) / 10
        pieces = f"{self.done:,} of {counted(self.pieces, 'piece')}"
        head = f"n = {self.n}: {percent:g}% of the work is done, in {pieces}."
        return "\n".join([head, self._times(), *self._shards(), *described(self.sources)])

    def _times(self) -> str:
        spent = f"{rough_time(self.core_seconds)} spent"
        if any(source.core_seconds is None for source in self.sources):
            spent += " on the pieces that have a time"
        if self.done == self.pieces:
            return f"Core time: {spent}. Run merge for the counts."
        if self.seconds_left is None:
            return f"Core time: {spent}. The next piece will tell what is left."
        return f"Core time: {spent}, and about {rough_time(self.seconds_left)} left."

    def _shards(self) -> list[str]:
        alike: dict[str, list[int]] = {}
        for each in self.unfinished_shards:
            state = "are unfinished" if each.has_file else "have no file"
            alike.setdefault(f"Shards of {each.shards} that {state}", []).append(each.shard)
        return [f"{title}: {_ranges(numbers)}" for title, numbers in alike.items()]


def status(paths: Iterable[PathLike] | PathLike, *, timeout: SupportsFloat | None = None) -> Status:
    """How far the count in some checkpoint files has come. They may be in use, and are only read.

    A piece that several files have is charged once. Raises `CheckpointError` if files disagree, and
    `TimeoutError` after `timeout` seconds.

    >>> queens.count_shard(12, 1, 2, checkpoint="half.ckpt")
    >>> found = queens.status("half.ckpt")
    >>> 0 < found.share < 1, [each.shard for each in found.unfinished_shards]
    (True, [2])
    """
    files = as_paths(paths)
    budget = Budget(timeout)
    collation = Collation(files, budget)
    collation.check_agreement()
    ledger, results = collation.ledger, collation.ledger.results
    sources = ledger.sources()
    spent = round(math.fsum(source.core_seconds or 0 for source in sources), 6)
    share, left = 1.0, None if results.missing else 0.0
    if results.missing:
        from nqueens_fast._runs.forecast import Forecast

        forecast = Forecast(results.index, budget)
        done = forecast.of(results.finished_places(WHOLE))
        share = done / forecast.total
        if results.done > ledger.untimed.done:
            timed = done - forecast.of(ledger.untimed.finished_places(WHOLE))
            left = (forecast.total - done) * spent / timed
    shards = ledger.unfinished_shards()
    return Status(results.n, results.done, len(results.index), share, spent, left, shards, sources)


def _ranges(numbers: list[int]) -> str:
    """Rising numbers as in 2,5-9, which Slurm's --array takes."""
    parts = []
    for _, pairs in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        parts.append(f"{first}-{rest[-1]}" if rest else str(first))
    return ",".join(parts)
