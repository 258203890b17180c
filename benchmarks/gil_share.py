"""The share of a count's time in which it holds the GIL: `python -m benchmarks.gil_share [N]`.

That share limits what more cores can gain. All processor time outside the two kernels that release
the GIL counts as held. The first count also plans its batches, which later ones find cached.
"""

import sys
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

import nqueens_fast
from nqueens_fast._counting import symmetric, workspace
from nqueens_fast._counting.published import COUNTS
from nqueens_fast._runs.running import load_kernels

THREADS = (1, 1, 2, 16)  # more threads than cores still show what each thread adds


def seconds(n: int, threads: int) -> tuple[float, float]:
    """The processor time of a count, and how much of that is spent without the GIL."""
    released: list[float] = []

    def timed(kernel: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.thread_time()
            value = kernel(*arguments)
            released.append(time.thread_time() - started)
            return value

        return call

    with (
        mock.patch.object(workspace, "count_terms", timed(vars(workspace)["count_terms"])),
        mock.patch.object(symmetric, "count_turned", timed(vars(symmetric)["count_turned"])),
    ):
        started = time.process_time()
        counts = nqueens_fast.count(n, threads=threads)
        spent = time.process_time() - started
    assert (counts.total, counts.unique) == COUNTS[n]
    return spent, sum(released)


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 19
    load_kernels(size)
    for threads in THREADS:
        spent, released = seconds(size, threads)
        held = spent - released
        print(f"{threads:>2} threads: {1e3 * held:.1f} ms of {spent:.3f} s, or {held / spent:.2%}")
