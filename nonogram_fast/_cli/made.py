"""What `make` writes and prints."""

import collections
import contextlib
import functools
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from _fastcore.budget import Budget
from _fastcore.text import counted
from nonogram_fast._cli.outputs import (
    chosen_format,
    destination,
    one_ctrl_c_postponed,
    print_json,
    write_puzzles,
)
from nonogram_fast._drawing.drawing import picture_suffix, save
from nonogram_fast._drawing.terminal import show
from nonogram_fast._drawing.view import View
from nonogram_fast._explaining.steps import MAX_STARS
from nonogram_fast._formats.writing import check_fit, check_room
from nonogram_fast._making.options import RatedPuzzle
from nonogram_fast._model import CROSSED, Grid, Puzzle, squares_where

_MOST_LISTED = 40  # changed cells; the picture and --json have them all


def _rating(stars: int) -> str:
    return f"{stars} of {MAX_STARS} stars"


def _series_summary(series: Sequence[RatedPuzzle]) -> str:
    """How many puzzles there are of each difficulty."""
    first = series[0].puzzle
    puzzles = f"{counted(len(series), 'distinct puzzle')} of {first.width} x {first.height} cells"
    tally = sorted(collections.Counter(rated.stars for rated in series).items())
    levels = ", ".join(f"{count:,} with {counted(stars, 'star')}" for stars, count in tally)
    return f"{puzzles}, each with exactly one solution: {levels}."


def _puzzle_record(puzzle: Puzzle, stars: int | None) -> dict[str, Any]:
    return {"puzzle": puzzle.to_dict(), "stars": stars}


class Made:
    """A puzzle, and how its goal differs from the image's grid, if it is from an image."""

    def __init__(self, puzzle: Puzzle, traced: Grid | None = None) -> None:
        assert puzzle.goal is not None
        self.puzzle = puzzle
        self._is_traced = traced is not None
        self._before = puzzle.goal if traced is None else traced
        self._after = puzzle.goal
        self._changed = squares_where(self._before != self._after)

    def record(self, stars: int | None) -> dict[str, Any]:
        grids = {"before": self._before.tolist(), "after": self._after.tolist()}
        return {**_puzzle_record(self.puzzle, stars), "changed": self._changed, **grids}

    def views(self) -> list[View]:
        view = functools.partial(View, self.puzzle, clues=False)
        if not self._changed:
            return [view(self._after, title=self.puzzle.title)]
        caption = "The marked cells change."
        before = view(self._before, self._changed, title="Before", caption=caption)
        return [before, view(self._after, title="After")]

    def summary(self, stars: int | None) -> str:
        size = f"{self.puzzle.width} x {self.puzzle.height} cells"
        verdict = f"{size}, exactly one solution, {_rating(stars) if stars else 'not rated'}."
        return "\n".join((verdict, *self._changes_in_words())) if self._is_traced else verdict

    def _changes_in_words(self) -> Iterator[str]:
        changed = self._changed
        if not changed:
            yield "No cell had to change."
            return
        percent = 100 * len(changed) / self._after.size
        yield f"Changed {counted(len(changed), 'cell')} of {self._after.size:,} ({percent:.2g}%):"
        for row, column in changed[:_MOST_LISTED]:
            yield f"  row {row + 1}, column {column + 1}: {self._action(self._after[row, column])}"
        if len(changed) > _MOST_LISTED:
            yield f"  and {len(changed) - _MOST_LISTED:,} more, which --json lists"

    def _action(self, value: int) -> str:
        """What was done to a cell that now has `value`."""
        if value == CROSSED:
            return "erased"
        palette = self.puzzle.palette
        return "filled" if len(palette) == 2 else f"painted {palette[value]}"


class Delivery:
    """Where things go. Making this fails if they cannot."""

    def __init__(
        self,
        image: str | None,
        output: Path | None,
        to: str | None,
        changes: Path | None,
        as_json: bool,
    ) -> None:
        inputs = [image] if image else []
        self._file = destination(output, inputs)
        self._to = to
        self._changes = changes
        self._as_json = as_json
        self._keeps_puzzle = output is not None or to is not None
        self._prints_puzzle = self._keeps_puzzle and self._file is None
        if self._prints_puzzle and as_json:
            raise ValueError("--json takes standard output; name a file for the puzzle with -o")
        if changes is not None:
            picture_suffix(changes)
            destination(changes, inputs)
            if self._file is not None and self._file.resolve() == changes.resolve():
                raise ValueError(f"{self._file} cannot hold both the puzzle and the changes")

    def check_format(self, picture: Grid, count: int = 1, title: str = "") -> None:
        """Refuse so many pictures like this one, if the chosen format cannot hold them."""
        if self._keeps_puzzle:
            sample = Puzzle.from_grid(picture, title=title, description=_rating(MAX_STARS))
            format = chosen_format(self._file, self._to, count)
            check_fit([sample] * count, format)
            check_room(sample, count, format)

    def deliver(self, made: Made, max_stars: int, budget: Budget) -> None:
        """The rating comes last, and the puzzle is shown even if that is stopped."""
        from nonogram_fast._explaining.rating import rate

        with one_ctrl_c_postponed():
            if self._file is not None:
                write_puzzles([made.puzzle], self._file, self._to)
            if self._changes is not None:
                save(self._changes, *made.views())
            if self._prints_puzzle:
                write_puzzles([made.puzzle], None, self._to)
        stars = None
        try:
            stars = rate(made.puzzle, budget, max_stars)
        finally:
            self._report(made, stars)

    def _report(self, made: Made, stars: int | None) -> None:
        if self._as_json:
            print_json(made.record(stars))
            return
        with contextlib.redirect_stdout(sys.stderr if self._prints_puzzle else sys.stdout):
            show(*made.views())
            print(made.summary(stars))
            if not self._keeps_puzzle:
                print("To keep the puzzle, name a file with -o.")

    def deliver_series(self, series: Sequence[RatedPuzzle], title: str) -> None:
        """Each puzzle gets its stars as its description. Without any, nothing is written."""
        if not series:
            return
        puzzles = [
            puzzle.replace(title=title and f"{title} {number}", description=_rating(stars))
            for number, (puzzle, stars) in enumerate(series, 1)
        ]
        if self._keeps_puzzle:
            write_puzzles(puzzles, self._file, self._to)
        if self._as_json:
            for puzzle, rated in zip(puzzles, series, strict=True):
                print_json(_puzzle_record(puzzle, rated.stars))
        else:
            print(_series_summary(series), file=sys.stderr if self._prints_puzzle else sys.stdout)
