"""Line logic on a user's own arrays, for `nonogram_fast.kernels`. These kernels check everything.

A clue is an array of lengths, among which zeros are padding. Its colors are a second array of that
shape, or None for black and white. A call checks and measures its arguments, allocates a board,
and works on that; so it writes to the user's cells only if there is no contradiction.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.entries import shared_numbers
from _fastcore.compiler.heap import allocator, free
from _fastcore.compiler.jit import brief_kernel, compact_kernel, helper, inline
from nonogram_fast._kernels import propagation
from nonogram_fast._kernels.board import Board, load_cells, load_clues, read_cells
from nonogram_fast._kernels.propagation import line_solver, make_board, settle_line, words_of
from nonogram_fast._kernels.ticks import DONE
from nonogram_fast._model.grids import CROSSED, FILLED, MAX_COLORS, MAX_SIDE, Grid

Numbers: TypeAlias = NDArray[Any]
Colors: TypeAlias = Numbers | None

_BAD_SIDE = f"a line must have 1 to {MAX_SIDE:,} cells"
_BAD_CELL = "a cell must be -1 (crossed), 0 (unknown) or 1 (filled), unless colors are given"
_BAD_COLORED_CELL = f"a cell must be -1 (crossed), 0 (unknown) or a color from 1 to {MAX_COLORS}"
_BAD_COLOR = f"a block's color must be from 1 to {MAX_COLORS}"

_MOST_WORDS = words_of(MAX_SIDE)
_addresses, _address_at = shared_numbers("nonogram_fast_line_solvers", 2 * (_MOST_WORDS + 1))
_allocate_board = allocator(Board)


def load_line_solvers(colored: bool) -> None:
    """Those of every width, since a kernel cannot stop to compile one. This must come first."""
    for words in set(map(words_of, range(MAX_SIDE + 1))):
        _addresses[2 * words + colored] = line_solver(words, colored).address


@brief_kernel
def solve_line(line: Grid, clue: Numbers, colors: Colors) -> bool:
    """See `kernels.solve_line`."""
    grid = line[np.newaxis, :]
    highest_cell = _highest_cell(grid, colors is not None)
    blocks, highest_color, fits = _measure(clue, colors, len(line))
    if not fits or highest_cell > highest_color:
        return False
    board = _new_board(grid, highest_color, blocks, 1, colors is not None)
    _pack(board, 0, clue, colors)
    _load(board, grid)
    is_possible = settle_line(board, 0)
    if is_possible:
        read_cells(board, grid)
    free(board)
    return is_possible


@compact_kernel
def solve_lines(lines: Grid, clues: Numbers, colors: Colors, verdicts: Grid) -> None:
    """Solve each line. All four arrays must have the same number of rows."""
    for index in range(len(lines)):
        verdicts[index] = solve_line(lines[index], clues[index], _row(colors, index))


@compact_kernel
def propagate(
    grid: Grid, rows: Numbers, columns: Numbers, row_colors: Colors, column_colors: Colors
) -> bool:
    """See `kernels.propagate`."""
    height, width = grid.shape
    if len(rows) != height or len(columns) != width:
        raise ValueError("there must be one clue for each row and each column of the grid")
    highest_cell = _highest_cell(grid, row_colors is not None)
    row_blocks, row_color, rows_fit = _measure_all(rows, row_colors, width)
    column_blocks, column_color, columns_fit = _measure_all(columns, column_colors, height)
    highest_color = max(row_color, column_color)
    if not rows_fit or not columns_fit or highest_cell > highest_color:
        return False
    blocks = row_blocks + column_blocks
    board = _new_board(grid, highest_color, blocks, height + width, row_colors is not None)
    for row in range(height):
        _pack(board, row, rows[row], _row(row_colors, row))
    for column in range(width):
        _pack(board, height + column, columns[column], _row(column_colors, column))
    _load(board, grid)
    is_possible = propagation.propagate(board) == DONE
    if is_possible:
        read_cells(board, grid)
    free(board)
    return is_possible


@inline
def _row(colors: Colors, index: int) -> Colors:
    return None if colors is None else colors[index]


@inline
def _color(colors: Colors, index: int) -> int:
    return FILLED if colors is None else np.int64(colors[index])  # type: ignore[return-value]


@inline
def _highest_cell(grid: Grid, colored: bool) -> int:
    height, width = grid.shape
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise ValueError(_BAD_SIDE)
    lowest = highest = 0
    for row in range(height):
        for column in range(width):
            lowest = min(lowest, grid[row, column])
            highest = max(highest, grid[row, column])
    if colored and (lowest < CROSSED or highest > MAX_COLORS):
        raise ValueError(_BAD_COLORED_CELL)
    if not colored and (lowest < CROSSED or highest > FILLED):
        raise ValueError(_BAD_CELL)
    return highest


@inline
def _measure(clue: Numbers, colors: Colors, cells: int) -> tuple[int, int, bool]:
    """A clue's number of blocks, its highest color, and whether it fits in so many cells."""
    if colors is not None and len(colors) != len(clue):
        raise ValueError("colors must have the shape of their clues")
    blocks = previous_color = 0
    highest_color = FILLED
    slack = cells
    for index in range(len(clue)):
        length: Any = np.int64(clue[index])
        color = _color(colors, index)
        if length < 0:
            raise ValueError("a length must be 0 or more, and below 2**63")
        if length:
            if not FILLED <= color <= MAX_COLORS:
                raise ValueError(_BAD_COLOR)
            blocks += 1
            slack -= min(length, cells + 1) + (color == previous_color)
            highest_color = max(highest_color, color)
            previous_color = color
    return blocks, highest_color, slack >= 0


@helper
def _measure_all(clues: Numbers, colors: Colors, cells: int) -> tuple[int, int, bool]:
    if colors is not None and len(colors) != len(clues):
        raise ValueError("colors must have the shape of their clues")
    all_blocks = highest_color = 0
    all_fit = True
    for line in range(len(clues)):
        blocks, color, fits = _measure(clues[line], _row(colors, line), cells)
        all_blocks += blocks
        highest_color = max(highest_color, color)
        all_fit &= fits
    return all_blocks, highest_color, all_fit


@inline
def _new_board(grid: Grid, colors: int, blocks: int, lines: int, colored: bool) -> Board:
    height, width = grid.shape
    solver = _address_at(2 * words_of(max(height, width)) + colored)
    return make_board(_allocate_board, height, width, colors, blocks, lines, solver)


@inline
def _pack(board: Board, line: int, clue: Numbers, colors: Colors) -> None:
    """Put a clue on the board, after those of the lines before it."""
    block = board.first[line]
    for index in range(len(clue)):
        if clue[index]:
            board.lengths[block] = np.int64(clue[index])
            board.colors[block] = _color(colors, index)
            block += 1
    board.first[line + 1] = block


@inline
def _load(board: Board, grid: Grid) -> None:
    load_clues(board, board.first, board.lengths, board.colors)
    load_cells(board, grid)
