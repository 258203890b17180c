"""Running kernels slice by slice against a deadline."""

import contextlib
import math
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any, TypeVar

from _fastcore.threads import StopFlag
from nonogram_fast._kernels.propagation import PAUSED
from nonogram_fast._kernels.words import routine

State = TypeVar("State")


class OutOfTime(Exception):
    """The deadline has passed, or the stop flag is up."""


class Clock:
    """The time that one call has taken, not counting compilation."""

    def __init__(self, timeout: float | None = None, stop: StopFlag | None = None) -> None:
        self._limit, self._stop = math.inf if timeout is None else timeout, stop
        self._started = perf_counter()

    def elapsed(self) -> float:
        """Seconds so far."""
        return perf_counter() - self._started

    def check(self) -> None:
        """Raise `OutOfTime` if work should end."""
        if perf_counter() - self._started > self._limit or (self._stop is not None and self._stop[0]):
            raise OutOfTime

    @contextlib.contextmanager
    def halted(self) -> Iterator[None]:
        """Leave out the time spent inside."""
        halted = perf_counter()
        yield
        self._started += perf_counter() - halted

    def build(self, constructor: Callable[..., State], *arguments: Any) -> State:
        """Make the state for a stage, which may compile the routines that it points to."""
        started, compiled = perf_counter(), routine.cache_info().misses
        state = constructor(*arguments)
        if routine.cache_info().misses != compiled:
            self._started += perf_counter() - started
        return state

    def call(self, kernel: Any, *arguments: Any) -> Any:
        """Call a kernel that has only one signature."""
        if not kernel.overloads:
            with self.halted():
                kernel._compile_for_args(*arguments)
        return kernel(*arguments)

    def run(self, kernel: Any, *arguments: Any) -> int:
        """Call a kernel until it no longer pauses, and return its outcome."""
        outcome: int = self.call(kernel, *arguments)
        while outcome == PAUSED:
            self.check()
            outcome = kernel(*arguments)
        return outcome
