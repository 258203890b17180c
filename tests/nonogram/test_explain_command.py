"""`nonogram-fast explain`, and the file of a player's grid."""

import json
from pathlib import Path

import pytest
from PIL import Image

from _fastcore.budget import Budget
from nonogram_fast import Puzzle, dump, explain
from nonogram_fast._explaining.explainer import Explainer
from nonogram_fast._formats.player_grid import load_player_grid
from tests.nonogram.players import NEEDS_AN_EDGE, TWO_SOLUTIONS
from tests.nonogram.samples import COLORED


@pytest.fixture
def run(run):
    """Runs the command on a puzzle and a player's grid."""

    def run_on(puzzle, *options, grid=None):
        dump(puzzle, "puzzle.json")
        if grid is not None:
            Path("grid.txt").write_text(grid.replace("/", "\n"))
            options += ("--grid", "grid.txt")
        return run(" ".join(["explain puzzle.json", *options]))

    return run_on


def test_it_prints_the_steps_the_stars_and_the_grid(run):
    status, output, errors = run(NEEDS_AN_EDGE)
    assert (status, errors) == (0, "")
    assert output.startswith(f"{explain(NEEDS_AN_EDGE)}\n")
    assert (
        "Solved in 10 steps. Difficulty: 4 of 5 stars (hardest technique: edge hypothesis)."
        in output
    )
    assert len(output.splitlines()) > 11 + NEEDS_AN_EDGE.height


def test_json(run):
    record, explanation = json.loads(run(NEEDS_AN_EDGE, "--json")[1]), explain(NEEDS_AN_EDGE)
    assert (record["status"], record["stars"], record["diagnosis"]) == ("unique", 4, None)
    assert (record["grid"], len(record["steps"])) == (explanation.grid.tolist(), 10)
    assert record["steps"][2] == {
        "technique": "finished line",
        "stars": 1,
        "line": {"kind": "row", "index": 1},
        "cells": [[1, 1], [1, 3]],
        "values": [-1, -1],
        "sentence": explanation.steps[2].sentence,
    }


def test_each_puzzle_of_a_set_gets_its_line(run, monkeypatch):
    start = Explainer.explanation
    too_large = Puzzle([[1]], [[1]])

    def explanation(explainer, budget):
        if explainer._puzzle == too_large:
            raise MemoryError("no room")
        return start(explainer, Budget(0) if explainer._puzzle == COLORED else budget)

    monkeypatch.setattr(Explainer, "explanation", explanation)
    puzzles = [too_large, COLORED, Puzzle([[2], [1]], [[1], [1]]), NEEDS_AN_EDGE]
    status, output, errors = run(puzzles, "--json")
    bad, hard, impossible, last = map(json.loads, output.splitlines())
    assert (status, errors) == (2, "error: puzzle.json #1: no room\n")
    assert bad == {"file": "puzzle.json", "puzzle": 1, "error": "no room"}
    assert (hard["status"], len(impossible["diagnosis"]["slips"])) == ("stopped", 4)
    added = {"file": "puzzle.json", "puzzle": 4, "diagnosis": None}
    assert last == explain(NEEDS_AN_EDGE).to_dict() | added

    status, output, _ = run(puzzles, "--json", "--hint")
    hints = [json.loads(line)["step"] for line in output.splitlines()]
    assert (status, hints[2:]) == (1, [None, last["steps"][0]])
    assert "choose one with --puzzle" in run(puzzles, "--json", "-o", "solve.gif").err


def test_a_gif(run, tmp_path):
    status, output, _ = run(NEEDS_AN_EDGE, "-o", "solve.gif", "--delay", "0.2", "--cell-size", "12")
    assert (status, len(output.splitlines())) == (0, 1)
    with Image.open(tmp_path / "solve.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (12, 200)


@pytest.mark.parametrize(
    ("puzzle", "grid", "status", "words"),
    [
        (NEEDS_AN_EDGE, None, 0, "Fill row 2."),
        (NEEDS_AN_EDGE, "..../#.#./....", 0, "Cross out columns 2 and 4."),
        (NEEDS_AN_EDGE, "#xx#/#x#x/x##x", 0, "The grid is finished."),
        (NEEDS_AN_EDGE, "..../x.#./....", 1, "The grid has 1 mistake, in row 2 (column 1)."),
        (TWO_SOLUTIONS, "##x../x###x/#xx..", 0, "There is more than one solution"),
    ],
)
def test_hints(run, puzzle, grid, status, words):
    code, output, _ = run(puzzle, "--hint", grid=grid)
    assert (code, len(output.splitlines())) == (status, 1)
    assert words in output
    assert json.loads(run(puzzle, "--hint", "--json", grid=grid)[1])["message"] == output.strip()


def test_a_mistake_is_not_blamed_on_the_puzzle(run):
    assert run(NEEDS_AN_EDGE, grid="..../x.#./....") == (
        1,
        "The grid has 1 mistake, in row 2 (column 1).\n",
        "",
    )


def test_an_impossible_puzzle_is_diagnosed(run):
    puzzle = Puzzle([[2], [1]], [[1], [1]])
    status, output, _ = run(puzzle)
    assert status == 1
    assert "The rows total 3 and the columns total 2." in output
    assert "column 1: change the 1 to 2 (one solution)" in output
    assert len(json.loads(run(puzzle, "--json")[1])["diagnosis"]["slips"]) == 4


def test_a_time_limit(run):
    status, output, _ = run(NEEDS_AN_EDGE, "--timeout", "0")
    assert status == 1
    assert "time limit of 0 s" in output
    assert json.loads(run(NEEDS_AN_EDGE, "--timeout", "0", "--json").out)["stars"] is None


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--hint", "-o", "solve.gif"], "not both"),
        (["-o", "solve.png"], ".gif"),
        (["-o", "nowhere/solve.gif"], "nowhere"),
        (["-o", "solve.gif", "--delay", "0"], "delay"),
        (["--timeout", "-1"], "timeout"),
        (["--grid", "missing.txt"], "missing.txt"),
    ],
)
def test_bad_options(run, options, words):
    status, output, errors = run(NEEDS_AN_EDGE, *options)
    assert (status, output) == (2, "")
    assert words in errors


@pytest.mark.parametrize(
    "data",
    [
        b"#..x\n#x#.\n....",
        b"\xef\xbb\xbf\r\n  # . . X \r\n\r\n  # X # ? \r\n  _ _ _ _\r\n",
        b"My grid\n\n\t#..x\n\t#x#.\n\t....\n",
        b"sep=;\n;;;;\n;#;.;.;x\n;#;x;#;.\n;.;.;.;.\n;;;;\n",
        b"1.0e+00,,,-1.0,\n1,-1,1,,\n,,,,\n",
        b"1 0 0 -1\n1 -1 1 0\n0 0 0 0\n",
        b'"#",,,x\n#,x,#,\n,,,\n',
        b"1; 0; 0; -1\n1;-1;1;0\n0;0;0;0\n",
        "#\t\t\tx\r\n#\tx\t#\t\r\n\t\t\t\r\n".encode("utf-16"),
        "■··×\n■×■·\n····\n".encode(),
    ],
)
def test_ways_to_write_a_grid(data, tmp_path):
    (tmp_path / "grid").write_bytes(data)
    assert load_player_grid(tmp_path / "grid", NEEDS_AN_EDGE).tolist() == [
        [1, 0, 0, -1],
        [1, -1, 1, 0],
        [0, 0, 0, 0],
    ]


def test_a_grid_in_color(tmp_path):
    (tmp_path / "grid").write_text("12.x3\n.....\n2...x\n")
    assert load_player_grid(tmp_path / "grid", COLORED).tolist() == [
        [1, 2, 0, -1, 3],
        [0] * 5,
        [2, 0, 0, 0, -1],
    ]


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ("", "needs 3 rows, as the puzzle has, not 0"),
        ("..../....", "needs 3 rows, as the puzzle has, not 2"),
        ("..../.../....", "needs 4 cells, as the puzzle has, not 3"),
        (",#,,,/,#,x,#,/,,,,", "needs 4 cells, as the puzzle has, not 5"),
        ("nan,0,0,0/0,0,0,0/0,0,0,0", "is not a cell"),
        ("..../..2./....", "is not a cell; use # if filled"),
        ("..../..\x1b./....", "is not a cell"),
    ],
)
def test_a_bad_grid(run, grid, words):
    status, _, errors = run(NEEDS_AN_EDGE, grid=grid)
    assert status == 2
    assert words in errors
    assert "grid.txt" in errors
    assert "\x1b" not in errors


def test_the_last_grid_has_the_numbers_that_the_sentences_use(run):
    _, output, _ = run(Puzzle([[10], [10]], [[2]] * 10))
    *_, last_row, _, columns = output.splitlines()
    assert (last_row.split()[-1], columns.split()) == ("2", ["5", "10"])
