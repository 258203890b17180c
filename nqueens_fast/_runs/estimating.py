"""Predicting a count's total and its time."""

from dataclasses import dataclass

from _fastcore.budget import Budget
from _fastcore.checks import random_seed, seconds, thread_count, whole_number
from nqueens_fast._counting.pieces import MAX_N
from nqueens_fast._runs.piece_index import PieceIndex

MAX_SAMPLES = 1_000_000


@dataclass(frozen=True)
class Estimate:
    """The expected `total`, and the `seconds` that one core like this one needs for it.

    The errors are standard errors.
    """

    n: int
    total: float
    total_error: float
    seconds: float
    seconds_error: float
    samples: int


def estimate(
    n: int,
    *,
    samples: int = 200,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    timeout: float | None = None,
) -> Estimate:
    """Predict TOTAL and the core time of `count(n)`.

    A count with no more pieces than `samples` is simply run. Raises `TimeoutError` after `timeout`
    seconds.

    >>> guess = queens.estimate(18, samples=50)
    >>> abs(guess.total - 666_090_624) < 4 * guess.total_error
    True
    """
    n = whole_number(n, "n", 0, MAX_N)
    samples = whole_number(samples, "samples", 2, MAX_SAMPLES)
    seed = random_seed(seed)
    threads = thread_count(threads)
    timeout = seconds(timeout)
    from nqueens_fast._runs import sampling

    budget = Budget(timeout)
    index = PieceIndex(n)
    if len(index) <= samples:
        samples = len(index)
        total, core_time = sampling.by_counting(n, budget)
    else:
        draws = sampling.draw_pieces(index, samples, seed, budget)
        total, core_time = sampling.by_sampling(index, draws, threads, progress, budget)
    return Estimate(n, total.value, total.error, core_time.value, core_time.error, samples)
