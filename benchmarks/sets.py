"""The sets of puzzles that the suite solves. The generators are the package's, and seeded."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nonogram_fast import Puzzle, puzzle_set
from nonogram_fast._comparing.gathering import gather
from nonogram_fast._comparing.generating import dom, line_solvable, random_set


class PuzzleSet(NamedTuple):
    """Puzzles that are timed together. Tournaments ask for one solution, and all others for two."""

    make: Callable[[], list[Puzzle]]
    max_solutions: int = 2


SETS = {
    "line-solvable": PuzzleSet(partial(puzzle_set, "line-solvable")),
    "line-solvable-100": PuzzleSet(partial(line_solvable, 100, 3)),
    "tournament": PuzzleSet(partial(puzzle_set, "tournament"), max_solutions=1),
    "random": PuzzleSet(partial(puzzle_set, "random")),
    "color": PuzzleSet(partial(puzzle_set, "color")),
    "dom-9-13": PuzzleSet(lambda: [dom(n) for n in range(9, 14)]),
    "dom-15-17": PuzzleSet(lambda: [dom(n) for n in range(15, 18)]),
}

NOISE = {
    f"{side}x{side}-{density:.0%}": PuzzleSet(partial(random_set, side, density, 5))
    for side, density in [(70, 0.35), (70, 0.5), (80, 0.5), (90, 0.5), (100, 0.5), (120, 0.5)]
}
"""Large random puzzles, at the edge of the solver's reach."""


def from_files(path: str, max_solutions: int) -> PuzzleSet:
    """The puzzles in a file, or in a folder and its subfolders."""
    return PuzzleSet(lambda: list(gather(path).values()), max_solutions)
