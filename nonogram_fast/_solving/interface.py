"""The public functions. They check their arguments, and only then import the kernels."""

import contextlib
import reprlib
from collections.abc import Generator, Iterable, Sequence
from typing import SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _fastcore.budget import Budget
from _fastcore.checks import seconds, thread_count, whole_number
from _fastcore.progress import Progress, progress_bar
from nonogram_fast._model import (
    FILLED,
    MAX_COLORS,
    MAX_SIDE,
    UNKNOWN,
    ClueLike,
    Grid,
    Puzzle,
    Result,
    as_blocks,
    as_line,
    as_puzzle,
)
from nonogram_fast._model.clues import as_clue_table
from nonogram_fast._model.grids import OneGrid, as_lines
from nonogram_fast._model.result import UnsupportedPuzzle
from nonogram_fast._search.request import checked_request, start_grid
from nonogram_fast._solving.placement_count import placement_count
from nonogram_fast._solving.variants import AUTO, VariantName, variant_named


def solve(
    puzzle: Puzzle,
    *,
    grid: ArrayLike | None = None,
    max_solutions: SupportsIndex | None = 2,
    timeout: SupportsFloat | None = None,
    seed: SupportsIndex = 0,
    variant: VariantName = AUTO,
) -> Result:
    """The verdict on `puzzle`, with up to `max_solutions` solutions; None asks for all of them.

    The default of two tells whether the solution is unique. Solutions keep the puzzle's givens and
    the known cells of a partly filled `grid`. After `timeout` seconds, not counting compilation,
    the status is `stopped`. `seed` changes the time that a search takes and which solutions come
    first, but never the verdict. `variant` is a name in `VARIANTS`; one that cannot take the puzzle
    raises `UnsupportedPuzzle`.

    >>> puzzle = nonograms.Puzzle([[1, 1], [1, 1], [2]], [[2], [1], [2], [1]])
    >>> nonograms.solve(puzzle)
    <Result: unique>
    >>> nonograms.solve(puzzle, variant="line-logic")
    <Result: stopped (line logic can decide no more cells)>
    """
    start = start_grid(puzzle, grid)
    request = checked_request(max_solutions, timeout, seed)
    chosen = variant_named(variant)
    chosen.check(puzzle)
    from nonogram_fast._solving.schedules import solve_by

    return solve_by(chosen, puzzle, start, request)


def solve_many(
    puzzles: Iterable[Puzzle],
    *,
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    max_solutions: SupportsIndex | None = 2,
    timeout: SupportsFloat | None = None,
    seed: SupportsIndex = 0,
    variant: VariantName = AUTO,
) -> list[Result]:
    """What `solve` gives for each puzzle, in order. `timeout` is for each puzzle.

    `threads=None` uses every core that this process may use. The results do not depend on the
    number of threads. If `variant` cannot take one of the puzzles, `UnsupportedPuzzle` is raised
    before any is solved.

    >>> nonograms.solve_many(nonograms.Puzzle([[1]] * n, [[1]] * n) for n in (1, 2))
    [<Result: unique>, <Result: multiple, 2 solutions found>]
    """
    batch = _as_puzzles(puzzles)
    finished = iter_results(
        batch,
        threads=threads,
        max_solutions=max_solutions,
        timeout=timeout,
        seed=seed,
        variant=variant,
    )
    results: dict[int, Result] = {}
    with progress_bar("Solving", len(batch), progress) as advance, contextlib.closing(finished):
        for index, result in finished:
            results[index] = result
            advance(1)
    return [results[index] for index in range(len(batch))]


def iter_results(
    puzzles: Sequence[Puzzle],
    *,
    threads: object,
    max_solutions: object,
    timeout: object,
    seed: object,
    variant: str = AUTO,
) -> Generator[tuple[int, Result], None, None]:
    """The index and the result of each puzzle as it finishes, until this is closed. Not public."""
    request = checked_request(max_solutions, timeout, seed)
    is_single = threads is None and len(puzzles) == 1  # counting the cores would take longer
    workers = 1 if is_single else min(thread_count(threads), len(puzzles))
    chosen = variant_named(variant)
    for number, puzzle in enumerate(puzzles, 1):
        try:
            chosen.check(puzzle)
        except UnsupportedPuzzle as error:
            raise UnsupportedPuzzle(f"puzzle {number:,}: {error}") from None
    from nonogram_fast._solving.many import solve_all

    return solve_all(chosen, puzzles, request, workers)


def _as_puzzles(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        raise TypeError(f"puzzles must be a list of Puzzles, not {reprlib.repr(puzzles)}")
    return list(map(as_puzzle, puzzles))


def solve_line(line: ArrayLike, clue: ClueLike) -> Grid:
    """A copy of `line` with every cell that its clue and its known cells force.

    Raises `Contradiction` if the clue has no placement.

    >>> nonograms.solve_line([0, 0, 1, 0, 0, 0], [1, 2]).tolist()
    [0, -1, 1, 0, 0, 0]
    """
    cells = as_line(line)
    blocks = as_blocks(clue)
    from nonogram_fast._search.logic import force_line

    return force_line(cells, blocks)


def solve_lines(
    lines: ArrayLike, clues: ArrayLike, colors: ArrayLike | None = None
) -> tuple[Grid, NDArray[np.bool_]]:
    """A copy of m `lines` with the cells that are forced, and whether each has a placement.

    `clues` has lengths: one clue for all lines, or a table of m clues that are padded with zeros.
    `colors`, of the same shape, has the blocks' colors. A line without a placement stays as it is.

    >>> lines, ok = nonograms.solve_lines([[0, 0, 0], [0, -1, 0]], [2])
    >>> lines.tolist(), ok.tolist()
    ([[0, 1, 0], [0, -1, 0]], [True, False])
    """
    cells = as_lines(lines, FILLED if colors is None else MAX_COLORS)
    lengths = as_clue_table(clues, len(cells), "clues")
    color_table = None if colors is None else as_clue_table(colors, len(cells), "colors")
    from nonogram_fast._search.lines import force_lines

    return cells, force_lines(cells, lengths, color_table)


def block_ranges(line: ArrayLike, clue: ClueLike) -> NDArray[np.int64]:
    """For each block of the clue, the first and the last place at which it can start, from 0.

    Raises `Contradiction` if the clue has no placement.

    >>> nonograms.block_ranges([-1, 1, 1, -1, 0, 0], [2, 1]).tolist()
    [[1, 1], [4, 5]]
    """
    cells = as_line(line)
    blocks = as_blocks(clue)
    from nonogram_fast._search.logic import start_ranges

    return start_ranges(cells, blocks)


def propagate(
    puzzle: Puzzle, grid: ArrayLike | None = None, *, timeout: SupportsFloat | None = None
) -> OneGrid:
    """The cells that line logic finds, starting from the givens and a partly filled `grid`.

    Raises `Contradiction` if some line can no longer hold its clue, and `TimeoutError` after
    `timeout` seconds, not counting compilation.

    >>> nonograms.propagate(nonograms.Puzzle([[1, 1], [1, 1], [2]], [[2], [1], [2], [1]])).tolist()
    [[0, 0, 0, 0], [1, -1, 1, -1], [0, 0, 0, 0]]
    """
    start = start_grid(puzzle, grid)
    timeout = seconds(timeout)
    from nonogram_fast._search.logic import force_grid

    return force_grid(puzzle, start, Budget(timeout))


def count_solutions(
    puzzle: Puzzle, *, grid: ArrayLike | None = None, timeout: SupportsFloat | None = None
) -> int:
    """The exact number of solutions that keep the givens and the known cells of `grid`.

    It multiplies the counts of independent regions, and does not list the solutions. Raises
    `TimeoutError` after `timeout` seconds, not counting compilation.

    >>> nonograms.count_solutions(nonograms.Puzzle([[1]] * 10, [[1]] * 10))
    3628800
    """
    start = start_grid(puzzle, grid)
    timeout = seconds(timeout)
    from nonogram_fast._search.counting import count_all

    return count_all(puzzle, start, Budget(timeout))


def count_placements(line: ArrayLike, clue: ClueLike) -> int:
    """The exact number of ways to finish `line` so that it meets its clue.

    A number in place of the line stands for so many unknown cells.

    >>> nonograms.count_placements([0] * 15, [5, 2, 2])
    35
    """
    if isinstance(line, int | np.integer):
        line = [UNKNOWN] * whole_number(line, "the length of a line", 1, MAX_SIDE)
    return placement_count(as_line(line).tolist(), as_blocks(clue))
