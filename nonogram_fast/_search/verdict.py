"""One puzzle from start to finish: line logic, the search if it is needed, and a checked result."""

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.checking import meets_clues
from nonogram_fast._kernels.propagation import get_cells
from nonogram_fast._model import Contradiction, Grid, Puzzle, Result, Stats, Status, packed_clues
from nonogram_fast._model.result import UNDECIDED
from nonogram_fast._search import policy, reasons
from nonogram_fast._search.logic import apply_line_logic, board_for, grid_of, load
from nonogram_fast._search.request import Request
from nonogram_fast._search.stages import Schedule, Stages


def solve_puzzle(
    puzzle: Puzzle,
    start: Grid | None,
    request: Request,
    within: Budget | None = None,
    schedule: Schedule = policy.solutions,
) -> Result:
    """The verdict on a puzzle, by line logic and then by `schedule`."""
    board = board_for(puzzle)
    budget = Budget(request.timeout, within=within)
    try:
        load(board, puzzle, start)
        apply_line_logic(board, puzzle, budget)
    except Contradiction as contradiction:
        return _unsolved(puzzle, board, budget, Status.IMPOSSIBLE, str(contradiction))
    except TimeoutError as error:
        return _unsolved(puzzle, board, budget, Status.STOPPED, str(error))
    grid = np.empty(puzzle.shape, np.int8)
    unknown = get_cells(board, grid)
    if unknown:
        stages = Stages(board, budget, request.seed)
        return _search(puzzle, stages, schedule, request.max_solutions, start is not None)
    _check(puzzle, grid)
    stats = Stats(budget.elapsed(), board.lines_solved)
    return Result(puzzle, Status.UNIQUE, grid, (grid,), line_solvable=True, stats=stats)


def solve_within(
    budget: Budget, puzzle: Puzzle, start: Grid | None, max_solutions: int, seed: int = 0
) -> Result:
    """The verdict as a step of a longer call. It is never `stopped`: that raises `TimeoutError`."""
    budget.check()
    result = solve_puzzle(puzzle, start, Request(max_solutions, None, seed), budget)
    if result.status == Status.STOPPED:
        raise TimeoutError(result.reason)
    return result


def _unsolved(puzzle: Puzzle, board: Board, budget: Budget, status: Status, reason: str) -> Result:
    """The result if line logic did not reach its fixed point."""
    stats = Stats(budget.elapsed(), board.lines_solved)
    return Result(puzzle, status, grid_of(board), reason=reason, stats=stats)


def _search(
    puzzle: Puzzle, stages: Stages, schedule: Schedule, max_solutions: int | None, from_grid: bool
) -> Result:
    found: list[Grid] = []
    try:
        for solution in schedule(stages):
            _check(puzzle, solution)
            found.append(solution)
            if len(found) == max_solutions:
                break
    except TimeoutError as error:
        status = Status.STOPPED
        reason = str(error)
    else:
        if found:
            status, reason = status_of(len(found), max_solutions), ""
        elif stages.finished:
            status, reason = Status.IMPOSSIBLE, reasons.exhausted(from_grid)
        else:
            status, reason = Status.STOPPED, UNDECIDED
    grid = found[0] if found else stages.certain_cells()
    return Result(puzzle, status, grid, tuple(found), reason=reason, stats=stages.stats())


def status_of(solutions: int, max_solutions: int | None) -> Status:
    """The verdict of a search that ran until it had enough solutions, or all, and has some."""
    if solutions > 1:
        return Status.MULTIPLE
    return Status.SOLVED if max_solutions == 1 else Status.UNIQUE


def _check(puzzle: Puzzle, solution: Grid) -> None:
    if not meets_clues(solution, *packed_clues(puzzle)):
        raise RuntimeError(
            "the solver produced a grid that breaks the clues; please report this puzzle"
        )
