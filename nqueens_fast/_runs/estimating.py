"""Predicting a count's total and its time."""

import math
from dataclasses import asdict, dataclass
from typing import SupportsFloat, SupportsIndex

import numpy as np

from _fastcore.checks import random_seed, whole_number
from nqueens_fast._counting.pieces import MAX_N
from nqueens_fast._counting.workers import checked_workers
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

    def to_dict(self) -> dict[str, float]:
        """What `estimate --json` prints."""
        return asdict(self)


def estimate(
    n: SupportsIndex,
    *,
    samples: SupportsIndex = 200,
    seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: bool = False,
    timeout: SupportsFloat | None = None,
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
    from nqueens_fast._runs import sampling

    workers = checked_workers(threads, progress, timeout)
    index = PieceIndex(n)
    if len(index) <= samples:
        total, seconds = sampling.by_counting(n, workers.budget)
        return Estimate(n, total, 0.0, seconds, 0.0, len(index))
    totals, times = sampling.by_sampling(index, samples, seed, workers)
    return Estimate(n, *_stratified_mean(totals), *_stratified_mean(times), samples)


def _stratified_mean(values: list[float]) -> tuple[float, float]:
    """The mean and its standard error.

    Neighboring strata are alike, so a difference of neighbors has twice a draw's variance.
    """
    variance = np.mean(np.diff(values) ** 2) / 2
    return float(np.mean(values)), math.sqrt(variance / len(values))
