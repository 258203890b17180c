"""The twins of the first four variants."""

from typing import SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from nonogram_fast._deducing.harness import solve_with
from nonogram_fast._model import (
    Contradiction,
    Grid,
    Puzzle,
    Result,
    Status,
    as_puzzle,
    color_totals,
    lines_of,
)
from nonogram_fast._model.result import UNDECIDED
from nonogram_fast._search.request import checked_request
from nonogram_fast._solving.variants import VARIANTS, VariantName, variant_named
from nonogram_fast.reference import _rule_solver
from nonogram_fast.reference._boards import Board, LineLogic, first_board, first_open, grid_of
from nonogram_fast.reference._search import search

_TWINS = {name: variant for name, variant in VARIANTS.items() if variant.has_twin}


def solve(
    puzzle: Puzzle,
    *,
    grid: ArrayLike | None = None,
    max_solutions: SupportsIndex | None = 2,
    timeout: SupportsFloat | None = None,
    seed: SupportsIndex = 0,
    variant: VariantName = "backtrack",
) -> Result:
    """The verdict on `puzzle`, with up to `max_solutions` solutions. `seed` has no effect.

    `variant` is "line-logic", "rules", "backtrack" or "probing".

    >>> rooks = nonograms.Puzzle([[1]] * 3, [[1]] * 3)
    >>> nonograms.reference.solve(rooks, max_solutions=None, variant="probing")
    <Result: multiple, 6 solutions found>
    """
    budget = Budget(timeout)
    limit = checked_request(max_solutions, timeout, seed).max_solutions
    variant_named(variant, _TWINS).check(as_puzzle(puzzle))
    if variant == "rules":
        return solve_with(_rule_solver.solutions, puzzle, grid, limit, budget)
    return _solve_board(LineLogic(puzzle, budget), first_board(puzzle, grid), limit, variant)


def _solve_board(logic: LineLogic, board: Board, limit: int | None, variant: str) -> Result:
    puzzle = logic.puzzle
    found: list[Grid] = []

    def result(status: Status, reason: str = "", by_lines: bool = False) -> Result:
        shown = found[0] if found else grid_of(puzzle, board)
        stats = logic.work.stats(logic.budget.elapsed())
        return Result(puzzle, status, shown, tuple(found), by_lines, reason, stats)

    try:
        _check_clues(puzzle)
        logic.settle_lines(board, lines_of(puzzle))
        if first_open(board) is None:
            found.append(grid_of(puzzle, board))
            return result(Status.UNIQUE, by_lines=True)
        if variant == "line-logic":
            return result(Status.STOPPED, UNDECIDED)
        for solution in search(logic, board, probing=variant == "probing"):
            found.append(solution)
            if len(found) == limit:
                break
    except Contradiction as contradiction:
        return result(Status.IMPOSSIBLE, str(contradiction))
    except TimeoutError as error:
        return result(Status.STOPPED, str(error))
    if not found:
        return result(Status.IMPOSSIBLE, "every guess ends in a contradiction")
    if len(found) > 1:
        return result(Status.MULTIPLE)
    return result(Status.SOLVED if limit == 1 else Status.UNIQUE)


def _check_clues(puzzle: Puzzle) -> None:
    """Raise `Contradiction` if adding up the clues shows one."""
    for line in lines_of(puzzle):
        if line.slack < 0:
            raise Contradiction(f"the clue of {line.name} does not fit")
    if color_totals(puzzle.row_blocks) != color_totals(puzzle.column_blocks):
        raise Contradiction("the rows and the columns have different totals")
