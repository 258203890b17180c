"""The suite's options. All that is about timing, saving and comparing is pytest-benchmark's."""

from importlib import metadata

import pytest

from _fastcore.compiler.target import instruction_set


def pytest_addoption(parser):
    add = parser.getgroup("fast-puzzles").addoption
    add("--long", action="store_true", help="include the long runs")
    add(
        "--puzzles",
        action="append",
        default=[],
        metavar="PATH",
        help="solve the puzzles of this file or folder in place of the generated sets",
    )
    add("--first", action="store_true", help="stop at the first solution of these puzzles")
    add("--limit", type=float, default=10, metavar="S", help="seconds for one puzzle (10)")


def pytest_configure(config):
    config.addinivalue_line("markers", "long: a benchmark that runs only with --long")


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.option.long:
        pytest.skip("needs --long")


def pytest_benchmark_update_machine_info(config, machine_info):
    machine_info["vectors"] = instruction_set()
    machine_info["versions"] = {name: metadata.version(name) for name in ("numba", "numpy")}
