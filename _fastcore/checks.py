"""Checks of the arguments that both libraries take. An error names the value and the limit."""

import math
import numbers
import os
import reprlib

MAX_THREADS = 4096

_INTEGERS = (int, numbers.Integral)  # the first is far quicker to test
_MAX_SHOWN_BITS = 255  # printing a huge number is slow, and Python refuses to


def whole_number(value: object, name: str, low: int | None = None, high: int | None = None) -> int:
    """`value` as a Python int. NumPy integers pass; booleans and floats do not."""
    if isinstance(value, bool) or not isinstance(value, _INTEGERS):
        raise TypeError(f"{name} must be {_whole_numbers(low, high)}, not {reprlib.repr(value)}")
    number = int(value)
    if (low is not None and number < low) or (high is not None and number > high):
        raise ValueError(f"{name} must be {_whole_numbers(low, high)}, not {shown(number)}")
    return number


def _whole_numbers(low: int | None, high: int | None) -> str:
    if low is None:
        return "a whole number" if high is None else f"a whole number of at most {high:,}"
    if high is None:
        return f"a whole number of at least {low:,}"
    return f"a whole number from {low:,} to {high:,}"


def shown(number: object) -> str:
    """A number of any size, for a message."""
    if isinstance(number, int) and number.bit_length() > _MAX_SHOWN_BITS:
        return f"a number of {number.bit_length():,} bits"
    return str(number)


def thread_count(threads: object) -> int:
    """A number of threads; None means the cores that this process may use, within its quota."""
    if threads is not None:
        return whole_number(threads, "threads", 1, MAX_THREADS)
    import loky

    return int(loky.cpu_count())


def visible_cores() -> int:
    """The cores for brief work, which would end before `thread_count` had found the quota."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def seconds(timeout: object) -> float | None:
    """A timeout; None means no limit."""
    if timeout is None:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout must be a number of seconds or None, not {reprlib.repr(timeout)}")
    try:
        limit = float(timeout)
    except OverflowError:
        limit = -math.inf if timeout < 0 else math.inf
    if not limit >= 0:  # NaN too
        raise ValueError(f"timeout must be 0 seconds or more, not {shown(timeout)}")
    return limit


def random_seed(seed: object) -> int:
    """A seed that fits a kernel's int64."""
    return whole_number(seed, "seed", 0, 2**63 - 1)
