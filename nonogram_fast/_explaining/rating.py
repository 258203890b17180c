"""The stars of a puzzle without the sentences."""

from _fastcore.budget import Budget
from nonogram_fast._deducing.applier import RuleApplier
from nonogram_fast._deducing.line_logic import DeadEnd, Propagator
from nonogram_fast._explaining.hypotheses import HypothesisMoves
from nonogram_fast._explaining.moves import first_grid
from nonogram_fast._explaining.steps import MAX_STARS, Technique, last_rule_within
from nonogram_fast._model import Puzzle, packed_clues


def rate(puzzle: Puzzle, budget: Budget, max_stars: int = MAX_STARS) -> int:
    """What `explain` gives a puzzle, or `max_stars` + 1 for more. This never searches.

    Raises `Contradiction` if a technique meets one, and `TimeoutError` if the budget runs out.
    """
    grid = first_grid(puzzle)
    rules = RuleApplier(packed_clues(puzzle), puzzle.shape, budget)
    for stars in range(1, MAX_STARS):
        if stars > max_stars:
            return stars
        budget.check()
        if stars == Technique.EDGE.stars:
            HypothesisMoves(puzzle, budget).take_moves(grid)
        elif stars == Technique.LINE_LOGIC.stars:
            line_logic = Propagator(puzzle, budget)
            if not line_logic.propagate(grid):
                raise DeadEnd(line_logic.failed_line.number)
        else:
            rules.take_steps(grid, last_rule_within(stars))
        if grid.all():
            return stars
    return MAX_STARS
