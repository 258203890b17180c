"""Counting the solutions that a half turn or a quarter turn leaves unchanged.

Each step places a queen together with its images, so the search is half or a quarter as deep as a
full one. It takes the free row nearest above the middle, where queens attack the most squares.

A queen at (row, column) takes bit `column` of FA, bit `n - 1 - row + column` of FB and bit
`row + column` of FC.
"""

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import StopFlag
from _fastcore.compiler.jit import kernel
from _fastcore.compiler.scalar import bit_length, lowest_bit, stopped

FRAME_FIELDS = 5
_ROWS, _FA, _FB, _FC, _UNTRIED = range(FRAME_FIELDS)


@kernel
def count_turned(
    n: int, images: int, choices: NDArray[np.int64], stack: NDArray[np.int64], stop: StopFlag
) -> int:
    """Count the solutions whose queens come in sets of `images`, 2 or 4, for n >= 2.

    Step i may use only the columns in the mask `choices[i]`. `stack` has n frames.
    """
    last = n - 1
    rows = (1 << (n // 2)) - 1  # the free rows above the middle
    # A queen on the middle column or a main diagonal would attack its own image. The exception is
    # the center of an odd board, which always holds one.
    fa = (n % 2) << (n // 2)
    fb = fc = 1 << last
    row = n // 2 - 1
    untried = choices[0] & ~(fa | (fb >> (last - row)) | (fc >> row))
    depth = 0
    found = 0
    while not stopped(stop):
        if not untried:
            if not depth:
                break
            depth -= 1
            rows = stack[depth, _ROWS]
            fa, fb, fc = stack[depth, _FA], stack[depth, _FB], stack[depth, _FC]
            untried = stack[depth, _UNTRIED]
            continue
        row, column = bit_length(rows) - 1, lowest_bit(untried)
        stack[depth, _ROWS] = rows
        stack[depth, _FA], stack[depth, _FB], stack[depth, _FC] = fa, fb, fc
        stack[depth, _UNTRIED] = untried & (untried - 1)
        depth += 1
        for _ in range(images // 2):  # a queen and its opposite, then both after a quarter turn
            rows &= ~((1 << row) | (1 << (last - row)))
            fa |= (1 << column) | (1 << (last - column))
            fb |= (1 << (last - row + column)) | (1 << (last + row - column))
            fc |= (1 << (row + column)) | (1 << (2 * last - row - column))
            row, column = column, last - row
        if rows:
            row = bit_length(rows) - 1
            untried = choices[depth] & ~(fa | (fb >> (last - row)) | (fc >> row))
        else:
            found += 1
            untried = 0
    return found
