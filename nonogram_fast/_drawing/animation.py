"""An explanation as a series of views, and as an animated GIF."""

import dataclasses
import math
import numbers
import os
import reprlib
from typing import SupportsFloat, SupportsIndex

from _fastcore.budget import Budget
from _fastcore.extras import require
from _fastcore.files import check_destination, write_atomically
from _fastcore.progress import Progress, progress_bar
from nonogram_fast._drawing.drawing import as_cell_size
from nonogram_fast._drawing.layout import image_layout
from nonogram_fast._drawing.view import View
from nonogram_fast._explaining.explanation import Explanation
from nonogram_fast._explaining.moves import first_grid
from nonogram_fast._explaining.steps import clue_line
from nonogram_fast._model import Puzzle

# In seconds.
_SHORTEST_DELAY = 0.02  # browsers slow down anything faster
_LONGEST_DELAY = 60.0
_LAST_FRAME_DELAY = 4.0  # at least, so that the conclusion can be read

_MAX_SIDE = 65_000  # pixels, which leaves room for the words
_MAX_PIXELS = 1_000_000_000
"""In all frames together, going by the last one's size. A longer solve takes several steps in a
frame. With half as many, puzzles of 40 x 40 would lose steps."""


def step_view(explanation: Explanation, number: int) -> View:
    """The grid after step `number`, with its line highlighted, its cells marked and its sentence.

    Number 0 is the start, and the one past the last step is the conclusion.
    """
    puzzle = explanation.puzzle
    count = len(explanation.steps)
    grid = explanation.grid_after(min(number, count))
    view = View(puzzle, grid, title=puzzle.title, numbered=True)
    if number > count:
        return dataclasses.replace(view, caption=explanation._ending)
    if number == 0:
        caption = f"The start, before step 1 of {count:,}." if count else "The start."
        return dataclasses.replace(view, caption=caption, crosses=True)
    step = explanation.steps[number - 1]
    return dataclasses.replace(
        view,
        marked=step.cells,
        highlighted=clue_line(puzzle, step.line),
        caption=f"Step {number:,} of {count:,}: {step.technique}\n{step.sentence}",
        crosses=True,
    )


def animate(
    explanation: Explanation,
    path: str | os.PathLike[str],
    *,
    delay: SupportsFloat = 1.5,
    cell_size: SupportsIndex | None = None,
    progress: Progress = False,
    timeout: SupportsFloat | None = None,
) -> None:
    """Write an explanation as an animated GIF, whole or not at all, with `delay` seconds a step.

    A very long solve shows only every so many steps. `cell_size` is in pixels; by default it
    follows the puzzle's size. Raises `TimeoutError` after `timeout` seconds.

    >>> explanation = nonograms.explain(nonograms.Puzzle([[2], [1]], [[2], [1]]))
    >>> nonograms.animate(explanation, "solve.gif", delay=0.5)
    """
    if not isinstance(explanation, Explanation):
        raise TypeError(f"explanation must be an Explanation, not {reprlib.repr(explanation)}")
    cell = as_cell_size(cell_size)
    budget = Budget(timeout)
    check_gif(explanation.puzzle, path, delay, cell)
    from nonogram_fast._drawing.raster import gif_parts

    layouts = []
    for number in _steps_to_show(explanation, cell):
        budget.check()
        layouts.append(image_layout([step_view(explanation, number)], cell))
    delays = [float(delay)] * len(layouts)
    delays[-1] = max(float(delay), _LAST_FRAME_DELAY)
    content = bytearray()
    with progress_bar("Drawing", len(layouts), progress) as advance:
        for part in gif_parts(layouts, delays, explanation.puzzle.palette):
            budget.check()
            content += part
            advance(1)
    write_atomically(path, bytes(content))


def check_gif(
    puzzle: Puzzle, path: str | os.PathLike[str], delay: object, cell: int | None
) -> None:
    """Fail now, and not after the work, if the GIF of a puzzle's explanation cannot be made."""
    if not os.fspath(path).lower().endswith(".gif"):
        raise ValueError(f"{os.fspath(path)}: an animation's name must end in .gif")
    if isinstance(delay, bool) or not isinstance(delay, numbers.Real):
        raise TypeError(f"delay must be a number of seconds, not {reprlib.repr(delay)}")
    if delay < _SHORTEST_DELAY or not delay <= _LONGEST_DELAY:
        allowed = f"from {_SHORTEST_DELAY:g} to {_LONGEST_DELAY:g} seconds"
        raise ValueError(f"delay must be {allowed}, not {delay}")
    require("PIL.Image", "Writing a GIF")
    check_destination(path)
    start = image_layout([View(puzzle, first_grid(puzzle), numbered=True)], cell)
    if max(start.width, start.height) > _MAX_SIDE:
        raise ValueError(f"a GIF may have {_MAX_SIDE:,} pixels a side; choose smaller cells")


def _steps_to_show(explanation: Explanation, cell: int | None) -> list[int]:
    """The number of each frame's `step_view`: the start, evenly spaced steps, the conclusion."""
    conclusion = len(explanation.steps) + 1
    pixels_a_frame = image_layout([step_view(explanation, conclusion)], cell).pixels
    stride = math.ceil(conclusion * pixels_a_frame / _MAX_PIXELS)
    return [*range(0, conclusion, stride), conclusion]
