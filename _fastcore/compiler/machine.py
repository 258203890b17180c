"""What a result rests on: the release, the CPU and the date. None names a host or a user."""

import functools
import time
from typing import NamedTuple

from _fastcore import __version__


class Machine(NamedTuple):
    release: str
    cpu: str  # LLVM's name for its kind, such as znver3
    instruction_set: str  # that kernels use, which may be less than the CPU has


@functools.cache
def this_machine() -> Machine:
    """The first call loads Numba."""
    from _fastcore.compiler.backend import binding
    from _fastcore.compiler.runner import run_job
    from _fastcore.compiler.target import instruction_set

    return Machine(__version__, run_job(binding.get_host_cpu_name), instruction_set())


def now() -> str:
    """The time in UTC, as in 2026-12-31T23:59:59Z."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
