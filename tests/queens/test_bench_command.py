import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from nqueens_fast import VARIANTS, Comparison
from nqueens_fast._cli import application
from tests.support import environment

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")


def bench(*options):
    return CliRunner().invoke(application(["bench"]), ["bench", *map(str, options)])


def saved_problems(path):
    return [row["problem"] for row in json.loads(path.read_text())]


def test_the_command_needs_no_arguments(monkeypatch):
    def compare(sizes, solvers, timeout, **_):
        assert (list(sizes), list(solvers), timeout) == ([8, 9, 10, 11, 12], list(VARIANTS), 1)
        return Comparison([{"solver": "some", "problem": 8, "status": "timeout", "reason": ""}])

    monkeypatch.setattr("nqueens_fast._cli.bench.compare", compare)
    done = bench()
    assert (done.exit_code, done.stdout.split()[-2:]) == (0, ["some", "timeout"])


def test_sizes_compare_a_file_and_a_command_and_a_wrong_answer_sets_the_status(tmp_path):
    (tmp_path / "mine.py").write_text("print('hello')\ndef count(n): return 2\n")
    solvers = [f"--solver=mine={tmp_path / 'mine.py'}:count", "--solver=echo total 2 --size={n}"]
    done = bench("4-5", *solvers, "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["solver"], row["problem"], row["status"]) for row in rows] == [
        ("mine", 4, "ok"),
        ("mine", 5, "wrong"),
        ("echo total 2 --size={n}", 4, "ok"),
        ("echo total 2 --size={n}", 5, "wrong"),
    ]
    assert done.exit_code == 1


@needs_sh
@pytest.mark.parametrize(("answer", "status"), [(2, 0), (3, 1)])
def test_files_and_the_status_are_kept_although_nobody_reads_the_tables(tmp_path, answer, status):
    options = ["4", f"--solver=echo {answer} # {{n}}", "-o", tmp_path / "rows.json"]
    command = [sys.executable, "-u", "-m", "nqueens_fast", "bench", *options]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == status
    assert saved_problems(tmp_path / "rows.json") == [4]


@needs_sh
def test_ctrl_c_saves_and_prints_what_is_finished(tmp_path):
    solver = f"peer=if [ {{n}} = 4 ]; then echo 2; else kill -INT {os.getpid()}; sleep 600; fi"
    done = bench("4-6", "--solver", solver, "-o", tmp_path / "rows.json")
    assert done.exit_code == 130
    assert saved_problems(tmp_path / "rows.json") == [4]
    assert done.stdout.split()[:6] == ["Time", "at", "n", "=", "4", "peer"]


@needs_sh
def test_a_file_that_cannot_be_saved_costs_neither_the_others_nor_the_tables(tmp_path):
    (tmp_path / "gone").mkdir()
    outputs = ["-o", tmp_path / "gone" / "rows.json", "-o", tmp_path / "rows.json"]
    done = bench("4", f"--solver=peer=rm -rf {tmp_path / 'gone'}; echo 2 # {{n}}", *outputs)
    assert (done.exit_code, "peer" in done.stdout, "gone" in done.stderr) == (2, True, True)
    assert saved_problems(tmp_path / "rows.json") == [4]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--output=table.xls"], "must end in"),
        (["--output=missing/table.csv"], "folder does not exist"),
        (["--output=folder.csv"], "Is a directory"),
        (["--timeout=nan"], "not nan"),
        (["--threads=0"], "not 0"),
        (["--solver=a=bitmask", "--solver=a=mirror"], "two solvers are called 'a'"),
    ],
)
def test_mistakes_are_told_before_anything_is_timed(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.csv").mkdir()
    done = bench("4", "--solver=echo {n} > timed", *options)
    assert message in str(done.exception)
    assert not (tmp_path / "timed").exists()
