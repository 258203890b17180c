"""`nqueens-fast list`, `find` and `show`."""

import csv
import json
import subprocess
import sys

import pytest

from nqueens_fast import find, reference, solutions, to_fen, to_svg, to_text
from nqueens_fast._cli import boards
from tests.queens.helpers import run
from tests.support import environment


@pytest.mark.parametrize("n", [1, 3, 6, 11])
def test_list_formats_hold_the_same_boards(n):
    expected = solutions(n).tolist()
    assert run("list", n).stdout == "".join(" ".join(map(str, board)) + "\n" for board in expected)
    assert list(map(json.loads, run("list", n, "--json").stdout.splitlines())) == expected
    header, *rows = csv.reader(run("list", n, "--format", "csv").stdout.splitlines())
    assert (header[-1], [list(map(int, row)) for row in rows]) == (f"row{n - 1}", expected)
    assert run("list", n, "--format", "fen").stdout.splitlines() == to_fen(solutions(n))


def test_list_options():
    lines = run("list", 8, "--unique", "--limit", 5, "--format", "jsonl").stdout.splitlines()
    assert [tuple(json.loads(line)) for line in lines] == reference.solutions(8, unique=True)[:5]
    placed = run("list", 6, "--queen", "0,1", "--block", "1,0")
    assert (placed.stdout, run("list", 6, "--queen", "0,0").stdout) == ("1 3 5 0 2 4\n", "")
    assert run("list", 0, "--json").stdout == "[]\n"


def test_list_ends_quietly_when_its_reader_does():
    solutions(4)
    command = [sys.executable, "-m", "nqueens_fast", "list", "24"]
    with subprocess.Popen(
        command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        try:
            board = list(map(int, process.stdout.readline().split()))
            process.stdout.close()
            assert (process.wait(120), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
    assert len(board) == 24 and reference.is_solution(board)


def test_find():
    assert (
        json.loads(run("find", 1234, "--seed", 2, "--json").stdout) == find(1234, seed=2).tolist()
    )
    assert run("find", 4, "--queen", "0,2").stdout == "2 0 3 1\n"
    assert (
        run("find", 4, "--block", "(0, 2)", "--format", "grid").stdout
        == to_text([1, 3, 0, 2]) + "\n"
    )
    assert run("find", 4, "--format", "csv").stdout == "row0,row1,row2,row3\n1,3,0,2\n"
    expected = reference.count_completions(8, queens=[(0, 3)], blocked=[(1, 1), (1, 6)])
    assert (
        run("find", 8, "--count", "--queen", "0,3", "--block", "1,1", "--block", "1,6").stdout
        == f"{expected}\n"
    )


@pytest.mark.parametrize(
    ("arguments", "output"),
    [("find 3", ""), ("find 4 --queen 0,0 --json", "null\n"), ("show 2", "")],
)
def test_no_solution_is_status_1(arguments, output):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, output)
    assert "There is no solution" in result.stderr


def test_show(tmp_path):
    assert run("show").stdout == to_text(solutions(8, limit=12), across=4) + "\n"
    assert run("show", "--board", "1 3 0 2", "--format", "fen").stdout == "1Q2/3Q/Q3/2Q1\n"
    assert run("show", 4, "--board", "1,-1,0", "--format", "fen").stdout == "1Q2/4/Q3/4\n"
    assert run("show", 7, "--unique", "-o", tmp_path / "a.svg").stdout == ""
    assert (tmp_path / "a.svg").read_text() == to_svg(solutions(7, unique=True)) + "\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("list 33", "not 33"),
        ("list 8 --limit=-1", "--limit must be"),
        ("find 8 --queen a1", "--queen takes whole numbers such as 0,3, not 'a1'"),
        ("find 8 --block 1,2,3", "--block takes a row and a column"),
        ("find 8 --queen 0,0 --queen 1,1", "(0, 0) and (1, 1) attack"),
        ("find 8 --count --seed 1", "--count takes no --seed"),
        ("find 2000 --format svg --seed 1 --timeout 0", "up to n = 1,000"),
        ("show 3 --board 1,3,0,2", "the board has 4 rows, but n is 3"),
        ("show --board 1,3", "(1, 3) is off the 2 x 2 board"),
        ("show --limit 0", "--limit must be"),
        ("show -o board.png", "not .png"),
        ("view 33", "from 1 to 32, not 33"),
    ],
)
def test_bad_options_are_named(arguments, message):
    result = run(*arguments.split())
    assert isinstance(result.exception, ValueError) and message in str(result.exception)
    assert result.stdout == ""


@pytest.mark.parametrize("command", ["show 30", "by-square 28"])
@pytest.mark.parametrize("name", ["absent/a.svg", "folder.svg"])
def test_a_destination_is_refused_before_the_work(command, name, tmp_path):
    (tmp_path / "folder.svg").mkdir()
    error = run(*command.split(), "--timeout", 0, "-o", tmp_path / name).exception
    assert error.filename == str(tmp_path / name)


@pytest.mark.parametrize("stop", [TimeoutError, KeyboardInterrupt])
def test_a_stopped_show_saves_the_boards_that_it_has(stop, tmp_path, monkeypatch):
    def stopping(n, **_):
        yield solutions(n, limit=3)
        raise stop

    monkeypatch.setattr(boards, "iter_solutions", stopping)
    assert run("show", 8, "-o", tmp_path / "a.fen").exit_code
    assert (tmp_path / "a.fen").read_text().split() == to_fen(solutions(8, limit=3))
