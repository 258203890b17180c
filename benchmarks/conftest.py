"""The suite's options, and the fixture `measure`, through which every figure reaches the report."""

import argparse
from importlib import metadata

import pytest

from _fastcore.checks import thread_count
from _fastcore.target import instruction_set
from benchmarks import solvers
from benchmarks.runs import OURS
from benchmarks.timing import timed


def pytest_addoption(parser):
    add = parser.getgroup("fast-puzzles", "benchmarks of fast-puzzles").addoption
    many = {"action": "append", "default": []}
    add("--counter", **many, type=_solver, metavar="NAME=SOURCE", help="an N-Queens function or command to time too")
    add("--solver", **many, type=_solver, metavar="NAME=SOURCE", help="a nonogram function or command to time too")
    add("--only", type=lambda names: names.split(","), metavar="NAME,...", help="time only these counters and solvers")
    add("--sizes", type=_sizes, metavar="N[-M]", help="count these sizes, however long they take")
    add("--puzzles", **many, metavar="PATH", help="a file or folder of puzzles, to solve in place of generated ones")
    add("--every", type=int, default=1, metavar="K", help="take every K-th of these puzzles")
    add("--first", action="store_true", help="stop at the first solution of these puzzles")
    add("--seeds", type=int, default=3, help="runs of each set for solvers that take a seed (default 3)")
    add("--limit", type=float, default=10, metavar="S", help="seconds for one puzzle (default 10)")
    add("--budget", type=float, default=30, metavar="S", help="seconds after which a set is given up (default 30)")
    add("--long", action="store_true", help="include the long runs")


def _solver(option):
    try:
        return solvers.parse(option)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _sizes(option):
    low, _, high = option.partition("-")
    if not (low + high).isdigit() or not low or int(low) > int(high or low):
        raise argparse.ArgumentTypeError(f"sizes are N, or N-M with N up to M, not {option!r}")
    return range(int(low), int(high or low) + 1)


def pytest_configure(config):
    config.addinivalue_line("markers", "long: a benchmark that runs only with --long")
    if config.option.every < 1 or config.option.seeds < 1:
        raise pytest.UsageError("--every and --seeds must be at least 1")


def pytest_collection_modifyitems(config, items):
    def wanted(item):
        solver = getattr(item, "callspec", None) and item.callspec.params.get("solver")
        if solver and config.option.only and solver.name not in config.option.only:
            return False
        return config.option.long or not item.get_closest_marker("long")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


def pytest_benchmark_update_machine_info(config, machine_info):
    machine_info["cores"] = thread_count(None)
    machine_info["vectors"] = instruction_set()
    machine_info["versions"] = {name: metadata.version(name) for name in ("numba", "numpy", "python-sat")}


@pytest.fixture
def solver(request):
    """A solver from a test's parameters. Its worker process ends with the test."""
    yield request.param
    request.param.close()


class Measure:
    """Takes one figure for the report, which puts it in `table`, in the row `case` and the column `solver`."""

    def __init__(self, benchmark):
        self._benchmark = benchmark

    def __call__(self, call, *, check, table, case, solver=OURS, rounds=1):
        """Record the best time of `rounds` calls, and return the last answer. `check` must accept every answer."""
        results = self.repeat(lambda: timed(call), rounds)
        for answer, _ in results:
            assert check(answer), f"{solver} gave a wrong answer: {answer!r:.500}"
        self.record(table, case, solver, min(seconds for _, seconds in results))
        return results[-1].answer

    def repeat(self, call, rounds):
        """The results of `rounds` calls under pytest-benchmark."""
        results = []
        try:
            self._benchmark.pedantic(lambda: results.append(call()), rounds=rounds)
        except NotImplementedError as refusal:
            pytest.skip(str(refusal))
        return results

    def record(self, table, case, solver, value, **details):
        """Record the fields of a `runs.Figure`. Do so last: a wrong answer must leave no figure."""
        self._benchmark.extra_info.update(table=table, case=case, solver=solver, value=value, **details)

    def note(self, text):
        """Add a remark to the figure."""
        self._benchmark.extra_info["note"] = text


@pytest.fixture
def measure(benchmark):
    return Measure(benchmark)
