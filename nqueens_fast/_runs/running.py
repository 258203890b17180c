"""Finishing a count: bundle its missing pieces into tasks, count them, and keep the values."""

import bisect
import contextlib
import functools
import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from pathlib import Path

import numpy as np

from _fastcore.budget import Budget
from _fastcore.checks import visible_cores
from _fastcore.compiler.machine import Machine, now
from _fastcore.progress import progress_bar
from _fastcore.threads import run_tasks
from nqueens_fast._counting.methods import FIRST_SLICED_N
from nqueens_fast._counting.pieces import Stretch
from nqueens_fast._counting.workers import Workers
from nqueens_fast._runs.checkpoint import Checkpoint, open_checkpoint
from nqueens_fast._runs.executors import (
    EXECUTOR_THREADS,
    Counted,
    Task,
    count_task,
    run_on_executor,
)
from nqueens_fast._runs.forecast import Forecast
from nqueens_fast._runs.piece_index import WHOLE, Shard
from nqueens_fast._runs.records import Finished, Run
from nqueens_fast._runs.results import Results

# A local task takes a share of what is left, so tasks are few and yet the threads end together.
_SHARES_PER_THREAD = 1.5
_SHORTEST_LOCAL_SECONDS = 0.002  # long enough to pay for its Python, which holds the GIL
_LONGEST_LOCAL_SECONDS = 0.2
_SECONDS_FOR_A_THREAD = 0.005  # each one sets up its own memory and builds its own programs
_BRIEF_SECONDS = 0.1  # a CPU quota is granted for so long at a time, so less work need not heed it

_REMOTE_TASKS = 1000  # in a count, within the next two limits
_SHORTEST_REMOTE_SECONDS = 0.05  # long enough to pay for sending it
_LONGEST_REMOTE_SECONDS = 10.0  # short enough to lose little
_IN_FLIGHT_PER_THREAD = 2  # one that runs, and one that waits its turn


def finish(
    n: int,
    workers: Workers,
    path: Path | None = None,
    shard: Shard = WHOLE,
    executor: Executor | None = None,
) -> Results:
    """Count the shard's pieces that the checkpoint at `path`, if any, does not have."""
    if path is None:
        results = Results(n)
        _count_missing(results, None, workers, shard, executor)
        return results
    with open_checkpoint(path, n, workers.budget) as checkpoint:
        if shard != WHOLE:
            checkpoint.add(shard)
        _count_missing(checkpoint.ledger.results, checkpoint, workers, shard, executor)
        return checkpoint.ledger.results


def load_kernels(n: int) -> None:
    """Compile or load the kernels for n, by a count that takes some milliseconds."""
    finish(min(n, FIRST_SLICED_N), Workers(1, False, Budget()))


def _count_missing(
    results: Results,
    checkpoint: Checkpoint | None,
    workers: Workers,
    shard: Shard,
    executor: Executor | None,
) -> None:
    if not results.missing:
        return
    n, budget = results.n, workers.budget
    forecast = Forecast(results.index, budget)
    recorder = checkpoint and _Recorder(checkpoint, forecast)
    seconds_done = forecast.of(results.finished_places(shard))
    seconds = forecast.total
    if shard != WHOLE:
        groups = range(len(results.index.groups))
        seconds = forecast.of((group, results.index.places(group, shard)) for group in groups)

    if executor is None:
        if workers.threads is None and seconds < _BRIEF_SECONDS:
            workers = workers._replace(threads=visible_cores())
        threads = workers.at_most(math.ceil(seconds / _SECONDS_FOR_A_THREAD))
        tasks = _tasks(results, shard, forecast, _local_lengths(seconds - seconds_done, threads))
        finished = run_tasks(functools.partial(count_task, n), tasks, threads, budget)
    else:
        length = np.clip(seconds / _REMOTE_TASKS, _SHORTEST_REMOTE_SECONDS, _LONGEST_REMOTE_SECONDS)
        tasks = _tasks(results, shard, forecast, lambda _: length)
        in_flight = _IN_FLIGHT_PER_THREAD * (workers.threads or EXECUTOR_THREADS)
        finished = run_on_executor(n, tasks, executor, in_flight, budget)

    label = f"n = {n}" if shard == WHOLE else f"n = {n}, shard {shard}"
    with (
        progress_bar(label, seconds, workers.progress, seconds_done) as advance,
        contextlib.closing(finished),
    ):
        for task, counted in finished:
            if recorder:
                recorder.record(task, counted)
            for (group, stretch), values in zip(
                task.stretches.items(), counted.values, strict=True
            ):
                results.add_new(group, stretch.places, values)
            advance(task.seconds)


class _Recorder:
    """Writes finished tasks to a checkpoint. Each kind of machine gets a run, at its first task."""

    def __init__(self, checkpoint: Checkpoint, forecast: Forecast) -> None:
        self._checkpoint = checkpoint
        self._forecast = forecast
        self._started = now()
        self._runs: dict[Machine, str] = {}

    def record(self, task: Task, counted: Counted) -> None:
        """The pieces of a task share its time by their expected costs."""
        index = self._checkpoint.ledger.results.index
        run = self._run_on(counted.machine)
        pace = counted.core_seconds / task.seconds
        for (group, stretch), values in zip(task.stretches.items(), counted.values, strict=True):
            times = pace * self._forecast.costs(group)[stretch.places]
            for place, value, seconds in zip(stretch.places, values, times.tolist(), strict=True):
                self._checkpoint.append(Finished(index.piece(group, place), value, run, seconds))

    def _run_on(self, machine: Machine) -> str:
        if machine not in self._runs:
            self._runs[machine] = os.urandom(4).hex()
            self._checkpoint.append(Run(self._runs[machine], self._started, machine))
        return self._runs[machine]


def _local_lengths(seconds: float, threads: int) -> Callable[[float], float]:
    def length(seconds_dealt: float) -> float:
        share = (seconds - seconds_dealt) / (_SHARES_PER_THREAD * threads)
        return min(max(share, _SHORTEST_LOCAL_SECONDS), _LONGEST_LOCAL_SECONDS)

    return length


def _tasks(
    results: Results, shard: Shard, forecast: Forecast, length: Callable[[float], float]
) -> Iterator[Task]:
    """The shard's missing pieces, in bundles whose `length` follows from the seconds before."""
    stretches: dict[int, Stretch] = {}
    seconds = seconds_dealt = 0.0
    for group in results.index.mixed_groups():
        k, batch, _ = results.index.groups[group]
        places = results.missing_places(group, shard)
        totals = [0.0, *forecast.costs(group)[places].cumsum().tolist()]
        start = 0
        while start < len(places):
            enough = totals[start] + length(seconds_dealt) - seconds
            end = bisect.bisect_left(totals, enough, start + 1, len(places))
            stretches[group] = Stretch(k, batch, places[start:end].tolist())
            seconds += totals[end] - totals[start]
            if totals[end] >= enough:
                yield Task(stretches, seconds)
                seconds_dealt += seconds
                stretches = {}
                seconds = 0.0
            start = end
    if stretches:
        yield Task(stretches, seconds)
