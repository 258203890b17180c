"""Pictures as text, SVG and PNG. Results come from the reference, so nothing is compiled."""

import io
import re
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from nonogram_fast import Puzzle, Result, Status, draw, load, loads, reference
from nonogram_fast._drawing.captions import wrapped
from nonogram_fast._drawing.terminal import show
from nonogram_fast._drawing.view import MARK_COLOR, View, puzzle_view
from tests.nonogram.samples import COLORED, EXAMPLES, SMALL, WIDE, drawn, picture
from tests.support import ROOT

MARGIN = 12
CELL = 20
SVG = "{http://www.w3.org/2000/svg}"
STALL = Puzzle([[2, 1], [3], [1, 1]], [[1, 1], [2], [1], [2], [1]])
HOSTILE = '</text><script>alert("&amp;")</script>[bold]\x1b]0;x\x07\u202e\0'


def labels(svg):
    """The (x, y, text) of each label."""
    texts = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return [(int(text.get("x")), int(text.get("y")), text.text) for text in texts]


def repainted(svg):
    """An image of the boxes of an SVG."""
    root = ElementTree.fromstring(svg)
    image = Image.new("RGB", (int(root.get("width")), int(root.get("height"))), "white")
    for path in root.iter(f"{SVG}path"):
        for box in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", path.get("d")):
            x, y, width, height = map(int, box)
            image.paste(path.get("fill"), (x, y, x + width, y + height))
    return image


def images(drawing):
    return drawing.to_image(), repainted(drawing.to_svg())


def cell_colors(image, puzzle, inset=CELL // 4, clues=True):
    """The color of each cell, `inset` pixels from its corner, in a picture without a title."""
    left = MARGIN + inset
    top = MARGIN + inset
    if clues:
        left += CELL * max(1, *map(len, puzzle.rows))
        top += CELL * max(1, *map(len, puzzle.columns))
    pixels = np.asarray(image)[top::CELL, left::CELL][: puzzle.height, : puzzle.width]
    return [[f"#{bytes(pixel).hex()}" for pixel in row] for row in pixels]


class Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.fixture
def on_terminal(monkeypatch):
    def shown(*views, columns=80, **variables):
        settings = {"COLUMNS": str(columns), "TERM": "xterm", "COLORTERM": "truecolor"}
        with monkeypatch.context() as patch:
            for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
                patch.delenv(name, raising=False)
            for name, value in (settings | variables).items():
                patch.setenv(name, value)
            patch.setattr(sys, "stdout", Terminal())
            show(*views)
            return sys.stdout.getvalue()

    return shown


def test_text():
    drawing = draw(SMALL.replace(title="Hook", author="Zoë"), picture("##./#??"))
    assert str(drawing).split("\n") == [
        "Hook",
        "      2 1 1",
        "    ┌──────┐",
        "  2 │████ ×│",
        "1 1 │██ · ·│",
        "    └──────┘",
        "by Zoë",
    ]


def test_plain_text_spells_colors_with_letters_and_a_legend():
    text = str(draw(COLORED, COLORED.goal))
    assert "1a 2b 1c │aaabbbbbb   ccc│" in text
    assert text.endswith("a #000000  b #ff0000  c #0000ff")


@given(
    arrays(np.int8, st.tuples(st.integers(1, 7), st.integers(1, 7)), elements=st.integers(0, 3)),
    st.booleans(),
)
def test_svg_and_png_show_every_cell_and_every_clue(grid, clues):
    puzzle = Puzzle.from_grid(grid)
    drawing = draw(puzzle, puzzle.goal, cell_size=CELL, clues=clues)
    colors = [[puzzle.palette[value] for value in row] for row in grid]
    for image in images(drawing):
        assert cell_colors(image, puzzle, clues=clues) == colors
    lines = (*puzzle.row_blocks, *puzzle.column_blocks) if clues else ()
    numbers = [str(length) for blocks in lines for length, _ in blocks or [(0, 0)]]
    assert sorted(text for *_, text in labels(drawing.to_svg())) == sorted(numbers)


def test_clues_stand_in_order_beside_and_above_their_lines():
    found = labels(draw(drawn("#.##/#.../..../#..."), cell_size=CELL).to_svg())
    corner = MARGIN + 2 * CELL
    slots = {((y - corner) // CELL, (x - corner) // CELL): int(text) for x, y, text in found}
    beside = {(0, -2): 1, (0, -1): 2, (1, -1): 1, (2, -1): 0, (3, -1): 1}
    assert slots == beside | {(-2, 0): 2, (-1, 0): 1, (-1, 1): 0, (-1, 2): 1, (-1, 3): 1}


def test_a_long_clue_is_whole_and_heavy_lines_follow_rows_5_and_10():
    puzzle = drawn("/".join("#." * 6 + "#"))
    drawing = draw(puzzle, cell_size=CELL)
    lines = str(drawing).split("\n")
    assert [line.strip() for line in lines[:7]] == ["1"] * 7
    assert [number for number, line in enumerate(lines[8:]) if "├" in line] == [5, 11]
    top = MARGIN + 7 * CELL
    assert [text for _, y, text in labels(drawing.to_svg()) if MARGIN < y < top] == ["1"] * 7
    for image in images(drawing):
        above_each_rule = np.asarray(image)[top - 1 :: CELL, MARGIN + CELL + 2, 0][:14]
        assert np.flatnonzero(above_each_rule < 128).tolist() == [0, 5, 10, 13]


def test_a_sheet_does_not_give_the_answer_away():
    bare = loads("3x2:2/1/1/2/1.1")
    assert SMALL.goal is not None
    assert SMALL._repr_svg_() == draw(SMALL).to_svg() == draw(bare).to_svg()
    assert "█" not in str(draw(SMALL))
    for image in images(draw(SMALL, cell_size=CELL)):
        assert cell_colors(image, SMALL) == [["#ffffff"] * 3] * 2


def test_a_sheet_has_its_given_cells_and_is_white_elsewhere_whatever_the_background():
    puzzle = SMALL.replace(givens=picture("#?./???"), palette=["#000040", "#ffcc00"])
    for image in images(draw(puzzle, cell_size=CELL)):
        assert cell_colors(image, puzzle) == [["#ffcc00", "#ffffff", "#000040"], ["#ffffff"] * 3]


def test_the_cells_in_doubt_are_marked():
    result = reference.solve(STALL)
    for image in images(draw(result, cell_size=CELL)):
        marked = np.array(cell_colors(image, STALL, inset=1)) == MARK_COLOR
        assert np.argwhere(marked).tolist() == [[0, 3], [0, 4], [2, 3], [2, 4]]
    rows = [line.split("│")[1] for line in str(draw(result)).split("\n") if "│" in line]
    assert [set(row[6:]) == set("▒░") for row in rows] == [True, False, True]
    assert MARK_COLOR in result._repr_svg_()
    assert MARK_COLOR not in draw(result, marked=[]).to_svg()


@pytest.mark.parametrize(
    ("status", "solutions", "reason", "caption"),
    [
        (Status.UNIQUE, 1, "", "unique: exactly one solution"),
        (Status.SOLVED, 1, "", "solved: one solution found, no second one sought"),
        (Status.IMPOSSIBLE, 0, "why", "impossible: why"),
        (Status.STOPPED, 0, "why", "stopped: why; 6 of 6 cells are known"),
        (Status.STOPPED, 1, "why", "stopped: why; 1 solution found so far"),
    ],
)
def test_a_result_has_its_verdict(status, solutions, reason, caption):
    result = Result(SMALL, status, SMALL.goal, (SMALL.goal,) * solutions, reason=reason)
    assert str(draw(result)).split("\n")[-1] == caption


@given(st.text(st.characters(), max_size=300) | st.just(HOSTILE) | st.just("灯台" * 500))
def test_any_title_is_text_in_svg_and_on_a_terminal(title):
    drawing = draw(SMALL.replace(title=title, author=title))
    elements = ElementTree.fromstring(drawing.to_svg()).iter()
    tags = {element.tag.removeprefix(SVG) for element in elements}
    assert tags <= {"svg", "rect", "path", "g", "text"}
    assert not re.search(r"[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff]", str(drawing))


def test_titles_keep_their_characters(on_terminal):
    title = "<b>&amp; [red]灯\u200d台"
    drawing = draw(SMALL.replace(title=title))
    assert labels(drawing.to_svg())[-1][2] == title
    assert title in on_terminal(puzzle_view(SMALL.replace(title=title)))
    assert drawing.to_image().height > draw(SMALL).to_image().height


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three\n\nfour", ["one two", "three", "four"]),
        ("a lighthouses b", ["a", "lighthou", "ses b"]),
        ("灯台灯台灯台", ["灯台灯台", "灯台"]),
        ("[red]x[/red] :cat:", ["[red]x[/", "red]", ":cat:"]),
        ("letters " * 9, ["letters", "letters", "lett..."]),
    ],
)
def test_captions_are_wrapped_by_their_width(text, lines):
    assert wrapped(text, width=8, most=3) == lines


def test_views_stand_side_by_side_if_there_is_room(on_terminal):
    views = [View(SMALL, SMALL.goal, title=title, clues=False) for title in ("灯台", "after")]

    def shown(columns):
        text = on_terminal(*views, columns=columns, NO_COLOR="1")
        return re.sub(r"\x1b\[\d+m", "", text).splitlines()

    assert shown(20)[:2] == ["灯台        after", "┌──────┐    ┌──────┐"]
    assert shown(19)[4:7] == ["└──────┘", "", "after"]


def test_a_color_terminal_gets_two_rows_a_line_if_it_is_narrow(on_terminal):
    text = on_terminal(View(WIDE, WIDE.goal), columns=12)
    assert [line.count("▀") for line in text.splitlines()] == [12, 12, 12, 0]
    assert text.startswith("\x1b[38;2;0;0;0;48;2;255;255;255m▀")  # black above white


def test_a_terminal_gets_colors_unless_it_declines_them(on_terminal):
    view = View(COLORED, COLORED.goal)
    assert "48;2;255;0;0m" in on_terminal(view)
    assert on_terminal(view, NO_COLOR="1").split() == str(draw(COLORED, COLORED.goal)).split()


def test_a_narrow_terminal_gets_less(on_terminal):
    def shown(columns):
        return on_terminal(View(WIDE, WIDE.goal), columns=columns, NO_COLOR="1")

    assert "11 │" in shown(80)
    assert shown(30).startswith("┌")
    assert "The clues are left out" in shown(30)
    assert shown(12).startswith("██ ██ █  ███\n")
    assert "does not fit the terminal" in shown(11)
    assert "11 │" in on_terminal(View(WIDE), columns=11)


def test_a_picture_passes_through_the_stream_that_guards_a_progress_line(monkeypatch):
    monkeypatch.setattr(sys, "stdout", Terminal())
    sys.stdout.rich_proxied_file = Terminal()
    show(View(SMALL))
    assert "┌" in sys.stdout.getvalue()


def test_a_stream_without_unicode_gets_ascii(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    show(View(SMALL, SMALL.goal))
    assert b"1 1 |##  ##|" in sys.stdout.buffer.getvalue()


def test_a_notebook_leaves_out_clues_that_would_stall_it():
    puzzle = Puzzle([[1] * 75] * 150, [[1] * 75] * 150)
    assert "The clues are left out" in " ".join(text for *_, text in labels(puzzle._repr_svg_()))


def test_saving(tmp_path):
    drawing = draw(COLORED, COLORED.goal)
    for name in ("a.svg", "a.PNG", "a.txt"):
        drawing.save(tmp_path / name)
    assert (tmp_path / "a.svg").read_text() == drawing._repr_svg_()
    assert (tmp_path / "a.txt").read_text("utf-8") == f"{drawing}\n"
    with Image.open(tmp_path / "a.PNG") as image:
        assert image.tobytes() == drawing.to_image().tobytes()


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.txt"])
def test_a_drawing_that_runs_out_of_time_keeps_the_old_file(name, tmp_path):
    path = tmp_path / name
    path.write_text("old")
    with pytest.raises(TimeoutError):
        draw(SMALL).save(path, timeout=0)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: draw([[1]]), TypeError, "a Puzzle or a Result"),
        (lambda: draw(SMALL, [[1]]), ValueError, "2 rows and 3 columns"),
        (lambda: draw(SMALL, picture("222/222")), ValueError, "has 2 in row 1"),
        (lambda: draw(SMALL, marked=[(2, 0)]), ValueError, "from 0 to 1, not 2"),
        (lambda: draw(SMALL, marked=(0, 1)), TypeError, "pair"),
        (lambda: draw(SMALL, cell_size=0), ValueError, "from 1 to 200"),
        (lambda: draw(SMALL).save("a.jpg"), ValueError, "must end in"),
        (lambda: draw(SMALL).to_svg(timeout=-1), ValueError, "0 seconds or more"),
        (lambda: draw(SMALL).to_svg(timeout=0), TimeoutError, "time limit"),
        (lambda: draw(SMALL).to_image(timeout=0), TimeoutError, "time limit"),
        (
            lambda: draw(Puzzle([[]] * 99, [[]] * 99), cell_size=200).to_image(),
            ValueError,
            "draw it as SVG",
        ),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_picture_in_the_docs_is_current():
    result = reference.solve(load(EXAMPLES / "lighthouse.non"))
    assert (ROOT / "docs/images/lighthouse.svg").read_text() == draw(result).to_svg()
