"""Every command that writes checks first, saves before it prints, and keeps what is finished."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from nonogram_fast import Puzzle, dump, load, load_all, random_puzzles, solve
from nonogram_fast._cli.outputs import destination
from nonogram_fast._explaining import explainer, rating
from nonogram_fast._explaining.moves import Move
from nonogram_fast._formats import writing
from tests.nonogram.commands import folder, started
from tests.nonogram.players import NEEDS_AN_EDGE
from tests.nonogram.samples import SMALL, SQUARE

ROOKS = Puzzle([[1]] * 30, [[1]] * 30)  # listing its solutions never ends


def at_call(monkeypatch, owner, name, number, action):
    """Do something just before a function is called for the `number`th time."""
    function = getattr(owner, name)
    calls = []

    def counting(*arguments, **options):
        calls.append(None)
        if len(calls) == number:
            action()
        return function(*arguments, **options)

    monkeypatch.setattr(owner, name, counting)


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


def run_out_of_time():
    raise TimeoutError("the time limit was reached")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("solve -o", "a.txt"),
        ("convert - -o", "a.non"),
        ("render -o", "a.txt"),
        ("explain -o", "a.gif"),
        ("make - -o", "a.png"),
        ("make - --changes", "a.png"),
    ],
)
def test_standard_input_is_never_overwritten(line, name, run):
    Path(name).write_bytes(b"mine")
    usual = os.dup(0)
    with Path(name).open("rb") as file:
        os.dup2(file.fileno(), 0)
        try:
            status, _, err = run(f"{line} {name}")
        finally:
            os.dup2(usual, 0)
            os.close(usual)
    assert (status, Path(name).read_bytes()) == (2, b"mine") and "is an input" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("explain cottage.non --grid a.gif -o a.gif", "is an input"),
        ("explain large.json --cell-size 200 -o b.gif", "over the limit"),
        ("explain long.json --cell-size 100 -o b.gif", "pixels a side"),
        ("solve 1x1:1/2 --to png", "not text"),
        ("convert missing.non -o a.doc", "does not tell the format"),
        ("make --random --width 9 --to png", "not text"),
        ("make cat.png --to png", "not text"),
        ("make --random --width 9 --height 8 --count 2 -o set.txt", "square"),
        ("make --random --width 200 --count 9000 -o set.jsonl", "write fewer at a time"),
    ],
)
def test_a_refusal_comes_before_the_work(line, message, run, monkeypatch):
    """Explaining cannot even start, and other work would end in status 1."""
    monkeypatch.delattr(explainer, "_take_steps")
    Path("a.gif").write_text("." * 10)
    dump(Puzzle([[]] * 60, [[]] * 60), "large.json")
    dump(Puzzle([[]], [[]] * 700), "long.json")
    before = folder()
    status, out, err = run(f"{line} --timeout 0")
    assert (status, out, folder()) == (2, "", before) and message in err


def test_answers_that_would_be_too_large_are_refused_before_solving(run, monkeypatch):
    dump([ROOKS] * 9 + [SMALL], "set.json")
    monkeypatch.setattr(writing, "MAX_BYTES", 20_000)
    status, out, err = run("solve set.json --first -o answers.json")
    assert (status, out) == (2, "") and "write fewer" in err


def test_a_missing_extra_for_the_changes_is_named_before_the_work(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    status, _, err = run("make --random --width 5 --timeout 0 --changes a.png")
    assert status == 2 and "pip install Pillow" in err


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("solve missing.non a.non 2x2:1/1/2/1 --json", 2), ("make --random --width 5", 0)],
)
def test_files_are_written_even_if_the_reader_has_left(arguments, status, run):
    dump(SQUARE, "a.non")
    line = f"{arguments} -o b.non"
    assert run(line).status == status
    expected = Path("b.non").read_bytes()
    Path("b.non").unlink()
    with started(*line.split(), stderr=subprocess.STDOUT) as process:
        process.stdout.close()
    assert (process.returncode, Path("b.non").read_bytes()) == (status, expected)


def test_answers_are_written_even_if_printing_fails(run, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys.stdout, "write", fail)
    assert run("solve cottage.non -o a.non").status == 2
    assert load("a.non").check(load("a.non").goal)


def test_a_reader_that_has_left_is_recognized_as_windows_reports_it(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "pipe").open("w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", SimpleNamespace(write=fail, fileno=pipe.fileno))
        patch.setattr(sys, "stderr", sys.stderr)
        destination(tmp_path / "a.non", [])
        print("unread")
        pipe.write("unread")
    assert (tmp_path / "pipe").read_text() == ""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_keeps_the_answers_that_are_finished(tmp_path):
    """Among them are two that wait for an earlier puzzle's turn."""
    puzzles = [ROOKS, SQUARE, SQUARE, ROOKS]
    dump([SQUARE, *puzzles], tmp_path / "set.txt")
    solve(ROOKS, max_solutions=99)
    options = "--all", "--threads", 2, "-o", tmp_path / "answers.txt"
    with started("solve", tmp_path / "set.txt", *options) as process:
        try:
            assert "#1: unique" in process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(1)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, out.count("unique"), "Traceback" in err) == (130, 2, False)
    answers = load_all(tmp_path / "answers.txt")
    assert [(answer, answer.title) for answer in answers] == [(SQUARE, f"${n}") for n in (1, 3, 4)]


@pytest.mark.parametrize("line", ["solve lighthouse.non", "make --random --width 5 --count 3"])
def test_one_ctrl_c_does_not_stop_the_saving(line, run, monkeypatch):
    at_call(monkeypatch, writing, "write_atomically", 1, press_ctrl_c)
    assert run(f"{line} -o a.non").status == 130
    assert all(puzzle.goal is not None for puzzle in load_all("a.non"))


@pytest.mark.parametrize(("stop", "status"), [(press_ctrl_c, 130), (run_out_of_time, 1)])
def test_a_series_that_is_stopped_is_written_so_far(stop, status, run, monkeypatch):
    first = [puzzle for puzzle, _ in random_puzzles(9, 8)]
    at_call(monkeypatch, Puzzle, "from_grid", 6, stop)
    done = run("make --random --width 8 --count 9 --threads 1 -o set.jsonl")
    written = load_all("set.jsonl")
    assert done.status == status and len(written) >= 3 and written == first[: len(written)]
    assert f"{len(written)} distinct puzzles" in done.out


def test_too_few_distinct_puzzles_are_written(run):
    status, _, err = run("make --random --width 2 --height 1 --count 5 -o set.non")
    assert (status, len(load_all("set.non"))) == (2, 2) and "only 2 distinct puzzles" in err


def test_a_puzzle_is_printed_even_if_its_rating_is_stopped(run, monkeypatch):
    at_call(monkeypatch, rating, "first_grid", 1, run_out_of_time)
    status, out, _ = run("make --random --width 5 --json")
    assert (status, json.loads(out)["stars"], len(json.loads(out)["after"])) == (1, None, 5)


def test_ctrl_c_keeps_the_steps_so_far(run, monkeypatch):
    dump(NEEDS_AN_EDGE, "a.non")
    at_call(monkeypatch, Move, "as_step", 3, press_ctrl_c)
    status, out, _ = run("explain a.non -o a.gif")
    assert (status, out) == (130, "Stopped with 10 cells unknown: it was interrupted.\n")
    with Image.open("a.gif") as gif:
        assert gif.n_frames == 4
