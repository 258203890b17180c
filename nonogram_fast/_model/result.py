"""What solving a puzzle gives."""

import dataclasses
import enum
from typing import Any, NamedTuple

import numpy as np

from nonogram_fast._model.displays import display_of
from nonogram_fast._model.grids import OneGrid, squares_where
from nonogram_fast._model.puzzle import Puzzle


class Status(enum.StrEnum):
    """The verdict on a puzzle."""

    UNIQUE = "unique"
    """There is exactly one solution."""
    MULTIPLE = "multiple"
    """There are at least two solutions."""
    SOLVED = "solved"
    """One solution was found, and no second one was sought."""
    IMPOSSIBLE = "impossible"
    """There is no solution."""
    STOPPED = "stopped"
    """Time ran out before the search had ended, or the variant "line-logic" ended undecided."""


UNDECIDED = "line logic can decide no more cells"
"""The reason of a result that is `stopped` although time was left."""


class UnsupportedPuzzle(ValueError):
    """The chosen variant cannot take this puzzle. The message says why."""


class Stats(NamedTuple):
    """The work that a result took. All but `seconds` are the same for equal seeds.

    >>> rooks = nonograms.Puzzle([[1]] * 3, [[1]] * 3)
    >>> nonograms.solve(rooks, max_solutions=None, variant="backtrack").stats.guesses
    10
    """

    seconds: float = 0.0
    """Elapsed time, without compilation. A batch of `solve_many` shares its time out by `lines`."""
    lines: int = 0
    """Calls of the line solver, or of the ten rules on one line."""
    probes: int = 0
    """Values of cells, or placements of edges, that were assumed to see what follows."""
    sweeps: int = 0
    """Passes over all lines by belief propagation and by Lagrangian relaxation."""
    conflicts: int = 0
    """Dead ends of the clause-learning search."""
    guesses: int = 0
    """Values that backtracking gave to cells, and decisions of the clause-learning search."""

    def as_dict(self) -> dict[str, float]:
        """The seconds and all counts, by name."""
        return self._asdict()


@dataclasses.dataclass
class Work:
    """The counts of a solver that is written in Python, while it runs."""

    lines: int = 0
    probes: int = 0
    guesses: int = 0

    def stats(self, seconds: float) -> Stats:
        """The counts as they stand."""
        return Stats(seconds, self.lines, self.probes, guesses=self.guesses)


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The verdict on a puzzle, and the solutions that were found."""

    puzzle: Puzzle
    status: Status
    grid: OneGrid
    """The first solution, or else the cells that are known for certain."""
    solutions: tuple[OneGrid, ...] = ()
    line_solvable: bool = False
    """Whether line logic alone filled the grid."""
    reason: str = ""
    """Why the puzzle is impossible or the search stopped; otherwise empty."""
    stats: Stats = dataclasses.field(default_factory=Stats)

    @property
    def differences(self) -> list[tuple[int, int]]:
        """The (row, column) squares on which the solutions found disagree, in reading order."""
        differs = np.zeros(self.grid.shape, np.bool_)
        for solution in self.solutions[1:]:
            differs |= solution != self.solutions[0]
        return squares_where(differs)

    def to_dict(self) -> dict[str, Any]:
        """What `solve --json` prints. The command adds the `file`, and the `puzzle`'s number."""
        return {
            **heading(self.puzzle),
            "status": self.status.value,
            "reason": self.reason,
            "line_solvable": self.line_solvable,
            "grid": self.grid.tolist(),
            "solutions": [solution.tolist() for solution in self.solutions],
            "differences": list(map(list, self.differences)),
            "stats": self.stats.as_dict(),
        }

    def __repr__(self) -> str:
        found = f", {len(self.solutions):,} solutions found" if len(self.solutions) > 1 else ""
        reason = f" ({self.reason})" if self.reason else ""
        return f"<Result: {self.status}{found}{reason}>"

    def _repr_svg_(self) -> str:
        return display_of("result", self)


def heading(puzzle: Puzzle) -> dict[str, str | int]:
    """The plain values that say which puzzle an answer is about."""
    return {"title": puzzle.title, "width": puzzle.width, "height": puzzle.height}
