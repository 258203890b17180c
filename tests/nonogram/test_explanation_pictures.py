"""An explanation as a GIF and in the stepper."""

import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

from nonogram_fast import Puzzle, animate, explain
from nonogram_fast._drawing import animation, layout, raster
from nonogram_fast._drawing.notebook import stepper
from nonogram_fast._drawing.shapes import Label
from nonogram_fast._drawing.terminal import to_text
from nonogram_fast._drawing.view import HIGHLIGHT_COLOR, LINE_NUMBER_COLOR, View
from tests.nonogram.players import NEEDS_AN_EDGE
from tests.nonogram.samples import COLORED


def read_gif(path):
    """The pixels of each frame, and the milliseconds for which each is shown."""
    frames = []
    durations = []
    with Image.open(path) as gif:
        for frame in ImageSequence.Iterator(gif):
            frames.append(np.array(frame.convert("RGB")))
            durations.append(frame.info["duration"])
    return frames, durations


@pytest.mark.parametrize("puzzle", [NEEDS_AN_EDGE, COLORED], ids=["plain", "colored"])
def test_the_gif_shows_the_start_each_step_and_the_end(puzzle, tmp_path):
    explanation = explain(puzzle)
    count = len(explanation.steps)
    animate(explanation, tmp_path / "solve.gif", delay=0.5)
    frames, durations = read_gif(tmp_path / "solve.gif")
    assert durations == [500] * (count + 1) + [4000]
    views = [animation.step_view(explanation, number) for number in range(count + 2)]
    for frame, view in zip(frames, views, strict=True):
        drawn = raster.painted(layout.Layout([view]), frame.shape[1::-1])
        differs = np.abs(frame - np.array(drawn.convert("RGB"), int)).max(-1) > 40
        assert differs.mean() < 0.002  # the palette has no exact color for the soft edges of text
    highlight = list(bytes.fromhex(HIGHLIGHT_COLOR[1:]))
    areas = [(frame == highlight).all(-1).sum() for frame in frames]
    assert min(areas[1:-1]) > 10 * max(areas[0], areas[-1], 1)


def test_a_view_highlights_the_line_at_work():
    explanation = explain(NEEDS_AN_EDGE)
    row = animation.step_view(explanation, 3)
    assert row.highlighted.name == "row 2"
    assert list(row.marked) == [(1, 1), (1, 3)]
    column = animation.step_view(explanation, 4)
    assert column.highlighted.name == "column 1"
    assert column.caption == f"Step 4 of 10: edge hypothesis\n{explanation.steps[3]}"


def test_a_long_solve_takes_several_steps_in_a_frame(tmp_path, monkeypatch):
    explanation = explain(NEEDS_AN_EDGE)
    animate(explanation, tmp_path / "whole.gif")
    whole, _ = read_gif(tmp_path / "whole.gif")
    conclusion = len(explanation.steps) + 1
    last = layout.image_layout([animation.step_view(explanation, conclusion)], None)
    monkeypatch.setattr(animation, "_MAX_PIXELS", 4 * last.pixels)
    animate(explanation, tmp_path / "short.gif")
    short, _ = read_gif(tmp_path / "short.gif")
    grid_part = slice(100)  # the frames' height depends on the captions that they have
    expected = [whole[number][grid_part] for number in (0, 3, 6, 9, conclusion)]
    assert np.array_equal([frame[grid_part] for frame in short], expected)


@pytest.mark.parametrize("puzzle", [Puzzle([[1], [1]], [[1], [1]]), Puzzle([[9]], [[1]])])
def test_a_gif_without_steps(puzzle, tmp_path):
    animate(explain(puzzle), tmp_path / "solve.gif")
    frames, _ = read_gif(tmp_path / "solve.gif")
    assert len(frames) == 2


def test_bad_arguments_and_a_timeout_write_nothing(tmp_path):
    explanation = explain(NEEDS_AN_EDGE)
    path = tmp_path / "solve.gif"
    with pytest.raises(ValueError, match=r"\.gif"):
        animate(explanation, tmp_path / "solve.png")
    with pytest.raises(TypeError, match="must be an Explanation"):
        animate(NEEDS_AN_EDGE, path)
    for name, value in (("delay", 0), ("delay", float("nan")), ("delay", "1"), ("cell_size", 0)):
        with pytest.raises((ValueError, TypeError), match=name):
            animate(explanation, path, **{name: value})
    with pytest.raises(TimeoutError):
        animate(explanation, path, timeout=0)
    assert not list(tmp_path.iterdir())


def line_numbers(view):
    """The (text, x, y) of the labels in the numbers' color."""
    shapes = layout.Layout([view], 20).shapes()
    labels = [shape for shape in shapes if isinstance(shape, Label)]
    return [(text, x, y) for x, y, text, _, color, _ in labels if color == LINE_NUMBER_COLOR]


def test_the_pictures_of_steps_number_their_lines():
    puzzle = Puzzle([[12], [1], [1]], [[3]] + [[1]] * 11)
    explanation = explain(puzzle)
    for number in range(len(explanation.steps) + 2):
        view = animation.step_view(explanation, number)
        numbers = line_numbers(view)
        assert [text for text, _, _ in numbers] == list(map(str, [1, 2, 3, *range(1, 13)]))
        if line := view.highlighted:
            shapes = layout.Layout([view], 20).shapes()
            band = next(shape for shape in shapes if shape.color == HIGHLIGHT_COLOR)
            on_band = [
                text
                for text, x, y in numbers
                if 0 < x - band.x < band.width and 0 < y - band.y < band.height
            ]
            assert on_band == [str(line.position + 1)]
    assert line_numbers(View(puzzle, explanation.grid)) == []


def test_a_numbered_table_names_each_row_and_every_fifth_column():
    puzzle = Puzzle([[12], [1]], [[2]] + [[1]] * 11)
    lines = to_text([View(puzzle, numbered=True)]).splitlines()
    assert lines[-4:] == [
        "12 │ · · · · ·│ · · · · ·│ · ·│ 1",
        " 1 │ · · · · ·│ · · · · ·│ · ·│ 2",
        "   └──────────┴──────────┴────┘",
        "             5         10",
    ]


def test_the_stepper_has_the_start_each_step_and_the_conclusion():
    explanation = explain(NEEDS_AN_EDGE.replace(title="Two\nlines"))
    steps = stepper(explanation)
    assert steps.last == steps.kept == len(explanation.steps) + 1
    start, fourth, end = map(steps.frame, (0, 4, steps.last))
    assert start[:2] == ("Two lines", "The start, before step 1 of 10.")
    assert fourth[:2] == ("Step 4 of 10: edge hypothesis", explanation.steps[3].sentence)
    assert "4 of 5 stars" in end.text
    assert [HIGHLIGHT_COLOR in frame.svg for frame in (start, fourth, end)] == [False, True, False]
    assert explanation._repr_mimebundle_()["image/svg+xml"] == end.svg


def test_a_table_names_the_extra_that_it_needs(monkeypatch):
    explanation = explain(NEEDS_AN_EDGE)
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="notebook"):
        explanation.to_frame()
