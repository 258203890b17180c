"""A second Python process, where Numba can be set up differently, and pressing Ctrl-C."""

import _thread
import contextlib
import gc
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent

AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}
GENERIC = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
BOUNDS_CHECKED = {"NUMBA_BOUNDSCHECK": "1"}


def can_run_avx2():
    from llvmlite import binding

    return binding.get_host_cpu_features().get("avx2", False)


def environment(extra=None):
    """With bytecode, which is quicker, and without xdist's marks, which turn benchmarks off."""
    unwanted = ("PYTEST_XDIST", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    return {**inherited, "PYTHONPATH": str(ROOT), **(extra or {})}


def python(*arguments, env=None, **options):
    """Run the interpreter to its end and return the completed process, with its output as text."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(env), capture_output=True, text=True, timeout=280, **options
    )


_PATIENCE = 10  # seconds; far beyond the promised one, since other tests share the cores


@contextlib.contextmanager
def _no_collector_callbacks():
    """Hypothesis leaves one behind, and Python drops a Ctrl-C that arrives inside it."""
    callbacks = gc.callbacks.copy()
    gc.callbacks.clear()
    try:
        yield
    finally:
        gc.callbacks.extend(callbacks)


@_no_collector_callbacks()
def interrupted_after(seconds, call):
    """Whether Ctrl-C, pressed after `seconds`, soon ends `call` and the threads that it started."""
    before = set(threading.enumerate())
    timer = threading.Timer(seconds, _thread.interrupt_main)
    deadline = time.monotonic() + seconds + _PATIENCE
    timer.start()
    try:
        call()
    except KeyboardInterrupt:
        while set(threading.enumerate()) - before and time.monotonic() < deadline:
            time.sleep(0.01)
        return time.monotonic() < deadline
    finally:
        timer.cancel()
    return False


_LIST_KERNELS_LEFT_OUT = """
import importlib, pkgutil
from _fastcore.compiler.jit import is_loaded
from {library}._cli import application
application(["compile"])(["compile"], standalone_mode=False)
package = importlib.import_module("{library}._kernels")
for found in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
    for name, value in vars(importlib.import_module(found.name)).items():
        if hasattr(value, "overloads") and not is_loaded(value):
            print(found.name, name)
"""


def kernels_left_out_by_compile(library, before=""):
    """Run the command `compile` in a new process, and name the kernels that it did not load."""
    process = python("-c", before + _LIST_KERNELS_LEFT_OUT.format(library=library))
    assert process.returncode == 0, process.stderr
    message, *kernels = process.stdout.splitlines()
    assert message.startswith("All kernels are ready")
    return kernels
