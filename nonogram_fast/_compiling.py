"""`precompile`: small jobs that between them reach every kernel."""

import functools

import numpy as np

import nonogram_fast as nonograms
from _fastcore.budget import Budget
from _fastcore.progress import Progress
from _fastcore.rehearsal import Job, rehearse
from nonogram_fast._model import MAX_SIDE, Puzzle

_SIDES = (2, 100, 200, 400, MAX_SIDE)  # the line solver is compiled for 1, 2, 4, 8 and 16 words
_COLORS = (1, 2)  # and apart for black and white


def precompile(*, progress: Progress = False) -> None:
    """Compile every kernel now, or load it from the cache, so that no later call waits for that.

    The kernels are for this CPU, and are kept on disk for other processes.

    >>> nonograms.precompile()  # doctest: +SKIP
    """
    jobs: list[Job] = [
        *(functools.partial(_solve, side, colors) for side in _SIDES for colors in _COLORS),
        _solve_noise,
        _search_in_other_ways,
        _solve_many,
        _solve_arrays,
        _count,
        _explain,
        _diagnose,
        _make,
    ]
    rehearse(jobs, progress)


def _ambiguous(width: int, colors: int) -> Puzzle:
    """Two rows, with two solutions."""
    picture = np.zeros((2, width), np.int8)
    picture[0, 0] = picture[1, 1] = colors
    return Puzzle.from_grid(picture)


def _solve(width: int, colors: int) -> None:
    for variant in ("auto", "cdcl", "beliefs"):
        nonograms.solve(_ambiguous(width, colors), variant=variant)


def _solve_noise() -> None:
    picture = np.random.default_rng(0).random((20, 20)) < 0.4
    nonograms.solve(Puzzle.from_grid(picture))


def _search_in_other_ways() -> None:
    """With the stages that the policy only reaches on hard puzzles."""
    from nonogram_fast._search import episodes, logic
    from nonogram_fast._search.stages import Stages

    puzzle = _ambiguous(2, 1)
    nonograms.solve(puzzle, variant="probing")
    nonograms.solve(puzzle, variant="backtrack", max_solutions=None)
    board = logic.board_for(puzzle)
    logic.load(board, puzzle, None)
    logic.apply_line_logic(board, puzzle, Budget())
    stages = Stages(board, Budget(), seed=0)
    stages.cdcl.import_units()
    stages.anneal(episodes.LIKENESS)
    stages.anneal(episodes.STUBBORN)
    stages.relax(rounds=1)
    stages.certain_cells()


def _solve_many() -> None:
    nonograms.solve_many([_ambiguous(2, 1)] * 1000)


def _solve_arrays() -> None:
    puzzle = _ambiguous(2, 1)
    grid = np.zeros(puzzle.shape, np.int8)
    rows, columns = puzzle.clue_arrays()
    for row_colors, column_colors in [(None, None), puzzle.color_arrays()]:
        nonograms.kernels.propagate(grid, rows, columns, row_colors, column_colors)
        nonograms.solve_lines(grid, rows, row_colors)
    for colors in (None, rows[0]):
        nonograms.kernels.solve_line(grid[0], rows[0], colors)
    nonograms.block_ranges([0, 0], [1])


def _count() -> None:
    nonograms.count_solutions(_ambiguous(2, 1))
    nonograms.count_placements([0, 0], [1])


def _explain() -> None:
    puzzle = _ambiguous(2, 1)
    nonograms.explain(puzzle)
    nonograms.mistakes(puzzle, [[1, 0], [0, 0]])
    nonograms.rules.solve(puzzle)
    nonograms.rules.apply_all([0, 0], [1])


def _diagnose() -> None:
    nonograms.diagnose(Puzzle([[2], [], [1]], [[2], [], [1]]))


def _make() -> None:
    for stars in (2, 3, 4):
        nonograms.make_unique(np.eye(4, dtype=bool), max_stars=stars)
    nonograms.random_puzzle(10, 10, min_stars=3)
