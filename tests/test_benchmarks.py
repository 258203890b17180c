"""The benchmark suite saves and compares runs as pytest-benchmark's manual says."""

import json

from nonogram_fast import Puzzle, dump
from tests.support import ROOT, python

SLOWDOWN = """
import time, nonogram_fast
solve = nonogram_fast.solve
nonogram_fast.solve = lambda *given, **named: time.sleep(0.05) or solve(*given, **named)
"""


def test_a_saved_run_catches_a_slowdown_on_a_users_puzzles(tmp_path):
    dump(Puzzle([[2], [1]], [[2], [1]]), tmp_path / "mine.non")
    (tmp_path / "slowdown.py").write_text(SLOWDOWN)

    def run(*options):
        chosen = [ROOT / "benchmarks", "-k", "test_set", "--puzzles=mine.non"]
        return python("-m", "pytest", "-p", "no:cacheprovider", *chosen, *options, cwd=tmp_path)

    before = run("--benchmark-autosave")
    assert before.returncode == 0, before.stdout
    (saved,) = tmp_path.glob(".benchmarks/*/0001_*.json")
    (benchmark,) = json.loads(saved.read_text())["benchmarks"]
    assert benchmark["extra_info"] == {"puzzles": 1, "solved": 1}

    after = run("-p", "slowdown", "--benchmark-compare", "--benchmark-compare-fail=min:99%")
    assert after.returncode == 1
    assert "test_set[mine.non] (0001_" in after.stdout
    assert "test_set[mine.non] (NOW)" in after.stdout
    assert "Performance has regressed" in after.stderr
