"""The board: each cell's domain, kept twice, as bit masks along the rows and along the columns.

Lines are numbered through the rows and then the columns. A line has one mask for each *value*:
value 0 is the background and value c is color c. Bit p + 1 of a mask says that the cell at place p
may take that value. Bits 0 and length + 1 are pads of background. A mask is `words` int64s, lowest
first, and `mask_at` tells where it starts in `domains`.

A change puts the lines that it touches in a queue for `propagation.propagate`. `commit` makes the
present state the snapshot and `undo` returns to it; both cost only as much as was changed.
"""

from collections.abc import Callable
from typing import Any, Self

from numpy.typing import NDArray

from _fastcore.compiler.jit import helper, inline
from _fastcore.compiler.scalar import bit_count, bit_length, lowest_bit
from _fastcore.compiler.spans import Int8s, Int32s, Int64s
from _fastcore.compiler.structs import Fixed, Struct
from nonogram_fast._model.grids import CROSSED, UNKNOWN


class Board(Struct):
    """Made by `propagation.new_board`."""

    height: int
    width: int
    lines: int
    values: Fixed
    words: Fixed
    stride: Fixed  # int64s for each line: values * words
    line_solver: Callable[[Self, int], int]  # `line.solve_line`, specialized for this board

    first: Int32s  # line i has the blocks first[i] to first[i + 1] - 1
    lengths: Int32s
    colors: Int32s

    domains: Int64s
    snapshot: Int64s
    narrowed: Int64s  # the line solver's answer: one line's masks
    starts: Int64s  # and for each block of that line, a mirrored mask of where it can start
    gaps: Int64s  # scratch for the line solver
    per_value: Int64s  # scratch for loading: one number for each value

    queue: Int32s  # a ring of lines, whose length is a power of two
    head: int
    tail: int
    queued: Int8s
    touched: Int32s  # the lines that may differ from the snapshot, apart from those in the queue
    touched_count: int
    is_touched: Int8s

    ticks: int  # the work that may be done before the next pause
    lines_solved: int
    failed_line: int  # where the last contradiction arose


# Lines.


@inline
def is_row(height: int, line: int) -> bool:
    """Whether a line is a row of a grid of that height."""
    return line < height


@inline
def square_of(height: int, line: int, place: int) -> tuple[int, int]:
    """The row and the column of a cell of a line."""
    return (line, place) if is_row(height, line) else (place, line - height)


@inline
def crossing_of(height: int, line: int, place: int) -> tuple[int, int]:
    """The other line through a cell of a line, and the cell's place in that one."""
    return (height + place, line) if is_row(height, line) else (place, line - height)


@inline
def line_length(board: Board, line: int) -> int:
    """The number of cells in a line."""
    return board.width if is_row(board.height, line) else board.height


# Masks.


@inline
def mask_at(board: Board, line: int, value: int) -> int:
    """The index in `domains` of the first word of a line's mask for a value."""
    return line * board.stride + value * board.words


@inline
def word_of(place: int) -> int:
    """Which word of a mask holds a cell."""
    return (place + 1) >> 6


@inline
def bit_of(place: int) -> int:
    """That word with only the cell's bit set."""
    return 1 << ((place + 1) & 63)


@inline
def lowest_place(word: int, cells: int) -> int:
    """The place of the first of `cells`, which are one word of a mask."""
    return 64 * word + lowest_bit(cells) - 1


@inline
def _bits_below(end: int, word: int) -> int:
    count = end - 64 * word
    if count <= 0:
        return 0
    return -1 if count >= 64 else (1 << count) - 1


@inline
def _all_cells(length: int, word: int) -> int:
    """One word of the mask of all cells of a line, without the pads."""
    return _bits_below(length + 1, word) & ~_bits_below(1, word)


# Reading domains.


@inline
def allows(board: Board, line: int, place: int, value: int) -> bool:
    """Whether a cell of a line may still take `value`."""
    return bool(board.domains[mask_at(board, line, value) + word_of(place)] & bit_of(place))


@inline
def open_cells(board: Board, line: int, word: int) -> int:
    """One word of the mask of a line's cells that have several values left."""
    seen_once = board.domains[mask_at(board, line, 0) + word]
    seen_twice = 0
    for value in range(1, board.values):
        mask = board.domains[mask_at(board, line, value) + word]
        seen_twice |= seen_once & mask
        seen_once |= mask
    return seen_twice


@helper
def is_settled(board: Board, line: int) -> bool:
    """Whether every cell of a line has one value left."""
    cells = 0
    for word in range(board.words):
        cells |= open_cells(board, line, word)
    return not cells


@inline
def count_open(board: Board) -> int:
    """The number of cells that have several values left."""
    count = 0
    for row in range(board.height):
        for word in range(board.words):
            count += bit_count(open_cells(board, row, word))
    return count


@inline
def first_open_square(board: Board, first_row: int) -> tuple[int, int]:
    """The first open square from a row on. If there is none, its row is the board's height."""
    for row in range(first_row, board.height):
        for word in range(board.words):
            cells = open_cells(board, row, word)
            if cells:
                return row, lowest_place(word, cells)
    return board.height, 0


@inline
def can_start(board: Board, block: int, place: int) -> bool:
    """Whether a block of the line that was solved last can start at `place`."""
    mirrored = 64 * board.words - 3 - place
    return bool(board.starts[block * board.words + word_of(mirrored)] & bit_of(mirrored))


@helper
def start_range(board: Board, block: int) -> tuple[int, int]:
    """The first and the last place at which a block of the line that was solved last can start."""
    earliest = 64 * board.words
    latest = 0
    for word in range(board.words):
        starts = board.starts[block * board.words + word]
        place_of_bit_zero = 64 * (board.words - word) - 2
        if starts:
            earliest = place_of_bit_zero + 1 - bit_length(starts)
            latest = max(latest, place_of_bit_zero - lowest_bit(starts))
    return earliest, latest


# The queue. Its lists are written always and grow only by a new line, which spares a branch.


@inline
def enqueue(board: Board, line: int) -> None:
    """Have propagation look at a line."""
    board.queue[board.tail & (len(board.queue) - 1)] = line
    board.tail += 1 - board.queued[line]
    board.queued[line] = 1


@inline
def dequeue(board: Board) -> int:
    """Take the line that has waited longest."""
    line: int = board.queue[board.head & (len(board.queue) - 1)]
    board.head += 1
    board.queued[line] = 0
    board.touched[board.touched_count] = line
    board.touched_count += 1 - board.is_touched[line]
    board.is_touched[line] = 1
    return line


@inline
def clear_queue(board: Board) -> None:
    """Drop the lines that wait."""
    while board.head != board.tail:
        dequeue(board)


# Changing domains.


@inline
def exclude(board: Board, row: int, column: int, value: int) -> None:
    """Rule out one value for a cell."""
    crossing = board.height + column
    board.domains[mask_at(board, row, value) + word_of(column)] &= ~bit_of(column)
    board.domains[mask_at(board, crossing, value) + word_of(row)] &= ~bit_of(row)
    enqueue(board, row)
    enqueue(board, crossing)


@inline
def readmit(board: Board, row: int, column: int, value: int) -> None:
    """Take back an `exclude`."""
    crossing = board.height + column
    board.domains[mask_at(board, row, value) + word_of(column)] |= bit_of(column)
    board.domains[mask_at(board, crossing, value) + word_of(row)] |= bit_of(row)


@inline
def fix(board: Board, row: int, column: int, value: int) -> None:
    """Rule out every other value for a cell."""
    for other in range(board.values):
        if other != value:
            exclude(board, row, column, other)


@helper
def commit(board: Board) -> None:
    """Make the present state the snapshot. Lines in the queue follow at the next commit."""
    _copy_touched(board, board.domains, board.snapshot)


@helper
def undo(board: Board) -> None:
    """Return to the snapshot, with an empty queue."""
    clear_queue(board)
    _copy_touched(board, board.snapshot, board.domains)


@inline
def restore(board: Board, domains: Int64s) -> None:
    """Put a copy of a board's domains back, as its state and as its snapshot."""
    clear_queue(board)
    for at in range(len(domains)):
        board.domains[at] = board.snapshot[at] = domains[at]


@inline
def _copy_touched(board: Board, source: Int64s, target: Int64s) -> None:
    for index in range(board.touched_count):
        line = board.touched[index]
        board.is_touched[line] = 0
        for at in range(line * board.stride, (line + 1) * board.stride):
            target[at] = source[at]
    board.touched_count = 0


# From clues and grids, and back.


@helper
def load_clues(board: Board, first: Any, lengths: Any, colors: Any) -> None:
    """Start afresh with packed clues that fit their lines: nothing is known, and all lines wait."""
    for line in range(board.lines + 1):
        board.first[line] = first[line]
    for block in range(board.first[board.lines]):
        board.lengths[block] = lengths[block]
        board.colors[block] = colors[block]
    clear_queue(board)
    for line in range(board.lines):
        length = line_length(board, line)
        for word in range(board.words):
            cells = _all_cells(length, word)
            with_pads = _bits_below(length + 2, word)
            for value in range(board.values):
                at = mask_at(board, line, value) + word
                board.domains[at] = board.snapshot[at] = cells if value else with_pads
        enqueue(board, line)


@helper
def load_cells(board: Board, grid: NDArray[Any]) -> None:
    """Fix the known cells of an int8 grid, whose colors the board must have. Commit nothing."""
    for line in range(board.lines):
        for word in range(board.words):
            _load_word(board, grid, line, word)
        enqueue(board, line)


@inline
def _load_word(board: Board, grid: NDArray[Any], line: int, word: int) -> None:
    cells_with = board.per_value
    for value in range(board.values):
        cells_with[value] = 0
    known = 0
    first_place = max(0, 64 * word - 1)
    end = min(64 * word + 63, line_length(board, line))
    for place in range(first_place, end):
        cell = grid[square_of(board.height, line, place)]
        bit = 0 if cell == UNKNOWN else bit_of(place)
        known |= bit
        cells_with[max(cell, 0)] |= bit
    for value in range(board.values):
        board.domains[mask_at(board, line, value) + word] &= cells_with[value] | ~known


@helper
def read_cells(board: Board, grid: NDArray[Any]) -> int:
    """Write the present state to an int8 grid, and return the number of unknown cells."""
    unknown = board.height * board.width
    for row in range(board.height):
        for column in range(board.width):
            grid[row, column] = UNKNOWN
        for word in range(board.words):
            known = _all_cells(board.width, word) & ~open_cells(board, row, word)
            for value in range(board.values):
                cells = known & board.domains[mask_at(board, row, value) + word]
                while cells:
                    grid[row, lowest_place(word, cells)] = value if value else CROSSED
                    cells &= cells - 1
                    unknown -= 1
    return unknown
