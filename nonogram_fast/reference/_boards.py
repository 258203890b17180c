"""Line logic over a whole grid.

    square    (row, column)
    board     a dict that gives each square its domain, in reading order
    settled   said of a board from which line logic can remove no more values
    guess     a part of a board, which leaves one square with fewer values

Boards hold domains and not values because, in color, a line may rule out a color without deciding
the cell, and the crossing line profits from that.
"""

import dataclasses
import functools
import itertools
from collections.abc import Iterable
from typing import SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from nonogram_fast._model import (
    CROSSED,
    UNKNOWN,
    ClueLine,
    Contradiction,
    Grid,
    Puzzle,
    Square,
    as_grid,
    as_puzzle,
    lines_of,
)
from nonogram_fast._model.grids import OneGrid
from nonogram_fast._model.result import Work
from nonogram_fast.reference._lines import Domain, supported_values, value_of

Board: TypeAlias = dict[Square, Domain]


def propagate(
    puzzle: Puzzle, grid: ArrayLike | None = None, *, timeout: SupportsFloat | None = None
) -> OneGrid:
    """`grid` with all that line logic deduces.

    Raises `Contradiction` if some line is left without a placement, and `TimeoutError` after
    `timeout` seconds.
    """
    logic = LineLogic(puzzle, Budget(timeout))
    board = first_board(puzzle, grid)
    logic.settle_lines(board, lines_of(puzzle))
    return grid_of(puzzle, board)


@dataclasses.dataclass
class LineLogic:
    """Line logic on the boards of one puzzle. Each method may raise `Contradiction`."""

    puzzle: Puzzle
    budget: Budget
    work: Work = dataclasses.field(default_factory=Work)

    def follow(self, settled: Board, guess: Board) -> Board:
        """A settled copy of a board, with a guess."""
        board = settled | guess
        lines = lines_of(self.puzzle)
        for row, column in guess:
            self.settle_lines(board, [lines[row], lines[self.puzzle.height + column]])
        return board

    def settle_lines(self, board: Board, first_lines: Iterable[ClueLine]) -> None:
        """Revise some lines, and in turn those that cross them at a change, until none is left."""
        lines = lines_of(self.puzzle)
        waiting = {line.number: line for line in first_lines}  # a queue without repeats
        while waiting:
            line = waiting.pop(next(iter(waiting)))
            for place in self.revise(board, line):
                crossing = line.crossing(lines, place)
                waiting[crossing.number] = crossing

    def revise(self, board: Board, line: ClueLine) -> list[int]:
        """Remove the values that no placement of a line has, and return the places that lose some.

        They come value by value, as in the kernel, so that both solve the same lines.
        """
        self.work.lines += 1
        squares = [line.square(place) for place in range(line.length)]
        before = [board[square] for square in squares]
        try:
            after = supported_values(before, line.blocks, self.budget.check)
        except Contradiction:
            raise Contradiction(f"the clue of {line.name} does not fit") from None
        changed = [place for place in range(line.length) if after[place] != before[place]]
        for place in changed:
            board[squares[place]] = after[place]
        return sorted(changed, key=lambda place: min(before[place] - after[place]))


def first_board(puzzle: Puzzle, grid: ArrayLike | None) -> Board:
    """The board that keeps both the puzzle's givens and the known cells of `grid`."""
    values = {CROSSED, *range(1, as_puzzle(puzzle).colors + 1)}

    @functools.cache  # or a million squares would each have a set of their own
    def domain(*shown: int) -> Domain:
        return frozenset(values.intersection(*({value} for value in shown if value != UNKNOWN)))

    def cells_of(known: ArrayLike | None) -> list[int]:
        if known is None:
            return [UNKNOWN] * (puzzle.height * puzzle.width)
        return as_grid(known, puzzle.shape, puzzle.colors).ravel().tolist()

    squares = itertools.product(range(puzzle.height), range(puzzle.width))
    domains = map(domain, cells_of(puzzle.givens), cells_of(grid))
    return dict(zip(squares, domains, strict=True))


def first_open(board: Board) -> Square | None:
    """The first square with several values left, if there is one."""
    return next((square for square, domain in board.items() if len(domain) > 1), None)


def grid_of(puzzle: Puzzle, board: Board) -> Grid:
    """The cells that have one value left."""
    cells = [value_of(domain) for domain in board.values()]
    return np.array(cells, np.int8).reshape(puzzle.shape)
