"""The public ways to count: check the arguments, load the kernels, and start the clock."""

import dataclasses
import numbers
import reprlib
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import SupportsFloat, SupportsIndex

import numpy as np

from _fastcore.budget import Budget
from _fastcore.checks import seconds, whole_number
from _fastcore.progress import Progress
from _fastcore.threads import run_one
from nqueens_fast._counting.pieces import MAX_N
from nqueens_fast._counting.sets import EVEN, ODD, black_set_size
from nqueens_fast._counting.workers import Workers, checked_workers
from nqueens_fast._counts import Counts, SymmetricCounts
from nqueens_fast._ladder.variants import COLOR_SPLIT, VariantName, checked
from nqueens_fast._runs.checkpoint import PathLike, as_path
from nqueens_fast._runs.piece_index import WHOLE, Shard, checked_shard
from nqueens_fast._runs.results import Results

_LAST_SMALL_N = 11  # up to here, a bit-mask search ends before the color split has been set up


def count(
    n: SupportsIndex,
    *,
    variant: VariantName = "auto",
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    checkpoint: PathLike | None = None,
    executor: Executor | None = None,
    timeout: SupportsFloat | None = None,
) -> Counts:
    """Count the solutions on an n x n board, for n from 0 to 32.

    `variant` is a name from `VARIANTS`, or "auto" for the fastest way. `threads` defaults to the
    cores that this process may use. `progress` is True to show the time left, or a function that is
    called with (done, total) on the caller's thread. Finished work is recorded in the file
    `checkpoint`, and a later call resumes from it. An `executor` takes the work in place of local
    threads; `threads` then says how many tasks it can run at once. Raises `TimeoutError` after
    `timeout` seconds.

    >>> queens.count(8)
    Counts(n=8, total=92, unique=12, count2=0, count4=1, count8=11)
    """
    n, name = checked(n, variant)
    is_plain = checkpoint is None and executor is None
    is_small = variant == "auto" and n <= _LAST_SMALL_N and is_plain
    if name == COLOR_SPLIT and not is_small:
        return _finish(n, WHOLE, threads, progress, checkpoint, executor, timeout).counts()
    if not is_plain:
        raise ValueError(f"checkpoints and executors need the variant color-split, not {name}")
    import nqueens_fast._ladder.counting as ladder  # `from` would take a microsecond longer

    workers = checked_workers(threads, progress, timeout)
    if is_small:
        return dataclasses.replace(ladder.count_on_ladder(n, "mirror", workers), nodes=None)
    return ladder.count_on_ladder(n, name, workers)


def count_shard(
    n: SupportsIndex,
    shard: SupportsIndex,
    shards: SupportsIndex,
    *,
    checkpoint: PathLike,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    executor: Executor | None = None,
    timeout: SupportsFloat | None = None,
) -> None:
    """Record share number `shard`, from 1 to `shards`, of the count for n in `checkpoint`.

    `merge` adds up the shards. The other arguments are those of `count`.

    >>> for shard in (1, 2):
    ...     queens.count_shard(12, shard, 2, checkpoint=f"12-{shard}.ckpt")
    >>> queens.merge(["12-1.ckpt", "12-2.ckpt"]).total
    14200
    """
    n = whole_number(n, "n", 0, MAX_N)
    share = checked_shard(shard, shards)
    path = as_path(checkpoint, "checkpoint")
    _finish(n, share, threads, progress, path, executor, timeout)


def _finish(
    n: int,
    shard: Shard,
    threads: object,
    progress: Progress,
    checkpoint: PathLike | None,
    executor: Executor | None,
    timeout: object,
) -> Results:
    path = None if checkpoint is None else as_path(checkpoint, "checkpoint")
    from nqueens_fast._runs.running import finish, load_kernels

    if executor is None:
        workers = checked_workers(threads, progress, timeout)
    else:
        _check_executor(executor)
        threads = None if threads is None else whole_number(threads, "threads", 1)
        if seconds(timeout) is not None:  # a budget cannot see an executor's workers compile
            load_kernels(n)
        workers = Workers(threads, progress, Budget(timeout))
    try:
        return finish(n, workers, path, shard, executor)
    except TimeoutError as error:
        if path is None or not workers.budget.exhausted:
            raise
        raise TimeoutError(f"{error}; the same count will resume from {path}") from None


def _check_executor(executor: object) -> None:
    is_dask_client = hasattr(executor, "get_executor")  # it has a `submit`, but other futures
    if is_dask_client or not callable(getattr(executor, "submit", None)):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's "
            f"get_executor(), not {reprlib.repr(executor)}"
        )


def count_symmetric(
    n: SupportsIndex,
    *,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    timeout: SupportsFloat | None = None,
) -> SymmetricCounts:
    """Count the solutions that a half turn, and a quarter turn, leave unchanged, for n up to 32.

    This takes a tiny share of the time of `count`, whose arguments these are.

    >>> queens.count_symmetric(12)
    SymmetricCounts(n=12, half_turn=80, quarter_turn=8)
    """
    n = whole_number(n, "n", 0, MAX_N)
    from nqueens_fast._counting import symmetric

    workers = checked_workers(threads, progress, timeout)
    return SymmetricCounts(n, *symmetric.count_symmetric(n, workers))


def count_row_set(
    n: SupportsIndex,
    rows: Iterable[SupportsIndex] | SupportsIndex,
    *,
    timeout: SupportsFloat | None = None,
) -> int:
    """The solutions whose queens on even row + column stand on exactly these rows.

    `rows` holds row numbers from 0, or is a mask with bit r for row r. The sum over all row sets is
    TOTAL. Raises `TimeoutError` after `timeout` seconds.

    >>> queens.count_row_set(12, [1, 2, 4, 6, 9, 11])
    48
    """
    n = whole_number(n, "n", 0, MAX_N)
    chosen = _row_numbers(n, rows)
    timeout = seconds(timeout)
    even_rows = sum(1 << (row // 2) for row in chosen if row % 2 == EVEN)
    odd_rows = sum(1 << (row // 2) for row in chosen if row % 2 == ODD)
    if odd_rows.bit_count() != black_set_size(n, even_rows.bit_count(), ODD):
        return 0  # the even columns would not get one queen each
    from nqueens_fast._counting.color_split import count_terms
    from nqueens_fast._counting.rows import board_rows
    from nqueens_fast._counting.terms import plain_terms

    term = plain_terms(board_rows(n), np.array([even_rows]), np.array([odd_rows]))
    return int(run_one(lambda budget: count_terms(term, [0], budget), Budget(timeout)).sum())


def _row_numbers(n: int, rows: object) -> list[int]:
    if isinstance(rows, numbers.Integral):
        mask = whole_number(rows, f"a mask of rows for n = {n}", 0, (1 << n) - 1)
        return [row for row in range(n) if (mask >> row) & 1]
    if not isinstance(rows, Iterable) or isinstance(rows, str | bytes):
        raise TypeError(f"rows must be row numbers or a bit mask, not {reprlib.repr(rows)}")
    chosen: list[int] = []
    for given in rows:
        row = whole_number(given, f"a row for n = {n}", 0, n - 1)
        if row in chosen:
            raise ValueError(f"row {row} is given twice")
        chosen.append(row)
    return chosen
