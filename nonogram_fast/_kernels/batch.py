"""Many quick puzzles in one call, so that threads need the GIL only between batches.

One board, with room for the largest, takes each puzzle in turn through line logic, probing and
backtracking, step for step as `_search.policy` would. A puzzle that is impossible, or that needs a
pause or anything else, is left to that.

The puzzles' packed clues lie end to end. Their solutions go on a *sheet*, one below the other,
where each puzzle has room for two. A *report* is a row of numbers: a puzzle's height, its width and
the top of its room, which the caller fills in, and then what became of it.
"""

from typing import Any

from numpy.typing import NDArray

from _fastcore.compiler.jit import compact_kernel, helper
from _fastcore.compiler.structs import Struct
from nonogram_fast._kernels import backtracking, probing
from nonogram_fast._kernels.backtracking import Backtracker, next_solution
from nonogram_fast._kernels.board import Board, count_open, read_cells
from nonogram_fast._kernels.checking import meets_clues
from nonogram_fast._kernels.noise import is_noise
from nonogram_fast._kernels.probing import Prober, probe
from nonogram_fast._kernels.propagation import BALANCED, set_clues, settle
from nonogram_fast._kernels.ticks import CONTRADICTION, DONE, PAUSED, SOLVED

HEIGHT, WIDTH, TOP, SOLUTIONS, LINES, PROBES, GUESSES = REPORT = range(7)
"""The columns of a report. `SOLUTIONS` is 0 for a puzzle that was left."""

ROOM = 2
"""The solutions that a puzzle has room for."""

_LINES_PER_CALL = 200_000  # some 10 ms; each pause waits for the GIL


class Batch(Struct):
    """Where the work on a batch stands."""

    board: Board
    prober: Prober
    search: Backtracker
    wanted: int  # solutions; more than `ROOM` stands for any larger number
    puzzle: int
    first_line: int  # where its packed clues start
    first_block: int


@compact_kernel
def solve_quickly(
    batch: Batch,
    first: NDArray[Any],
    lengths: NDArray[Any],
    colors: NDArray[Any],
    sheet: NDArray[Any],
    reports: NDArray[Any],
) -> int:
    """Solve the puzzles, and fill in their reports. May pause."""
    board = batch.board
    lines_left = _LINES_PER_CALL
    while batch.puzzle < len(reports):
        if lines_left < 0:
            return PAUSED
        report = reports[batch.puzzle]
        _restart(batch, report[HEIGHT], report[WIDTH])
        own_first = first[batch.first_line :]
        own_lengths = lengths[batch.first_block :]
        own_colors = colors[batch.first_block :]
        if set_clues(board, own_first, own_lengths, own_colors) == BALANCED:
            room = sheet[report[TOP] :]
            report[SOLUTIONS] = _solve(batch, room, own_first, own_lengths, own_colors)
        report[LINES] = board.lines_solved
        report[PROBES] = batch.prober.probes
        report[GUESSES] = batch.search.guesses
        lines_left -= board.lines_solved
        batch.first_line += board.lines + 1
        batch.first_block += own_first[board.lines]
        batch.puzzle += 1
    return DONE


@helper
def _restart(batch: Batch, height: int, width: int) -> None:
    board = batch.board
    board.height = height
    board.width = width
    board.lines = height + width
    board.lines_solved = 0
    probing.restart(batch.prober)
    backtracking.restart(batch.search)


@helper
def _solve(
    batch: Batch,
    room: NDArray[Any],
    first: NDArray[Any],
    lengths: NDArray[Any],
    colors: NDArray[Any],
) -> int:
    """The number of checked solutions that were put in `room`, or 0 to leave the puzzle."""
    board = batch.board
    if settle(board) != DONE:
        return 0
    if count_open(board) and (is_noise(board) or probe(batch.prober) != DONE):
        return 0
    found = 0
    while found < batch.wanted:
        outcome = next_solution(batch.search)  # which finds a finished board at once
        if outcome == CONTRADICTION:
            break
        if outcome != SOLVED or found == ROOM:
            return 0
        grid = room[found * board.height : (found + 1) * board.height, : board.width]
        read_cells(board, grid)
        if not meets_clues(grid, first, lengths, colors):
            return 0
        found += 1
    return found
