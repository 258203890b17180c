"""The process in which solvers run, so that one that hangs or crashes takes nothing with it.

It is a new interpreter on every system, and never a fork: that is safe beside threads, and does not
run the user's script again. cloudpickle carries over a function that cannot be imported, such as a
lambda or one from a notebook. `serving` has the other side, and the messages.

It is no process of loky's or of `multiprocessing`: those cannot be started from a pool's worker,
and would impose their start method on a solver that has a pool of its own.
"""

import contextlib
import math
import pickle
import queue
import subprocess
import sys
import threading
import time
from typing import IO

import cloudpickle

from _fastcore.comparing.commands import temporary_folder
from _fastcore.comparing.problems import ERROR, OK, Job, Outcome
from _fastcore.comparing.processes import APART, ending, kill_tree
from _fastcore.comparing.serving import Reply, Solver, failure
from _fastcore.compiler import POLL_SECONDS

_GRACE_SECONDS = 0.5  # past the limit, for a solver to stop by itself and for checking its answer
_LOADING_SECONDS = 120  # for starting Python and importing a solver, which may compile as it loads

_PROGRAM = """\
import sys
folder, announce, *sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from _fastcore.comparing.serving import serve
serve(folder, announce)
"""


class Worker:
    """A process that has one solver loaded at a time. It is of no more use once it is closed."""

    def __init__(self, announce_compiling: bool) -> None:
        self.solver: Solver | None = None
        self.is_warm = False
        """Whether that solver has given a right answer here."""
        self.is_closed = False
        self._folder = temporary_folder()
        arguments = [self._folder.name, "yes" if announce_compiling else "", *map(str, sys.path)]
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-c", _PROGRAM, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **APART,
        )
        assert self._process.stdin is not None
        self._requests = self._process.stdin
        self._inbox: queue.SimpleQueue[list[Reply] | float] = queue.SimpleQueue()
        replies = self._process.stdout
        self._listener = threading.Thread(target=self._listen, args=(replies,), daemon=True)
        self._listener.start()

    def load(self, solver: Solver) -> Outcome:
        """Make `solver` the one that does the jobs. The status is `OK` if that went well."""
        self.solver = None
        self.is_warm = False
        try:
            pickled = cloudpickle.dumps(solver)
        except Exception as error:
            return Outcome(ERROR, f"it cannot be sent to another process: {failure(error).reason}")
        replies = self._ask(pickled, _LOADING_SECONDS)
        if not replies:
            return Outcome(ERROR, f"it did not load within {_LOADING_SECONDS} s")
        (reply,) = replies
        if reply.outcome.status != OK:
            return Outcome(ERROR, f"it could not be loaded: {reply.outcome.reason}")
        self.solver = solver
        return reply.outcome

    def do(self, job: Job, extra_seconds: float = 0.0) -> list[Reply]:
        """Give a reply for each call. If the solver overruns or crashes, the worker is closed."""
        limit = math.inf if job.timeout is None else job.timeout + extra_seconds
        replies = self._ask(job, limit + _GRACE_SECONDS) or [Reply(job.too_slow())]
        self.is_warm |= replies[0].outcome.status == OK
        return replies

    def _ask(self, request: bytes | Job, seconds: float) -> list[Reply]:
        """The replies, or none if they do not come in time."""
        with contextlib.suppress(OSError):  # it has crashed, as the loop will find
            self._requests.write(pickle.dumps(request))
            self._requests.flush()
        deadline = time.monotonic() + seconds
        while True:
            try:
                message = self._inbox.get(timeout=POLL_SECONDS)
            except queue.Empty:
                status = self._process.poll()
                if status is not None or time.monotonic() > deadline:
                    break
            else:
                if isinstance(message, list):
                    return message
                deadline += message
        self.close()
        return [] if status is None else [Reply(Outcome(ERROR, f"its process {ending(status)}"))]

    def _listen(self, replies: IO[bytes]) -> None:
        with replies, contextlib.suppress(EOFError, pickle.UnpicklingError):  # it has ended
            while True:
                self._inbox.put(pickle.load(replies))

    def close(self) -> None:
        """End the process and all that it has started, and remove its files."""
        if self.is_closed:
            return
        kill_tree(self._process.pid)
        self._process.wait()
        self.is_closed = True
        with contextlib.suppress(OSError):  # a request may be left that nobody will read
            self._requests.close()
        self._listener.join(_GRACE_SECONDS)  # a process that has escaped may hold the pipe open
        self._folder.cleanup()
