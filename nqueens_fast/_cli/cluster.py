"""Connecting to a Dask cluster."""

import contextlib
import logging
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor

from _fastcore.extras import require
from _fastcore.text import counted
from nqueens_fast._runs.executors import EXECUTOR_THREADS

_CONNECT_SECONDS = 10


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
    with client:
        present = sum(client.nthreads().values())
        if not present:
            print(f"The cluster at {address} has no workers yet; waiting for one.", file=sys.stderr)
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
