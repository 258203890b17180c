"""The lines of a grid that wait for a rule, and the talk's sweep over them.

Rules work on a copy of a line, which is written back if its changes are wanted. The grid is passed
beside the worklist, so that one worklist can serve many trials.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.compiler.jit import compact_kernel, helper
from nonogram_fast._kernels.board import crossing_of, is_row, square_of
from nonogram_fast._kernels.rules.driver import exhaust
from nonogram_fast._kernels.rules.marks import Numbers
from nonogram_fast._kernels.ticks import CONTRADICTION, DONE, PAUSED
from nonogram_fast._model.grids import Grid

STALLED = 127
"""Beyond every rule's number: as a line's next rule, it says that none is worth trying."""


class Worklist(NamedTuple):
    """The packed clues of a puzzle, and how far the rules have come on each line.

    It is no `Struct`, because the rules turn lines and clues around, and a span has no step.
    """

    first: Numbers
    lengths: Numbers
    colors: Numbers
    next_rule: Numbers
    """For each line: the lowest rule that is not known to be idle on it. A change makes it 0."""
    gain: Numbers
    """For each line: how many cells that rule would decide, or 0 if it has not been tried."""
    line_copy: Grid
    """The line at work."""
    gap_bounds: Numbers
    """For `driver.apply_rule`."""
    ticks: NDArray[np.int64]
    """One number: the work that `steps` may do before it pauses."""
    lines_swept: NDArray[np.int64]
    """One number: how often `sweep` has exhausted the rules on a line."""


@helper
def length_of(grid: Grid, line: int) -> int:
    """The number of cells in a line."""
    height, width = grid.shape
    return int(width if is_row(height, line) else height)


@helper
def copy_line(worklist: Worklist, grid: Grid, line: int) -> tuple[Grid, Numbers, Numbers]:
    """Put a line into `line_copy`. Returns that, and the lengths and colors of its blocks."""
    cells = worklist.line_copy[: length_of(grid, line)]
    for place in range(len(cells)):
        cells[place] = grid[square_of(len(grid), line, place)]
    first, end = worklist.first[line], worklist.first[line + 1]
    return cells, worklist.lengths[first:end], worklist.colors[first:end]


@helper
def write_back(worklist: Worklist, grid: Grid, line: int) -> None:
    """Take over the new cells of `line_copy`, and wake the lines that cross them."""
    for place in range(length_of(grid, line)):
        square = square_of(len(grid), line, place)
        if grid[square] != worklist.line_copy[place]:
            grid[square] = worklist.line_copy[place]
            crossing, _ = crossing_of(len(grid), line, place)
            wake(worklist, crossing)


@helper
def wake(worklist: Worklist, line: int) -> None:
    """Have every rule tried on a line again."""
    worklist.next_rule[line] = 0
    worklist.gain[line] = 0


@compact_kernel
def sweep(worklist: Worklist, grid: Grid, lowest: int, highest: int, most_lines: int) -> int:
    """Exhaust a range of rules on each line that waits, round and round. For black and white only.

    Returns `DONE` when no line waits, `CONTRADICTION`, or `PAUSED` after `most_lines` lines.
    """
    lines = len(worklist.next_rule)
    line = 0
    lines_done = 0
    stalled_in_a_row = 0
    while stalled_in_a_row < lines:
        if lines_done == most_lines:
            return PAUSED
        if worklist.next_rule[line] == STALLED:
            stalled_in_a_row += 1
        else:
            cells, clue, colors = copy_line(worklist, grid, line)
            worklist.lines_swept[0] += 1
            if not exhaust(lowest, highest, cells, clue, colors, worklist.gap_bounds):
                return CONTRADICTION
            write_back(worklist, grid, line)
            worklist.next_rule[line] = STALLED
            lines_done += 1
            stalled_in_a_row = 0
        line = line + 1 if line + 1 < lines else 0
    return DONE
