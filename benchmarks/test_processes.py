"""What only a new process shows: cold compilation, warm start and peak memory."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import nonogram_fast as nonograms
from benchmarks.published import COUNTS

ROOT = Path(__file__).parent.parent

cold_and_warm = pytest.mark.parametrize("cache", ["cold", "warm"])


def python(*arguments, **settings):
    """What a new interpreter prints. It must succeed."""
    command = [sys.executable, *arguments]
    environment = os.environ | settings
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def time_command(benchmark, cache, *arguments):
    """The command has a kernel cache of its own. For a warm start, a first round fills it."""
    benchmark.group = f"{cache} start"
    rounds = {"rounds": 5, "warmup_rounds": 1} if cache == "warm" else {}
    with tempfile.TemporaryDirectory() as folder:
        return benchmark.pedantic(python, ("-m", *arguments), {"NUMBA_CACHE_DIR": folder}, **rounds)


@cold_and_warm
@pytest.mark.parametrize("n", [8, 16])
def test_start_counting(benchmark, n, cache):
    printed = time_command(benchmark, cache, "nqueens_fast", "count", str(n))
    assert set(map(str, COUNTS[n])) <= set(printed.split())


@cold_and_warm
@pytest.mark.parametrize(("name", "number"), [("line-solvable", 0), ("dom", 2)])
def test_start_solving(benchmark, tmp_path, name, number, cache):
    nonograms.dump(nonograms.puzzle_set(name)[number], tmp_path / "puzzle.non")
    printed = time_command(benchmark, cache, "nonogram_fast", "solve", tmp_path / "puzzle.non")
    assert "unique" in printed.lower()


# `getrusage` would count the memory that the parent had before the exec.
PROGRAM = """
import contextlib, nonogram_fast as nonograms, nqueens_fast as queens
from nonogram_fast._comparing.generating import line_solvable, scattered
{work}
print(open("/proc/self/status").read())
"""
START_OF_A_COUNT = "with contextlib.suppress(TimeoutError): queens.count({}, threads=1, timeout=10)"
START_OF_A_SEARCH = "assert nonograms.solve(scattered(200, 0.4), timeout={}).status == 'stopped'"
WORK = {
    "count-8": "assert queens.count(8).total == 92",
    "count-20": f"assert queens.count(20, threads=1).total == {COUNTS[20][0]}",
    **{f"count-{n}": START_OF_A_COUNT.format(n) for n in (28, 30, 32)},
    "listing": f"assert sum(map(len, queens.iter_solutions(16))) == {COUNTS[16][0]}",
    "line-solvable": "assert nonograms.solve(line_solvable(200, 1)[0]).status == 'unique'",
    **{f"search-{seconds}s": START_OF_A_SEARCH.format(seconds) for seconds in (5, 30)},
}


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.benchmark(group="memory, which is in extra_info")
@pytest.mark.parametrize("name", WORK)
def test_memory(benchmark, name):
    """A first round leaves the compiler's memory out."""
    status = benchmark.pedantic(python, ("-c", PROGRAM.format(work=WORK[name])), warmup_rounds=1)
    kibibytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
    benchmark.extra_info["peak_megabytes"] = round(kibibytes * 1024 / 1e6)
