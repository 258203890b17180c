"""The options that `solve` and `solve_many` share."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from _fastcore.checks import random_seed, seconds, whole_number
from nonogram_fast._model import Grid, Puzzle, as_grid, as_puzzle


class Request(NamedTuple):
    """Options that have been checked."""

    max_solutions: int | None
    timeout: float | None
    seed: int


def checked_request(max_solutions: object, timeout: object, seed: object) -> Request:
    """The options as a user gave them, or an error that names the bad one."""
    if max_solutions is not None:
        max_solutions = whole_number(max_solutions, "max_solutions", 1)
    return Request(max_solutions, seconds(timeout), random_seed(seed))


def start_grid(puzzle: Puzzle, grid: ArrayLike | None) -> Grid | None:
    """A checked copy of a user's partly filled grid, if there is one. This checks `puzzle` too."""
    shape = as_puzzle(puzzle).shape
    return None if grid is None else as_grid(grid, shape, puzzle.colors)
