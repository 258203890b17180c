"""Random puzzles to order: their stars, and many at once."""

import multiprocessing
import os

import numpy as np
import pytest
from loky.backend.process import LokyProcess

from _fastcore.budget import Budget
from nonogram_fast import Puzzle, RatedPuzzle, explain, random_puzzle, random_puzzles, reference
from nonogram_fast._making import blots, series
from nonogram_fast._making.options import as_order
from tests.nonogram.players import ctrl_c_ends


@pytest.mark.parametrize("stars", [1, 2, 3, 4, 5])
def test_every_level_can_be_ordered(stars):
    for seed in range(2):
        puzzle = random_puzzle(15, min_stars=stars, max_stars=stars, seed=seed)
        explanation = explain(puzzle)
        assert (explanation.status, explanation.stars) == ("unique", stars)
        assert np.array_equal(explanation.grid, puzzle.goal)
        assert np.mean(puzzle.goal > 0) == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize("colors", [1, 3])
def test_a_hard_puzzle_has_one_solution_that_line_logic_misses(colors):
    puzzle = random_puzzle(9, 7, colors=colors, min_stars=4)
    result = reference.solve(puzzle)
    assert (puzzle.shape, puzzle.colors) == ((7, 9), colors)
    assert result.status == "unique" and not result.line_solvable
    assert puzzle == random_puzzle(9, 7, colors=colors, min_stars=4)


@pytest.mark.parametrize(("limit", "value"), [("_MOST_ATTEMPTS", 20), ("_MOST_WORK", 10**6)])
def test_an_order_that_cannot_be_met(monkeypatch, limit, value):
    monkeypatch.setattr(blots, limit, value)
    with pytest.raises(ValueError, match="found no puzzle of 3 x 2 cells with 5 stars; ask for"):
        random_puzzle(3, 2, min_stars=5)


def test_a_series_is_distinct_and_rated():
    rated = random_puzzles(60, 3, density=0.4, seed=4)  # of so few, some come up twice
    assert len({puzzle for puzzle, _ in rated}) == 60
    assert all(explain(puzzle).stars == stars for puzzle, stars in rated)
    assert rated[0].puzzle == random_puzzle(3, density=0.4, seed=4)
    assert random_puzzles(9, 3, density=0.4, seed=4) == rated[:9]
    assert random_puzzles(0, 3) == []


def test_more_puzzles_than_there_are():
    with pytest.raises(ValueError, match=r"only 2 distinct puzzles of 2 x 1 cells .* not 5"):
        random_puzzles(5, 2, 1)


@pytest.fixture
def workers(monkeypatch):
    """The processes that are started. They take over after the first puzzle."""
    started = []
    start = LokyProcess.start
    monkeypatch.setattr(LokyProcess, "start", lambda self: started.append(self) or start(self))
    monkeypatch.setattr(series, "_PACING", 0)
    monkeypatch.setattr(series, "_WORTH_SHARING", 0)
    monkeypatch.setattr(series, "_TASK", 0.002)
    return started


def test_worker_processes_make_the_same_series(workers):
    alone = random_puzzles(30, 4, threads=1)
    assert not workers
    shared = random_puzzles(30, 4, threads=2)
    assert shared == alone
    assert all(
        np.array_equal(a.puzzle.goal, b.puzzle.goal) for a, b in zip(shared, alone, strict=True)
    )
    assert len(workers) == 2 and not any(process.is_alive() for process in workers)


def test_a_stop_leaves_no_process(workers):
    random_puzzles(9, 12, threads=1)
    with pytest.raises(TimeoutError):
        random_puzzles(10**6, 12, threads=2, timeout=0.2)
    assert ctrl_c_ends(lambda: random_puzzles(10**6, 12, threads=2))
    assert workers and not any(process.is_alive() for process in workers)


def test_a_daemon_works_alone(workers, monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    assert len(random_puzzles(9, 4, threads=2)) == 9 and not workers


def test_a_worker_s_error_waits_its_turn(workers, monkeypatch):
    def two_and_no_more(order, numbers):
        made = [RatedPuzzle(Puzzle([[number]], [[1]]), 1) for number in numbers if number <= 2]
        return made, None if len(made) == len(numbers) else ValueError("found no puzzle")

    monkeypatch.setattr(series, "_make_task", two_and_no_more)
    found = []
    with pytest.raises(ValueError, match="found no puzzle"):
        series.add_puzzles(found, as_order(4, 4, 1, 0.5, 1, 3, 0), 9, 2, Budget(), False)
    assert len(found) == 3


def test_a_task_ends_at_the_first_puzzle_that_is_not_found(monkeypatch):
    monkeypatch.setattr(blots, "_MOST_ATTEMPTS", 1)
    puzzles, error = series._make_task(as_order(2, 2, 1, 0.5, 5, 5, 0), range(3))
    assert puzzles == [] and "found no puzzle" in str(error)


def test_a_worker_s_end_is_noticed(workers, monkeypatch):
    monkeypatch.setattr(series, "_make_task", lambda *_: os._exit(3))
    with pytest.raises(ChildProcessError, match="a worker process was ended"):
        random_puzzles(9, 4, threads=2)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"min_stars": 0}, ValueError, "min_stars .* 1 to 5, not 0"),
        ({"min_stars": 4, "max_stars": 3}, ValueError, "at least 4 stars and at most 3"),
        ({"count": 10**7}, ValueError, "count .* 1,000,000"),
        ({"count": 2.0}, TypeError, "count"),
        ({"threads": 0}, ValueError, "threads"),
        ({"timeout": -1}, ValueError, "timeout"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        random_puzzles(**{"count": 2, "width": 5} | options)
