"""What `make` prints about its puzzles."""

import collections
import json
from collections.abc import Sequence
from typing import Any

from _fastcore.text import counted
from nonogram_fast._drawing.view import View
from nonogram_fast._explaining.steps import MAX_STARS
from nonogram_fast._formats.writing import dumps
from nonogram_fast._making.made import Made, RatedPuzzle
from nonogram_fast._model import CROSSED, Puzzle, Square, squares_where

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


def _changed(made: Made) -> list[Square]:
    return squares_where(made.before != made.after)


def views_of(puzzle: Puzzle, made: Made) -> list[View]:
    changed = _changed(made)
    if not changed:
        return [View(puzzle, made.before, title=puzzle.title, clues=False)]
    caption = "The marked cells change."
    return [
        View(puzzle, made.before, changed, title="Before", caption=caption, clues=False),
        View(puzzle, made.after, title="After", clues=False),
    ]


def changes_in_words(made: Made) -> str:
    changed = _changed(made)
    if not changed:
        return "No cell had to change."
    cells = made.before.size
    percent = 100 * len(changed) / cells
    lines = [f"Changed {counted(len(changed), 'cell')} of {cells:,} ({percent:.2g}%):"]
    for row, column in changed[:_MOST_LISTED]:
        action = _action(made.after[row, column], made.puzzle.palette)
        lines.append(f"  row {row + 1}, column {column + 1}: {action}")
    if len(changed) > _MOST_LISTED:
        lines.append(f"  and {len(changed) - _MOST_LISTED:,} more, which --json lists")
    return "\n".join(lines)


def _action(value: int, palette: tuple[str, ...]) -> str:
    """What was done to a cell that now has `value`."""
    if value == CROSSED:
        return "erased"
    return "filled" if len(palette) == 2 else f"painted {palette[value]}"


def print_record(puzzle: Puzzle, stars: int, made: Made | None = None) -> None:
    """One line of JSON. With `made`, it has the changes too."""
    record: dict[str, Any] = {"puzzle": json.loads(dumps(puzzle, "json")), "stars": stars}
    if made is not None:
        record["changed"] = _changed(made)
        record["before"] = made.before.tolist()
        record["after"] = made.after.tolist()
    print(json.dumps(record, separators=(",", ":")))
