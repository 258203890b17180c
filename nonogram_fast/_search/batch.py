"""The wrapper of the kernel that solves many quick puzzles in one call."""

import collections
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._kernels.backtracking import new_backtracker
from nonogram_fast._kernels.batch import (
    HEIGHT,
    LINES,
    REPORT,
    ROOM,
    TOP,
    WIDTH,
    Batch,
    solve_quickly,
)
from nonogram_fast._kernels.probing import new_prober
from nonogram_fast._kernels.propagation import new_board, words_of
from nonogram_fast._kernels.ticks import run_to_end
from nonogram_fast._model import Grid, Puzzle, Result, Stats, Status, packed_clues
from nonogram_fast._search import reach
from nonogram_fast._search.policy import PATIENCE
from nonogram_fast._search.verdict import status_of


def solve_quick_ones(
    puzzles: Sequence[Puzzle], max_solutions: int | None, budget: Budget
) -> dict[int, Result]:
    """What `solve_puzzle` would give, by index, for those puzzles that need only quick stages."""
    alike = collections.defaultdict(list)  # those that can share a board
    for index, puzzle in enumerate(puzzles):
        if reach.BATCHES.takes(*puzzle.shape, puzzle.colors) and puzzle.givens is None:
            alike[words_of(max(puzzle.shape)), puzzle.colors].append(index)
    results = {}
    for indices in alike.values():
        outcomes = _solve_alike([puzzles[index] for index in indices], max_solutions, budget)
        for index, result in zip(indices, outcomes, strict=True):
            if result is not None:
                results[index] = result
    return results


def _solve_alike(
    puzzles: Sequence[Puzzle], max_solutions: int | None, within: Budget
) -> Iterator[Result | None]:
    shapes = itertools.chain.from_iterable(puzzle.shape for puzzle in puzzles)
    reports = np.zeros((len(puzzles), len(REPORT)), np.int64)
    reports[:, [HEIGHT, WIDTH]] = np.fromiter(shapes, np.int64).reshape(-1, 2)
    heights = reports[:, HEIGHT]
    reports[:, TOP] = ROOM * (heights.cumsum() - heights)
    height, width = int(heights.max()), int(reports[:, WIDTH].max())
    sheet = np.empty((ROOM * heights.sum(), width), np.int8)
    first, lengths, colors = map(np.concatenate, zip(*map(packed_clues, puzzles), strict=True))
    batch = _new_batch(height, width, puzzles[0].colors, max_solutions)

    budget = Budget(within=within)
    run_to_end(budget, solve_quickly, batch, first, lengths, colors, sheet, reports)
    seconds_per_line = budget.elapsed() / max(1, int(reports[:, LINES].sum()))

    for puzzle, report in zip(puzzles, reports.tolist(), strict=True):
        height, width, top, found, lines, probes, guesses = report
        if not found:
            yield None
            continue
        grid = sheet[top : top + height, :width].copy()
        solutions: tuple[Grid, ...] = (grid,)
        if found == ROOM:
            solutions += (sheet[top + height : top + 2 * height, :width].copy(),)
        status = status_of(found, max_solutions) if probes else Status.UNIQUE
        stats = Stats(lines * seconds_per_line, lines, probes, guesses=guesses)
        yield Result(puzzle, status, grid, solutions, not probes, "", stats)


def _new_batch(height: int, width: int, colors: int, max_solutions: int | None) -> Batch:
    board = new_board(height, width, colors, blocks=2 * height * width)
    return Batch(
        board=board,
        prober=new_prober(board),
        search=new_backtracker(board, PATIENCE),
        wanted=min(max_solutions or ROOM + 1, ROOM + 1),
    )
