"""`compare` on sizes, and with it the machinery that both libraries share."""

import functools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time

import numba
import numpy as np
import psutil
import pytest

from _fastcore.comparing.functions import Function
from _fastcore.comparing.problems import Job
from nqueens_fast import VARIANTS, Counts, Timed, compare, reference
from nqueens_fast._comparing.sizes import Size
from tests.support import environment

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and timeout")


def column(comparison, key):
    return [row[key] for row in comparison.rows]


def has_ended(pid):
    """A process that nobody has waited for stays in the table, as a zombie."""
    patience = time.monotonic() + 20
    while time.monotonic() < patience:
        try:
            if psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False


def test_a_variant_and_its_twin_do_equal_work_and_refuse_equal_sizes():
    rows = compare(
        [8, 19, 8], [VARIANTS["backtrack"], "reference:backtrack"], timeout=60, threads=2
    ).rows
    assert [tuple(row.values())[:3] for row in rows] == [
        ("backtrack", 8, "ok"),
        ("backtrack", 19, "unsupported"),
        ("reference:backtrack", 8, "ok"),
        ("reference:backtrack", 19, "unsupported"),
    ]
    for row in rows[::2]:
        assert (row["solutions"], row["nodes"], row["reason"]) == (92, 2056, "")
        assert 0 < row["seconds"] < 60
    assert rows[1]["seconds"] is None
    assert "from 0 to 18" in rows[1]["reason"]


def test_a_variant_that_ran_out_of_time_is_spared_only_larger_sizes():
    comparison = compare([10, 11, 12, 1], "reference:brute-force", timeout=0.2)
    assert column(comparison, "status") == ["timeout", "timeout", "unsupported", "ok"]
    assert comparison.rows[1]["reason"] == "not tried, since n = 10 took too long"


def test_a_function_gets_a_row_whatever_it_does(capfd):
    def moody(size):
        if size == 1:
            return 1
        if size == 2:
            sum(range(10**15))  # without letting go of the GIL
        if size == 7:
            os._exit(3)
        if size == 3:
            raise NotImplementedError("too small")
        if size == 4:
            sys.exit("goodbye")
        print("thinking")
        return {5: 11, 6: 4}[size]

    comparison = compare(range(1, 9), [moody], timeout=0.3)
    assert set(column(comparison, "solver")) == {"moody"}
    assert [(row["status"], row["reason"]) for row in comparison.rows] == [
        ("ok", ""),
        ("timeout", "no answer within 0.3 s"),
        ("unsupported", "too small"),
        ("error", "SystemExit: goodbye"),
        ("wrong", "it gave 11, not 10"),
        ("ok", ""),
        ("error", "its process ended with status 3"),
        ("error", "KeyError: 8"),
    ]
    assert [row["problem"] for row in comparison.rows if row["seconds"] is not None] == [1, 6]
    printed = capfd.readouterr()
    assert (printed.out, printed.err.split()[0]) == ("", "thinking")


def test_the_first_call_is_not_timed_and_every_answer_is_checked():
    script = iter(
        [
            *(Timed(92, 0.001), Timed(92, 3), Timed(92, 2), Timed(92, 4)),  # a warm-up, and three
            *(Timed(352, 1), Timed(351, 1)),
            *(Timed(724, 6), Timed(724, 5)),  # these have used up the timeout
            Timed(2680, 11),
            Timed(14200, -1),
        ]
    )
    comparison = compare(range(8, 13), lambda n: next(script), timeout=10)
    assert column(comparison, "status") == ["ok", "wrong", "ok", "timeout", "error"]
    assert column(comparison, "seconds") == [2, None, 5, None, None]


def test_waiting_for_the_compiler_counts_neither_as_time_nor_against_the_limit():
    def helper():
        return 10

    def slow_to_compile():
        time.sleep(1)
        return helper

    def compiles_late(n):
        """An overload's own code runs as Numba compiles a call of it."""
        if n == 4:
            return 2
        if compiled:
            return Timed(10, 0.1)
        numba.extending.overload(helper)(slow_to_compile)
        compiled.append(numba.njit(lambda: helper())())
        return Timed(10, 0.2)

    compiled = []

    comparison = compare([4, 5], compiles_late, timeout=0.3, repeat=1)
    assert column(comparison, "status") == ["ok", "ok"]
    assert comparison.rows[1]["seconds"] == 0.1


def test_a_function_that_cannot_be_sent_gets_its_rows_too():
    lock = threading.Lock()
    comparison = compare([4, 5], {"locked": lambda n: lock})
    assert column(comparison, "status") == ["error", "error"]
    assert "cannot be sent to another process" in comparison.rows[1]["reason"]


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda size: size, 8),
        (lambda n, /, threads: (n, threads), (8, 2)),
        (lambda *, timeout, n: (n, timeout), (8, 5)),
        (lambda *arguments, **keywords: (arguments, keywords), ((8,), {})),
        (functools.partial(lambda n, threads: (n, threads), threads=7), (8, 7)),
        (float, 8.0),
    ],
)
def test_a_function_gets_what_its_parameters_name(function, expected, tmp_path):
    assert Function(function).prepare(Job(Size(8), 5, 2), tmp_path)() == expected


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        *((right, "ok") for right in (92, np.int64(92), 92.0)),
        (reference.count(8, "bitmask"), "ok"),
        *((wrong, "wrong") for wrong in (91, 92.5, None, (92, 12), {"nodes": 92})),
        (Counts(8, 92, 11, 0, 1, 11), "wrong"),
        ({"total": 92, "unique": 11}, "wrong"),
        (np.array([92, 92]), "wrong"),
    ],
)
def test_answers_are_checked(answer, status):
    assert Size(8).judge(answer).status == status


@pytest.mark.parametrize(
    "output",
    [
        "92\n",
        "8: 92.",
        "8 92 0.013",
        "Q(8) = 92 in 3 ms",
        "thinking\r\n92\r\nElapsed: 0.3 s\r\n",
        "N=8 Total=92 Unique=12 (4 threads)",
        "n=8,total=92,threads=4",
        "N=8 solutions=92",
        "Found 92 solutions with 4 threads, 12 unique",
        "Number of solutions for 8 queens: 92",
        "The answer for n = 8 is 92",
        "Total solutions: 92\nUnique solutions: 12\nTotal time: 4 ms",
        '{"n": 8, "total": 92, "unique": 12, "count2": 0, "seconds": 1.2e-05}',
        " N:  Total  Unique  hh:mm:ss\n 7:  40  6  00:00:00\n 8:  92  12  00:00:00",
    ],
)
def test_a_total_is_read_as_programs_print_it(output):
    assert Size(8).judge(output).status == "ok"
    assert Size(8).judge(output.replace("92", "93")).reason == "it gave 93, not 92"


@pytest.mark.parametrize(
    "output",
    [
        *("", "192", "920", "0.92", "92.5", "92,000", "-92", "1e92"),
        *("91 92", "92\n91", "91 in all\n92", "total: 92\ntotal: 91", "Total: 91, expected 92"),
        *("threads: 92", "thread count: 92", "total nodes: 92", "unique solutions: 92"),
        *("total: 92 ms", "failed after 92 steps", "N Unique Total\n8 92 91"),
    ],
)
def test_a_right_number_in_the_wrong_place_is_not_called_right(output):
    assert Size(8).judge(output).status == "wrong"


@pytest.mark.parametrize(
    ("answer", "nodes"),
    [
        ({"total": 92, "nodes": np.int64(2056)}, 2056),
        ({"total": 92, "unique": 12}, None),
        ("92\nnodes: 2056", 2056),
        ("N=8 Total=92 Nodes=2,056", 2056),
        ('{"nodes": 2056, "total": 92}', 2056),
        ("total: 92\nnodes: 2.1e3", None),
        ("total: 92\nleaf nodes: 736\nall nodes: 2056", None),
    ],
)
def test_a_counter_may_report_its_nodes(answer, nodes):
    outcome = Size(8).judge(answer)
    assert (outcome.status, repr(outcome.work["nodes"])) == ("ok", repr(nodes))


def test_nodes_must_be_a_count():
    with pytest.raises(ValueError, match=r"nodes must be .* not -1"):
        Size(8).judge({"total": 92, "nodes": -1})


def test_a_total_is_not_taken_for_the_size_or_the_threads():
    assert Size(6).judge("N=6 Total=5 (4 threads)").reason == "it gave 5, not 4"
    assert Size(1).judge("N=1 Total=0").reason == "it gave 0, not 1"
    assert Size(1).judge("1 1").status == Size(12).judge("14,200").status == "ok"


def test_an_answer_beyond_the_published_counts_is_not_called_right():
    assert Size(28).judge(5).status == "undecided"
    assert Size(1).judge(True).status == "wrong"


@needs_linux
def test_a_command_may_answer_decline_fail_or_hang_and_leaves_no_process(tmp_path):
    pids = tmp_path / "pids"
    command = f"""case {{n}} in
        4) echo 2; echo seconds: 1.5e-3; timeout 600 sleep 600 > /dev/null & echo $! >> {pids};;
        5) exit 77;;
        6) exit 3;;
        7) timeout 600 sleep 600 & echo $! $$ >> {pids}; wait;;
        8) echo {{threads}}92;;
    esac"""
    comparison = compare(range(4, 9), {"peer": command}, timeout=0.3, repeat=1)
    assert column(comparison, "status") == ["ok", "unsupported", "error", "timeout", "wrong"]
    assert comparison.rows[0]["seconds"] == 0.0015
    assert comparison.rows[2]["reason"].endswith("the command ended with status 3")
    assert len(pids.read_text().split()) == 4
    assert all(map(has_ended, pids.read_text().split()))


@needs_linux
def test_ctrl_c_keeps_what_is_finished_and_ends_the_worker_and_its_command(tmp_path):
    pids = tmp_path / "pids"
    hang = f"echo $$ $PPID > {pids}; kill -INT {os.getpid()}; sleep 600"
    with pytest.raises(KeyboardInterrupt) as interrupt:
        compare([4, 5], f"if [ {{n}} = 4 ]; then echo 2; else {hang}; fi", timeout=None)
    (finished,) = interrupt.value.args
    assert (column(finished, "problem"), column(finished, "status")) == ([4], ["ok"])
    shell, worker = pids.read_text().split()
    assert has_ended(shell)
    assert has_ended(worker)


def test_a_comparison_runs_in_the_worker_of_a_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert column(pool.apply(compare, (4, "reference:bitmask")), "status") == ["ok"]


@needs_linux
def test_a_worker_does_not_outlive_a_script_that_is_killed():
    command = "echo $$ $PPID >&2; sleep 600 # {n}"
    script = f"import nqueens_fast; nqueens_fast.compare(8, {command!r}, timeout=None)"
    arguments = [sys.executable, "-c", script]
    with subprocess.Popen(arguments, env=environment(), stderr=subprocess.PIPE) as parent:
        shell, worker = parent.stderr.readline().decode().split()
        parent.send_signal(signal.SIGKILL)
    assert has_ended(shell)
    assert has_ended(worker)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"problems": []}, ValueError, "at least one size"),
        ({"problems": "8"}, TypeError, "must be sizes"),
        ({"problems": [33]}, ValueError, "not 33"),
        ({"problems": 8.5}, TypeError, "not 8.5"),
        ({"solvers": []}, ValueError, "at least one solver"),
        ({"solvers": ["bitmsk"]}, ValueError, "no solver 'bitmsk'.*bitmask"),
        ({"solvers": ["reference:x"]}, ValueError, "no solver 'reference:x'"),
        ({"solvers": ["./peer 8"]}, ValueError, "placeholder from {n}"),
        ({"solvers": ["missing.py:count"]}, ValueError, "missing.py:count cannot be loaded"),
        ({"solvers": ["math:pi"]}, ValueError, "not a function"),
        ({"solvers": [lambda n: 1, lambda n: 2]}, ValueError, "two solvers are called"),
        ({"solvers": {"mine": 3}}, TypeError, "not 3"),
        ({"solvers": {3: "bitmask"}}, TypeError, "label"),
        ({"solvers": 3}, TypeError, "a list or a mapping"),
        ({"timeout": -1}, ValueError, "timeout"),
        ({"repeat": 0}, ValueError, "repeat"),
        ({"threads": 0}, ValueError, "threads"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        compare(**{"problems": [4], **arguments})
