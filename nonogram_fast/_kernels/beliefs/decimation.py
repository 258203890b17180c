"""Decimation: from marginals to a solution, by exact line logic.

It rules out every value whose odds are below a threshold, and propagates. Then it *dives*: it gives
each cell that is still open its likeliest value, or rules that value out if line logic objects. It
never goes back further than that.
"""

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.scalar import lowest_bit
from nonogram_fast._kernels.beliefs.state import Beliefs, log_odds
from nonogram_fast._kernels.board import (
    allows,
    commit,
    enqueue,
    exclude,
    first_open_square,
    fix,
    is_row,
    open_cells,
    restore,
    square_of,
    undo,
)
from nonogram_fast._kernels.propagation import narrow, propagate
from nonogram_fast._kernels.ticks import CONTRADICTION, DONE

_MAX_TICKS = 100_000_000  # it cannot pause, so on a huge board an attempt fails after this many


@compact_kernel
def decimate(beliefs: Beliefs) -> bool:
    """Whether the marginals lead to a solution. If so, the board's rows hold it until `restore`."""
    board = beliefs.board
    callers_ticks = board.ticks
    board.ticks = _MAX_TICKS
    solved = _exclude_unlikely(beliefs) and _dive(beliefs)
    board.ticks = callers_ticks - (_MAX_TICKS - board.ticks)
    if not solved:
        restore(board, beliefs.root)
    return solved


@inline
def _exclude_unlikely(beliefs: Beliefs) -> bool:
    """Whether each row can still hold its clue without the unlikely values.

    Most attempts fail on one of the first rows. The columns were updated last, and seldom object.
    """
    board = beliefs.board
    for line in range(board.lines):
        for word in range(board.words):
            cells = open_cells(board, line, word)
            for value in range(board.values):
                at = line * board.stride + value * board.words + word
                board.domains[at] &= ~_unlikely(beliefs, line, word, value, cells)
        if is_row(board.height, line) and not narrow(board, line):
            return False
        enqueue(board, line)
    return True


@inline
def _unlikely(beliefs: Beliefs, line: int, word: int, value: int, cells: int) -> int:
    """Those of `cells`, one word of a line's mask, in which a value is below the threshold."""
    unlikely = 0
    while cells:
        bit = lowest_bit(cells)
        cells &= cells - 1
        row, column = square_of(beliefs.board.height, line, 64 * word + bit - 1)
        is_unlikely = log_odds(beliefs, row, column, value) < -beliefs.threshold
        unlikely |= is_unlikely << bit  # a branch here would be mispredicted
    return unlikely


@inline
def _dive(beliefs: Beliefs) -> bool:
    """Whether the likeliest values, taken in reading order, fill the board."""
    board = beliefs.board
    row = column = value = 0
    guessing = False
    while True:
        outcome = propagate(board)
        if outcome == DONE:
            commit(board)
            row, column = first_open_square(board, row)
            if row == board.height:
                return True
            value = _likeliest(beliefs, row, column)
            fix(board, row, column, value)
            guessing = True
        elif outcome == CONTRADICTION and guessing:
            undo(board)
            exclude(board, row, column, value)
            guessing = False
        else:
            return False


@inline
def _likeliest(beliefs: Beliefs, row: int, column: int) -> int:
    best = 0
    best_odds = -1e30
    for value in range(beliefs.board.values):
        if allows(beliefs.board, row, column, value):
            odds = log_odds(beliefs, row, column, value)
            if odds > best_odds:
                best = value
                best_odds = odds
    return best
