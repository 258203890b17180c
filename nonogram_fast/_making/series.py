"""Many distinct random puzzles, on all cores.

The caller's thread makes the first ones itself, which compiles the kernels and shows the pace. If
much is left, worker processes take over. Each puzzle depends only on the order and on its number,
so the result is the same wherever it is made.
"""

import contextlib
import functools
import itertools
from collections.abc import Generator, Iterator

from _fastcore.budget import Budget
from _fastcore.progress import progress_bar
from _fastcore.text import counted
from _fastcore.threads import run_tasks
from nonogram_fast._making.made import RatedPuzzle
from nonogram_fast._making.options import Order
from nonogram_fast._making.ordering import make_one
from nonogram_fast._making.processes import Processes
from nonogram_fast._model import Puzzle

_MOST_REPEATS = 300  # in a row; then nearly all puzzles of the kind have been found

# In seconds.
_PACING = 0.2  # of work, before the pace is trusted
_WORTH_SHARING = 1.5  # of work that is left; a process takes half a second to start
_TASK = 0.05  # shorter tasks cost more messages, and longer ones leave cores idle at the end


def make_many(
    order: Order, count: int, cores: int, budget: Budget, progress: bool
) -> list[RatedPuzzle]:
    """The first `count` distinct puzzles of the order's series."""
    found: dict[Puzzle, RatedPuzzle] = {}
    repeats = 0
    series = _series(order, count, cores, budget)
    with contextlib.closing(series), progress_bar("Making", count, progress) as advance:
        while len(found) < count:
            rated = next(series)
            is_new = found.setdefault(rated.puzzle, rated) is rated
            advance(is_new)
            repeats = 0 if is_new else repeats + 1
            if repeats == _MOST_REPEATS:
                puzzles = counted(len(found), "distinct puzzle")
                raise ValueError(f"found only {puzzles} {order}, not {count:,}; try a larger size")
    return list(found.values())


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
            yield from _shared(order, tasks, made, workers, budget)


def _shared(
    order: Order, tasks: Iterator[range], first: int, workers: int, budget: Budget
) -> Iterator[RatedPuzzle]:
    """The series from number `first` on. An error waits its turn, as it may never be reached."""
    processes = Processes()

    def send(numbers: range, _: Budget) -> list[RatedPuzzle | ValueError]:
        return processes.call(functools.partial(_make_task, order, numbers))

    finished = run_tasks(send, tasks, workers, budget)
    early: dict[int, RatedPuzzle | ValueError] = {}
    with contextlib.closing(finished), contextlib.closing(processes):
        for _ in range(workers):
            processes.start_one()
        for number in itertools.count(first):
            while number not in early:
                early.update(zip(*next(finished), strict=False))
            outcome = early.pop(number)
            if isinstance(outcome, ValueError):
                raise outcome
            yield outcome


def _make_task(order: Order, numbers: range) -> list[RatedPuzzle | ValueError]:
    """The puzzles with these numbers, up to the first that is not found."""
    outcomes: list[RatedPuzzle | ValueError] = []
    try:
        outcomes.extend(_rated(order, number, Budget()) for number in numbers)
    except ValueError as error:
        outcomes.append(error)
    return outcomes


def _rated(order: Order, number: int, budget: Budget) -> RatedPuzzle:
    made = make_one(order, number, budget)
    return RatedPuzzle(made.puzzle, made.stars)
