"""The program of a worker: load a solver, and do jobs with it.

Requests and replies are pickles, on what were the standard input and output. A request is a solver,
itself pickled, which replaces the one before it, or else a `Job`. Each gets a list, with a
`Reply` for each call. Before that come floats while the solver waits for the compiler: the seconds
to add to its time limit.
"""

import contextlib
import dataclasses
import faulthandler
import math
import os
import pickle
import queue
import shutil
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from _fastcore.comparing.commands import Command
from _fastcore.comparing.functions import Function
from _fastcore.comparing.problems import ERROR, OK, UNSUPPORTED, Job, Outcome, Timed
from _fastcore.comparing.processes import kill_tree
from _fastcore.compiler import POLL_SECONDS, UnsupportedSetting, announce_compiling, compile_account

Solver: TypeAlias = Function | Command

_NEGLIGIBLE = 0.01  # the share of a call that may go to loading kernels
_BURST_SECONDS = 0.01  # calls follow each other for so long: one that has to wake up takes 0.1 ms
_LONGEST_REASON = 300  # characters of an error's message
_ORPHAN_SECONDS = 10  # past its limit, after which a job takes it that nobody is left to end it
_LONGEST_ALARM = 1e6  # seconds; the system's timers take no more than some weeks


class Reply(NamedTuple):
    outcome: Outcome
    has_compiled: bool = False
    """The time includes compiling, or loading kernels."""


def serve(folder: str, announce: str) -> None:
    """Answer requests for as long as the parent lives. Solvers' files go in `folder`."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a solver prints must mix neither with replies nor with the results
    if announce:
        announce_compiling()
    _Server(requests, replies, Path(folder)).run()


class _Server:
    """Solvers run on the main thread. Two others listen to the parent and watch the compiler."""

    _solver: Solver

    def __init__(self, requests: IO[bytes], replies: IO[bytes], folder: Path) -> None:
        self._requests = requests
        self._replies = replies
        self._folder = folder
        self._inbox: queue.SimpleQueue[bytes | Job] = queue.SimpleQueue()
        self._sending = threading.Lock()
        self._account = compile_account()
        self._timeout: float | None = None  # of the job that is running
        self._nowhere = os.open(os.devnull, os.O_WRONLY)

    def run(self) -> None:
        for task in (self._listen, self._watch_compiler):
            threading.Thread(target=task, daemon=True).start()
        while True:
            request = self._inbox.get()
            self._send(self._do(request) if isinstance(request, Job) else [self._load(request)])

    def _load(self, pickled: bytes) -> Reply:
        try:
            self._solver = pickle.loads(pickled)
            self._solver.load()
            if not self._solver.is_ours and "numba" in sys.modules:
                _leave_out_its_compiling()
        except BaseException as error:
            return Reply(failure(error))
        return Reply(Outcome(OK))

    def _do(self, job: Job) -> list[Reply]:
        self._timeout = job.timeout
        self._set_alarm()
        try:
            return self._time(job)
        except TimeoutError:
            return [Reply(job.too_slow())]
        except self._solver.refusals as refusal:
            return [Reply(Outcome(UNSUPPORTED, str(refusal)[:_LONGEST_REASON] or "it declined"))]
        except BaseException as error:
            return [Reply(failure(error))]
        finally:
            self._timeout = None
            self._set_alarm()

    def _time(self, job: Job) -> list[Reply]:
        call = self._solver.prepare(job, self._folder)
        end_of_burst = time.perf_counter() + _BURST_SECONDS
        replies = [self._time_once(call, job)]
        while len(replies) < job.calls and _would_end_by(end_of_burst, replies[-1].outcome):
            replies.append(self._time_once(call, job))
        return replies

    def _time_once(self, call: Callable[[], object], job: Job) -> Reply:
        compiled_before = self._account.seconds()
        started = time.perf_counter()
        answer = call()
        seconds = time.perf_counter() - started
        has_compiled = self._account.seconds() - compiled_before > _NEGLIGIBLE * seconds
        if isinstance(answer, Timed):
            answer, seconds = answer
        if not 0 <= seconds < math.inf:
            raise ValueError(f"it gave its time as {seconds!r}")
        outcome = job.problem.judge(answer)
        if outcome.status == OK:
            outcome = dataclasses.replace(outcome, seconds=float(seconds))
        return Reply(outcome, has_compiled)

    def _send(self, message: list[Reply] | float) -> None:
        with self._sending, contextlib.suppress(OSError):  # `_listen` sees that the parent has gone
            self._replies.write(pickle.dumps(message))
            self._replies.flush()

    def _listen(self) -> None:
        """Pass requests on. If the parent ends without ending this process, do that for it."""
        try:
            with contextlib.suppress(EOFError):
                while True:
                    self._inbox.put(pickle.load(self._requests))
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)
            kill_tree(os.getpid())

    def _watch_compiler(self) -> None:
        reported = 0.0
        while True:
            time.sleep(POLL_SECONDS)
            waited = self._account.seconds()
            if waited > reported:
                self._send(waited - reported)
                self._set_alarm()
                reported = waited

    def _set_alarm(self) -> None:
        """A solver that holds the GIL stops `_listen`. This timer needs no GIL to end it."""
        with self._sending:
            timeout = self._timeout
            if timeout is None or timeout > _LONGEST_ALARM:
                faulthandler.cancel_dump_traceback_later()
            else:
                delay = timeout + _ORPHAN_SECONDS
                faulthandler.dump_traceback_later(delay, file=self._nowhere, exit=True)


def _would_end_by(moment: float, outcome: Outcome) -> bool:
    """Whether a call was right, and there is time for another like it."""
    return outcome.seconds is not None and time.perf_counter() + outcome.seconds < moment


def _leave_out_its_compiling() -> None:
    """A user's function that Numba compiles gets the same allowance as our kernels."""
    with contextlib.suppress(UnsupportedSetting):  # nothing is compiled then
        from _fastcore.compiler.foreign import charge_all_compiling

        charge_all_compiling()


def failure(error: BaseException) -> Outcome:
    """The outcome of a solver that has raised an error."""
    message = str(error)[:_LONGEST_REASON]
    return Outcome(ERROR, f"{type(error).__name__}: {message}" if message else type(error).__name__)
