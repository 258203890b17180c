"""Edge hypotheses as moves. Their consequences are followed with complete line logic."""

import math
from collections.abc import Iterator

from _fastcore.budget import Budget
from _fastcore.text import counted
from nonogram_fast._deducing.edges import EdgeSearch, Hypothesis
from nonogram_fast._deducing.line_logic import DeadEnd, Propagator, placements_of
from nonogram_fast._explaining.line_words import LineWords
from nonogram_fast._explaining.moves import Move, line_move
from nonogram_fast._explaining.phrases import sentence
from nonogram_fast._explaining.steps import Technique
from nonogram_fast._model import FILLED, UNKNOWN, ClueLine, Grid, Puzzle, squares_where

_MOST_RETOLD_PLACEMENTS = 3


class HypothesisMoves:
    """For unfinished grids on which line logic has stalled."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._line_logic = line_logic = Propagator(puzzle, budget)
        self._edges = EdgeSearch(puzzle, lambda trial, _: line_logic.propagate(trial), budget)

    def take_moves(self, grid: Grid) -> None:
        """Take moves, and line logic after each, until none is left. May raise `DeadEnd`."""
        while not grid.all():
            move = self.next_move(grid)
            if move is None:
                return
            move.take(grid)
            if not self._line_logic.propagate(grid):
                raise DeadEnd(self._line_logic.failed_line.number)

    def next_move(self, grid: Grid) -> Move | None:
        """The move that an edge or a pair of edges yields."""
        found = self._edges.find(grid)
        if found is None:
            return None
        edge = found.edges[0]
        if len(found.edges) == 1:
            technique = Technique.EDGE
            reason = self._edge_reason(found, grid)
        else:
            technique = Technique.EDGE_PAIR
            reason = _pair_reason(found)
        # Cells elsewhere mostly follow from the edge's, by simpler steps that a player can check.
        move = line_move(technique, edge, edge.cells(grid), edge.cells(found.grid), reason)
        if move.squares:
            return move
        changed = found.grid != grid
        return Move(technique, edge, squares_where(changed), found.grid[changed].tolist(), reason)

    def _edge_reason(self, found: Hypothesis, grid: Grid) -> str:
        (count,) = found.counts
        failed = count - found.survivors
        ways = "both ways" if count == 2 else f"all {count:,} ways"
        attempt = (
            f"no line decides anything alone, so try {ways} to fit this clue"
            " and follow the consequences."
        )
        if not failed:
            return f"{attempt} They agree on some cells"
        if failed <= _MOST_RETOLD_PLACEMENTS:
            failures = " ".join(self._failures(found.edges[0], grid))
        else:
            failures = f"Of these, {failed:,} end in a contradiction."
        if found.survivors == 1:
            return f"{attempt} {failures} That leaves one way"
        return f"{attempt} {failures} The other {found.survivors:,} agree on some cells"

    def _failures(self, edge: ClueLine, grid: Grid) -> Iterator[str]:
        """A sentence for each placement of `edge` that ends in a contradiction."""
        words = LineWords(self._puzzle, edge)
        placements = placements_of(edge, grid, self._puzzle.colors)
        for rank in range(int(placements.count)):
            cells = placements.cells(rank)
            trial = grid.copy()
            edge.cells(trial)[:] = cells
            if self._line_logic.propagate(trial):
                continue
            (painted,) = ((cells >= FILLED) & (edge.cells(grid) == UNKNOWN)).nonzero()
            squares = [edge.square(place) for place in painted.tolist()]
            assumption = words.instruction(squares, cells[painted].tolist())
            victim = self._line_logic.failed_line.name
            yield sentence(f"if you {assumption}, {victim} ends up with no way to meet its clue")


def _pair_reason(found: Hypothesis) -> str:
    own_count, partner_count = found.counts
    attempt = (
        f"no edge decides anything alone, so try each of the {own_count:,} ways to fit this clue"
        f" with each of the {partner_count:,} for {found.edges[1].name},"
        " and follow the consequences."
    )
    if found.survivors == 1:
        return f"{attempt} Only one pair avoids a contradiction"
    if found.survivors == math.prod(found.counts):
        return f"{attempt} All pairs agree on some cells"
    pairs = counted(found.survivors, "pair")
    return f"{attempt} The {pairs} that avoid a contradiction agree on some cells"
