"""The time that a call may take, over the many kernels and searches that it is made of."""

from nonogram_fast import _solving
from nonogram_fast._model import Grid, Puzzle, Result, Status
from nonogram_fast._solving.clock import Clock


class Deadline(Clock):
    """The engine's clock, which leaves out compilation. This one raises `TimeoutError`, as public functions do."""

    def __init__(self, timeout: float | None = None) -> None:
        super().__init__(timeout)
        self._timeout, self._searched = timeout, 0.0

    def left(self) -> float | None:
        """The seconds that are left, or None if there is no limit."""
        return None if self._timeout is None else max(0.0, self._timeout - self.elapsed() - self._searched)

    def check(self) -> None:
        """Raise `TimeoutError` if time has run out."""
        if self.left() == 0:
            raise self._expired()

    def solve(self, puzzle: Puzzle, grid: Grid | None, max_solutions: int, seed: int = 0) -> Result:
        """The engine's verdict, which is never `stopped`."""
        self.check()
        left = self.left()
        with self.halted():
            result = _solving.solve(puzzle, grid=grid, max_solutions=max_solutions, timeout=left, seed=seed)
        self._searched += result.stats.seconds
        if result.status == Status.STOPPED:
            raise self._expired()
        return result

    def _expired(self) -> TimeoutError:
        return TimeoutError(f"the time limit of {self._timeout:g} s was reached")
