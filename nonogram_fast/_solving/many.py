"""Many puzzles on several threads.

A thread that waits for the GIL loses more time than most puzzles take. So a collection first goes
through the quick stages in batches, and only what those leave is solved one by one.
"""

import contextlib
from collections.abc import Generator, Sequence
from typing import TypeAlias

from _fastcore.budget import Budget
from _fastcore.threads import run_tasks
from nonogram_fast._model import Puzzle, Result
from nonogram_fast._search.request import Request
from nonogram_fast._solving.schedules import solve_by
from nonogram_fast._solving.variants import AUTO, Variant

Results: TypeAlias = Generator[tuple[int, Result], None, None]

BATCH_SIZE = 200
"""Smaller batches share the work more evenly, and larger ones spread the cost of a call.

A collection that does not fill one is not worth loading their kernel for.
"""

_BATCH_TIMEOUT = 0.1  # a batch heeds no timeout, but gives no puzzle nearly as long as this


def solve_all(
    variant: Variant, puzzles: Sequence[Puzzle], request: Request, workers: int
) -> Results:
    """The index and the result of each puzzle as it finishes. Closing this stops the work."""
    waiting = dict(enumerate(puzzles))
    has_time = request.timeout is None or request.timeout >= _BATCH_TIMEOUT
    if variant.name == AUTO and len(puzzles) >= BATCH_SIZE and has_time:
        with contextlib.closing(_in_batches(puzzles, request, workers)) as results:
            for index, result in results:
                del waiting[index]
                yield index, result
    if waiting:
        yield from _one_by_one(variant, waiting, request, workers)


def _in_batches(puzzles: Sequence[Puzzle], request: Request, workers: int) -> Results:
    from nonogram_fast._search.batch import solve_quick_ones

    def solve_batch(start: int, budget: Budget) -> dict[int, Result]:
        return solve_quick_ones(puzzles[start : start + BATCH_SIZE], request.max_solutions, budget)

    starts = range(0, len(puzzles), BATCH_SIZE)
    with contextlib.closing(run_tasks(solve_batch, starts, workers)) as batches:
        for start, results in batches:
            for index, result in results.items():
                yield start + index, result


def _one_by_one(
    variant: Variant, puzzles: dict[int, Puzzle], request: Request, workers: int
) -> Results:
    def solve_one(index: int, budget: Budget) -> Result:
        return solve_by(variant, puzzles[index], None, request, budget)

    return run_tasks(solve_one, puzzles, workers, at_once=False)
