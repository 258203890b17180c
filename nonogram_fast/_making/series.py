"""Many distinct random puzzles, on all cores.

The caller's thread makes the first ones itself, which compiles the kernels and shows the pace. If
much is left, worker processes take over: this work holds the GIL too much for threads. Each puzzle
depends only on the order and on its number, so the result is the same wherever it is made.
"""

import collections
import contextlib
import itertools
import multiprocessing
from collections.abc import Generator, Iterator
from concurrent.futures import wait

from _fastcore.budget import Budget
from _fastcore.compiler import POLL_SECONDS
from _fastcore.progress import Progress, progress_bar
from _fastcore.text import counted
from nonogram_fast._explaining.rating import rate
from nonogram_fast._making.blots import make_one
from nonogram_fast._making.options import Order, RatedPuzzle
from nonogram_fast._making.workers import worker_pool
from nonogram_fast._model import Puzzle

_MOST_REPEATS = 300  # in a row; then nearly all puzzles of the kind have been found
_TASKS_AHEAD = 32  # for each worker, so that the others go on while one has a hard puzzle

# In seconds.
_PACING = 0.2  # of work, before the pace is trusted
_WORTH_SHARING = 1.5  # of work that is left; a process takes half a second to start
_TASK = 0.05  # shorter tasks cost more messages, and longer ones leave cores idle at the end


def add_puzzles(
    found: list[RatedPuzzle],
    order: Order,
    count: int,
    cores: int,
    budget: Budget,
    progress: Progress,
) -> None:
    """Fill `found` with the series' first `count` distinct puzzles. It keeps them at any error."""
    if multiprocessing.current_process().daemon:  # it may have no children
        cores = 1
    seen: set[Puzzle] = set()
    repeats = 0
    series = _series(order, count, cores, budget)
    with contextlib.closing(series), progress_bar("Making", count, progress) as advance:
        while len(found) < count and repeats < _MOST_REPEATS:
            rated = next(series)
            if rated.puzzle in seen:
                repeats += 1
            else:
                repeats = 0
                seen.add(rated.puzzle)
                found.append(rated)
                advance(1)
    if len(found) < count:
        puzzles = counted(len(found), "distinct puzzle")
        raise ValueError(f"found only {puzzles} {order}, not {count:,}; try a larger size")


def _series(
    order: Order, count: int, cores: int, budget: Budget
) -> Generator[RatedPuzzle, None, None]:
    """The endless series, of which at least `count` puzzles are wanted."""
    for number in itertools.count():
        yield _rated(order, number, budget)
        made = number + 1
        elapsed = budget.elapsed()
        pace = elapsed / made
        left = count - made
        if min(cores, left) > 1 and elapsed > _PACING and left * pace > _WORTH_SHARING:
            workers = min(cores, left, 1 + int(left * pace / _TASK))
            length = 1 + int(_TASK / pace)
            tasks = (range(start, start + length) for start in itertools.count(made, length))
            yield from _shared(order, tasks, workers, budget)


def _shared(
    order: Order, tasks: Iterator[range], workers: int, budget: Budget
) -> Iterator[RatedPuzzle]:
    """The puzzles of endless tasks, in order. An error waits its turn, which may never come."""
    with worker_pool(workers) as pool:
        futures = (pool.submit(_make_task, order, numbers) for numbers in tasks)
        pending = collections.deque(itertools.islice(futures, _TASKS_AHEAD * workers))
        while True:
            budget.check()
            if wait([pending[0]], POLL_SECONDS).done:
                puzzles, error = pending.popleft().result()
                yield from puzzles
                if error is not None:
                    raise error
                pending.append(next(futures))


def _make_task(order: Order, numbers: range) -> tuple[list[RatedPuzzle], ValueError | None]:
    """The puzzles with these numbers, up to the first that is not found."""
    puzzles: list[RatedPuzzle] = []
    try:
        puzzles.extend(_rated(order, number, Budget()) for number in numbers)
    except ValueError as error:
        return puzzles, error
    return puzzles, None


def _rated(order: Order, number: int, budget: Budget) -> RatedPuzzle:
    puzzle, stars = make_one(order, number, budget)
    return RatedPuzzle(puzzle, stars or rate(puzzle, budget, order.max_stars))
