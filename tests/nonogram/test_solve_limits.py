"""Timeouts, Ctrl-C, threads, forks, memory, and the state that a call leaves behind.

However fast the solver becomes, it cannot list the solutions of `ENDLESS`, or those of noise.
"""

import contextlib
import functools
import gc
import multiprocessing
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from _fastcore.budget import Budget
from nonogram_fast import Puzzle, Status, propagate, solve, solve_many
from nonogram_fast._kernels.ticks import TICKS_PER_CALL
from nonogram_fast._search import policy
from nonogram_fast._search.episodes import LARGE
from nonogram_fast._search.request import Request
from nonogram_fast._search.verdict import solve_puzzle
from nonogram_fast._solving.interface import iter_results
from tests.nonogram.brute_force import dom, rooks, scattered
from tests.nonogram.stage_cases import agree, stages_for
from tests.support import interrupted_after, python

ENDLESS = rooks(20)


class StopsAfter(Budget):
    """A budget whose stop flag goes up after some checks."""

    def __init__(self, checks):
        super().__init__()
        self.checks_left = checks

    def why_exhausted(self):
        if self.checks_left <= 0:
            self.cancel()
        self.checks_left -= 1
        return super().why_exhausted()


def list_until_stopped(puzzle, checks, known=None):
    return solve_puzzle(puzzle, known, Request(None, None, 0), StopsAfter(checks))


@contextlib.contextmanager
def traced_memory():
    """Trace allocations, with the collector off so that cycles stay."""
    gc.disable()
    tracemalloc.start()
    try:
        yield
    finally:
        tracemalloc.stop()
        gc.enable()


@functools.cache
def largest_noise():
    return scattered((1000, 1000), 0.2, 8)


@pytest.fixture(autouse=True, scope="module")
def compiled():
    solve(dom(12))
    solve(ENDLESS, max_solutions=10)


@pytest.mark.parametrize("checks", [0, 1, 5, 30])
@pytest.mark.parametrize(
    ("side", "density", "colors"), [(60, 0.4, 1), (120, 0.45, 1), (90, 0.3, 2)]
)
def test_a_stopped_search_gives_the_cells_known_so_far(side, density, colors, checks):
    puzzle = scattered((side, side), density, colors)
    known = puzzle.goal * (np.random.default_rng(0).random(puzzle.shape) < 0.02)
    result = list_until_stopped(puzzle, checks, known)
    assert result.status == Status.STOPPED
    assert agree(known, result.grid)
    assert puzzle.check(result.grid) if result.solutions else agree(result.grid, puzzle.goal)


def test_stopped_backtracking_leaves_only_certain_cells():
    stages = stages_for(ENDLESS, budget=StopsAfter(3))
    with pytest.raises(TimeoutError):
        list(stages.backtrack())
    assert not stages.certain_cells().any()


def test_a_timeout_is_named():
    result = solve(ENDLESS, timeout=0)
    assert (result.status, result.solutions) == (Status.STOPPED, ())
    assert "time limit of 0 s" in result.reason


def test_a_stopped_search_keeps_the_solutions_found():
    result = list_until_stopped(ENDLESS, checks=100)
    assert result.status == Status.STOPPED
    assert result.solutions
    assert result.grid is result.solutions[0]


def test_the_timeout_of_propagate():
    with pytest.raises(TimeoutError, match="time limit of 0 s"):
        propagate(largest_noise(), timeout=0)
    assert propagate(rooks(1), timeout=1000).all()


def test_the_timeout_of_solve_many_is_for_each_puzzle():
    puzzles = [ENDLESS, rooks(1)] * 2
    results = solve_many(puzzles, threads=1, max_solutions=None, timeout=0.05)
    assert [result.status for result in results] == ["stopped", "unique"] * 2


def test_a_result_does_not_wait_for_the_next_puzzle():
    puzzles = [rooks(1), ENDLESS]
    results = iter_results(puzzles, threads=1, max_solutions=None, timeout=None, seed=0)
    with contextlib.closing(results):
        index, result = next(results)
    assert (index, result.status) == (0, Status.UNIQUE)


@pytest.mark.parametrize(
    "call",
    [
        lambda: solve(scattered((60, 60), 0.35), max_solutions=None),
        lambda: solve(ENDLESS, max_solutions=None),
        lambda: solve_many([ENDLESS] * 9, max_solutions=None),
    ],
    ids=["search", "listing", "solve_many"],
)
def test_ctrl_c(call):
    assert interrupted_after(0.1, call)
    assert solve(dom(5)).status == Status.UNIQUE


class TickMeter(StopsAfter):
    """It notes the most ticks that a kernel has taken between two checks."""

    board = None
    longest = 0

    def why_exhausted(self):
        self.longest = max(self.longest, TICKS_PER_CALL - self.board.ticks)
        return super().why_exhausted()


@pytest.mark.parametrize(
    "run",
    [
        lambda stages: list(stages.probe()),
        lambda stages: [stages.anneal(LARGE) for _ in range(100)],
        lambda stages: list(stages.learn()),
        lambda stages: list(stages.backtrack()),
    ],
    ids=["probing", "beliefs", "cdcl", "backtracking"],
)
def test_each_stage_pauses_often_on_a_large_board(run):
    meter = TickMeter(checks=8)
    stages = stages_for(scattered((250, 250), 0.25, 24), budget=meter)
    meter.board = stages.board
    with pytest.raises(TimeoutError):
        run(stages)
    assert TICKS_PER_CALL < meter.longest < 4 * TICKS_PER_CALL


def test_an_encoding_that_pauses_has_all_its_variables_and_keeps_the_picture():
    puzzle = scattered((200, 200), 0.2, 8)
    budget = StopsAfter(1000)
    cdcl = stages_for(puzzle, budget=budget).cdcl
    assert budget.checks_left < 995
    assert cdcl.state.variables == len(cdcl.state.levels)
    cdcl.block(puzzle.goal.copy())
    assert cdcl.conflicts == 0


def test_the_largest_noise_gets_only_the_stages_that_fit(monkeypatch):
    stages = stages_for(largest_noise(), budget=StopsAfter(5))
    assert not stages.beliefs_fit()
    assert not stages.cdcl_fits()
    monkeypatch.setattr(stages, "probe", lambda: iter(()))
    with traced_memory():
        with pytest.raises(TimeoutError):
            list(policy.solutions(stages))
        _, peak = tracemalloc.get_traced_memory()
    assert 1e6 < peak < 1e8


@pytest.mark.parametrize(("density", "colors"), [(0.25, 1), (0.2, 8)])
def test_memory_for_200_by_200(density, colors):
    puzzle = scattered((200, 200), density, colors)
    compiling = stages_for(puzzle)
    assert compiling.beliefs
    compiling.cdcl.find(0)
    stages = stages_for(puzzle)
    assert stages.beliefs_fit()
    assert stages.cdcl_fits()
    with traced_memory():
        assert stages.beliefs
        stages.cdcl.find(10)
        _, peak = tracemalloc.get_traced_memory()
    assert 1e6 < peak < 0.7e9


@pytest.mark.parametrize("checks", [1, 10, 40])
def test_nothing_stays_in_memory_after_a_stop(checks):
    puzzle = scattered((60, 60), 0.35)
    list_until_stopped(puzzle, checks)
    with traced_memory():
        assert list_until_stopped(puzzle, checks).status == Status.STOPPED
        left, peak = tracemalloc.get_traced_memory()
    assert left < peak / 20


def answer(seed):
    return solve(scattered((25, 25), 0.4), seed=seed).grid.tobytes()


def verdicts():
    return [result.status for result in solve_many([dom(5), rooks(3), Puzzle([[1]], [[]])])]


def test_calls_from_several_threads():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, range(40))) == list(map(answer, range(40)))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not fork safely")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_calls_after_a_fork():
    expected_answer = answer(1)
    expected_verdicts = verdicts()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(verdicts).get(100) == expected_verdicts
        assert pool.apply_async(answer, [1]).get(100) == expected_answer


def test_the_floating_point_mode_is_restored():
    assert solve(scattered((25, 25), 0.4)).stats.sweeps
    assert list_until_stopped(scattered((60, 60), 0.35), checks=3).stats.sweeps
    denormal = np.float32(2.0**-126) / np.float32(4)
    assert denormal.view(np.int32) == 1 << 21


def test_a_second_process_loads_only_what_it_needs():
    program = """
import sys, nonogram_fast
from _fastcore.compiler import announce_compiling
announce_compiling()
puzzle = nonogram_fast.Puzzle([[1], [1]], [[1], [1]])
print("numba" in sys.modules)
from _fastcore.compiler.jit import is_loaded
from nonogram_fast._kernels.probing import probe
print(nonogram_fast.solve(puzzle, grid=[[1, 0], [0, 0]]).status, is_loaded(probe))
print(nonogram_fast.solve(puzzle).status)
"""
    solve(rooks(2), grid=[[1, 0], [0, 0]])
    solve(rooks(2))
    process = python("-c", program)
    assert process.stdout.split() == ["False", "unique", "False", "multiple"]
    assert not process.stderr
