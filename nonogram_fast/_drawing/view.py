"""What a picture shows, whatever it is drawn on."""

import dataclasses
from collections.abc import Collection, Sequence

import numpy as np

from _fastcore.text import counted
from nonogram_fast._model import UNKNOWN, Block, ClueLine, Grid, Puzzle, Result, Square, Status

HEAVY_EVERY = 5
"""Cells between heavy dividers."""
MARK_COLOR = "#ff2d78"
HIGHLIGHT_COLOR = "#ffeb99"
LINE_NUMBER_COLOR = "#2b62b0"  # so that the numbers do not pass for clues
BLACK = "#000000"
WHITE = "#ffffff"

_EMPTY_CLUE = ((0, 0),)  # printed as a 0, in the background's color
_BRIGHT = 140  # of 255: black is easier to read than white on a color of more luma


@dataclasses.dataclass(frozen=True, eq=False)
class View:
    """A puzzle with a grid in any state. Nothing here is checked: `draw` does that for users."""

    puzzle: Puzzle
    grid: Grid | None = None
    """None is the sheet to solve: an empty grid, but for the given cells."""
    marked: Collection[Square] = ()
    highlighted: ClueLine | None = None
    title: str = ""
    caption: str = ""
    clues: bool = True
    crosses: bool | None = None
    """Whether background cells get a cross. None means only while some cell is unknown."""
    numbered: bool = False
    """Whether rows and columns show their numbers, from 1, opposite their clues."""

    @property
    def is_sheet(self) -> bool:
        """Whether this is a puzzle to solve, which is nothing without its clues."""
        return self.grid is None

    @property
    def cells(self) -> Grid:
        known = self.puzzle.givens if self.grid is None else self.grid
        return np.zeros(self.puzzle.shape, np.int8) if known is None else known

    @property
    def shows_crosses(self) -> bool:
        if self.crosses is None:
            return bool((self.cells == UNKNOWN).any())
        return self.crosses

    @property
    def colors(self) -> int:
        """The highest color in the clues or in the grid."""
        return max(self.puzzle.colors, int(self.cells.max()))

    @property
    def is_colored(self) -> bool:
        return self.colors > 1

    @property
    def row_clues(self) -> list[Sequence[Block]]:
        """The blocks to print beside each row."""
        return [self.printed(blocks) for blocks in self.puzzle.row_blocks]

    @property
    def column_clues(self) -> list[Sequence[Block]]:
        """The blocks to print above each column."""
        return [self.printed(blocks) for blocks in self.puzzle.column_blocks]

    def printed(self, blocks: Sequence[Block]) -> Sequence[Block]:
        """What is printed for a clue. An empty one has a block of length 0 and color 0."""
        if not self.clues:
            return ()
        return blocks or _EMPTY_CLUE

    def without_clues(self, why: str) -> "View":
        """The grid alone, with a caption that says so."""
        if not self.clues:
            return self
        caption = f"{self.caption}\nThe clues are left out: {why}.".strip()
        return dataclasses.replace(self, clues=False, numbered=False, caption=caption)


def puzzle_view(puzzle: Puzzle, grid: Grid | None = None) -> View:
    """A puzzle under its title, with its credits."""
    byline = f"by {puzzle.author}" if puzzle.author else ""
    credits = ", ".join(filter(None, (byline, puzzle.copyright)))
    return View(puzzle, grid, title=puzzle.title, caption=credits)


def result_view(result: Result, complete: bool = False) -> View:
    """The first solution or the certain cells, with marks where the solutions differ.

    An impossible puzzle has its lines numbered, since its reason and its diagnosis name them.
    """
    marked = result.differences
    caption = result_summary(result, complete)
    if marked and result.status == Status.MULTIPLE:
        caption += " (marked)"
    puzzle = result.puzzle
    numbered = result.status == Status.IMPOSSIBLE
    return View(puzzle, result.grid, marked, title=puzzle.title, caption=caption, numbered=numbered)


def result_summary(result: Result, complete: bool = False) -> str:
    """A result in one line, status first. `complete` says that it has every solution."""
    found = len(result.solutions)
    match result.status:
        case Status.UNIQUE if result.line_solvable:
            detail = "exactly one solution, by line logic alone"
        case Status.UNIQUE:
            detail = "exactly one solution"
        case Status.MULTIPLE:
            bound = "exactly" if complete else "at least"
            differing = len(result.differences)
            detail = f"{bound} {found:,} solutions, which differ in {differing:,} cells"
        case Status.SOLVED:
            detail = "one solution found, no second one sought"
        case Status.STOPPED if found:
            detail = f"{result.reason}; {counted(found, 'solution')} found so far"
        case Status.STOPPED:
            known = np.count_nonzero(result.grid)
            detail = f"{result.reason}; {known:,} of {result.grid.size:,} cells are known"
        case _:
            detail = result.reason
    return f"{result.status}: {detail}"


def contrast(color: str) -> str:
    """Black or white, whichever is easier to read on `color`."""
    red, green, blue = bytes.fromhex(color[1:])
    luma = 0.299 * red + 0.587 * green + 0.114 * blue  # ITU-R BT.601
    return BLACK if luma > _BRIGHT else WHITE
