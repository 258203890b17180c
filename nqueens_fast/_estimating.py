"""Predicting a count's total, its time, and the time to verify it."""

import math
from dataclasses import asdict, dataclass
from typing import SupportsFloat, SupportsIndex

import numpy as np

from _fastcore.checks import random_seed, whole_number
from _fastcore.progress import Progress
from nqueens_fast._counting.pieces import MAX_N
from nqueens_fast._counting.workers import checked_workers
from nqueens_fast._runs.piece_index import PieceIndex
from nqueens_fast._verifying.audit import USUAL_PIECES

MAX_SAMPLES = 1_000_000

_SAMPLES_PER_RECOUNT = 4  # one search of a recount can take seconds


@dataclass(frozen=True)
class Estimate:
    """The expected `total`, and the `seconds` that one core like this one needs for it.

    `verify_seconds` is the core time of `verify` with its usual 20 pieces, and `verify_all_seconds`
    that with all of them. The errors are standard errors.
    """

    n: int
    total: float
    total_error: float
    seconds: float
    seconds_error: float
    samples: int
    verify_seconds: float
    verify_all_seconds: float
    verify_all_seconds_error: float

    def to_dict(self) -> dict[str, float]:
        """What `estimate --json` prints."""
        return asdict(self)


def estimate(
    n: SupportsIndex,
    *,
    samples: SupportsIndex = 200,
    seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    timeout: SupportsFloat | None = None,
) -> Estimate:
    """Predict TOTAL and the core times of `count(n)` and of `verify`.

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
    from nqueens_fast._verifying import pricing

    workers = checked_workers(threads, progress, timeout)
    index = PieceIndex(n)
    if len(index) <= samples:
        total, seconds = sampling.by_counting(n, workers.budget)
        counting = total, 0.0, seconds, 0.0, len(index)
    else:
        totals, times = sampling.by_sampling(index, samples, seed, workers)
        counting = *_stratified_mean(totals), *_stratified_mean(times), samples
    if not len(index):
        return Estimate(n, *counting, 0.0, 0.0, 0.0)
    recounts = max(2, min(samples, len(index)) // _SAMPLES_PER_RECOUNT)
    verify_all, error = _stratified_mean(pricing.by_sampling(index, recounts, seed, workers))
    return Estimate(n, *counting, verify_all * min(1, USUAL_PIECES / len(index)), verify_all, error)


def _stratified_mean(values: list[float]) -> tuple[float, float]:
    """The mean and its standard error.

    Neighboring strata are alike, so a difference of neighbors has twice a draw's variance.
    """
    variance = np.mean(np.diff(values) ** 2) / 2
    return float(np.mean(values)), math.sqrt(variance / len(values))
