"""Running tasks on a `concurrent.futures.Executor`, whose workers may be on other machines.

Whoever unpickles a task imports this module, a Dask scheduler too. So it loads no kernel.
"""

import queue
import time
import uuid
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future
from typing import NamedTuple

from _fastcore.budget import Budget, StopFlag
from _fastcore.compiler import POLL_SECONDS
from _fastcore.compiler.machine import Machine, this_machine
from _fastcore.threads import run_one
from nqueens_fast._counting.pieces import Stretch

EXECUTOR_THREADS = 128  # assumed for an executor of unknown size


class Task(NamedTuple):
    """Pieces that one worker counts in one go."""

    stretches: dict[int, Stretch]  # by group
    seconds: float  # expected


class Counted(NamedTuple):
    """What a worker made of a task."""

    values: list[list[int]]  # of the pieces of each stretch
    core_seconds: float  # without compiling, which has a thread of its own
    machine: Machine


def run_on_executor(
    n: int, tasks: Iterator[Task], executor: Executor, in_flight: int, budget: Budget
) -> Generator[tuple[Task, Counted], None, None]:
    """Yield each task with its outcome as it finishes. Closing this cancels the rest."""
    pending: dict[Future[Counted], Task] = {}
    done: queue.SimpleQueue[Future[Counted]] = queue.SimpleQueue()
    shared = Budget(within=budget)
    count_id = uuid.uuid4().hex

    def submit_more() -> None:
        for task in tasks:
            shared.check()
            future = executor.submit(count_remotely, n, task, shared.stop, count_id)
            pending[future] = task
            future.add_done_callback(done.put)
            if len(pending) >= in_flight:
                return

    try:
        # Not in the loop alone: Python 3.11 lets Ctrl-C skip `finally` if a loop opens the `try`.
        submit_more()
        while pending:
            try:
                future = done.get(timeout=POLL_SECONDS)
            except queue.Empty:
                pass
            else:
                yield pending.pop(future), future.result()
                submit_more()
            if pending and done.empty():
                shared.check()
    finally:
        shared.cancel()
        for future in pending:
            future.cancel()


def count_task(n: int, task: Task, budget: Budget) -> Counted:
    from nqueens_fast._counting.color_split import count_stretch

    started = time.thread_time()
    values = [count_stretch(n, stretch, budget) for stretch in task.stretches.values()]
    return Counted(values, time.thread_time() - started, this_machine())


def count_remotely(n: int, task: Task, stop: StopFlag, count_id: str) -> Counted:
    """An executor's task. Workers in the caller's process share its `stop`; others get a copy.

    `count_id` only makes the arguments unique. Dask takes calls with equal arguments for one task,
    so a count would otherwise inherit the canceled tasks of another.
    """
    callers_budget = Budget()
    callers_budget.stop = stop
    try:
        return run_one(lambda budget: count_task(n, task, budget), callers_budget)
    except TimeoutError:
        # Nobody waits for it, and an error would keep the kernels' memory in its future.
        return Counted([], 0.0, this_machine())
