"""What Jupyter shows: a picture of a puzzle or a result, and a stepper for an explanation."""

import dataclasses
import functools

from _fastcore.stepper import Frame, Stepper
from nonogram_fast._drawing.animation import step_view
from nonogram_fast._drawing.captions import wrapped
from nonogram_fast._drawing.layout import LARGEST_CELL
from nonogram_fast._drawing.svg import to_svg
from nonogram_fast._drawing.view import View, puzzle_view, result_view
from nonogram_fast._explaining.explanation import Explanation
from nonogram_fast._model import Puzzle, Result

_MAX_NUMBERS = 20_000  # in the clues; more text elements stall a browser
_SECONDS_A_STEP = 1.5
_TITLE_WIDTH = 80  # characters
_TITLE_STRIPS = 2


def puzzle_svg(puzzle: Puzzle) -> str:
    """The sheet to print."""
    return _bearable_svg(puzzle_view(puzzle))


def result_svg(result: Result) -> str:
    """The grid with its verdict."""
    return _bearable_svg(result_view(result))


def _bearable_svg(view: View, cell: int | None = None) -> str:
    """A view as SVG that a browser can bear. `cell` is in pixels, and holds if the clues stay."""
    numbers = sum(map(len, view.row_clues + view.column_clues))
    if numbers > _MAX_NUMBERS:
        view = view.without_clues("there are too many; draw() shows them")
        cell = None
    return to_svg([view], cell)


def stepper(explanation: Explanation) -> Stepper:
    """A frame has the number of its step. A saved notebook keeps the conclusion."""
    conclusion = len(explanation.steps) + 1
    return Stepper(
        frame=functools.partial(_frame, explanation),
        last=conclusion,
        kept=conclusion,
        seconds=_SECONDS_A_STEP,
        summary=repr(explanation),
    )


def _frame(explanation: Explanation, number: int) -> Frame:
    """All the words stand beside the picture, which leaves the window's height to the grid."""
    view = step_view(explanation, number)
    if view.highlighted is None:
        heading = " ".join(wrapped(view.title, _TITLE_WIDTH, _TITLE_STRIPS))
        text = view.caption
    else:
        heading, _, text = view.caption.partition("\n")
    picture = dataclasses.replace(view, title="", caption="")
    return Frame(heading, text, _bearable_svg(picture, LARGEST_CELL))
