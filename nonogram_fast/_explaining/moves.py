"""What the techniques share: the grid that they start from, and the moves that they offer."""

from typing import NamedTuple

import numpy as np

from nonogram_fast._explaining.line_words import LineWords
from nonogram_fast._explaining.phrases import sentence
from nonogram_fast._explaining.steps import Step, Technique, public_line
from nonogram_fast._model import UNKNOWN, ClueLine, Grid, Puzzle, Square


class Move(NamedTuple):
    """A step before it is taken. Its `reason` is a clause about the line, without a period."""

    technique: Technique
    line: ClueLine
    squares: list[Square]
    values: list[int]
    reason: str

    def take(self, grid: Grid) -> None:
        """Write the move into `grid`."""
        for square, value in zip(self.squares, self.values, strict=True):
            grid[square] = value

    def as_step(self, puzzle: Puzzle) -> Step:
        """The move in a player's words."""
        words = LineWords(puzzle, self.line)
        why = sentence(f"{words.name}: {self.reason}")
        what = sentence(words.instruction(self.squares, self.values))
        line = public_line(self.line)
        return Step(self.technique, line, tuple(self.squares), tuple(self.values), f"{why} {what}")


def line_move(technique: Technique, line: ClueLine, before: Grid, after: Grid, reason: str) -> Move:
    """The move that turns the cells `before` of a line into `after`."""
    (places,) = (before != after).nonzero()
    squares = [line.square(place) for place in places.tolist()]
    return Move(technique, line, squares, after[places].tolist(), reason)


def first_grid(puzzle: Puzzle, grid: Grid | None = None) -> Grid:
    """A player's grid, or an empty one, with the puzzle's givens where it is unknown."""
    cells = np.zeros(puzzle.shape, np.int8) if grid is None else grid
    return cells if puzzle.givens is None else np.where(cells == UNKNOWN, puzzle.givens, cells)
