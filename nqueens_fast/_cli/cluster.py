"""Connecting to a Dask cluster."""

import contextlib
import logging
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from typing import Any

from _fastcore.extras import require
from _fastcore.text import counted
from nqueens_fast._runs.executors import EXECUTOR_THREADS

_CONNECT_SECONDS = 10
_WATCH_SECONDS = 5.0


@contextlib.contextmanager
def connect(
    address: str | None, threads: int | None
) -> Iterator[tuple[Executor | None, int | None]]:
    """The cluster as an executor, or None without an address, and the tasks to run at once."""
    if address is None:
        yield None, threads
        return
    distributed = require("distributed", "--scheduler")
    if not address.strip():
        raise ValueError("--scheduler needs an address such as tcp://node1:8786")
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)  # it logs tracebacks
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise OSError(f"no Dask scheduler answers at {address}: {error}") from None
    with client, contextlib.ExitStack() as cleanup:
        present = sum(client.nthreads().values())
        if not present:
            print(f"The cluster at {address} has no workers yet; waiting for one.", file=sys.stderr)
        ended = threading.Event()
        cleanup.callback(ended.set)
        watching = (client, address, present, ended)
        threading.Thread(target=_watch_workers, args=watching, daemon=True).start()
        if threads is None:
            threads = max(present, EXECUTOR_THREADS)  # workers may still be joining
        try:
            yield client.get_executor(pure=False), threads
        except distributed.KilledWorker as error:
            deaths = counted(error.allowed_failures + 1, "worker")
            raise OSError(
                f"a task was given up after {deaths} died on it, "
                f"the last at {error.last_worker.address}: see whether memory ran out"
            ) from None
        except ImportError as error:
            raise OSError(
                f"the scheduler and every worker need fast-puzzles installed: {error}"
            ) from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise OSError(f"the Dask scheduler at {address} was lost or restarted") from None


def _watch_workers(client: Any, address: str, present: int, ended: threading.Event) -> None:
    """Say when the last worker has gone. Dask keeps the tasks until another comes."""
    with contextlib.suppress(Exception):  # the count itself reports a lost scheduler
        while not ended.wait(_WATCH_SECONDS):
            before, present = present, len(client.nthreads())
            if before and not present:
                news = f"The cluster at {address} has lost all its workers; waiting for one."
                print(news, file=sys.stderr, flush=True)
