"""Running the compiler safely beside threads, Ctrl-C and forks.

Importing Numba and compiling both leave the process broken if they are cut short, and LLVM is deaf
to Ctrl-C for seconds at a time. So each such job runs to its end on a thread of its own, one job at
a time, while the caller waits. Ctrl-C ends the wait and not the job. A fork waits for the job that
is running and for the imports that our code has begun, because the child would inherit their locks
without the threads that release them.
"""

import _imp
import itertools
import logging  # noqa: F401 (see the end of this file)
import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import TypeVar

from _fastcore.compiler.account import compile_account

Value = TypeVar("Value")

POLL_SECONDS = 0.05
"""The longest single wait of a caller's thread. Windows cannot interrupt a wait."""

_IMPORTERS = {"_fastcore", "nqueens_fast", "nonogram_fast", "lazy_loader"}

_job_lock = threading.RLock()
_forked_midway = False


class UnsupportedSetting(RuntimeError):
    """Numba is set up in a way that kernels cannot run in."""


def run_job(job: Callable[[], Value]) -> Value:
    """Return `job()`, and charge the wait to the caller's account."""
    if _forked_midway:
        raise RuntimeError("this process was forked during a compilation, and cannot compile")
    if _is_compiling():  # another thread would wait for this one's lock
        return job()
    outcome: queue.SimpleQueue[tuple[Value] | BaseException] = queue.SimpleQueue()
    with compile_account().waiting():
        threading.Thread(target=_serve, args=(job, outcome), name="compiler", daemon=True).start()
        while True:
            try:
                result = outcome.get(timeout=POLL_SECONDS)
                break
            except queue.Empty:
                continue
    if isinstance(result, BaseException):
        raise result
    return result[0]


def _is_compiling() -> bool:
    """Whether this thread holds Numba's lock, as when it compiles a user's call of a kernel."""
    lock = getattr(sys.modules.get("numba.core.compiler_lock"), "global_compiler_lock", None)
    return lock is not None and lock.is_locked()


def _serve(
    job: Callable[[], Value], outcome: "queue.SimpleQueue[tuple[Value] | BaseException]"
) -> None:
    try:
        with _job_lock:
            value = job()
    except BaseException as error:
        outcome.put(error)
    else:
        outcome.put((value,))


# Forks.


class _HeldForFork(threading.local):
    """Whether this thread got both locks. Python forks even if Ctrl-C has ended the wait."""

    locks = False


_held = _HeldForFork()


def _before_fork() -> None:
    """Python's own import lock keeps new imports from starting."""
    while True:
        with _job_lock:
            _imp.acquire_lock()
            if not _others_are_importing():
                _job_lock.acquire()
                _held.locks = True
                return
            _imp.release_lock()
        time.sleep(POLL_SECONDS)


def _others_are_importing() -> bool:
    """Whether another thread is in an import that we asked for. A user's own may last for ever."""
    stacks = sys._current_frames()
    del stacks[threading.get_ident()]
    return any(
        callee == "importlib" and caller in _IMPORTERS
        for innermost in stacks.values()
        for callee, caller in itertools.pairwise(_packages_on_stack(innermost))
    )


def _packages_on_stack(innermost: FrameType) -> Iterator[str]:
    for frame, _ in traceback.walk_stack(innermost):
        yield str(frame.f_globals.get("__name__")).partition(".")[0]


def _after_fork_in_parent() -> None:
    if _held.locks:
        _held.locks = False
        _imp.release_lock()
        _job_lock.release()


def _after_fork_in_child() -> None:
    global _forked_midway
    _forked_midway |= not _held.locks
    _after_fork_in_parent()


# The hooks before a fork run last to first. Ours must follow that of `logging` in the list, or the
# fork would wait for the job while it holds a lock that the job needs.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork,
        after_in_parent=_after_fork_in_parent,
        after_in_child=_after_fork_in_child,
    )
