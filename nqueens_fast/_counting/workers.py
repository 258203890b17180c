"""The threads of one public call: sharing out its tasks, and showing their progress."""

import contextlib
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from _fastcore.budget import Budget
from _fastcore.checks import MAX_THREADS, thread_count
from _fastcore.progress import Progress, progress_bar
from _fastcore.threads import run_tasks

Task = TypeVar("Task")
Value = TypeVar("Value")


class Workers(NamedTuple):
    threads: int | None  # None means all cores
    progress: Progress
    budget: Budget

    def at_most(self, threads: int) -> int:
        """The threads for work that can use so many. Small work does not wait to count cores."""
        return 1 if threads <= 1 else min(threads, thread_count(self.threads))

    @contextlib.contextmanager
    def finishing(
        self,
        label: str,
        work: Callable[[Task, Budget], Value],
        tasks: Iterable[Task],
        total: float,
        cost: Callable[[Task], float] = lambda _: 1,
    ) -> Iterator[Iterator[tuple[Task, Value]]]:
        """Give each task with its value, as it finishes. The tasks' costs add up to `total`."""
        threads = self.at_most(operator.length_hint(tasks, MAX_THREADS))

        def finished() -> Iterator[tuple[Task, Value]]:
            for task, value in values:
                yield task, value
                advance(cost(task))

        with (
            progress_bar(label, total, self.progress) as advance,
            contextlib.closing(run_tasks(work, tasks, threads, self.budget)) as values,
        ):
            yield finished()

    def add_up(
        self,
        label: str,
        work: Callable[[Task, Budget], Any],
        tasks: Iterable[Task],
        total: float,
        cost: Callable[[Task], float] = lambda _: 1,
    ) -> Any:
        """The sum of the tasks' values, which are numbers or arrays."""
        with self.finishing(label, work, tasks, total, cost) as finished:
            return sum(value for _, value in finished)


def checked_workers(threads: object, progress: Progress, timeout: object) -> Workers:
    """Those that a caller asks for. Their time runs from now."""
    return Workers(None if threads is None else thread_count(threads), progress, Budget(timeout))
