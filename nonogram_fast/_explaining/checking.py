"""Checking a player's grid against the solutions."""

import numpy as np

from _fastcore.budget import Budget
from _fastcore.text import counted
from nonogram_fast._deducing.line_logic import Propagator
from nonogram_fast._explaining.moves import first_grid
from nonogram_fast._explaining.phrases import square_list
from nonogram_fast._explaining.solutions import Solutions
from nonogram_fast._model import UNKNOWN, Contradiction, Grid, Puzzle, Square
from nonogram_fast._search.verdict import solve_within

_MOST_NAMED_ROWS = 8


def find_mistakes(puzzle: Puzzle, grid: Grid, budget: Budget) -> list[Square] | None:
    """None if some solution keeps all of `grid`, or else the squares that are wrong by themselves.

    Raises `Contradiction` if the puzzle has no solution.
    """
    if solve_within(budget, puzzle, grid, 1).solutions:
        return None
    try:
        solutions = Solutions(puzzle, None, budget)
    except Contradiction as error:
        raise Contradiction(f"the puzzle has no solution: {error}") from None
    known = first_grid(puzzle)
    Propagator(puzzle, budget).propagate(known)
    wrong = []
    for row, cells in enumerate(grid):
        budget.check()
        for column in np.flatnonzero(cells != UNKNOWN).tolist():
            if not solutions.allow(known, (row, column), int(cells[column])):
                wrong.append((row, column))
    return wrong


def is_evidently_right(puzzle: Puzzle, grid: Grid, budget: Budget) -> bool:
    """Whether line logic or the author's picture bears out all of `grid`, which spares a search."""
    if puzzle.goal is not None and _agrees(grid, puzzle.goal) and puzzle.check(puzzle.goal):
        return True
    known = first_grid(puzzle)
    return Propagator(puzzle, budget).propagate(known) and _agrees(grid, known)


def complaint(wrong: list[Square]) -> str:
    """What is the matter with a grid that no solution keeps."""
    if not wrong:
        return "each cell of the grid fits some solution, but no solution keeps them all"
    where = square_list(wrong, _MOST_NAMED_ROWS)
    return f"the grid has {counted(len(wrong), 'mistake')}, in {where}"


def _agrees(grid: Grid, fuller: Grid) -> bool:
    return bool(((grid == UNKNOWN) | (grid == fuller)).all())
