"""Solving nonograms: kernels beside their twins, sets of puzzles, threads and a call's cost."""

from pathlib import Path

import numpy as np
import pytest

import nonogram_fast as nonograms
from _fastcore.checks import thread_count
from benchmarks.sets import NOISE, SETS, from_files
from nonogram_fast import reference

SEEDS = 5  # search times have a heavy tail, so each round of a set has another seed

beside_its_twin = pytest.mark.parametrize("library", [nonograms, reference], ids=["kernel", "twin"])


def check(puzzles, results):
    """Each grid fits its clues, and no verdict rules out a picture that fits them too."""
    for puzzle, result in zip(puzzles, results, strict=True):
        assert all(map(puzzle.check, result.solutions))
        assert len({grid.tobytes() for grid in result.solutions}) == len(result.solutions)
        if puzzle.goal is not None and puzzle.check(puzzle.goal):
            assert result.status != "impossible"
            assert result.status != "unique" or np.array_equal(result.grid, puzzle.goal)


def solved(results):
    return sum(result.status != "stopped" for result in results)


@beside_its_twin
def test_lines(benchmark, library):
    benchmark.group = "solve_line on 30 half-known rows"
    puzzle = nonograms.puzzle_set("random")[0]
    lines = np.where(np.random.default_rng(0).random(puzzle.shape) < 0.5, puzzle.goal, 0)
    found = benchmark(lambda: list(map(library.solve_line, lines, puzzle.rows)))
    assert np.array_equal(found, list(map(reference.solve_line, lines, puzzle.rows)))


@beside_its_twin
@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("line-logic", "line-solvable"),
        ("rules", "line-solvable"),
        ("backtrack", "small"),
        ("probing", "small"),
    ],
)
def test_variant(benchmark, library, variant, name):
    benchmark.group = f"{variant} on {name}"
    puzzles = nonograms.puzzle_set(name)
    results = benchmark.pedantic(
        lambda: [library.solve(puzzle, variant=variant) for puzzle in puzzles],
        rounds=20 if library is nonograms else 1,
        warmup_rounds=1,
    )
    check(puzzles, results)
    assert [result.status for result in results] == [nonograms.solve(p).status for p in puzzles]


def time_set(benchmark, puzzle_set, limit, rounds):
    """Each round's results, checked. A round with an unsolved puzzle gives only a lower bound."""
    puzzles = puzzle_set.make()
    passes = []

    def solve_all():
        options = {"max_solutions": puzzle_set.max_solutions, "timeout": limit, "seed": len(passes)}
        passes.append([nonograms.solve(puzzle, **options) for puzzle in puzzles])

    benchmark.pedantic(solve_all, rounds=rounds, warmup_rounds=1)
    for results in passes:
        check(puzzles, results)
    benchmark.extra_info.update(puzzles=len(puzzles), solved=min(map(solved, passes[-rounds:])))


def pytest_generate_tests(metafunc):
    if metafunc.function is test_set:
        metafunc.parametrize("name", metafunc.config.option.puzzles or SETS)


@pytest.mark.benchmark(group="sets of puzzles")
def test_set(benchmark, pytestconfig, name):
    option = pytestconfig.option
    puzzle_set = from_files(name, 1 if option.first else 2) if option.puzzles else SETS[name]
    time_set(benchmark, puzzle_set, option.limit, rounds=SEEDS)
    assert benchmark.extra_info["solved"] == benchmark.extra_info["puzzles"], "raise --limit"


@pytest.mark.long
@pytest.mark.benchmark(group="five large random puzzles")
@pytest.mark.parametrize("name", NOISE)
def test_reach(benchmark, pytestconfig, name):
    time_set(benchmark, NOISE[name], pytestconfig.option.limit, rounds=1)


@pytest.mark.long
@pytest.mark.benchmark(group="long proofs of uniqueness")
def test_proofs(benchmark):
    drawings = from_files(str(Path(__file__).with_name("proofs.jsonl")), max_solutions=2)
    time_set(benchmark, drawings, limit=None, rounds=3)


@pytest.mark.benchmark(group="solve_many on tournament, by threads")
@pytest.mark.parametrize("threads", sorted({1, 2, thread_count(None)}))
def test_threads(benchmark, threads):
    puzzles = nonograms.puzzle_set("tournament")
    results = benchmark(nonograms.solve_many, puzzles, threads=threads, max_solutions=1)
    check(puzzles, results)
    assert solved(results) == len(puzzles)


@pytest.mark.benchmark(group="solve on 2 x 2")
def test_cost_of_a_call(benchmark):
    """The kernels have next to nothing to do here, so this is the time of the wrapper."""
    puzzle = nonograms.Puzzle([[2], [1]], [[2], [1]])
    result = benchmark.pedantic(nonograms.solve, (puzzle,), rounds=2000, warmup_rounds=1)
    assert result.grid.tolist() == [[1, 1], [1, -1]]
