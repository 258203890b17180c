"""`precompile`: small jobs that between them reach every kernel."""

import functools
import tempfile
from pathlib import Path

import numpy as np

import nqueens_fast
from _fastcore.progress import Progress
from _fastcore.rehearsal import Job, rehearse
from nqueens_fast._ladder.variants import VARIANTS

_BOARD_SIZES = (8, 200)  # of int8, and of int32


def precompile(*, progress: Progress = False) -> None:
    """Compile every kernel now, or load it from the cache, so that no later call waits for that.

    The kernels are for this CPU, and are kept on disk for other processes.

    >>> queens.precompile()  # doctest: +SKIP
    """
    jobs: list[Job] = [
        *(functools.partial(nqueens_fast.count, 8, variant=name) for name in VARIANTS),
        lambda: nqueens_fast.count(18),
        lambda: nqueens_fast.estimate(20, samples=2),
        _verify,
        lambda: nqueens_fast.count_by_square(12),
        lambda: nqueens_fast.sample(12, 1),
        *(functools.partial(_handle_boards, n) for n in _BOARD_SIZES),
        _complete,
        _call_kernels,
    ]
    rehearse(jobs, progress)


def _verify() -> None:
    with tempfile.TemporaryDirectory() as folder:
        checkpoint = Path(folder, "checkpoint")
        nqueens_fast.count(8, checkpoint=checkpoint)
        nqueens_fast.verify(checkpoint, pieces=None)


def _handle_boards(n: int) -> None:
    board = nqueens_fast.find(n, seed=0)
    assert board is not None
    nqueens_fast.is_solution(board)
    nqueens_fast.symmetries(board)
    nqueens_fast.canonical(board)


def _call_kernels() -> None:
    nqueens_fast.kernels.is_solution([0])
    nqueens_fast.kernels.count_within([1])
    nqueens_fast.kernels._COUNT_WITHIN([1])  # which only compiled code calls


def _complete() -> None:
    nqueens_fast.solutions(8)
    nqueens_fast.count_completions(14, queens=[(0, 0)])
    for n in (40, 100):  # for the search on masks, and for that on arrays
        is_blocked = np.ones((n, n), bool)
        is_blocked[np.arange(n), nqueens_fast.find(n)] = False
        nqueens_fast.count_completions(n, blocked=np.argwhere(is_blocked))
