"""The method of the talk: the ten rules, then hypotheses on edges and on pairs of edges.

An *edge* is an outermost line among those that have unknown cells. Each of its placements is
assumed in turn, and *survives* if the rules then find no contradiction. What all survivors share is
certain. The talk ends there, but hypotheses can stall too. Complete line logic then takes a turn,
and after it a guess.
"""

import itertools
from collections.abc import Generator, Iterable, Iterator, Sequence

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._deducing.harness import Solution, guesses
from nonogram_fast._model import UNKNOWN, ClueLine, Contradiction, Grid, Puzzle, lines_of
from nonogram_fast._model.result import Work
from nonogram_fast.reference._boards import LineLogic, first_board, grid_of
from nonogram_fast.reference._lines import (
    START,
    Domain,
    Piece,
    State,
    completions,
    domain_of,
    moves,
)
from nonogram_fast.reference._rules import RULES, exhaust

MAX_TRIALS = 5000
"""A hypothesis that needs more assumptions than this is dropped."""

_GOLDEN_RATIO = 0.618034


def solutions(
    puzzle: Puzzle, start: Grid, budget: Budget, work: Work
) -> Generator[Solution, None, None]:
    """Every solution. Until the first guess, it works in `start`."""
    solver = RuleSolver(puzzle, budget, work)
    stack = [start]
    by_rules = True
    while stack:
        grid = stack.pop()
        work.guesses += grid is not start
        try:
            solver.sweep(grid, solver.lines)
            by_rules = by_rules and bool(grid.all())
            while not grid.all() and (solver.use_edges(grid) or solver.use_line_logic(grid)):
                solver.sweep(grid, solver.lines)
        except Contradiction:
            continue
        if grid.all():
            yield Solution(grid, by_rules)
        else:
            stack += guesses(grid)


class RuleSolver:
    """The deductions on the grids of one puzzle. Each may raise `Contradiction`."""

    def __init__(self, puzzle: Puzzle, budget: Budget, work: Work) -> None:
        self.puzzle = puzzle
        self.budget = budget
        self.work = work
        self.lines = lines_of(puzzle)

    def sweep(self, grid: Grid, changed: Iterable[ClueLine]) -> None:
        """Apply the rules to some lines, and to those that this changes, until none is left."""
        waiting = {line.number for line in changed}
        for line in itertools.cycle(self.lines):
            if not waiting:
                return
            if line.number in waiting:
                self.budget.check()
                self.work.lines += 1
                clue = [length for length, _ in line.blocks]
                cells = exhaust(RULES, line.cells(grid).tolist(), clue)
                waiting.update(crossing.number for crossing in self.write(grid, line, cells))
                waiting.remove(line.number)

    def use_edges(self, grid: Grid) -> bool:
        """Take over what the first fruitful edge, or else pair, shows. False if there is none."""
        counts = {edge: self.ways(grid, edge).get(START, 0) for edge in self.edges(grid)}
        edges = [edge for edge, count in counts.items() if count <= MAX_TRIALS]
        edges.sort(key=lambda edge: counts[edge])
        for chosen in (*itertools.combinations(edges, 1), *itertools.combinations(edges, 2)):
            agreed = self.agreement(grid, chosen)
            if agreed is not None:
                grid[:] = agreed
                return True
        return False

    def use_line_logic(self, grid: Grid) -> bool:
        """Take over what complete line logic shows. False if that is nothing."""
        known = np.count_nonzero(grid)
        board = first_board(self.puzzle, grid)
        LineLogic(self.puzzle, self.budget, self.work).settle_lines(board, self.lines)
        grid[:] = grid_of(self.puzzle, board)
        return bool(np.count_nonzero(grid) > known)

    def edges(self, grid: Grid) -> list[ClueLine]:
        """The first and the last unfinished row, and the same of the columns."""
        unfinished = [line for line in self.lines if not line.cells(grid).all()]
        rows = [line for line in unfinished if line.kind == "row"]
        columns = [line for line in unfinished if line.kind == "column"]
        return [rows[0], rows[-1], columns[0], columns[-1]]

    def agreement(self, grid: Grid, edges: Sequence[ClueLine]) -> Grid | None:
        """What all survivors share; None if that is nothing new, or takes too many trials."""
        agreed = None
        for trials, outcome in enumerate(self.assume(grid, edges), 1):
            if trials > MAX_TRIALS:
                return None
            if outcome is None:
                continue
            agreed = outcome if agreed is None else np.where(agreed == outcome, agreed, UNKNOWN)
            if (agreed == grid).all():
                return None
        if agreed is None:
            raise Contradiction("no placement of an edge survives")
        return agreed

    def assume(self, grid: Grid, edges: Sequence[ClueLine]) -> Iterator[Grid | None]:
        """What follows from each joint placement of `edges`; None stands for a contradiction."""
        edge, *others = edges
        placements = list(self.placements(grid, edge))
        # Neighbors in the list are alike. Out of order, a futile edge's survivors soon disagree.
        for rank in sorted(range(len(placements)), key=lambda rank: rank * _GOLDEN_RATIO % 1):
            self.work.probes += 1
            trial = grid.copy()
            crossing = self.write(trial, edge, placements[rank])
            try:
                self.sweep(trial, [edge, *crossing] if crossing else [])
            except Contradiction:
                yield None
                continue
            if others:
                yield from self.assume(trial, others)
            else:
                yield trial

    def placements(self, grid: Grid, line: ClueLine) -> Iterator[Piece]:
        """The finished lines that meet a line's clue and keep its known cells, leftmost first."""
        ways = self.ways(grid, line)
        domains = domains_of(grid, line)
        stack: list[tuple[Piece, State]] = [((), START)] if START in ways else []
        while stack:
            self.budget.check()
            laid, state = stack.pop()
            if len(laid) == line.length:
                yield laid
            for piece, after in reversed(list(moves(domains, line.blocks, state))):
                if after in ways:
                    stack.append((laid + piece, after))

    def ways(self, grid: Grid, line: ClueLine) -> dict[State, int]:
        """The number of ways to finish a line, for each state that has any."""
        return completions(domains_of(grid, line), line.blocks, self.budget.check)

    def write(self, grid: Grid, line: ClueLine, values: Sequence[int]) -> list[ClueLine]:
        """Overwrite a line, and return the lines that cross it where it has changed."""
        cells = line.cells(grid)
        changed = [place for place, value in enumerate(cells.tolist()) if value != values[place]]
        cells[:] = values
        return [line.crossing(self.lines, place) for place in changed]


def domains_of(grid: Grid, line: ClueLine) -> list[Domain]:
    """The values that each cell of a line may take."""
    return [domain_of(value, line.blocks) for value in line.cells(grid).tolist()]
