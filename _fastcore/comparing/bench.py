"""Measuring a solver on a problem: warm it up, call it a few times, and keep its best time.

Every call's answer is checked, and the first one that is not right ends the measuring.
"""

import dataclasses
import math

from _fastcore.checks import seconds, thread_count, whole_number
from _fastcore.comparing.functions import Function
from _fastcore.comparing.problems import OK, WRONG, Job, Outcome, Problem
from _fastcore.comparing.serving import Solver
from _fastcore.comparing.worker import Worker
from _fastcore.compiler.machine import now, this_machine
from _fastcore.notebook import running_cell
from _fastcore.once import once
from _fastcore.progress import Progress

_IMPORT_SECONDS = 1.5  # on top of the limit, for what a function imports in its first call
_WARM_SECONDS = 600  # beside a call as long as this, compiling is not worth making it again


class Bench:
    """The settings of a comparison, and its worker. Close it, or use `contextlib.closing`.

    A solver is called `repeat` times on a problem, or fewer once those calls have taken `timeout`.
    """

    def __init__(
        self, timeout: object, repeat: object, threads: object, progress: Progress
    ) -> None:
        limit = seconds(timeout)
        self.timeout = None if limit == math.inf else limit
        self.repeat = whole_number(repeat, "repeat", 1)
        self.threads = thread_count(threads)
        self._is_watched = bool(progress) and not callable(progress)
        self._started = now()
        self._worker: Worker | None = None
        self._unloadable: dict[Solver, Outcome] = {}
        self._hanging: Solver | None = None  # its last warm-up did not end, even with more time

    @once
    def setting(self) -> dict[str, object]:
        """What its times rest on."""
        return {**this_machine()._asdict(), "threads": self.threads, "date": self._started}

    def measure(self, solver: Solver, problem: Problem) -> Outcome:
        """How `solver` does on `problem`."""
        rounds: list[Outcome] = []
        spent = 0.0
        while len(rounds) < self.repeat and spent < (self.timeout or math.inf):
            job = Job(problem, self.timeout, self.threads, calls=self.repeat - len(rounds))
            for outcome in self._warm_calls(solver, job):
                if outcome.seconds is None:
                    return outcome
                if self.timeout is not None and outcome.seconds > self.timeout:
                    return job.too_slow()
                if rounds and outcome.solutions != rounds[0].solutions:
                    return _inconsistent(rounds[0], outcome)
                rounds.append(outcome)
                spent += outcome.seconds
        return min(rounds, key=lambda outcome: outcome.seconds or 0.0)

    def _warm_calls(self, solver: Solver, job: Job) -> list[Outcome]:
        worker = self._worker_with(solver)
        if worker is None:
            return [self._unloadable[solver]]
        was_warm = worker.is_warm
        may_import = not was_warm and isinstance(solver, Function) and solver is not self._hanging
        first_job = job if was_warm else job._replace(calls=1)
        replies = worker.do(first_job, _IMPORT_SECONDS if may_import else 0.0)
        if not was_warm:
            self._hanging = solver if worker.is_closed else None
        last, has_compiled = replies[-1]
        is_cold = has_compiled or not was_warm
        if not is_cold or last.seconds is None or last.seconds > _WARM_SECONDS:
            return [reply.outcome for reply in replies]
        again = [reply.outcome for reply in worker.do(job)]
        if again[0].status == OK and again[0].solutions != last.solutions:
            return [_inconsistent(last, again[0])]
        return again

    def _worker_with(self, solver: Solver) -> Worker | None:
        """A worker in which `solver` is loaded, if it can be.

        Our own solvers pass theirs on, which saves loading Numba again. A user's may have left
        threads or programs running, which would slow the next one down.
        """
        if solver in self._unloadable:
            return None
        if worker := self._worker:
            if worker.solver is solver and not worker.is_closed:
                return worker
            if worker.is_closed or worker.solver is None or not worker.solver.is_ours:
                self.close()
        if self._worker is None:
            self._worker = Worker(announce_compiling=self._is_watched or running_cell() is not None)
        loading = self._worker.load(solver)
        if loading.status != OK:
            self._unloadable[solver] = loading
            return None
        return self._worker

    def close(self) -> None:
        """End the worker. The next measurement would start another."""
        if self._worker is not None:
            self._worker.close()
            self._worker = None


def _inconsistent(first: Outcome, later: Outcome) -> Outcome:
    reason = f"it gave {first.solutions} in one call and {later.solutions} in another"
    return dataclasses.replace(later, status=WRONG, reason=reason, seconds=None)
