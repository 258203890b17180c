"""Text, FEN and SVG, each read back into the board that it shows."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

from nqueens_fast import find, rotate, solutions, symmetries, to_fen, to_svg, to_text
from tests.queens.helpers import SVG, in_notebook


def boards_in(svg):
    groups = ElementTree.fromstring(svg).findall(f"{SVG}g")
    queens = [
        sorted((int(use.get("y")), int(use.get("x"))) for use in group.iter(f"{SVG}use"))
        for group in groups
    ]
    return [[column for _, column in board] for board in queens]


def test_text():
    assert to_text([1, 3, 0, 2]) == ". Q . .\n. . . Q\nQ . . .\n. . Q ."
    assert to_text([[0, 1], [1, 0], [1, 1]], across=2) == "Q .    . Q\n. Q    Q .\n\n. Q\n. Q"
    assert to_text([]) == to_text(solutions(3)) == ""


def test_fen():
    assert to_fen([0, 4, 7, 5, 2, 6, 1, 3]) == "Q7/4Q3/7Q/5Q2/2Q5/6Q1/1Q6/3Q4"
    assert to_fen(solutions(4)) == ["1Q2/3Q/Q3/2Q1", "2Q1/Q3/3Q/1Q2"]
    board = find(127, seed=1)
    ranks = re.sub(r"\d+", lambda run: "." * int(run[0]), to_fen(board))
    assert ranks.replace("/", "\n") == to_text(board).replace(" ", "")


def test_svg_shows_each_queen():
    assert boards_in(to_svg([1, 3, 0, 2])) == [[1, 3, 0, 2]]
    assert boards_in(to_svg(solutions(8))) == solutions(8).tolist()
    assert boards_in(to_svg(solutions(3))) == []
    assert boards_in(to_svg([])) == [[]]


@pytest.mark.parametrize(
    ("board", "n"),
    [
        ([2, -1, 0, -1], None),
        ((2, None, 0, None), None),
        ([2, None, 0], 4),
        (np.array([2, None, 0]), 4),
        (np.array([2, -1, 0], np.int8), np.int64(4)),
    ],
)
def test_partial_boards(board, n):
    assert to_text(board, n=n) == ". . Q .\n. . . .\nQ . . .\n. . . ."
    assert to_fen(board, n=n) == "2Q1/4/Q3/4"
    assert to_fen([board, board], n=n) == ["2Q1/4/Q3/4"] * 2
    assert re.findall(r'<use .*?x="(.+?)" y="(.+?)"', to_svg(board, n=n)) == [
        ("2", "0"),
        ("0", "2"),
    ]
    assert to_svg(board, n=n) == to_svg([2, -1, 0, -1])


def test_a_short_board_may_use_all_columns():
    assert to_text([], n=2) == ". .\n. ."
    assert to_fen(np.array([200], np.uint8), n=201).startswith("200Q/201/")


@pytest.mark.parametrize("across", [None, 1, 3])
def test_a_gallery_keeps_its_boards_apart_and_on_the_page(across):
    root = ElementTree.fromstring(to_svg(solutions(5), across=across))
    covered = np.zeros((int(root.get("height")), int(root.get("width"))), bool)
    for group in root.findall(f"{SVG}g"):
        x, y, square = map(int, re.findall(r"\d+", group.get("transform")))
        covered[y : y + 5 * square, x : x + 5 * square] = True
    assert covered.sum() == 10 * (5 * square) ** 2


def test_results_draw_themselves_in_a_notebook():
    boards = solutions(8)
    for shown in (find(8), boards[5], rotate(boards[0]), symmetries(boards[0]), boards[:3]):
        assert boards_in(in_notebook(shown)) == np.atleast_2d(shown).tolist()
    assert boards_in(in_notebook(boards)) == boards[:24].tolist()
    assert "The first 24 of 92 boards" in in_notebook(boards)


def test_other_arrays_show_as_numbers():
    boards = solutions(8)
    others = (
        boards[:, 0],
        boards[0, :4],
        boards == 1,
        boards.astype(float),
        boards[:0],
        symmetries(boards),
        find(500),
    )
    assert [in_notebook(other) for other in others] == [None] * len(others)


@pytest.mark.parametrize("draw", [to_text, to_svg])
def test_what_cannot_be_drawn_is_named(draw):
    with pytest.raises(ValueError, match="up to n = 1,000 can be drawn, not n = 1,001"):
        draw(find(1001))
    with pytest.raises(ValueError, match="at most 10 boards of n = 1000 fit a drawing, not 11"):
        draw([find(1000)] * 11)
    with pytest.raises(ValueError, match=r"\(1, 2\) is off"):
        draw([0, 2])
    with pytest.raises(ValueError, match="across"):
        draw([0], across=0)
    with pytest.raises(ValueError, match=r"\(1, -2\) is off the 3 x 3"):
        draw([0, -2], n=3)
    with pytest.raises(ValueError, match="has 2 rows, but n is 1"):
        draw([0, 0], n=1)
    with pytest.raises(ValueError, match="not n = 5,000,000"):
        draw([[0]] * 10_000, n=5_000_000)
    with pytest.raises(TypeError, match="not None"):
        draw(None)
