"""`nqueens-fast count`, `symmetric`, `status`, `merge` and `estimate`, as a user runs them."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

import nqueens_fast as queens
from _fastcore.compiler.runner import run_job
from nqueens_fast import count
from nqueens_fast._cli import main
from tests.queens.helpers import falsify
from tests.queens.published import COUNTS
from tests.support import environment, python


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command in this process. Give its exit status, its output and its errors."""

    def run(*arguments):
        count(13)  # so that nothing is announced as compiling
        monkeypatch.setattr(sys, "argv", ["nqueens-fast", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            main()
        return leaving.value.code, *capsys.readouterr()

    return run


def test_a_range_gives_a_row_for_each_size(run):
    status, output, errors = run("count", "4-9")
    header, *rows = [line.split() for line in output.splitlines()]
    assert (status, errors, header) == (0, "", ["N", "Total", "Unique", "hh:mm:ss.ms"])
    assert [tuple(map(int, row[:3])) for row in rows] == [(n, *COUNTS[n]) for n in range(4, 10)]
    assert all(re.fullmatch(r"\d\d:\d\d:\d\d\.\d{3}", row[3]) for row in rows)


def test_the_version_is_shown(run):
    assert re.fullmatch(r"fast-puzzles \d+\.\d+\.\d+\n", run("--version")[1])


def test_json_has_every_count(run):
    _, output, _ = run("count", "0,8", "--variant", "bitmask", "--threads", 1, "--json")
    empty, eight = map(json.loads, output.splitlines())
    assert empty["total"] == 1
    assert eight.pop("seconds") >= 0
    assert eight == {"n": 8, "total": 92, "unique": 12, "count2": 0, "count4": 1, "count8": 11}
    assert eight == count(8, variant="bitmask").to_dict()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("count -3", "from 0 to 32, or a range such as 4-18, not '-3'"),
        ("count 8.5", "not '8.5'"),
        ("count 4-33", "from 0 to 32, not 33"),
        ("count 9-4", "the range 9-4 is reversed"),
        ("count 8 --variant quick", "color-split, not 'quick'"),
        ("count 4-16 --variant flags", "flags must be a whole number from 0 to 15, not 16"),
        ("count 8 --threads 0", "threads must be"),
        ("count 8 --quick", "No such option"),
        ("count 8 --shard 1/2", "--shard needs --checkpoint"),
        ("count 8 --shard half --checkpoint c", "--shard must be I/K"),
        ("count 8 --shard 3/2 --checkpoint c", "from 1 to 2, not 3"),
        ("count 8-9 --checkpoint c", "a checkpoint holds one size"),
        ("count 8 --checkpoint nowhere/c", f"nowhere{os.sep}c: No such file"),
        ("count 8 --checkpoint c --variant mirror", "need the variant color-split"),
        ("count 8 --checkpoint c -o c", "c is the checkpoint"),
        ("count 8 --checkpoint c --shard 1/2 -o t.csv", "a shard has no counts"),
        ("count 30 -o nowhere/t.csv", "its folder does not exist"),
        ("count 30 -o t.xlsx", "not .xlsx"),
        ("count 8,30 --format bfile", "without gaps"),
        ("count 30 -o b032522.txt", "or unique (b002562.txt), not b032522.txt"),
        ("count 30 -o b000170.txt --column unique", "not unique in b000170.txt"),
        ("symmetric 32 --column half_turn", "needs --format bfile"),
        ("symmetric 33", "from 0 to 32, not 33"),
        ("status absent", "absent: No such file"),
        ("merge absent", "absent: No such file"),
        ("estimate 20 --samples 0", "samples must be"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, output, errors = run(*arguments.split())
    assert (status, output, list(tmp_path.iterdir())) == (2, "", [])
    assert message in errors


def test_shards_and_merge(run, tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    assert (
        "Shard 1/2 of n = 11 is finished"
        in run("count", 11, "--shard", "1/2", "--checkpoint", one)[1]
    )
    status, missing, errors = run("merge", one, "--list-missing")
    assert status == 1
    assert run("status", one)[0] == 0
    assert json.loads(run("status", one, "--json")[1]) == queens.status(one).to_dict()
    assert f"shard 2/2 has no file: {len(missing.splitlines())} pieces missing" in errors
    assert (
        json.loads(run("count", 11, "--shard", "2/2", "--checkpoint", two, "--json")[1])["shard"]
        == 2
    )
    assert run("merge", one, two)[1].split()[-3:] == ["11", "2680", "341"]
    assert "of core time, by 2 runs " in run("merge", one, two)[2]
    merged = json.loads(run("merge", one, two, "--json")[1])
    assert (merged["unique"], len(merged["sources"])) == (341, 2)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("count 5-6 -o b000170.txt", "5 10\n6 4\n"),
        ("count 5-6 -o b002562.txt", "5 2\n6 1\n"),
        ("count 5-6 --format bfile --column unique -o t", "5 2\n6 1\n"),
        ("symmetric 5-6 --format bfile -o t", "5 2\n6 4\n"),
        ("symmetric 5-6 -o b033148.txt", "5 2\n6 0\n"),
        ("symmetric 5,12 -o T.CSV", "n,half_turn,quarter_turn,seconds\n5,2,2,S\n12,80,8,S\n"),
        ("count 6 -o t.csv", "n,total,unique,count2,count4,count8,seconds\n6,4,1,0,1,0,S\n"),
    ],
)
def test_a_table_follows_its_format_or_its_name(run, arguments, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(*arguments.split())[:2] == (0, "")
    (saved,) = tmp_path.iterdir()
    assert re.fullmatch(text.replace("S", r"[\d.e-]+"), saved.read_text())


def test_a_stopped_table_has_its_finished_rows(run, tmp_path):
    assert run("symmetric", "4,5,32", "--timeout", 0.3, "-o", tmp_path / "t")[0] == 1
    rows = [line.split()[:3] for line in (tmp_path / "t").read_text().splitlines()[1:]]
    assert rows == [["4", "2", "2"], ["5", "2", "2"]]


def test_times_leave_compiling_out(run, monkeypatch):
    now = [0.0]

    def count_after_compiling(*_, **__):
        run_job(lambda: now.append(100.0))
        now.append(102.0)
        return queens.Counts(1, 1, 1, 0, 0, 0)

    for module in ("budget", "compiler.account"):
        monkeypatch.setattr(f"_fastcore.{module}.perf_counter", lambda: now[-1])
    monkeypatch.setattr(queens, "count", count_after_compiling)
    assert json.loads(run("count", 1, "--json")[1])["seconds"] == pytest.approx(2)


def test_a_sum_that_differs_from_the_published_one_is_status_1(run, tmp_path):
    count(8, checkpoint=tmp_path / "a")
    falsify(tmp_path / "a", 8, "s ", 8)
    status, output, errors = run("merge", tmp_path / "a")
    assert (status, output) == (1, "")
    assert "100 solutions, 13 of them unique, which differs from the published 92 and 12" in errors


def test_estimate(run):
    assert re.search(
        r"^18  6\.\d+e\+08 \+- \S+ +\S+ \+- \S+ s +\S+ s +\S+ \+- \S+ s$",
        run("estimate", 18)[1],
        re.MULTILINE,
    )
    assert json.loads(run("estimate", 8, "--json")[1])["total"] == 92


def test_only_the_first_run_says_that_it_compiles(tmp_path):
    first, second = (
        python("-m", "nqueens_fast", "count", 6, env={"NUMBA_CACHE_DIR": str(tmp_path)})
        for _ in range(2)
    )
    assert (first.stderr.count("Compiling"), second.stderr) == (1, "")
    assert first.stdout.split()[4:7] == second.stdout.split()[4:7] == ["6", "4", "1"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_the_time_left_and_ctrl_c_ends_the_count():
    count(17)
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "nqueens_fast", "count", "22", "--timeout", "300"]
    options = {"env": environment({"TERM": "xterm"}), "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(command, **options) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"n = 22 .*\d%.*\d:\d\d:\d\d", shown):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stdout.read()) == (130, b"")
    os.close(screen)


@pytest.mark.parametrize(
    "arguments", ["count 24", "estimate 24", "list 30", "show 30", "find 24 --count"]
)
def test_a_command_that_times_out_says_so(run, arguments):
    status, output, errors = run(*arguments.split(), "--timeout", 0)
    assert (status, output) == (1, "")
    assert errors.endswith("error: the time limit of 0 s was reached\n")
