"""The public functions."""

from numpy.typing import ArrayLike

from nonogram_fast._model import ClueLike, Grid, Puzzle, as_blocks, as_grid, as_line, as_puzzle


def solve_line(line: ArrayLike, clue: ClueLike) -> Grid:
    """A copy of `line` with every cell that its clue and its known cells force.

    Raises `Contradiction` if the clue has no placement.
    """
    cells, blocks = as_line(line), as_blocks(clue)
    from nonogram_fast._solving.logic import force_line

    return force_line(cells, blocks)


def propagate(puzzle: Puzzle, grid: ArrayLike | None = None) -> Grid:
    """The cells that line logic finds, starting from the puzzle's givens and a partly filled `grid`.

    Raises `Contradiction` if some line can no longer hold its clue.
    """
    start = _start_grid(as_puzzle(puzzle), grid)
    from nonogram_fast._solving.logic import force_grid

    return force_grid(puzzle, start)


def _start_grid(puzzle: Puzzle, grid: ArrayLike | None) -> Grid | None:
    return None if grid is None else as_grid(grid, puzzle.shape, puzzle.colors)
