"""One puzzle from start to finish: line logic, then the search if it is needed, and a checked result."""

from typing import NamedTuple

import numpy as np

from _fastcore.threads import StopFlag
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.checking import meets_clues
from nonogram_fast._kernels.propagation import get_cells
from nonogram_fast._model import Contradiction, Grid, Puzzle, Result, Stats, Status
from nonogram_fast._solving import policy, reasons
from nonogram_fast._solving.clock import Clock, OutOfTime
from nonogram_fast._solving.logic import apply_line_logic, board_for, load
from nonogram_fast._solving.stages import Stages


class Request(NamedTuple):
    """The checked options of `solve`."""

    max_solutions: int | None
    timeout: float | None
    seed: int


def judge(puzzle: Puzzle, start: Grid | None, request: Request, stop: StopFlag | None = None) -> Result:
    """The verdict on a puzzle."""
    board, clock = board_for(puzzle), Clock(request.timeout, stop)
    grid, status, reason = np.zeros(puzzle.shape, np.int8), Status.UNIQUE, ""
    try:
        load(board, puzzle, start, clock)
        apply_line_logic(board, puzzle, clock)
    except Contradiction as contradiction:
        status, reason = Status.IMPOSSIBLE, str(contradiction)
    except OutOfTime:
        status, reason = Status.STOPPED, reasons.out_of_time(request.timeout)
    unknown = clock.call(get_cells, board, grid)
    if reason:
        return Result(puzzle, status, grid, reason=reason, stats=Stats(clock.elapsed(), board.lines_solved))
    if unknown:
        return _search(puzzle, board, clock, request, start is not None)
    _check(puzzle, grid, clock)
    return Result(puzzle, status, grid, (grid,), True, "", Stats(clock.elapsed(), board.lines_solved))


def _search(puzzle: Puzzle, board: Board, clock: Clock, request: Request, from_grid: bool) -> Result:
    stages, found, reason = Stages(board, clock, request.seed), [], ""
    try:
        for solution in policy.solutions(stages):
            _check(puzzle, solution, clock)
            found.append(solution)
            if len(found) == request.max_solutions:
                status = Status.SOLVED if len(found) == 1 else Status.MULTIPLE
                break
        else:
            status = (Status.IMPOSSIBLE, Status.UNIQUE, Status.MULTIPLE)[min(len(found), 2)]
            reason = "" if found else reasons.exhausted(from_grid)
    except OutOfTime:
        status, reason = Status.STOPPED, reasons.out_of_time(request.timeout)
    grid = found[0] if found else stages.certain_cells()
    return Result(puzzle, status, grid, tuple(found), False, reason, stages.stats())


def _check(puzzle: Puzzle, solution: Grid, clock: Clock) -> None:
    if not clock.call(meets_clues, solution, *puzzle._packed):
        raise RuntimeError("the solver produced a grid that breaks the clues; please report this puzzle")
