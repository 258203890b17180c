"""Complete line logic: on one line by its placements, and on a whole grid by the engine's board.

The *placements* of a line are the finished lines that meet its clue and keep its known cells.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.once import once
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.placements import collect, count, unrank
from nonogram_fast._kernels.propagation import get_cells, settle
from nonogram_fast._kernels.ticks import CONTRADICTION, run_to_end
from nonogram_fast._model import (
    CROSSED,
    UNKNOWN,
    Block,
    ClueLine,
    Contradiction,
    Grid,
    Puzzle,
    lines_of,
)
from nonogram_fast._search.logic import board_for, load

Domains: TypeAlias = NDArray[np.bool_]
"""Along the last axis: whether a cell may be background, color 1, color 2, ..."""


class DeadEnd(Contradiction):
    """A contradiction that showed on the line of that number. Its text is a clause about it."""

    def __init__(self, line: int, reason: str = "the clue does not fit the known cells") -> None:
        super().__init__(reason)
        self.line = line


def domains_of(cells: Grid, colors: int) -> Domains:
    """All values for an unknown cell, and its own for a known one."""
    each_cell = cells[..., None]
    return (each_cell == _cell_values(colors)) | (each_cell == UNKNOWN)


def decided(domains: Domains) -> Grid:
    """The cells that have one value left, among unknown ones."""
    colors = domains.shape[-1] - 1
    first_values = _cell_values(colors)[domains.argmax(-1)]
    return np.where(domains.sum(-1) == 1, first_values, np.int8(UNKNOWN))


def _cell_values(colors: int) -> Grid:
    return np.array([CROSSED, *range(1, colors + 1)], np.int8)


class Placements:
    """The placements of blocks that have room in their line: counted, and made when asked for."""

    def __init__(self, blocks: Sequence[Block], domains: Domains) -> None:
        self._lengths, self._colors = np.array(blocks, np.int32).reshape(-1, 2).T.copy()
        self._domains = domains.copy()
        table_shape = (len(blocks) + 1, len(domains) + 1)
        self._ways = np.zeros(table_shape)
        self._starting = np.zeros(table_shape)
        count(self._domains, self._lengths, self._colors, self._ways, self._starting)
        self.count = float(self._ways[0, 0])

    def used_domains(self) -> Domains:
        """The values that some placement takes."""
        reached = np.zeros(self._ways.shape, np.bool_)
        used = np.zeros_like(self._domains)
        collect(
            self._domains, self._lengths, self._colors, self._ways, self._starting, reached, used
        )
        return used

    def starts(self, rank: int) -> list[int]:
        """Where each block starts. Rank 0 is the leftmost; ranks are exact below 2**53."""
        starts, _ = self._unrank(rank)
        return starts.tolist()

    def cells(self, rank: int) -> Grid:
        """A placement as a finished line."""
        _, cells = self._unrank(rank)
        return cells

    def _unrank(self, rank: int) -> tuple[NDArray[np.int32], Grid]:
        if not 0 <= rank < self.count:
            raise IndexError(rank)
        starts = np.zeros(len(self._lengths), np.int32)
        cells = np.full(len(self._domains), CROSSED, np.int8)
        unrank(self._lengths, self._colors, self._starting, float(rank), starts, cells)
        return starts, cells


def placements_of(line: ClueLine, grid: Grid, colors: int) -> Placements:
    """The placements of a line that keep what a grid knows of it."""
    return Placements(line.blocks, domains_of(line.cells(grid), colors))


class Propagator:
    """Line logic for one puzzle."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget

    @once
    def _board(self) -> Board:
        """It is made late, since that compiles the line solver, which easy puzzles never need."""
        return board_for(self._puzzle)

    def propagate(self, grid: Grid) -> bool:
        """Add to `grid` all that line logic finds. At a contradiction, leave it and say False."""
        load(self._board, self._puzzle, grid, check_totals=False)
        if run_to_end(self._budget, settle, self._board) == CONTRADICTION:
            return False
        get_cells(self._board, grid)
        return True

    @property
    def lines_solved(self) -> int:
        """The calls of the line solver so far."""
        return self._board.lines_solved if "_board" in vars(self) else 0

    @property
    def failed_line(self) -> ClueLine:
        """Where the last contradiction showed."""
        return lines_of(self._puzzle)[self._board.failed_line]
