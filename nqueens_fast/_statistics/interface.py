"""The public functions: check the arguments, and choose between a listing and the color split."""

from typing import SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.checks import random_seed, whole_number
from _fastcore.progress import Progress
from nqueens_fast._arrays import BatchArray, parts
from nqueens_fast._boards.listing import steps
from nqueens_fast._boards.memory import check_room
from nqueens_fast._counting.workers import checked_workers
from nqueens_fast._drawing.notebook import Boards, SquareCounts
from nqueens_fast._runs.checkpoint import PathLike, as_path

MAX_SIZE = 28  # TOTAL must fit an int64

_LAST_LISTED_SIZE = 11  # up to here, listing all boards is quicker than setting up the pieces
_SYMMETRIES = 8
_MOST_DRAWS = 10**12
_DRAWS_PER_ROUND = 1 << 21  # more share the work on a piece, but take longer to sort


def count_by_square(
    n: SupportsIndex,
    *,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    timeout: SupportsFloat | None = None,
) -> NDArray[np.int64]:
    """An (n, n) array with the number of solutions that have a queen on each square.

    Every row adds up to TOTAL, and row 0 has the counts by first-row queen. In Jupyter, the array
    shows as a heat map. n is at most 28, and the other arguments are those of `count`.

    >>> queens.count_by_square(8)[0].tolist()
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    n = whole_number(n, "n", 0, MAX_SIZE)
    workers = checked_workers(threads, progress, timeout)
    if n <= _LAST_LISTED_SIZE:
        counts = (_listed(n, workers.budget)[..., None] == np.arange(n)).sum(axis=0, dtype=np.int64)
    else:
        from nqueens_fast._statistics.census import square_counts

        counts = square_counts(n, workers)
    return counts.view(SquareCounts)


def sample(
    n: SupportsIndex,
    size: SupportsIndex,
    *,
    seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    checkpoint: PathLike | None = None,
    timeout: SupportsFloat | None = None,
) -> BatchArray:
    """A (size, n) array of independent random solutions. All solutions are exactly equally likely.

    Equal seeds give equal boards. From n = 12 on it starts with a whole count, which a finished
    `checkpoint` saves. n is at most 28, and the other arguments are those of `count`.

    >>> boards = queens.sample(14, 100, seed=1)
    >>> boards.shape, bool(queens.is_solution(boards).all())
    ((100, 14), True)
    """
    n = whole_number(n, "n", 0, MAX_SIZE)
    size = whole_number(size, "size", 0, _MOST_DRAWS)
    rng = np.random.default_rng(random_seed(seed))
    path = None if checkpoint is None else as_path(checkpoint, "checkpoint")
    workers = checked_workers(threads, progress, timeout)
    check_room(size * max(n, 1), f"{size:,} boards for n = {n}", "Draw several smaller samples")
    boards = np.empty((size, n), np.int8)
    if not size:
        return boards.view(Boards)
    if n <= _LAST_LISTED_SIZE:
        listed = _listed(n, workers.budget)
        if not len(listed):
            raise ValueError(f"there is no solution for n = {n} to draw")
        for part in parts(boards):
            workers.budget.check()
            boards[part] = listed[rng.integers(len(listed), size=len(boards[part]))]
        return boards.view(Boards)

    from nqueens_fast._statistics.census import Ranking

    ranking = Ranking(n, workers, path)
    for start in range(0, size, _DRAWS_PER_ROUND):
        drawn = boards[start : start + _DRAWS_PER_ROUND]
        ranks = rng.integers(ranking.total, size=len(drawn))
        drawn[:] = ranking.boards(ranks, rng.integers(_SYMMETRIES, size=len(drawn)))
    return boards.view(Boards)


def _listed(n: int, budget: Budget) -> NDArray[np.int8]:
    return np.concatenate(list(steps(n, False, budget)))
