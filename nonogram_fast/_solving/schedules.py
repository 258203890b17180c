"""What each variant does where line logic has stalled. `policy.solutions` is the one for "auto"."""

from collections.abc import Iterator

from _fastcore.budget import Budget
from nonogram_fast._model import Grid, Puzzle, Result
from nonogram_fast._search import policy
from nonogram_fast._search.request import Request
from nonogram_fast._search.stages import Schedule, Stages
from nonogram_fast._search.verdict import solve_puzzle
from nonogram_fast._solving.variants import AUTO, Variant


def _give_up(_: Stages) -> Iterator[Grid]:
    return iter(())


def _anneal_and_learn(stages: Stages) -> Iterator[Grid]:
    from nonogram_fast._search.deep_search import anneal_and_learn

    return anneal_and_learn(stages)


_SCHEDULES: dict[str, Schedule] = {
    "line-logic": _give_up,
    "backtrack": Stages.backtrack,
    "probing": Stages.backtrack_with_probing,
    "cdcl": Stages.learn,
    "beliefs": _anneal_and_learn,
    AUTO: policy.solutions,
}


def solve_by(
    variant: Variant,
    puzzle: Puzzle,
    start: Grid | None,
    request: Request,
    within: Budget | None = None,
) -> Result:
    """The verdict of a variant that can take the puzzle."""
    if variant.name in _SCHEDULES:
        return solve_puzzle(puzzle, start, request, within, _SCHEDULES[variant.name])
    from nonogram_fast._deducing.harness import solve_with
    from nonogram_fast._deducing.solver import solutions

    budget = Budget(request.timeout, within=within)
    return solve_with(solutions, puzzle, start, request.max_solutions, budget)
