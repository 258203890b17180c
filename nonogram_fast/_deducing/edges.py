"""Hypotheses: assume each placement of an edge, or of two, and keep what all survivors agree on.

An *edge* is an outermost line among those that have unknown cells. A placement *survives* if the
deductions that follow from it find no contradiction. Every solution extends some survivor, so what
they share is certain.
"""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._deducing.line_logic import DeadEnd, placements_of
from nonogram_fast._model import UNKNOWN, ClueLine, Grid, Puzzle, lines_of

MAX_TRIALS = 5000
"""A hypothesis that needs more is dropped: search is quicker, and no person would do better."""

# The work of a trial, in ticks. It is fixed, so that a limit on work gives equal results anywhere.
_TRIAL_WORK = 80_000
_TRIAL_WORK_PER_CELL = 60

_GOLDEN_RATIO = 0.618034

Follow: TypeAlias = Callable[[Grid, Grid], bool]
"""Takes a grid with an assumption and the stalled one before it, and adds the consequences.

It says False at a contradiction.
"""


class Hypothesis(NamedTuple):
    """A hypothesis that has decided something."""

    edges: tuple[ClueLine, ...]
    counts: tuple[int, ...]
    """The number of placements of each edge."""
    survivors: int
    grid: Grid
    """The cells on which the survivors agree."""


def trial_work(grid: Grid) -> int:
    """The work that is charged to the budget for each trial."""
    return _TRIAL_WORK + _TRIAL_WORK_PER_CELL * grid.size


def edges_by_count(puzzle: Puzzle, grid: Grid) -> dict[ClueLine, float]:
    """The edges of an unfinished grid with their numbers of placements, fewest first."""
    unknown = grid == UNKNOWN
    open_lines = np.concatenate((unknown.any(axis=1), unknown.any(axis=0)))
    lines = list(itertools.compress(lines_of(puzzle), open_lines.tolist()))
    rows = [line for line in lines if line.kind == "row"]
    columns = lines[len(rows) :]
    edges = (rows[0], rows[-1], columns[0], columns[-1])
    counts = {edge: placements_of(edge, grid, puzzle.colors).count for edge in edges}
    return dict(sorted(counts.items(), key=lambda item: item[1]))


class EdgeSearch:
    """Looks for a fruitful hypothesis on the grids of one puzzle."""

    def __init__(self, puzzle: Puzzle, follow: Follow, budget: Budget) -> None:
        self._puzzle = puzzle
        self._follow = follow
        self._budget = budget

    def find(self, grid: Grid) -> Hypothesis | None:
        """The first edge, or else pair of edges, that decides a cell of a stalled grid.

        Raises `DeadEnd` if one leaves no survivor.
        """
        counts = edges_by_count(self._puzzle, grid)
        feasible = [edge for edge, count in counts.items() if count <= MAX_TRIALS]
        for edges in (*itertools.combinations(feasible, 1), *itertools.combinations(feasible, 2)):
            if agreement := self._agreement(grid, edges):
                survivors, agreed = agreement
                edge_counts = tuple(int(counts[edge]) for edge in edges)
                return Hypothesis(edges, edge_counts, survivors, agreed)
        return None

    def _agreement(self, grid: Grid, edges: tuple[ClueLine, ...]) -> tuple[int, Grid] | None:
        """The number of survivors and what they share; None if that is nothing new or too dear."""
        agreed = grid
        survivors = 0
        for trials, outcome in enumerate(self._assume(grid, edges), 1):
            self._budget.spend(trial_work(grid))
            self._budget.check()
            if trials > MAX_TRIALS:
                return None
            if outcome is None:
                continue
            # The product leaves unknown, which is 0, where they differ.
            agreed = agreed * (agreed == outcome) if survivors else outcome
            survivors += 1
            if (agreed == grid).all():
                return None
        if not survivors:
            raise DeadEnd(edges[0].number, _no_survivor(edges))
        return survivors, agreed

    def _assume(self, grid: Grid, edges: tuple[ClueLine, ...]) -> Iterator[Grid | None]:
        """What follows from each joint placement of `edges`; None stands for a contradiction."""
        edge, others = edges[0], edges[1:]
        placements = placements_of(edge, grid, self._puzzle.colors)
        for rank in _scattered_ranks(int(placements.count)):
            trial = grid.copy()
            edge.cells(trial)[:] = placements.cells(rank)
            if not self._follow(trial, grid):
                yield None
            elif others:
                yield from self._assume(trial, others)
            else:
                yield trial


def _scattered_ranks(count: int) -> list[int]:
    """Neighboring ranks are alike. Out of order, the survivors of a futile edge soon disagree."""
    return np.argsort(np.arange(count) * _GOLDEN_RATIO % 1).tolist()


def _no_survivor(edges: tuple[ClueLine, ...]) -> str:
    partner = f", together with any of {edges[1].name}," if len(edges) > 1 else ""
    return f"every placement of its blocks{partner} leads to a contradiction"
