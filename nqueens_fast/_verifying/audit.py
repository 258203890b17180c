"""Auditing checkpoint files: choose recorded pieces, recount them, and name the wrong lines."""

import collections
import dataclasses
import hashlib
import heapq
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, SupportsFloat, SupportsIndex

from _fastcore.budget import Budget
from _fastcore.checks import random_seed, whole_number
from _fastcore.progress import Progress
from _fastcore.text import counted, printable
from nqueens_fast._counting.pieces import Piece, SplitPiece
from nqueens_fast._counting.workers import Workers, checked_workers
from nqueens_fast._runs.checkpoint import PathLike
from nqueens_fast._runs.collating import Collation, as_paths
from nqueens_fast._runs.records import piece_name
from nqueens_fast._runs.results import Results
from nqueens_fast._sources import Source, described

USUAL_PIECES = 20

_NAMED_PIECES = 50  # in the text
_SYMMETRIC_WORK = 0.01  # a symmetric piece against one of the color split, for the progress line


@dataclasses.dataclass(frozen=True)
class WrongRecord:
    """A line of a checkpoint whose value is not that of the recount. Lines count from 1."""

    path: str
    line: int
    piece: str
    recorded: int
    recounted: int

    def __str__(self) -> str:
        values = f"is recorded as {self.recorded}, but the recount gives {self.recounted}"
        return f"{printable(self.path)}, line {self.line}: piece {self.piece} {values}"


@dataclasses.dataclass(frozen=True)
class Verification:
    """What `verify` found: it `checked` so many of the `recorded` pieces of the count for `n`.

    `wrong` has each line that disagrees with the recount. It proves nothing if `checked` is 0.
    `pieces` names those that were checked, `seed` chose them, and `sources` has the runs behind the
    files. It prints as a report.
    """

    n: int
    checked: int
    recorded: int
    wrong: list[WrongRecord]
    seed: int
    pieces: list[str]
    sources: list[Source]

    @property
    def share(self) -> float:
        """The share of the recorded pieces that was checked, from 0 to 1."""
        return self.checked / self.recorded if self.recorded else 0.0

    @property
    def summary(self) -> str:
        """One sentence on what was checked, and with what result."""
        recorded = counted(self.recorded, "recorded piece")
        if not self.checked:
            return f"Nothing was checked, of {recorded} for n = {self.n}."
        percent = min(100 * self.share, 100 if self.checked == self.recorded else 99.9)
        verdict = counted(len(self.wrong), "wrong line") if self.wrong else "no wrong line"
        return (
            f"Recounted {self.checked:,} of {recorded} for n = {self.n} "
            f"({percent:.3g}%), and found {verdict}."
        )

    def to_dict(self) -> dict[str, Any]:
        """What `verify --json` prints."""
        return {**dataclasses.asdict(self), "share": self.share}

    def __str__(self) -> str:
        lines = [*map(str, self.wrong), self.summary]
        if self.pieces:
            names = self.pieces[:_NAMED_PIECES]
            if self.checked > len(names):
                names.append(f"and {self.checked - len(names):,} more")
            lines.append(f"Checked with seed {self.seed}: {'; '.join(names)}.")
        return "\n".join([*lines, *described(self.sources)])


def verify(
    paths: Iterable[PathLike] | PathLike,
    *,
    pieces: SupportsIndex | None = USUAL_PIECES,
    seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    timeout: SupportsFloat | None = None,
) -> Verification:
    """Recount a sample of the pieces in checkpoint files, or all if `pieces` is None.

    The recount is a plain search that shares no code with the counter, and is far slower. `seed`
    chooses the sample. It has a piece of each kind if there is room, and all those on which the
    files disagree. The files may be unfinished, and are only read. Raises `TimeoutError` after
    `timeout` seconds. That, like `KeyboardInterrupt`, tells what was found until then.

    >>> _ = queens.count(12, checkpoint="12.ckpt")
    >>> found = queens.verify("12.ckpt", pieces=5)
    >>> found.checked, found.wrong
    (5, [])
    """
    files = as_paths(paths)
    size = None if pieces is None else whole_number(pieces, "pieces", 1)
    seed = random_seed(seed)
    workers = checked_workers(threads, progress, timeout)
    collation = Collation(files, workers.budget)
    results = collation.ledger.results
    recorded = results.done
    chosen = _chosen(results, collation.disputed, size or recorded, seed, workers.budget)
    unchecked = collation.claims(chosen)
    wrong: list[WrongRecord] = []

    def so_far() -> Verification:
        wrong.sort(key=lambda record: (record.path, record.line))
        names = [piece_name(piece) for piece in chosen if piece not in unchecked]
        sources = collation.ledger.sources()
        return Verification(results.n, len(names), recorded, wrong, seed, names, sources)

    try:
        for piece, value in _recounted(results.n, chosen, workers):
            wrong += [
                WrongRecord(path, line, piece_name(piece), claimed, value)
                for path, line, claimed in unchecked.pop(piece)
                if claimed != value
            ]
    except TimeoutError as error:
        raise TimeoutError(f"{error}. Until then:\n{so_far()}") from None
    except KeyboardInterrupt as interruption:
        interruption.add_note(f"Until then:\n{so_far()}")
        raise
    return so_far()


def _chosen(
    results: Results, disputed: set[Piece], size: int, seed: int, budget: Budget
) -> list[Piece]:
    """Every piece draws a lot, so a sample does not depend on the order of lines or files."""

    def lot(piece: Piece) -> bytes:
        budget.check()
        return hashlib.blake2b(f"{seed} {piece_name(piece)}".encode(), digest_size=8).digest()

    recorded = (piece for piece, _ in results.items() if piece not in disputed)
    kinds = [heapq.nsmallest(size, kind, key=lot) for _, kind in itertools.groupby(recorded, _kind)]
    one_of_each = [winners[0] for winners in kinds]
    others = heapq.merge(*(winners[1:] for winners in kinds), key=lot)
    in_order = [*sorted(disputed, key=lot), *one_of_each, *others]
    return in_order[: max(size, len(disputed))]


def _kind(piece: Piece) -> int | None:
    """Results have the pieces of one kind together."""
    return None if isinstance(piece, SplitPiece) else piece.turn


def _recounted(n: int, pieces: list[Piece], workers: Workers) -> Iterator[tuple[Piece, int]]:
    """Each piece with its value, as it finishes."""
    from nqueens_fast._verifying.recounting import Recounter

    parts = itertools.chain.from_iterable(map(Recounter(n).parts, pieces))
    begun: dict[Piece, list[int]] = collections.defaultdict(list)
    with workers.finishing(
        f"verifying n = {n}",
        lambda part, budget: part.recount(budget),
        parts,
        total=sum(map(_work, pieces)),
        cost=lambda part: _work(part.piece) / part.of,
    ) as finished:
        for part, value in finished:
            begun[part.piece].append(value)
            if len(begun[part.piece]) == part.of:
                yield part.piece, sum(begun.pop(part.piece))


def _work(piece: Piece) -> float:
    return 1.0 if isinstance(piece, SplitPiece) else _SYMMETRIC_WORK
