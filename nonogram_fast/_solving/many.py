"""Many puzzles on several threads.

A thread that waits for the GIL loses more time than most puzzles take. So a collection first goes
through the quick stages in batches, and only what those leave is solved one by one.

Nor is the caller's thread woken for each of those results. Each worker solves one puzzle after
another as a single task, and leaves the results in a queue. One more thread runs short waits as its
tasks, and whenever a task ends the caller empties the queue. A result thus arrives promptly even if
its worker has gone on to a puzzle that takes hours.
"""

import collections
import contextlib
import operator
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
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
_REPORT_SECONDS = 0.05  # shorter waits show results sooner, and take the GIL from the workers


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
    waiting = collections.deque(puzzles.items())
    finished: collections.deque[tuple[int, Result]] = collections.deque()
    over = threading.Event()

    def solve_waiting(budget: Budget) -> None:
        while not budget.exhausted:
            try:
                index, puzzle = waiting.popleft()
            except IndexError:
                return
            finished.append((index, solve_by(variant, puzzle, None, request, budget)))

    def tasks() -> Iterator[Callable[[Budget], object]]:
        yield from [solve_waiting] * workers
        while not over.is_set():
            yield lambda _: over.wait(_REPORT_SECONDS)

    with contextlib.closing(run_tasks(operator.call, tasks(), workers + 1)) as ended_tasks:
        try:
            for _ in puzzles:
                while not finished:
                    next(ended_tasks)
                yield finished.popleft()
        finally:
            over.set()
