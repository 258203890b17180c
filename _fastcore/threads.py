"""Running kernels on worker threads, so that Ctrl-C and timeouts can stop them.

Python handles signals on the main thread only, and only between bytecodes. So long work runs on workers while the
caller waits, and the caller raises a stop flag on its way out. Threads are made for each call: nothing is shared
between callers, and nothing is left over after a fork.
"""

import queue
import threading
import time
from collections.abc import Callable, Generator, Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Task = TypeVar("Task")
Value = TypeVar("Value")

StopFlag: TypeAlias = NDArray[np.int32]
"""One number, nonzero once work should end. Kernels read it with `scalar.stopped`."""

_GRACE_SECONDS = 0.3  # kernels end well within this; a worker that is compiling is left to finish alone
_POLL_SECONDS = 0.1  # an endless wait cannot be interrupted on Windows


def stop_flag() -> StopFlag:
    """A flag that has not been raised."""
    return np.zeros(1, np.int32)


def run_one(work: Callable[[StopFlag], Value], timeout: float | None = None) -> Value:
    """Return `work(stop)`. The flag is raised on Ctrl-C, and after `timeout` seconds, when `work` should give up."""
    ((_, value),) = run_tasks(lambda _, stop: work(stop), [None], 1, timeout)
    return value


def run_tasks(
    work: Callable[[Task, StopFlag], Value], tasks: Iterable[Task], threads: int, timeout: float | None = None
) -> Generator[tuple[Task, Value], None, None]:
    """Yield `(task, work(task, stop))` as each task finishes. Workers draw from `tasks` lazily, one at a time.

    Closing the generator, or any exception, raises the flag and discards unfinished work. After `timeout` seconds the
    flag is raised too, but every task still reports.
    """
    stop, remaining, lock = stop_flag(), iter(tasks), threading.Lock()
    reports: queue.SimpleQueue[tuple[Task, Value] | BaseException | None] = queue.SimpleQueue()
    closed = False
    end: Any = object()

    def serve() -> None:
        try:
            while not closed:
                with lock:
                    task = next(remaining, end)
                if task is end:
                    break
                reports.put((task, work(task, stop)))
        except BaseException as error:
            reports.put(error)
        reports.put(None)

    deadline = float("inf") if timeout is None else time.monotonic() + timeout
    workers = [threading.Thread(target=serve, daemon=True) for _ in range(threads)]
    running = threads
    try:
        for worker in workers:
            worker.start()
        while running:
            left = deadline - time.monotonic()
            if left <= 0:
                stop[0], left = 1, _POLL_SECONDS
            try:
                report = reports.get(timeout=min(left, _POLL_SECONDS))
            except queue.Empty:
                continue
            if report is None:
                running -= 1
            elif isinstance(report, BaseException):
                raise report
            else:
                yield report
    finally:
        closed, stop[0] = True, 1
        if running:
            _join(workers)


def _join(workers: list[threading.Thread]) -> None:
    deadline = time.monotonic() + _GRACE_SECONDS
    for worker in workers:
        if worker.is_alive():
            worker.join(max(0.0, deadline - time.monotonic()))
