"""The plain searches with which `verify` recounts pieces. They are written to be obviously right.

They share nothing with the counter's kernels: no vectors, no pruning by moments, no narrow tallies.
A queen at (row, column) takes bit `column` of FA, bit `column - row + n - 1` of FB and bit
`column + row` of FC. A set of odd columns has bit x for column 2x + 1.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import compact_kernel, helper, inline
from _fastcore.compiler.scalar import lowest_bit, stopped
from _fastcore.compiler.spans import Int64s
from _fastcore.compiler.structs import Fixed, Struct

Numbers: TypeAlias = NDArray[np.int64]

FRAME_FIELDS = 6
_UNTRIED, _FA, _FB, _FC, _ODD_SET, _FILLED = range(FRAME_FIELDS)

_EVEN_COLUMNS = 0x5555_5555


class Color(Struct):
    """The queens of one color."""

    parity: Fixed  # of row + column
    rows: Int64s  # first those in which the color's squares have even columns
    tally: Int64s  # the placements for each set of odd columns


@compact_kernel
def count_split(
    n: int,
    black: Color,
    white: Color,
    even_columns: int,
    weights: Numbers,
    stack: Numbers,
    stop: StopFlag,
) -> int:
    """The weighted solutions in which black has its rows, and the even columns in a mask.

    `weights` goes by black's set of odd columns. `stack` has n + 1 frames.
    """
    all_columns = (1 << n) - 1
    whites_even_columns = _EVEN_COLUMNS & ~even_columns
    _tally(n, black, all_columns & ~whites_even_columns, stack, stop)
    _tally(n, white, all_columns & ~even_columns, stack, stop)
    all_odd = len(weights) - 1
    found = 0
    for odd_set in range(len(weights)):
        found += weights[odd_set] * black.tally[odd_set] * white.tally[all_odd ^ odd_set]
    return found


@helper
def _tally(n: int, color: Color, columns: int, stack: Numbers, stop: StopFlag) -> None:
    """Count a color's placements within a mask of columns."""
    for odd_set in range(len(color.tally)):
        color.tally[odd_set] = 0
    depth = fa = fb = fc = odd_set = 0
    while not stopped(stop):
        untried = 0
        if depth == len(color.rows):
            color.tally[odd_set] += 1
        else:
            row = color.rows[depth]
            squares = columns & (_EVEN_COLUMNS << ((row + color.parity) % 2))
            untried = squares & ~(fa | (fb >> (n - 1 - row)) | (fc >> row))
            stack[depth, _FA], stack[depth, _FB], stack[depth, _FC] = fa, fb, fc
            stack[depth, _ODD_SET] = odd_set
        while not untried:
            if not depth:
                return
            depth -= 1
            untried = stack[depth, _UNTRIED]
        stack[depth, _UNTRIED] = untried & (untried - 1)
        row, column = color.rows[depth], lowest_bit(untried)
        fa = stack[depth, _FA] | (1 << column)
        fb = stack[depth, _FB] | (1 << (column - row + n - 1))
        fc = stack[depth, _FC] | (1 << (column + row))
        odd_set = stack[depth, _ODD_SET] | ((column & 1) << (column >> 1))
        depth += 1


@compact_kernel
def count_unchanged(
    n: int, quarter_turns: int, allowed: Numbers, stack: Numbers, stop: StopFlag
) -> int:
    """The solutions that 1 or 2 quarter turns leave unchanged, for n >= 2.

    `allowed` has a mask of columns for each row. `stack` has n + 1 frames.
    """
    found = 0
    stack[0, :] = 0
    if n % 2:  # the middle row is its own image, so its queen is too
        _put(n, stack[0], n // 2, n // 2)
    stack[0, _UNTRIED] = allowed[_next_row(n, stack[0])]
    depth = 0
    while depth >= 0 and not stopped(stop):
        frame, child = stack[depth], stack[depth + 1]
        if not frame[_UNTRIED]:
            depth -= 1
            continue
        row, column = _next_row(n, frame), lowest_bit(frame[_UNTRIED])
        frame[_UNTRIED] &= frame[_UNTRIED] - 1
        for field in range(FRAME_FIELDS):
            child[field] = frame[field]
        fits = True
        for turns in range(4):
            if turns % quarter_turns == 0:
                free = _free(n, child, row) & allowed[row]
                fits = fits and (free & (1 << column)) != 0
                _put(n, child, row, column)
            row, column = column, n - 1 - row
        if fits and child[_FILLED] == (1 << n) - 1:
            found += 1
        elif fits:
            child[_UNTRIED] = _free(n, child, _next_row(n, child))
            depth += 1
    return found


@inline
def _next_row(n: int, frame: Numbers) -> int:
    """The empty row that is nearest above the middle."""
    row = n // 2 - 1
    while (frame[_FILLED] >> row) & 1:
        row -= 1
    return row


@inline
def _free(n: int, frame: Numbers, row: int) -> int:
    """The columns in which a row can take a queen."""
    if (frame[_FILLED] >> row) & 1:
        return 0
    attacked = frame[_FA] | (frame[_FB] >> (n - 1 - row)) | (frame[_FC] >> row)
    return ((1 << n) - 1) & ~attacked


@inline
def _put(n: int, frame: Numbers, row: int, column: int) -> None:
    frame[_FILLED] |= 1 << row
    frame[_FA] |= 1 << column
    frame[_FB] |= 1 << (column - row + n - 1)
    frame[_FC] |= 1 << (column + row)
