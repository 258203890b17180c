"""Running kernels on worker threads, so that Ctrl-C and timeouts can stop them.

Python handles signals on the main thread only, and only between bytecodes. So long work runs on
workers while the caller waits, and the caller raises their stop flag on its way out. Threads are
made for each call: nothing is shared between callers, and nothing is left over after a fork.
"""

import collections
import contextlib
import queue
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Generic, TypeVar

from _fastcore.budget import Budget
from _fastcore.compiler import POLL_SECONDS, Account, compile_account

Task = TypeVar("Task")
Value = TypeVar("Value")

_GRACE_SECONDS = 0.3  # kernels end well within this; a worker that waits for the compiler is left


def run_one(work: Callable[[Budget], Value], budget: Budget | None = None) -> Value:
    """Return what `work` gives on a worker thread. See `run_tasks`."""
    ((_, value),) = run_tasks(lambda _, shared: work(shared), [None], 1, budget)
    return value


def run_tasks(
    work: Callable[[Task, Budget], Value],
    tasks: Iterable[Task],
    threads: int,
    budget: Budget | None = None,
    at_once: bool = True,
) -> Generator[tuple[Task, Value], None, None]:
    """Yield each task with its value as it finishes. Workers draw from `tasks` one at a time.

    `work` gets a task and the workers' budget, which lies within `budget`. Its stop flag is raised
    when the generator is closed, at any exception, and when `budget` is exhausted, which raises
    `TimeoutError` here. `work` may then return anything: no such value is yielded.

    Without `at_once`, values may wait for `POLL_SECONDS`. That suits tasks that are so short that
    waking the caller for each would slow the workers down.
    """
    pool = _Pool(work, tasks, Budget(within=budget), at_once)
    accounts = [Account() for _ in range(threads)]
    with compile_account().including(accounts), contextlib.closing(pool):
        for account in accounts:
            pool.start_worker(account)
        while pool.running:
            yield from pool.next_values()


class _Pool(Generic[Task, Value]):
    """Worker threads. Each signals True after a task, then any error, and last of all None."""

    def __init__(
        self,
        work: Callable[[Task, Budget], Value],
        tasks: Iterable[Task],
        budget: Budget,
        at_once: bool,
    ) -> None:
        self._work = work
        self._tasks = iter(tasks)
        self._budget = budget
        self._drawing = threading.Lock()
        self._at_once = at_once
        self._finished: collections.deque[tuple[Task, Value]] = collections.deque()
        self._signals: queue.SimpleQueue[bool | BaseException | None] = queue.SimpleQueue()
        self._workers: list[threading.Thread] = []
        self.running = 0

    def start_worker(self, account: Account) -> None:
        worker = threading.Thread(target=self._serve, args=(account,), daemon=True)
        self._workers.append(worker)
        self.running += 1
        worker.start()

    def _serve(self, account: Account) -> None:
        account.adopt()
        try:
            while drawn := self._draw():
                (task,) = drawn
                value = self._work(task, self._budget)
                self._budget.check()  # the value may have been cut short
                self._finished.append((task, value))
                if self._at_once:
                    self._signals.put(True)
        except BaseException as error:
            if not self._budget.stop[0]:  # an error that nobody reads would keep its frames alive
                self._signals.put(error)
        self._signals.put(None)

    def _draw(self) -> tuple[Task] | None:
        self._budget.check()
        with self._drawing:
            return next(((task,) for task in self._tasks), None)

    def next_values(self) -> Iterator[tuple[Task, Value]]:
        """The tasks that are finished after a short wait. Then any error is raised."""
        try:
            signal = self._signals.get(timeout=POLL_SECONDS)
        except queue.Empty:
            signal = False
        self.running -= signal is None
        while self._finished:
            yield self._finished.popleft()
        if isinstance(signal, BaseException):
            try:
                raise signal
            finally:
                del signal  # or this frame, the error and its traceback would form a cycle
        if not signal and self.running:
            self._budget.check()

    def close(self) -> None:
        """Stop the workers, and let go of all that they hold."""
        self._budget.cancel()
        if self.running:
            deadline = time.monotonic() + _GRACE_SECONDS
            for worker in self._workers:
                if worker.is_alive():
                    worker.join(max(0.0, deadline - time.monotonic()))
        self._finished.clear()
        while not self._signals.empty():
            self._signals.get()
