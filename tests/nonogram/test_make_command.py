"""`nonogram-fast make`."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from nonogram_fast import dumps, explain, from_image, load, load_all, loads, random_puzzle, solve
from tests.nonogram.commands import folder


def changed_cells(puzzle, **options):
    return np.argwhere(from_image("cat.png", unique=False, **options).goal != puzzle.goal).tolist()


def test_it_writes_a_fair_puzzle_and_reports_the_changes(run):
    status, out, err = run("make cat.png --width 25 --title Tom -o cat.non --changes changes.svg")
    puzzle = load("cat.non")
    assert (status, err, puzzle.title, puzzle.width) == (0, "", "Tom", 25)
    assert solve(puzzle).line_solvable and puzzle.check(puzzle.goal)
    listed = re.findall(r"row (\d+), column (\d+): (filled|erased)", out)
    squares = [[int(row) - 1, int(column) - 1] for row, column, _ in listed]
    assert squares and squares == changed_cells(puzzle, width=25)
    for row, column, verb in listed:
        assert (puzzle.goal[int(row) - 1, int(column) - 1] > 0) == (verb == "filled")
    assert f"{explain(puzzle).stars} of 5 stars" in out
    assert all(
        word in text
        for word in ("Before", "After")
        for text in (out, Path("changes.svg").read_text())
    )


def test_json_with_colors_and_stars(run):
    status, out, _ = run("make cat.png --width 16 --colors 3 --max-stars 1 --json")
    record = json.loads(out)
    puzzle = loads(json.dumps(record["puzzle"]))
    assert status == 0 and 1 < puzzle.colors <= 3 and record["stars"] == explain(puzzle).stars == 1
    assert record["changed"] == changed_cells(puzzle, width=16, colors=3)
    assert (
        record["changed"] == np.argwhere(np.not_equal(record["before"], record["after"])).tolist()
    )


@pytest.mark.parametrize("option", ["--to non", "-o -"])
def test_in_a_pipe_the_report_goes_to_standard_error(run, option):
    status, out, err = run(
        f"make - --height 12 --invert {option}", stdin=Path("cat.png").read_bytes()
    )
    assert status == 0 and loads(out) == from_image("cat.png", height=12, invert=True)
    assert "exactly one solution" in err


@pytest.mark.parametrize(
    "source", ["cat.png", "--random --width 9", "--random --width 9 --count 5"]
)
def test_when_time_runs_out_nothing_is_written(run, source):
    before = folder()
    status, out, err = run(f"make {source} --timeout 0 -o new.non")
    assert (status, out) == (1, "") and "time limit of 0 s" in err
    assert folder() == before


def test_random(run):
    assert run("make --random --width 9 --height 7 --seed 5 -o blots.non").status == 0
    assert load("blots.non") == random_puzzle(9, 7, seed=5)


def test_crop_trim_and_threshold(run):
    line = "make cat.png --width 12 --crop 0,0,300,200 --trim --threshold 200 --to non"
    options = {"width": 12, "crop": (0, 0, 300, 200), "trim": True, "threshold": 200}
    assert loads(run(line).out) == from_image("cat.png", **options)


def test_the_stars_of_a_random_puzzle(run):
    status, out, _ = run("make --random --width 10 --min-stars 4 --density 0.4 -o hard.non")
    assert status == 0 and "4 of 5 stars" in out
    assert load("hard.non") == random_puzzle(10, min_stars=4, density=0.4)


def test_many_puzzles_with_their_stars(run):
    line = "make --random --width 6 --count 20 --title Day"
    status, out, _ = run(f"{line} -o set.jsonl")
    puzzles = load_all("set.jsonl")
    stars = [explain(puzzle).stars for puzzle in puzzles]
    assert status == 0 and len(set(puzzles)) == 20 and puzzles[19].title == "Day 20"
    assert [puzzle.description for puzzle in puzzles] == [f"{n} of 5 stars" for n in stars]
    assert "20 distinct puzzles" in out and f"{stars.count(2)} with 2 stars" in out
    assert run(line).out == dumps(puzzles)
    records = [json.loads(text) for text in run(f"{line} --json").out.splitlines()]
    assert [record["stars"] for record in records] == stars
    assert [loads(json.dumps(record["puzzle"])) for record in records] == puzzles


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "name an image"),
        ("cat.png --random", "not both"),
        ("--random", "--width"),
        ("missing.png", "No such file"),
        ("cottage.non -o new.non", "cottage.non: this is not an image"),
        ("blank.png -o cottage.non", "blank"),
        ("cat.png -o cat.png", "is an input"),
        ("cat.png --changes cat.png", "is an input"),
        ("cat.png -o new.png --changes new.png", "both"),
        ("cat.png -o new.non --changes new.jpg", ".svg, .png or .txt"),
        ("cat.png -o nowhere/new.non", "folder"),
        ("cat.png --colors 3 -o new.nin", "cannot hold"),
        ("cat.png --json --to non", "standard output"),
        ("cat.png --timeout -1", "timeout"),
        ("cat.png --crop 1,2,3", "four whole numbers"),
        ("cat.png --crop 0,0,9,999", "beyond the image"),
        ("cat.png --threshold 0", "gray level"),
        ("cat.png --min-stars 2", "--min-stars needs --random"),
        ("cat.png --count 2", "--count needs --random"),
        ("--random --width 5 --threshold 0", "--threshold needs an image"),
        ("--random --width 5 --threads 2", "needs --count"),
        ("--random --width 5 --count 2 --changes new.svg", "one puzzle"),
        ("--random --width 5 --count 2 -o new.nin", "cannot hold 2 puzzles"),
        ("--random --width 5 --min-stars 3 --max-stars 2", "at least 3 stars and at most 2"),
        ("cat.png --max-stars 6", "--max-stars"),
    ],
)
def test_bad_input_changes_nothing(run, line, message):
    Image.new("L", (9, 9), 255).save("blank.png")
    before = folder()
    status, out, err = run(f"make {line}")
    assert (status, out) == (2, "") and message in err
    assert folder() == before
