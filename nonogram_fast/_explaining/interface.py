"""The public functions. They check their arguments, and import the kernels when first called."""

from typing import SupportsFloat

from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from nonogram_fast._explaining.explanation import Explanation
from nonogram_fast._explaining.steps import Step
from nonogram_fast._model import Grid, Puzzle, Square, as_grid, as_puzzle


def explain(
    puzzle: Puzzle, grid: ArrayLike | None = None, *, timeout: SupportsFloat | None = None
) -> Explanation:
    """Solve `puzzle` step by step, from a partly filled `grid` if there is one.

    Each step uses the simplest technique that makes progress. The steps end when the grid is full,
    when every cell that is certain is known, at a contradiction, or after `timeout` seconds; the
    explanation's status says which. If `grid` has mistakes, there are no steps, and the conclusion
    names them.

    >>> explanation = nonograms.explain(nonograms.load("examples/lighthouse.non"))
    >>> explanation
    <Explanation: unique, 99 steps, 1 star>
    >>> print(explanation.steps[55].technique)
    block at the end
    """
    cells = _player_grid(puzzle, grid)
    from nonogram_fast._explaining.explainer import Explainer

    return Explainer(puzzle, cells).explanation(Budget(timeout))


def hint(
    puzzle: Puzzle, grid: ArrayLike | None = None, *, timeout: SupportsFloat | None = None
) -> Step | None:
    """The simplest next step from a player's grid; None if no further cell is certain.

    A hint that built on a mistake would mislead, so `Contradiction` is raised, and names the cells,
    if there is one. Raises `TimeoutError` after `timeout` seconds.

    >>> puzzle = nonograms.Puzzle([[2], [1]], [[2], [1]])
    >>> step = nonograms.hint(puzzle, [[1, 1], [1, 0]])
    >>> step.cells, step.values
    (((1, 1),), (-1,))
    """
    cells = _player_grid(puzzle, grid)
    from nonogram_fast._explaining.explainer import first_step

    return first_step(puzzle, cells, Budget(timeout))


def mistakes(
    puzzle: Puzzle, grid: ArrayLike, *, timeout: SupportsFloat | None = None
) -> list[Square]:
    """The (row, column) squares of a player's grid whose values no solution allows.

    They count from 0, and come in reading order. Each cell is judged alone, so on an ambiguous
    puzzle, cells that come from different solutions all pass. Raises `Contradiction` if the puzzle
    has no solution, and `TimeoutError` after `timeout` seconds.

    >>> puzzle = nonograms.Puzzle([[2], [1]], [[2], [1]])
    >>> nonograms.mistakes(puzzle, [[1, 0], [0, 1]])
    [(1, 1)]
    """
    cells = as_grid(grid, as_puzzle(puzzle).shape, puzzle.colors)
    from nonogram_fast._explaining.checking import find_mistakes

    return find_mistakes(puzzle, cells, Budget(timeout)) or []


def _player_grid(puzzle: Puzzle, grid: ArrayLike | None) -> Grid | None:
    shape = as_puzzle(puzzle).shape
    return None if grid is None else as_grid(grid, shape, puzzle.colors)
