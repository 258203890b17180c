"""What `make` prints about its puzzles."""

import collections
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from _fastcore.text import counted
from nonogram_fast._drawing.view import View
from nonogram_fast._explaining.steps import MAX_STARS
from nonogram_fast._formats.writing import dumps
from nonogram_fast._making.options import RatedPuzzle
from nonogram_fast._model import CROSSED, Grid, Puzzle, Square, squares_where

_MOST_LISTED = 40  # changed cells; the picture and --json have them all


def rating(stars: int) -> str:
    return f"{stars} of {MAX_STARS} stars"


def series_summary(series: Sequence[RatedPuzzle]) -> str:
    """How many puzzles there are of each difficulty."""
    first = series[0].puzzle
    puzzles = f"{counted(len(series), 'distinct puzzle')} of {first.width} x {first.height} cells"
    tally = sorted(collections.Counter(rated.stars for rated in series).items())
    levels = ", ".join(f"{count:,} with {counted(stars, 'star')}" for stars, count in tally)
    return f"{puzzles}, each with exactly one solution: {levels}."


def puzzle_record(puzzle: Puzzle, stars: int | None) -> dict[str, Any]:
    return {"puzzle": json.loads(dumps(puzzle, "json")), "stars": stars}


class Made(NamedTuple):
    """One puzzle, and its picture before and after the changes."""

    puzzle: Puzzle
    before: Grid
    after: Grid
    is_traced: bool = True
    """Whether it is from an image. Blots are nobody's picture, so nothing counts as changed."""

    @property
    def changed(self) -> list[Square]:
        return squares_where(self.before != self.after)

    def record(self) -> dict[str, Any]:
        grids = {"before": self.before.tolist(), "after": self.after.tolist()}
        return {"changed": self.changed, **grids}

    def views(self) -> list[View]:
        puzzle, changed = self.puzzle, self.changed
        if not changed:
            return [View(puzzle, self.before, title=puzzle.title, clues=False)]
        caption = "The marked cells change."
        return [
            View(puzzle, self.before, changed, title="Before", caption=caption, clues=False),
            View(puzzle, self.after, title="After", clues=False),
        ]

    def summary(self, stars: int | None) -> str:
        size = f"{self.puzzle.width} x {self.puzzle.height} cells"
        verdict = f"{size}, exactly one solution, {rating(stars) if stars else 'not rated'}."
        return "\n".join((verdict, *self._changes_in_words())) if self.is_traced else verdict

    def _changes_in_words(self) -> Iterator[str]:
        changed = self.changed
        if not changed:
            yield "No cell had to change."
            return
        percent = 100 * len(changed) / self.after.size
        yield f"Changed {counted(len(changed), 'cell')} of {self.after.size:,} ({percent:.2g}%):"
        for row, column in changed[:_MOST_LISTED]:
            yield f"  row {row + 1}, column {column + 1}: {self._action(self.after[row, column])}"
        if len(changed) > _MOST_LISTED:
            yield f"  and {len(changed) - _MOST_LISTED:,} more, which --json lists"

    def _action(self, value: int) -> str:
        """What was done to a cell that now has `value`."""
        if value == CROSSED:
            return "erased"
        palette = self.puzzle.palette
        return "filled" if len(palette) == 2 else f"painted {palette[value]}"
