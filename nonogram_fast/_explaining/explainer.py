"""The order of the techniques, and how an explanation ends."""

from collections.abc import Iterator

from _fastcore.budget import Budget
from _fastcore.text import counted
from nonogram_fast._deducing.line_logic import DeadEnd
from nonogram_fast._explaining.checking import complaint, find_mistakes, is_evidently_right
from nonogram_fast._explaining.explanation import Explanation, unknown_cells, why_no_step
from nonogram_fast._explaining.hypotheses import HypothesisMoves
from nonogram_fast._explaining.line_moves import EliminationMoves, LineLogicMoves, RuleMoves
from nonogram_fast._explaining.line_words import LineWords
from nonogram_fast._explaining.moves import Move, first_grid
from nonogram_fast._explaining.phrases import sentence
from nonogram_fast._explaining.solutions import Solutions
from nonogram_fast._explaining.steps import Step
from nonogram_fast._model import Contradiction, Grid, Puzzle, Status, color_totals, lines_of
from nonogram_fast._search import reasons
from nonogram_fast._search.logic import starting_cells


class Explainer:
    """One explanation under way. Its `steps` hold whenever it is stopped."""

    def __init__(self, puzzle: Puzzle, grid: Grid | None) -> None:
        self._puzzle = puzzle
        self._has_players_cells = grid is not None and bool(grid.any())
        self._start = first_grid(puzzle, grid)
        self.steps: list[Step] = []

    def explanation(self, budget: Budget) -> Explanation:
        """See `explain`."""
        cells = self._start.copy()
        try:
            self.steps.extend(_take_steps(self._puzzle, cells, budget))
        except TimeoutError as error:
            return self.stopped(str(error))
        except Contradiction as error:
            conclusion = self._why_impossible(error, budget)
            return self._ended(Status.IMPOSSIBLE, conclusion)
        if self.steps and cells.all():
            return self._ended(Status.UNIQUE, f"Solved in {counted(len(self.steps), 'step')}.")
        return self._ended(Status.UNIQUE if cells.all() else Status.MULTIPLE, why_no_step(cells))

    def stopped(self, reason: str) -> Explanation:
        """The explanation as far as it has come."""
        conclusion = f"Stopped with {unknown_cells(self._grid())} unknown: {reason}."
        return self._ended(Status.STOPPED, conclusion)

    def _why_impossible(self, error: Contradiction, budget: Budget) -> str:
        cause = _cause(self._puzzle, error)
        if not self._has_players_cells:
            return f"{cause} The puzzle has no solution."
        if blame := _blame(self._puzzle, self._start, budget):
            self.steps.clear()  # those that build on a mistake would mislead
            return blame
        return f"{cause} No solution keeps the cells of the starting grid."

    def _grid(self) -> Grid:
        grid = self._start.copy()
        for step in self.steps:
            for square, value in zip(step.cells, step.values, strict=True):
                grid[square] = value
        return grid

    def _ended(self, status: Status, conclusion: str) -> Explanation:
        steps = tuple(self.steps)
        return Explanation(self._puzzle, self._start, steps, self._grid(), status, conclusion)


def first_step(puzzle: Puzzle, grid: Grid | None, budget: Budget) -> Step | None:
    """See `hint`."""
    try:
        _check_plainly(puzzle, None)
    except Contradiction as error:
        raise Contradiction(f"the puzzle has no solution: {error}") from None
    cells = first_grid(puzzle, grid)
    if not is_evidently_right(puzzle, cells, budget):
        wrong = find_mistakes(puzzle, cells, budget)
        if wrong is not None:
            raise Contradiction(complaint(wrong))
    return next(_take_steps(puzzle, cells, budget), None)


class _Techniques:
    """All techniques, from the simplest to the hardest."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._by_line = (
            RuleMoves(puzzle, budget),
            LineLogicMoves(puzzle, budget),
            EliminationMoves(puzzle, budget),
        )
        self._hypotheses = HypothesisMoves(puzzle, budget)
        self._solutions: Solutions | None = None

    def simplest_move(self, grid: Grid) -> Move | None:
        """The move of the first technique that has one."""
        for technique in self._by_line:
            if move := technique.next_move(grid):
                return move
        if grid.all():
            return None
        if move := self._hypotheses.next_move(grid):
            return move
        if self._solutions is None:
            self._solutions = Solutions(self._puzzle, grid, self._budget)
        return self._solutions.next_move(grid)

    def take(self, move: Move, grid: Grid) -> None:
        """Write a move into the grid, and have its lines looked at again."""
        move.take(grid)
        for technique in self._by_line:
            technique.wake(move.squares)


def _take_steps(puzzle: Puzzle, grid: Grid, budget: Budget) -> Iterator[Step]:
    """Fill `grid` with all that is certain, and yield each step."""
    _check_plainly(puzzle, grid)
    techniques = _Techniques(puzzle, budget)
    while move := techniques.simplest_move(grid):
        budget.check()
        techniques.take(move, grid)
        yield move.as_step(puzzle)


def _check_plainly(puzzle: Puzzle, grid: Grid | None) -> None:
    """Raise `Contradiction` at a clue that is too long, unequal totals or an overwritten given.

    Loading a board would tell the same, but most explanations need none of its kernels.
    """
    if any(line.slack < 0 for line in lines_of(puzzle)):
        raise Contradiction(reasons.first_too_long(puzzle))
    if color_totals(puzzle.row_blocks) != color_totals(puzzle.column_blocks):
        raise Contradiction(reasons.unequal_totals(puzzle))
    starting_cells(puzzle, grid)


def _cause(puzzle: Puzzle, error: Contradiction) -> str:
    if isinstance(error, DeadEnd):
        words = LineWords(puzzle, lines_of(puzzle)[error.line])
        return sentence(f"{words.name}: {error}")
    return sentence(str(error))


def _blame(puzzle: Puzzle, grid: Grid, budget: Budget) -> str | None:
    """Whether the player or the puzzle is at fault for a contradiction; None if time runs out."""
    try:
        return sentence(complaint(find_mistakes(puzzle, grid, budget) or []))
    except Contradiction as error:
        return sentence(str(error))
    except TimeoutError:
        return None
