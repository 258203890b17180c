"""Worker processes that end with their work. They start here, so this imports nothing slow."""

import contextlib
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor

import loky
import psutil


@contextlib.contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    """Loky's workers, unlike `multiprocessing`'s, never run the user's script again."""
    pool = loky.ProcessPoolExecutor(workers, initializer=_begin, initargs=(os.getpid(),))
    try:
        yield pool
    except BrokenExecutor:
        raise ChildProcessError("a worker process was ended, perhaps for lack of memory") from None
    finally:
        pool.shutdown(kill_workers=True)


def _begin(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end if that is killed."""

    def end_with_parent() -> None:
        psutil.Process(parent).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
