"""A puzzle as a formula for SAT solvers. It shares no code with our solver, so it can check that.

Variable 1 is always true. Then each cell has a variable for each color, in an array of (row,
column, color - 1). Each block has an order encoding of its position: a variable for "starts at or
before this place" wherever that is open.
"""

import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nonogram_fast._model import (
    UNKNOWN,
    ClueLine,
    Grid,
    Puzzle,
    as_picture,
    as_puzzle,
    lines_of,
    room_needed,
)

TRUE = 1
FALSE = -TRUE
Clause = list[int]

MAX_CLAUSES = 20_000_000  # some 400 MB of text
_CLAUSES_PER_START = 4  # two for the order, and two for the cells
_CLAUSES_PER_COLOR = 2  # of a cell: one for its row, and one for its column


def to_cnf(puzzle: Puzzle, *, exclude: Iterable[ArrayLike] = ()) -> str:
    """The puzzle as DIMACS, with a model for each solution that is not a grid in `exclude`.

    Comments say which variable is which cell. More than 20 million clauses are refused.

    >>> print(nonograms.to_cnf(nonograms.Puzzle([[1]], [[1]]), exclude=[[[1]]]))
    c A nonogram. Variable 1 is true, and those after the cells' are starts of blocks.
    c 2 is row 1, column 1, color 1
    p cnf 2 4
    1 0
    -1 2 0
    -1 2 0
    -2 0
    """
    check_size(as_puzzle(puzzle))
    excluded = [
        as_picture(grid, puzzle.shape, puzzle.colors, "a grid in exclude") for grid in exclude
    ]
    formula = itertools.chain(clauses(puzzle), (ruling_out(puzzle, grid) for grid in excluded))
    body = [" ".join(map(str, [*dict.fromkeys(clause), 0])) for clause in formula]
    cells = cell_variables(puzzle)
    legend = (
        f"c {variable} is row {row + 1}, column {column + 1}, color {layer + 1}"
        for (row, column, layer), variable in np.ndenumerate(cells)
    )
    title = "c A nonogram. Variable 1 is true, and those after the cells' are starts of blocks."
    header = f"p cnf {TRUE + cells.size + _start_count(puzzle)} {len(body)}"
    return "\n".join([title, *legend, header, *body, ""])


def check_size(puzzle: Puzzle) -> None:
    """Refuse a puzzle whose formula would be too large."""
    for_a_cell = _CLAUSES_PER_COLOR * puzzle.colors + math.comb(puzzle.colors, 2)
    count = _CLAUSES_PER_START * _start_count(puzzle) + for_a_cell * puzzle.height * puzzle.width
    if count > MAX_CLAUSES:
        raise ValueError(
            f"the puzzle needs about {count:,} clauses, and the limit is {MAX_CLAUSES:,}"
        )


def _start_count(puzzle: Puzzle) -> int:
    return sum(len(line.blocks) * max(0, line.slack) for line in lines_of(puzzle))


def cell_variables(puzzle: Puzzle) -> NDArray[np.int64]:
    shape = (puzzle.height, puzzle.width, puzzle.colors)
    return TRUE + 1 + np.arange(math.prod(shape)).reshape(shape)


def ruling_out(puzzle: Puzzle, grid: Grid) -> Clause:
    """Some cell differs from this grid."""
    has_color = grid[:, :, None] == np.arange(1, puzzle.colors + 1)
    cells = cell_variables(puzzle)
    return np.where(has_color, -cells, cells).ravel().tolist()


def clauses(puzzle: Puzzle) -> Iterator[Clause]:
    yield [TRUE]
    yield from (clause for clause in _clauses(puzzle, cell_variables(puzzle)) if TRUE not in clause)


def _clauses(puzzle: Puzzle, cells: NDArray[np.int64]) -> Iterator[Clause]:
    unused = itertools.count(int(cells.max()) + 1)
    for line in lines_of(puzzle):
        yield from _line_clauses(line, line.cells(cells).T.tolist(), unused)
    for colors in cells.reshape(-1, puzzle.colors).tolist():
        yield from ([-one, -other] for one, other in itertools.combinations(colors, 2))
    if puzzle.givens is not None:
        for (row, column, layer), variable in np.ndenumerate(cells):
            given = puzzle.givens[row, column]
            if given != UNKNOWN:
                yield [int(variable if given == layer + 1 else -variable)]


def _line_clauses(
    line: ClueLine, by_color: list[list[int]], unused: Iterator[int]
) -> Iterator[Clause]:
    """`by_color` has a list for each color, with its variable at each place of the line."""
    size = line.length
    slack = line.slack
    if slack < 0:
        yield [FALSE]
        return
    # For each color and place: that color's latest block has ended before the place.
    latest_ended = [[TRUE] * size for _ in by_color]
    previous_shifted = [TRUE] * slack
    for number, (length, color) in enumerate(line.blocks):
        earliest = room_needed(line.blocks[: number + 1]) - length
        latest = earliest + slack

        # shifted[d]: the block starts at most d places after `earliest`.
        shifted = list(itertools.islice(unused, slack))
        yield from ([-near, far] for near, far in itertools.pairwise(shifted))
        yield from ([-mine, theirs] for mine, theirs in zip(shifted, previous_shifted, strict=True))
        previous_shifted = shifted

        started = [FALSE] * earliest + shifted + [TRUE] * (size - latest)
        ended = [FALSE] * length + started[: size - length]
        previous_ended = latest_ended[color - 1]
        painted = by_color[color - 1]
        for place in range(latest):  # between two blocks of this color
            yield [-previous_ended[place], started[place], -painted[place]]
        for place in range(earliest, latest + length):  # under this block
            yield [-started[place], ended[place], painted[place]]
        latest_ended[color - 1] = ended
    for ended, painted in zip(latest_ended, by_color, strict=True):  # after a color's last block
        yield from ([-ended[place], -painted[place]] for place in range(size))
