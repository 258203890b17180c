"""What the ten rules share with their plain-Python twins: checks, guesses and the result."""

import contextlib
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from _fastcore.checks import whole_number
from nonogram_fast._model.clues import ClueLike, as_blocks
from nonogram_fast._model.grids import CROSSED, FILLED, UNKNOWN, Grid, as_grid
from nonogram_fast._model.puzzle import Puzzle, as_puzzle
from nonogram_fast._model.result import Result, Status, UnsupportedPuzzle, Work

_ONLY_MONOCHROME = "the ten rules are for black and white"


class Solution(NamedTuple):
    """A finished grid, and whether the rules alone found it."""

    grid: Grid
    by_rules: bool


Solver: TypeAlias = Callable[[Puzzle, Grid, Budget, Work], Generator[Solution, None, None]]
"""Yields every solution from a grid, and writes what is certain into it. It may time out.

Once it has ended or been closed, its work is counted.
"""


def as_lengths(clue: ClueLike) -> list[int]:
    """The checked lengths of a black-and-white clue."""
    blocks = as_blocks(clue)
    for _, color in blocks:
        if color != FILLED:
            raise ValueError(f"{_ONLY_MONOCHROME}, but the clue has color {color}")
    return [length for length, _ in blocks]


def guesses(grid: Grid) -> Iterator[Grid]:
    """A copy of an unfinished grid for each value of its first unknown cell."""
    cell = np.argmax(grid == UNKNOWN)
    for value in (CROSSED, FILLED):
        guess = grid.copy()
        guess.flat[cell] = value
        yield guess


def solve_with(
    solver: Solver,
    puzzle: Puzzle,
    grid: ArrayLike | None,
    max_solutions: object,
    budget: Budget,
) -> Result:
    """Check the arguments, and run a solver from `grid` and the givens."""
    if as_puzzle(puzzle).colors > 1:
        raise UnsupportedPuzzle(f"{_ONLY_MONOCHROME}, but the puzzle has {puzzle.colors} colors")
    limit = None if max_solutions is None else whole_number(max_solutions, "max_solutions", 1)
    cells = np.zeros(puzzle.shape, np.int8) if grid is None else as_grid(grid, puzzle.shape, FILLED)
    if puzzle.givens is not None:
        if (cells * puzzle.givens < 0).any():  # one is filled, and the other crossed
            reason = "the grid differs from a given cell"
            return Result(puzzle, Status.IMPOSSIBLE, cells, reason=reason)
        cells = np.where(cells == UNKNOWN, puzzle.givens, cells)

    found: list[Grid] = []
    by_rules = False
    work = Work()
    try:
        with contextlib.closing(solver(puzzle, cells, budget, work)) as solutions:
            for solution, by_rules in solutions:
                found.append(solution)
                if by_rules or len(found) == limit:
                    break
    except TimeoutError as error:
        status = Status.STOPPED
        reason = str(error)
    else:
        status = _status(len(found), is_complete=by_rules or len(found) != limit)
        reason = "" if found else "every way to go on ends in a contradiction"
    best = found[0] if found else cells
    stats = work.stats(budget.elapsed())
    return Result(puzzle, status, best, tuple(found), by_rules, reason, stats)


def _status(solutions: int, is_complete: bool) -> Status:
    if solutions == 0:
        return Status.IMPOSSIBLE
    if solutions > 1:
        return Status.MULTIPLE
    return Status.UNIQUE if is_complete else Status.SOLVED
