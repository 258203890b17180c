"""Line logic: between puzzles and grids on one side and boards on the other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.propagation import (
    TOO_LONG,
    UNBALANCED,
    get_cells,
    get_start_ranges,
    new_board,
    set_cells,
    set_clues,
    settle,
    settle_line,
)
from nonogram_fast._kernels.ticks import CONTRADICTION, run_to_end
from nonogram_fast._model import (
    UNKNOWN,
    Block,
    ClueLine,
    Contradiction,
    Grid,
    Puzzle,
    lines_of,
    packed_clues,
)
from nonogram_fast._model.clues import pack
from nonogram_fast._search import reasons


def force_line(cells: Grid, blocks: Sequence[Block]) -> Grid:
    """Solve one line in place."""
    get_cells(_solved_line(cells, blocks), cells[np.newaxis])
    return cells


def start_ranges(cells: Grid, blocks: Sequence[Block]) -> NDArray[np.int64]:
    """The first and the last start of each block."""
    ranges = np.empty((len(blocks), 2), np.int64)
    get_start_ranges(_solved_line(cells, blocks), ranges)
    return ranges


def _solved_line(cells: Grid, blocks: Sequence[Block]) -> Board:
    colors = max(1, int(cells.max()), *(color for _, color in blocks))
    board = new_board(1, len(cells), colors, len(blocks), lines=1)
    if set_clues(board, *pack([blocks])) == TOO_LONG:
        raise Contradiction(reasons.too_long("the line", blocks, len(cells)))
    set_cells(board, cells[np.newaxis])
    if not settle_line(board, 0):
        raise Contradiction(reasons.no_placement("the line", blocks, []))
    return board


def force_grid(puzzle: Puzzle, start: Grid | None, budget: Budget) -> Grid:
    """The fixed point of line logic."""
    board = board_for(puzzle)
    load(board, puzzle, start, check_totals=False)
    apply_line_logic(board, puzzle, budget)
    return grid_of(board)


def grid_of(board: Board) -> Grid:
    """The present state of a board."""
    grid = np.empty((board.height, board.width), np.int8)
    get_cells(board, grid)
    return grid


def dimensions(board: Board) -> tuple[int, int, int]:
    """A board's height, width and colors."""
    return board.height, board.width, board.values - 1


def board_for(puzzle: Puzzle) -> Board:
    """An empty board of the right size."""
    height, width = puzzle.shape
    blocks = len(packed_clues(puzzle).lengths)
    return new_board(height, width, puzzle.colors, blocks)


def load(board: Board, puzzle: Puzzle, start: Grid | None, check_totals: bool = True) -> None:
    """Put the clues and the known cells on a board. Raises `Contradiction` if they clash."""
    finding = set_clues(board, *packed_clues(puzzle))
    if finding == TOO_LONG:
        raise Contradiction(reasons.first_too_long(puzzle))
    if finding == UNBALANCED and check_totals:
        raise Contradiction(reasons.unequal_totals(puzzle))
    known = starting_cells(puzzle, start)
    if known is not None:
        set_cells(board, known)


def starting_cells(puzzle: Puzzle, start: Grid | None) -> Grid | None:
    """The givens together with the caller's cells, if there are any."""
    givens = puzzle.givens
    if givens is None:
        return start
    if start is None:
        return givens.copy()
    clashes = np.argwhere((givens != UNKNOWN) & (start != UNKNOWN) & (givens != start))
    if len(clashes):
        row, column = clashes[0]
        raise Contradiction(reasons.against_givens(row, column))
    return np.where(givens == UNKNOWN, start, givens)


def apply_line_logic(board: Board, puzzle: Puzzle, budget: Budget) -> None:
    """Propagate to the fixed point, or raise `Contradiction` with the lines at fault."""
    if run_to_end(budget, settle, board) == CONTRADICTION:
        lines = lines_of(puzzle)
        line = lines[board.failed_line]
        lines_solved = board.lines_solved
        crossing = [line.crossing(lines, place).name for place in _obstacles(board, line)]
        board.lines_solved = lines_solved  # wording a reason is not part of solving
        raise Contradiction(reasons.no_placement(line.name, line.blocks, crossing))


def _obstacles(board: Board, line: ClueLine) -> list[int]:
    """The places of a minimal set of cells that rule out the clue of a failed line.

    Each cell in turn gets all its values back, and keeps them unless the clue then fits.
    """
    all_masks = board.domains.view(np.uint64).reshape(board.lines, board.values, board.words)
    masks = all_masks[line.number]
    obstacles = []
    for place in range(line.length):
        before = masks.copy()
        word, bit = divmod(place + 1, 64)
        masks[:, word] |= np.uint64(1 << bit)
        if (masks != before).any() and settle_line(board, line.number):
            masks[:] = before
            obstacles.append(place)
    return obstacles
