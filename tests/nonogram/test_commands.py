"""`nonogram-fast solve`, `convert` and `render`, through the entry point that users run."""

import json
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from nonogram_fast import Puzzle, draw, dump, dumps, load, load_all, solve
from tests.nonogram.commands import folder
from tests.nonogram.samples import COLORED, SMALL, SQUARE, drawn, picture
from tests.support import python

HOOK = "3x2:2/1/1/2/1.1"  # one solution
TWO = "2x2:1/1/1/1"  # two
SLIP = "2x2:1/1/2/1"  # none


def is_printable(text):
    return text.replace("\n", "").isprintable()


@pytest.mark.parametrize("name", ["lighthouse", "cottage", "sailboat"])
def test_solve_draws_the_result(name, run):
    assert run(f"solve {name}.non") == (0, f"{draw(solve(load(f'{name}.non')))}\n", "")


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [
        (HOOK, 0, "unique: exactly one solution, by line logic alone"),
        ("https://puzz.link/p?nonogram/3/2/2112g11", 0, "unique"),
        ("2x2:1/1/1/1,Bc", 0, "unique"),
        (TWO, 0, "multiple: at least 2 solutions, which differ in 4 cells"),
        (f"{TWO} --first", 0, "solved"),
        ("3x3:1/1/1/1/1/1 --max-solutions 4", 0, "multiple: at least 4 solutions"),
        ("3x3:1/1/1/1/1/1 --max-solutions 7", 0, "multiple: exactly 6 solutions"),
        ("3x3:1/1/1/1/1/1 --all", 0, "multiple: exactly 6 solutions"),
        (SLIP, 1, "impossible: the rows total 3 and the columns total 2"),
        ("cottage.non --timeout 0", 1, "stopped"),
    ],
)
def test_verdicts_and_exit_statuses(arguments, status, verdict, run):
    done = run(f"solve --no-draw {arguments}")
    assert (done.status, done.out[: len(verdict)], done.err) == (status, verdict, "")


def test_further_solutions_are_drawn_when_they_are_asked_for(run):
    assert run(f"solve {TWO}").out.count("┌") == 1
    assert run(f"solve {TWO} --all").out.count("┌") == 2
    out = run("solve 4x4:1/1/1/1/1/1/1/1 --all").out
    assert out.count("┌") == 10
    assert "and 14 more" in out


def test_an_impossible_puzzle_is_diagnosed(run):
    assert "row 1: change the 2 to 1" in run(f"solve {SLIP}").out
    assert "│ 2\n" in run(f"solve {SLIP}").out
    assert "row 1 (2) and column 2" in run("solve 3x2:1//1/2/").out


def test_a_stored_goal_that_is_wrong_is_pointed_out_and_another_valid_one_is_not(run):
    def output_for(puzzle):
        done = run("solve", dumps(puzzle).encode())
        assert done.status == 0
        return done.out

    assert "does not meet its clues" in output_for(SMALL.replace(goal=picture("###/###")))
    for goal in ("#./.#", ".#/#."):
        assert "goal" not in output_for(drawn(goal))


@pytest.mark.parametrize("line", ["solve --json", "solve - --json --format nin"])
def test_standard_input_and_json(line, run):
    record = json.loads(run(line, dumps(SMALL, "nin").encode("utf-16")).out)
    assert record.pop("stats").keys() >= {"seconds", "lines"}
    assert record == {
        "file": "-",
        "puzzle": 1,
        "title": "",
        "width": 3,
        "height": 2,
        "status": "unique",
        "reason": "",
        "line_solvable": True,
        "grid": SMALL.goal.tolist(),
        "solutions": [SMALL.goal.tolist()],
        "differences": [],
    }


def test_solve_carries_on_past_bad_files(run):
    Path("bad.non").write_text("rows\n1\nx1\ncolumns\n1\n")
    line = f"solve bad.non lighthouse.non gone.non {SLIP} cottage.non"
    status, out, err = run(f"{line} --no-draw")
    assert status == 2
    assert [text.split(": ")[1] for text in err.splitlines()] == ["bad.non, line 3", "gone.non"]
    assert out.endswith("1 unique, 1 multiple, 1 impossible; 2 files could not be read\n")
    records = map(json.loads, run(f"{line} --json").out.splitlines())
    verdicts = [record.get("status") or record["error"][:4] for record in records]
    assert verdicts == ["bad.", "gone", "unique", "impossible", "multiple"]


def test_a_tournament_is_answered_in_order_with_its_numbers(run):
    grids = np.random.default_rng(1).random((30, 8, 8)) < 0.5
    puzzles = [Puzzle.from_grid(grid, title=f"${number}") for number, grid in enumerate(grids, 101)]
    dump(puzzles, "set.txt")
    status, out, _ = run("solve set.txt --first --threads 3 -o answers.txt")
    assert (status, len(out.splitlines())) == (0, 31)
    answers = load_all("answers.txt")
    assert answers == puzzles
    assert [answer.title for answer in answers] == [puzzle.title for puzzle in puzzles]
    printed = run("solve set.txt --first --threads 1 --to answers").out
    assert printed == Path("answers.txt").read_text()
    assert run("solve set.txt --puzzle 7 -o -").out.startswith("$107\n")


@pytest.mark.parametrize("name", ["a.non", "a.xml", "a.json", "a.txt", "a.csv", "a.grid"])
def test_solve_writes_the_solution(name, run):
    Path(name).write_text("old")
    assert run(f"solve sailboat.non -o {name}").status == 0
    assert np.array_equal(load(name).goal, solve(load("sailboat.non")).grid)


def test_solve_writes_pictures(run):
    drawing = draw(solve(load("cottage.non")))
    assert run("solve cottage.non -o a.svg").status == run("solve cottage.non -o a.png").status == 0
    assert Path("a.svg").read_text() == drawing.to_svg()
    with Image.open("a.png") as image:
        assert image.tobytes() == drawing.to_image().tobytes()


def test_without_a_solution_the_old_answer_stays(run):
    Path("a.txt").write_text("old")
    status, _, err = run(f"solve {SLIP} -o a.txt")
    assert (status, Path("a.txt").read_text()) == (1, "old")
    assert "nothing is written" in err


def test_convert(run):
    assert run("convert sailboat.non -o a.xml") == (0, "", "")
    back = run("convert --to non", Path("a.xml").read_bytes())
    assert back.out == Path("sailboat.non").read_text()
    assert run(f"convert {HOOK} cottage.non -o both.dat --to json").status == 0
    assert load_all("both.dat") == [SMALL, load("cottage.non")]
    assert run("convert both.dat --puzzle 1 --to pattern").out == f"{HOOK}\n"


def test_render(run):
    dump(COLORED, "a.non")
    assert run("render a.non").out == run("render a.non -o -").out == f"{draw(COLORED)}\n"
    assert run("render a.non --goal --no-clues --cell-size 9 -o a.svg") == (0, "", "")
    thumbnail = draw(COLORED, COLORED.goal, clues=False, cell_size=9)
    assert Path("a.svg").read_text() == thumbnail.to_svg()


@pytest.mark.parametrize(
    "line",
    [
        f"render {HOOK}",
        f"render {HOOK} -o a.svg",
        f"render {HOOK} -o a.pdf",
        "convert cottage.non -o a.xml",
        "convert -o a.xml",
    ],
)
def test_drawing_and_reading_keep_a_timeout(line, run):
    before = folder()
    done = run(f"{line} --timeout 0", Path("cottage.non").read_bytes())
    assert done == (1, "", "error: the time limit of 0 s was reached\n")
    assert folder() == before


@pytest.mark.parametrize("subcommand", ["solve", "convert"])
def test_the_null_device_is_an_output_although_it_may_have_no_folder(subcommand, run, monkeypatch):
    """Windows resolves NUL to a path outside every folder, and this test does so everywhere."""
    resolve = Path.resolve

    def resolve_as_windows(path, strict=False):
        return Path("no folder", "NUL") if str(path) == os.devnull else resolve(path, strict)

    monkeypatch.setattr(Path, "resolve", resolve_as_windows)
    before = folder()
    status, _, err = run(f"{subcommand} cottage.non --to non -o {os.devnull}")
    assert (status, err, folder()) == (0, "", before)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve", "standard input: there is no puzzle"),
        ("solve cottage.non --first --all", "only one of"),
        ("solve cottage.non --timeout -1", "0 seconds or more"),
        ("solve cottage.non --threads 0", "from 1 to"),
        ("solve cottage.non --format doc", "there is no format 'doc'"),
        ("solve cottage.non --json --to grid", "--json takes standard output"),
        ("solve two.txt --puzzle 3", "the last is 2"),
        ("solve 3x2#123", "random seed"),
        ("solve https://example.org/1.non", "download the file first"),
        ("solve cottage.non -o cottage.non", "is an input"),
        ("solve cottage.non bad.non -o bad.non", "is an input"),
        ("solve cottage.non -o gone/a.svg", "its folder does not exist"),
        ("solve cottage.non -o a.nin", "holds no solution"),
        ("solve cottage.non -o a.jpg", "the extension tells no format"),
        ("solve two.txt -o a.svg", "a picture shows one puzzle"),
        ("solve sailboat.non -o a.ans", "cannot hold 4 colors"),
        ("convert cottage.non", "with -o"),
        ("convert cottage.non -o ./cottage.non", "is an input"),
        ("convert cottage.non -o a.svg", "`render` draws"),
        ("convert cottage.non --to grid", "has no goal"),
        ("convert cottage.non bad.non -o two.txt", "bad.non: "),
        ("convert sailboat.non -o two.txt --to nin", "cannot hold 4 colors"),
        ("render two.txt", "choose one with --puzzle N"),
        ("render two.txt --puzzle 1 -o two.txt", "is an input"),
        ("render cottage.non --timeout -1", "0 seconds or more"),
        ("render cottage.non --goal", "stores no goal"),
        ("render cottage.non -o a.jpg", "must end in"),
    ],
)
def test_bad_input_gets_status_2_and_changes_no_file(line, message, run):
    dump([SQUARE, SQUARE], "two.txt")
    Path("bad.non").write_text("my notes")
    before = folder()
    status, out, err = run(line)
    assert (status, out, folder()) == (2, "", before)
    assert message in err


def test_a_variant_that_cannot_take_one_puzzle_solves_the_others(run):
    status, out, err = run("solve sailboat.non lighthouse.non --variant rules --no-draw")
    assert status == 2
    assert "sailboat.non: the variant rules is for black and white" in err
    assert out.startswith("lighthouse.non: unique")
    assert out.endswith("1 unique; the variant cannot take 1 puzzle\n")
    assert "4 colors" in json.loads(run("solve sailboat.non --variant rules --json").out)["error"]
    assert "variant must be one of line-logic" in run(f"solve {TWO} --variant best").err


def test_line_logic_may_end_undecided(run):
    status, out, _ = run(f"solve {TWO} --variant line-logic --no-draw")
    assert (status, "line logic can decide no more cells" in out) == (1, True)


def test_solving_a_folder(run):
    Path("box").mkdir()
    for name in ("cottage.non", "lighthouse.non"):
        shutil.copy(name, "box")
    status, out, _ = run("solve box --json --encoding utf-8")
    records = [json.loads(line) for line in out.splitlines()]
    assert (status, [record["status"] for record in records]) == (0, ["multiple", "unique"])
    assert records[0]["stats"]["guesses"] == 2


def test_counting(run):
    assert run("solve cottage.non --count") == (0, "2 solutions\n", "")
    both = f"{HOOK}: 1 solution\n{SLIP}: 0 solutions\n"
    assert run(f"solve {HOOK} {SLIP} --count") == (1, both, "")
    assert run(f"solve {HOOK} absent.non --count")[:2] == (2, f"{HOOK}: 1 solution\n")
    assert json.loads(run(f"solve {TWO} --count --json").out)["count"] == 2
    assert "does not go with" in run(f"solve {TWO} --count --all").err


def test_a_count_that_is_stopped(run):
    dump(Puzzle([[1]] * 60, [[1]] * 60), "rooks.non")
    stopped = "stopped: the time limit of 0 s was reached\n"
    assert run("solve rooks.non --count --timeout 0") == (1, stopped, "")
    assert json.loads(run("solve rooks.non --count --timeout 0 --json").out)["count"] is None


def test_a_missing_extra_is_named_before_any_solving(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    status, out, err = run("solve cottage.non -o a.png")
    assert (status, out) == (2, "")
    assert "pip install Pillow" in err


def test_titles_and_names_cannot_drive_the_terminal(run, monkeypatch):
    dump(SMALL.replace(title="\x1b[2J\x9b\u202e", author="\x07"), "a.json")
    for line in (
        "solve a.json a.json",
        "solve a.json --json",
        "render a.json",
        "solve \x1b[2J.non",
    ):
        _, out, err = run(line)
        assert "[2J" in out + err
        assert is_printable(out + err)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = run("convert a.json --to olsak").out
    assert "[2J" in out
    assert is_printable(out)


def test_help_drawing_and_the_twins_import_neither_numba_nor_pillow():
    code = """
import sys
import nonogram_fast
from nonogram_fast._cli import application
application()(standalone_mode=False)
nonogram_fast.rules, nonogram_fast.reference.rules.overlap([0], [1])
print(sorted({"numba", "PIL"} & set(sys.modules)))
"""
    process = python(
        "-c", code, "render", HOOK, env={"PYTHONIOENCODING": "utf-8"}, encoding="utf-8"
    )
    assert process.stdout.endswith("┘\n[]\n")
