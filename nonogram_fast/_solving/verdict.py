"""One puzzle from start to finish: line logic, then the search if it is needed, and a checked result."""

from typing import NamedTuple

import numpy as np

from _fastcore.threads import StopFlag
from nonogram_fast._kernels.checking import meets_clues
from nonogram_fast._kernels.propagation import get_cells
from nonogram_fast._model import Contradiction, Grid, Puzzle, Result, Stats, Status
from nonogram_fast._solving import reasons
from nonogram_fast._solving.clock import Clock, OutOfTime
from nonogram_fast._solving.logic import apply_line_logic, board_for, load


class Request(NamedTuple):
    """The checked options of `solve`."""

    max_solutions: int | None
    timeout: float | None
    seed: int


def judge(puzzle: Puzzle, start: Grid | None, request: Request, stop: StopFlag | None = None) -> Result:
    """The verdict on a puzzle."""
    board, clock = board_for(puzzle), Clock(request.timeout, stop)
    grid, found = np.zeros(puzzle.shape, np.int8), []
    status, reason, line_solvable = Status.UNIQUE, "", False
    try:
        load(board, puzzle, start, clock)
        try:
            apply_line_logic(board, puzzle, clock)
        finally:
            line_solvable = not clock.call(get_cells, board, grid)
        if line_solvable:
            found.append(grid)
        else:
            from nonogram_fast._solving.policy import solutions

            for solution in solutions(board, clock):
                found.append(solution)
                if len(found) == request.max_solutions:
                    status = Status.SOLVED
                    break
            if not found:
                raise Contradiction(reasons.exhausted(start is not None))
            if len(found) > 1:
                status = Status.MULTIPLE
    except Contradiction as contradiction:
        status, reason, line_solvable = Status.IMPOSSIBLE, str(contradiction), False
    except OutOfTime:
        status, reason, line_solvable = Status.STOPPED, f"the time limit of {request.timeout} s was reached", False
    for solution in found:
        if not clock.call(meets_clues, solution, *puzzle._packed):
            raise RuntimeError("the solver produced a grid that breaks the clues; please report this puzzle")
    stats = Stats(clock.elapsed(), board.lines_solved)
    return Result(puzzle, status, found[0] if found else grid, tuple(found), line_solvable, reason, stats)
