"""Line logic on a whole board: solve lines until none changes. `ticks` tells how it pauses."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from numpy.typing import NDArray

from _fastcore.compiler.jit import brief_kernel, helper, inline, kernel
from _fastcore.compiler.pointers import function_pointer
from _fastcore.compiler.structs import Layout
from nonogram_fast._kernels.board import (
    Board,
    bit_of,
    commit,
    crossing_of,
    dequeue,
    enqueue,
    is_row,
    line_length,
    load_cells,
    load_clues,
    lowest_place,
    read_cells,
    start_range,
    undo,
    word_of,
)
from nonogram_fast._kernels.line import solve_line
from nonogram_fast._kernels.ticks import CONTRADICTION, DONE, PAUSED, TICKS_PER_CALL

Made = TypeVar("Made")

BALANCED, UNBALANCED, TOO_LONG = range(3)
"""What `set_clues` finds. In balanced clues, rows and columns have the same color totals."""

_TICKS_PER_BLOCK = 6  # of the line solver, for each word
_ENDLESS = 2**62


def new_board(height: int, width: int, colors: int, blocks: int, lines: int | None = None) -> Board:
    """A board with room for `blocks` blocks in all, which does not pause until it is given ticks.

    `lines=1` keeps only the first row.
    """
    return _layout(height, width, colors, blocks, lines or height + width).build()


@functools.lru_cache(256)
def _layout(height: int, width: int, colors: int, blocks: int, lines: int) -> Layout[Board]:
    solver = line_solver(words_of(max(height, width)), colors > 1)
    return make_board(
        functools.partial(Layout, Board), height, width, colors, blocks, lines, solver
    )


def line_solver(words: int, colored: bool) -> Any:
    """The pointer to the line solver for masks of so many words."""
    return function_pointer(solve_line, 64 * words, colored=colored)


@inline
def words_of(side: int) -> int:
    """The int64s in a mask of a board whose longest line has so many cells."""
    return _power_of_two_above((side + 1) >> 6)


@inline
def _power_of_two_above(number: int) -> int:
    power = 1
    while power <= number:
        power *= 2
    return power


@inline
def make_board(
    make: Callable[..., Made],
    height: int,
    width: int,
    colors: int,
    blocks: int,
    lines: int,
    solver: Any,
) -> Made:
    """Pass a board's sizes to `make`: to a `Layout` in Python, or to an allocator in a kernel."""
    side = max(height, width)
    words = words_of(side)
    stride = (colors + 1) * words
    return make(
        height=height,
        width=width,
        lines=lines,
        values=colors + 1,
        words=words,
        stride=stride,
        line_solver=solver,
        first=lines + 1,
        lengths=blocks,
        colors=blocks,
        domains=lines * stride,
        snapshot=lines * stride,
        narrowed=stride,
        starts=side * words,
        gaps=side * words,
        per_value=colors + 1,
        queue=_power_of_two_above(lines),
        queued=lines,
        touched=lines + 1,
        is_touched=lines,
        ticks=_ENDLESS,
    )


@inline
def narrow(board: Board, line: int) -> bool:
    """Whether a line can hold its clue. If so, its new masks are in `board.narrowed` only."""
    board.lines_solved += 1
    blocks_and_pads = board.first[line + 1] - board.first[line] + 2
    board.ticks -= _TICKS_PER_BLOCK * board.words * blocks_and_pads + board.stride
    return bool(board.line_solver(board, line))


@helper
def propagate(board: Board) -> int:
    """Solve the lines that wait until none does. After a `CONTRADICTION`, `undo` or load anew."""
    while board.head != board.tail:
        if board.ticks < 0:
            return PAUSED
        line = dequeue(board)
        if not narrow(board, line):
            board.failed_line = line
            return CONTRADICTION
        _adopt_narrowed(board, line)
    return DONE


@inline
def _adopt_narrowed(board: Board, line: int) -> None:
    """Give a line its new masks, and take what it loses from the lines that cross it too."""
    domains = board.domains
    stride = board.stride
    first_crossing, own_place = crossing_of(board.height, line, 0)
    for offset in range(stride):  # every word of every value
        lost = domains[line * stride + offset] ^ board.narrowed[offset]
        domains[line * stride + offset] = board.narrowed[offset]
        word = offset & (board.words - 1)
        own_offset = offset - word + word_of(own_place)
        while lost:
            crossing = first_crossing + lowest_place(word, lost)
            lost &= lost - 1
            domains[crossing * stride + own_offset] &= ~bit_of(own_place)
            enqueue(board, crossing)


# Entry points for Python.


@brief_kernel
def set_clues(
    board: Board, first: NDArray[Any], lengths: NDArray[Any], colors: NDArray[Any]
) -> int:
    """Load packed clues unless one is `TOO_LONG` for its line, and say if they are `BALANCED`."""
    surplus = board.per_value  # a color's cells in the rows, less its cells in the columns
    for value in range(board.values):
        surplus[value] = 0
    for line in range(board.lines):
        sign = 1 if is_row(board.height, line) else -1
        slack = line_length(board, line)
        previous_color = 0
        for block in range(first[line], first[line + 1]):
            gap = 1 if colors[block] == previous_color else 0
            slack -= gap + lengths[block]
            surplus[colors[block]] += sign * lengths[block]
            previous_color = colors[block]
        if slack < 0:
            return TOO_LONG
    load_clues(board, first, lengths, colors)
    for value in range(board.values):
        if surplus[value]:
            return UNBALANCED
    return BALANCED


@brief_kernel
def set_cells(board: Board, grid: NDArray[Any]) -> None:
    """See `board.load_cells`."""
    load_cells(board, grid)


@brief_kernel
def get_cells(board: Board, grid: NDArray[Any]) -> int:
    """See `board.read_cells`."""
    return read_cells(board, grid)


@brief_kernel
def get_start_ranges(board: Board, ranges: NDArray[Any]) -> None:
    """Write each block's `board.start_range`."""
    for block in range(len(ranges)):
        ranges[block, 0], ranges[block, 1] = start_range(board, block)


@brief_kernel
def roll_back(board: Board) -> None:
    """See `board.undo`."""
    undo(board)


@kernel
def settle(board: Board) -> int:
    """Propagate for one call's ticks, and commit."""
    board.ticks = TICKS_PER_CALL
    outcome = propagate(board)
    commit(board)
    return outcome


@brief_kernel
def settle_line(board: Board, line: int) -> bool:
    """Whether a line can hold its clue. If so, narrow it, but not the lines that cross it."""
    if not narrow(board, line):
        return False
    for at in range(board.stride):
        board.domains[line * board.stride + at] = board.narrowed[at]
    return True
