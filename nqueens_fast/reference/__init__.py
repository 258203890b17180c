"""The same answers in plain Python: slow, short, and meant to be read.

For counting, start with ladder.py, then orbits.py, color_split.py and sliced.py. boards.py lists
and turns boards. Nothing here uses a kernel.
"""

from collections.abc import Callable
from typing import SupportsFloat, SupportsIndex

from _fastcore.budget import Budget
from nqueens_fast._counts import Counts, from_orbits, from_symmetric
from nqueens_fast._ladder.variants import COLOR_SPLIT, VariantName, checked
from nqueens_fast.reference import color_split, ladder, orbits
from nqueens_fast.reference.boards import (
    candidates,
    canonical,
    count_by_square,
    count_completions,
    decode,
    encode,
    is_solution,
    rotate,
    solutions,
    symmetries,
)

__all__ = [
    "candidates",
    "canonical",
    "count",
    "count_by_square",
    "count_completions",
    "decode",
    "encode",
    "is_solution",
    "rotate",
    "solutions",
    "symmetries",
]

_TOTALS: dict[str, Callable[[int, Budget], int]] = {
    "brute-force": ladder.brute_force,
    "flags": ladder.flags,
    "backtrack": ladder.backtrack,
    "bitmask": ladder.bitmask,
    "mirror": ladder.mirror,
    "color-split": color_split.color_split,
}


def count(
    n: SupportsIndex, variant: VariantName = "auto", *, timeout: SupportsFloat | None = None
) -> Counts:
    """Count the solutions on an n x n board with the plain-Python twin of one of `VARIANTS`.

    >>> queens.reference.count(6, "backtrack").total
    4
    """
    n, variant = checked(n, variant)
    budget = Budget(timeout)
    if variant == "symmetry":
        sizes = orbits.symmetry(n, budget)
        return from_orbits(n, sizes[2], sizes[4], sizes[8], budget.work)
    total = _TOTALS[variant](n, budget)
    half_turn = orbits.unchanged_by(2, n, budget)
    quarter_turn = orbits.unchanged_by(1, n, budget)
    nodes = None if variant == COLOR_SPLIT else budget.work
    return from_symmetric(n, total, half_turn, quarter_turn, nodes)
