"""The ten line rules of Junichi Oguri's talk at PyCon JP 2018, and the solver built from them.

Each rule takes a black-and-white line and its clue, and returns a new line. It sets finished blocks
at the ends aside, works from the left and from the right, and repeats until it finds nothing more.
It decides only cells that `solve_line` decides too, and raises `Contradiction` rather than
overwrite a cell. The rules are not complete: they may miss a forced cell, or a contradiction.
`nonogram_fast.reference.rules` has the same functions in plain Python.
"""

from typing import SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from nonogram_fast._deducing.harness import as_lengths, solve_with
from nonogram_fast._model import FILLED, ClueLike, Grid, Puzzle, Result, as_line

__all__ = [
    "RULES",
    "apply_all",
    "block_at_end",
    "identify_run",
    "leading_ones",
    "leading_ones_and_twos",
    "longest_block",
    "one_past_first_block",
    "out_of_reach",
    "overlap",
    "push_from_end",
    "solve",
    "split_at_crosses",
]


def overlap(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 1: fill what a block covers whether all blocks are pushed left or right."""
    return _apply(1, line, clue)


def block_at_end(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 2: a filled cell at an end fixes the block there."""
    return _apply(2, line, clue)


def out_of_reach(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 3: cross the cells that a lone block cannot reach from a filled cell."""
    return _apply(3, line, clue)


def split_at_crosses(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 4: cross gaps that can hold no block; run rules 1 to 3 on those with known blocks."""
    return _apply(4, line, clue)


def push_from_end(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 5: a filled cell that leaves the first block no room before it belongs to that block."""
    return _apply(5, line, clue)


def longest_block(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 6: a run as long as the longest block is complete."""
    return _apply(6, line, clue)


def one_past_first_block(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 7: the first block cannot start in the first cell if it would touch a filled one."""
    return _apply(7, line, clue)


def leading_ones(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 8: where only the leading ones can reach, a filled cell is a whole block."""
    return _apply(8, line, clue)


def leading_ones_and_twos(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 9: where only the leading ones and twos can reach, two filled cells cannot be joined."""
    return _apply(9, line, clue)


def identify_run(line: ArrayLike, clue: ClueLike) -> Grid:
    """Rule 10: work out which blocks a run can belong to, and close or extend it accordingly."""
    return _apply(10, line, clue)


RULES = (
    overlap,
    block_at_end,
    out_of_reach,
    split_at_crosses,
    push_from_end,
    longest_block,
    one_past_first_block,
    leading_ones,
    leading_ones_and_twos,
    identify_run,
)
"""The ten rules in order."""


def apply_all(line: ArrayLike, clue: ClueLike) -> Grid:
    """All ten rules in turn, until none of them finds anything more."""
    return _apply(1, line, clue, up_to=len(RULES))


def solve(
    puzzle: Puzzle,
    *,
    grid: ArrayLike | None = None,
    max_solutions: SupportsIndex | None = 2,
    timeout: SupportsFloat | None = None,
) -> Result:
    """Solve a black-and-white puzzle as the talk does: with the rules, edges and pairs of edges.

    Where those stall, it goes on with complete line logic and guesses. It is for comparison:
    `nonogram_fast.solve` gives the same verdict much sooner. The result's `line_solvable` says
    whether the ten rules alone filled the grid.
    """
    from nonogram_fast._deducing.solver import solutions

    return solve_with(solutions, puzzle, grid, max_solutions, Budget(timeout))


def _apply(rule: int, line: ArrayLike, clue: ClueLike, *, up_to: int | None = None) -> Grid:
    cells = as_line(line, FILLED)
    lengths = as_lengths(clue)
    from nonogram_fast._deducing.applier import exhaust_line

    return exhaust_line(rule, up_to or rule, cells, lengths)
