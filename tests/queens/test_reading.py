"""Positions as people draw them, and as we do."""

import io
import re

import numpy as np
import pytest
from hypothesis import given, strategies as st
from typer.testing import CliRunner

from nqueens_fast import Position, read_position, solutions, to_fen, to_text, trace
from nqueens_fast._cli import application
from tests.queens.helpers import run

DRAWN = ". Q . .\n. . . .\nx . . .\n. . . x\n"
POSITION = Position(4, [(0, 1)], [(2, 0), (3, 3)])


@st.composite
def drawings(draw):
    """A position, and its drawing in any signs."""
    n = draw(st.integers(2, 6))
    table = draw(st.lists(st.text("Q..x", min_size=n, max_size=n), min_size=n, max_size=n))
    signs = {"Q": "Qq♛♕1", ".": "._0", "x": "xX#"}
    chosen = {kind: draw(st.sampled_from(signs[kind])) for kind in signs}
    between = draw(st.sampled_from(["", " ", ",", ", ", ";", "\t", " | "]))
    if between in (",", ";", "\t") and draw(st.booleans()):
        chosen["."] = ""
    end = draw(st.sampled_from(["\n", "\r\n", "\r", " \n", "\n\n"]))
    title = draw(st.sampled_from(["", "\ufeff", "Problem 1\n\n", "\n"]))
    text = title + "".join(between.join(map(chosen.get, row)) + end for row in table)
    queens, blocked = (
        [(row, column) for row, column in np.ndindex(n, n) if table[row][column] == kind]
        for kind in "Qx"
    )
    return Position(n, queens, blocked), text


@given(drawings())
def test_a_drawn_board_is_read(drawing):
    position, text = drawing
    assert read_position(text) == position


@given(
    st.integers(1, 12).flatmap(lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n))
)
def test_our_text_and_fen_read_back(board):
    queens = [(row, column) for row, column in enumerate(board) if column >= 0]
    for text in (to_text(board), to_fen(board)):
        assert read_position(text) == Position(len(board), queens, [])


def test_a_traced_step_reads_back():
    for step in trace(11, limit=40).steps:
        position = read_position(f"{step.sentence}\n{step.to_text()}")
        queens = [(row, column) for row, column in enumerate(step.board) if column >= 0]
        assert (position.n, position.queens) == (11, queens)
        assert len(position.blocked) == step.to_text().count("x")


def test_matrices_and_padded_sheets():
    assert read_position(",Q\n,") == read_position("1Q/2 w - - 0 1") == Position(2, [(0, 1)], [])
    matrix = np.eye(4)[[1, 3, 0, 2]]
    saved = io.StringIO()
    np.savetxt(saved, matrix)
    for text in (str(matrix), str(matrix.astype(int)), saved.getvalue()):
        assert read_position(text).queens == [(0, 1), (1, 3), (2, 0), (3, 2)]
    padded = re.sub(r"(?m)^(.+)$", r",\1,,", DRAWN.replace(" ", ","))
    assert read_position(f"sep=,\n,,,,,,\n{padded},,,,,,\n") == POSITION


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no board"),
        ("Q . .\n. .\n. . .", "line 2: the board has 3 rows, but this one has 2 squares"),
        ("Q .\no .", "line 2: 'o' is no square"),
        ("1Q2/3Q/Q3/2Q", "4 rows, but '2Q' has 3 squares"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "not 'r'"),
        ("0100/0001/1000/0010", "not '0'"),
        ("1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2", "2 boards, not one"),
        (to_text([[1, 3, 0, 2]] * 4, across=2), "give one board"),
        (to_text([[1, 3, 0, 2]] * 2, across=2), "4 rows, but this one has 8"),
    ],
)
def test_what_is_not_one_board_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read_position(text)


def test_the_commands_take_a_position(tmp_path):
    file = tmp_path / "position.txt"
    file.write_text(DRAWN.replace("x . . .", ". . . ."), encoding="utf-16")
    assert run("find", "--position", file).stdout == "1 3 0 2\n"
    assert run("list", 4, "--position", file, "--block", "2,0").stdout == ""
    assert "but N is 5" in str(run("find", 5, "--position", file).exception)
    assert "give the size N" in str(run("list").exception)
    listed = CliRunner().invoke(application(["list"]), "list --position -", input="4/4/4/4")
    assert len(listed.stdout.splitlines()) == len(solutions(4))


def test_show_draws_a_position_and_spares_its_file(tmp_path):
    file = tmp_path / "position.txt"
    file.write_text(DRAWN.replace(" ", ""))
    assert run("show", "--position", file).stdout == DRAWN
    assert run("show", "--position", file, "--format", "svg").stdout.count("l.4 .4") == 2
    assert "no sign for a blocked" in str(
        run("show", "--position", file, "--format", "fen").exception
    )
    assert "is an input" in str(run("show", "--position", file, "-o", file).exception)
    assert file.read_text() == DRAWN.replace(" ", "")
