"""Which stage runs when.

Nearly every drawn puzzle on which line logic stalls yields to the *quick stages*: probing, and then
a little backtracking. Their kernels are small, so such a puzzle never waits for the big ones to
compile or load. What they leave goes to `deep_search`. Noise would only waste their time, so it
goes there at once. The choice depends on the puzzle alone, and never on what is compiled.
"""

from collections.abc import Iterator

from nonogram_fast._kernels.noise import is_noise
from nonogram_fast._model import Grid
from nonogram_fast._search.stages import Stages

PATIENCE = 200
"""The dead ends in a row after which backtracking gives up. More of them seldom help."""


def solutions(stages: Stages) -> Iterator[Grid]:
    """Every solution, once."""
    if not is_noise(stages.board):
        yield from stages.probe()
        yield from stages.backtrack(PATIENCE)
    if not stages.finished:
        from nonogram_fast._search.deep_search import solutions as deep_solutions

        yield from deep_solutions(stages)
