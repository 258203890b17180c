"""Checks of the arguments that both libraries take. Each error names the value and what is allowed."""

import importlib
import numbers
import os
import reprlib
from types import ModuleType

MAX_THREADS = 4096

_EXTRAS = {
    "PIL": ("image", "Pillow"),
    "ipywidgets": ("notebook", "ipywidgets"),
    "pandas": ("notebook", "pandas"),
    "distributed": ("cluster", "distributed"),
}


class MissingExtra(ImportError):
    """An optional dependency is not installed."""


def whole_number(value: object, name: str, low: int | None = None, high: int | None = None) -> int:
    """`value` as a Python int. NumPy integers pass; booleans and floats do not."""
    allowed = "a whole number"
    if low is not None:
        allowed += f" of at least {low:,}" if high is None else f" from {low:,} to {high:,}"
    elif high is not None:
        allowed += f" of at most {high:,}"
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be {allowed}, not {reprlib.repr(value)}")
    number = int(value)
    if (low is not None and number < low) or (high is not None and number > high):
        shown = number if number.bit_length() < 256 else f"a number of {number.bit_length():,} bits"
        raise ValueError(f"{name} must be {allowed}, not {shown}")
    return number


def thread_count(threads: object) -> int:
    """A number of threads; None means the cores that this process may use."""
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def seconds(timeout: object) -> float | None:
    """A timeout; None means no limit."""
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout must be a number of seconds or None, not {reprlib.repr(timeout)}")
    if not float(timeout) >= 0:
        raise ValueError(f"timeout must be 0 seconds or more, not {timeout}")
    return float(timeout)


def random_seed(seed: object) -> int:
    """A seed that fits a kernel's int64."""
    return whole_number(seed, "seed", 0, 2**63 - 1)


def require(module: str, purpose: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        extra, package = _EXTRAS[module.partition(".")[0]]
        raise MissingExtra(
            f"{purpose} needs {package}, from the extra fast-puzzles[{extra}]. Install it with: pip install {package}"
        ) from error
