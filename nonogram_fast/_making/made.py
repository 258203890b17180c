"""What making a puzzle gives."""

import dataclasses
import functools
from typing import NamedTuple

from _fastcore.budget import Budget
from _fastcore.threads import run_one
from nonogram_fast._model import Grid, Puzzle

_QUICK_CELLS = 40_000  # the puzzle of no more cells is made within some 50 ms


class RatedPuzzle(NamedTuple):
    """A puzzle with exactly one solution, and the stars that `explain` gives it."""

    puzzle: Puzzle
    stars: int


@dataclasses.dataclass(frozen=True, eq=False)
class Made:
    """A picture before and after its changes. Its puzzle and its stars are found on demand."""

    before: Grid
    after: Grid
    palette: tuple[str, ...] | None
    max_stars: int
    budget: Budget
    """What is left of the call's, for the puzzle and the rating."""

    @functools.cached_property
    def puzzle(self) -> Puzzle:
        """The puzzle whose goal is `after`. May raise `TimeoutError`."""
        if self.after.size <= _QUICK_CELLS:
            return Puzzle.from_grid(self.after, palette=self.palette)
        # On a worker, because making the largest puzzle takes over a second and cannot be stopped.
        return run_one(lambda _: Puzzle.from_grid(self.after, palette=self.palette), self.budget)

    @functools.cached_property
    def stars(self) -> int:
        """What `explain` gives the puzzle, or `max_stars` + 1 for more. May time out."""
        from nonogram_fast._explaining.rating import rate

        return rate(self.puzzle, self.budget, self.max_stars).stars
