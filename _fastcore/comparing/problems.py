"""What solvers are given, and what becomes of it."""

import abc
import dataclasses
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

OK = "ok"
WRONG = "wrong"
TIMEOUT = "timeout"
UNSUPPORTED = "unsupported"
UNDECIDED = "undecided"
ERROR = "error"
STATUSES = (OK, WRONG, TIMEOUT, UNSUPPORTED, UNDECIDED, ERROR)


@dataclasses.dataclass(frozen=True)
class Outcome:
    """How one solver did on one problem. It is plain data, which can pass between processes."""

    status: str
    reason: str = ""
    seconds: float | None = None
    """Only a right answer has a time."""
    solutions: int | None = None
    """The number that the solver gave."""
    work: Mapping[str, int | None] = dataclasses.field(default_factory=dict)
    """Counts that do not depend on the machine."""
    proven: int = 0
    """The number of different solutions that it showed, and that have been checked."""
    exhaustive: bool = True
    """Whether it says that it found as many solutions as it was asked for, or all there are."""


class Timed(NamedTuple):
    """An answer with the time that it took. A solver returns one to leave out its own set-up."""

    answer: object
    seconds: float


class Problem(abc.ABC):
    """One size, or one puzzle. It is pickled, and its methods run in the worker."""

    @abc.abstractmethod
    def facts(self) -> dict[str, Any]:
        """What a solver may ask for by name. The first is the problem itself."""

    @abc.abstractmethod
    def judge(self, answer: object) -> Outcome:
        """Check what a function has returned, or a command has printed."""

    def check_fit(self, asked: Collection[str]) -> None:
        """Raise `NotImplementedError` if these facts or files do not tell the whole problem."""
        return

    def write(self, format: str, folder: Path) -> Path:
        """Make a file in `folder` that has the problem in this format."""
        raise NotImplementedError(f"this kind of problem has no file {{{format}}}")

    def collect(self, answer: Any) -> object:
        """Finish a lazy answer, while the clock is still running."""
        return answer


class Job(NamedTuple):
    """A call of a solver, or up to so many `calls` in a row if they are quick."""

    problem: Problem
    timeout: float | None
    threads: int
    calls: int = 1

    def facts(self) -> dict[str, Any]:
        """The problem's own, and those of the call."""
        return {**self.problem.facts(), "threads": self.threads, "timeout": self.timeout}

    def too_slow(self) -> Outcome:
        """The outcome of a solver that has run out of time."""
        limit = "its own time limit" if self.timeout is None else f"{self.timeout:g} s"
        return Outcome(TIMEOUT, f"no answer within {limit}")
