"""`make_unique` and `random_puzzle`, against the plain-Python solver and brute force."""

import contextlib
import functools
import gc
import itertools

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from _fastcore.budget import Budget
from nonogram_fast import (
    CROSSED,
    Puzzle,
    explain,
    make_unique,
    propagate,
    random_puzzle,
    reference,
    solve,
)
from nonogram_fast._making import retouching
from nonogram_fast._making.evaluators import LineEvaluator, RuleEvaluator
from nonogram_fast._making.retouching import retouch
from nonogram_fast._making.sketch import Sketch
from tests.nonogram.players import Countdown, ctrl_c_ends, noise

NEEDS_A_HYPOTHESIS = np.array([[1, 0, 0, 1], [1, 0, 1, 0], [0, 1, 1, 0]])


def changes(before, after):
    return np.count_nonzero(np.clip(before, 0, None) != after.clip(0))


def is_line_solvable(grid):
    return propagate(Puzzle.from_grid(grid)).all()


@settings(max_examples=30)
@given(
    arrays(np.int8, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(-1, 2))
)
def test_the_reference_solves_the_result_by_line_logic(grid):
    kept = grid.copy()
    made = make_unique(grid)
    result = reference.solve(Puzzle.from_grid(made))
    assert result.status == "unique" and result.line_solvable
    assert made.dtype == np.int8 and np.array_equal(made, result.grid)
    assert np.array_equal(grid, kept)


@pytest.mark.parametrize("seed", range(12))
def test_no_fewer_changes_would_do(seed):
    grid = noise(seed, (5, 6), 0.3)
    for count in range(changes(grid, make_unique(grid))):
        for cells in itertools.combinations(range(grid.size), count):
            trial = grid.copy()
            trial.flat[list(cells)] ^= 1
            assert not is_line_solvable(trial)


@pytest.mark.parametrize(
    ("shape", "colors"), [((20, 20), 1), ((3, 70), 1), ((70, 4), 1), ((12, 15), 3)]
)
def test_noise_becomes_fair_with_few_changes(shape, colors):
    grid = noise(1, shape, 0.35, colors)
    made = make_unique(grid)
    assert is_line_solvable(made)
    assert 0 < changes(grid, made) < grid.size / 8


def test_a_fair_grid_stays_as_it_is():
    assert make_unique([[True, False], [True, True]]).tolist() == [[1, CROSSED], [1, 1]]
    assert make_unique([[0]]).tolist() == [[CROSSED]]


def test_guessing_is_allowed_only_on_request():
    assert changes(NEEDS_A_HYPOTHESIS, make_unique(NEEDS_A_HYPOTHESIS)) == 1
    assert changes(NEEDS_A_HYPOTHESIS, make_unique(NEEDS_A_HYPOTHESIS, max_stars=5)) == 0
    assert changes(NEEDS_A_HYPOTHESIS, make_unique(NEEDS_A_HYPOTHESIS, max_stars=4)) == 0


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(retouching, "_MOST_WORK", 30_000_000)


@pytest.mark.usefixtures("brief")
@pytest.mark.parametrize("colors", [1, 2])
@pytest.mark.parametrize("stars", [1, 2, 3, 4, 5])
def test_explain_gives_at_most_the_stars_asked_for(stars, colors):
    for seed in range(3):
        grid = noise(seed, (9, 10), 0.35, colors)
        made = make_unique(grid, max_stars=stars)
        explanation = explain(Puzzle.from_grid(made))
        assert explanation.status == "unique" and explanation.stars <= stars
        assert stars <= 3 or changes(grid, made) <= changes(grid, make_unique(grid))


@pytest.mark.usefixtures("brief")
def test_a_unique_puzzle_that_needs_search_stays_as_it_is():
    grids = (noise(seed, (12, 12), 0.4) for seed in range(600))
    results = (solve(Puzzle.from_grid(grid)) for grid in grids)
    hard = [
        result.grid for result in results if result.status == "unique" and not result.line_solvable
    ]
    assert len(hard) >= 5
    assert all(np.array_equal(make_unique(grid, max_stars=5), grid) for grid in hard)


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("work", [1, 3_000_000, 20_000_000])
def test_the_result_is_fair_however_little_work_is_allowed(monkeypatch, work, colors):
    monkeypatch.setattr(retouching, "_MOST_WORK", work)
    made = make_unique(noise(2, (24, 24), 0.3, colors))
    assert is_line_solvable(made)


@pytest.mark.parametrize("cell", list(itertools.product(range(2), repeat=2)))
def test_the_least_certain_cell_changes(cell):
    picture = np.eye(2, dtype=np.int8)
    tones = 255.0 * picture
    tones[cell] = 140 if picture[cell] else 115
    sketch = Sketch(picture, None, tones[..., None], np.array([[0], [255]]))
    made = retouch(sketch, 3, 0, Budget())
    assert np.argwhere(made != picture).tolist() == [list(cell)]


@pytest.mark.parametrize("kind", [LineEvaluator, functools.partial(RuleEvaluator, stars=2)])
def test_trying_moves_leaves_no_trace(kind):
    picture = noise(3, (10, 12), 0.45, colors=2)
    kept = picture.copy()
    paints, _ = Sketch(picture).candidates()
    evaluator = kind(picture, Budget())
    assert evaluator.open_choices(picture)
    stuck = evaluator.open_cells()
    first = evaluator.estimate_gains(picture, paints, len(paints), 10**9)
    second = evaluator.estimate_gains(picture, paints, len(paints), 10**9)
    assert first.max() > 1 and np.array_equal(first, second)
    assert np.array_equal(picture, kept) and np.array_equal(evaluator.open_cells(), stuck)


def test_equal_seeds_give_equal_changes():
    grid = noise(4, (12, 12), 0.25)
    first, again, other = (make_unique(grid, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_random_puzzles_are_fair_and_follow_their_seeds():
    puzzles = [random_puzzle(10, 8, seed=seed) for seed in range(8)]
    assert len(set(puzzles)) == 8 and puzzles[3] == random_puzzle(10, 8, seed=3)
    for puzzle in puzzles:
        result = reference.solve(puzzle)
        assert puzzle.shape == (8, 10) and result.line_solvable
        assert np.array_equal(result.grid, puzzle.goal)


def test_a_random_puzzle_has_the_colors_and_density_asked_for():
    puzzle = random_puzzle(20, colors=3, density=0.7)
    assert puzzle.shape == (20, 20) and set(puzzle.goal.flat) == {CROSSED, 1, 2, 3}
    assert np.mean(puzzle.goal > 0) == pytest.approx(0.7, abs=0.03)
    assert random_puzzle(1, colors=64, density=0.01).goal.tolist() == [[1]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: make_unique([1, 0]), ValueError, "table"),
        (lambda: make_unique([[0, 255]]), ValueError, "255 in row 1, column 2"),
        (lambda: make_unique([[1]], max_stars=6), ValueError, "max_stars .* 1 to 5, not 6"),
        (lambda: make_unique([[1]], seed=-1), ValueError, "seed"),
        (lambda: make_unique([[1]], timeout=-1), ValueError, "timeout"),
        (lambda: random_puzzle(0), ValueError, "width .* 1 to 1,000, not 0"),
        (lambda: random_puzzle(5, 1001), ValueError, "height"),
        (lambda: random_puzzle(5, colors=65), ValueError, "colors"),
        (lambda: random_puzzle(5, density=float("nan")), ValueError, "density"),
        (lambda: random_puzzle(5, density="half"), TypeError, "density"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_time_limits():
    with pytest.raises(TimeoutError, match="time limit of 0 s"):
        make_unique(np.eye(2), timeout=0)
    with pytest.raises(TimeoutError):
        random_puzzle(5, timeout=0)
    assert random_puzzle(8, timeout=600) == random_puzzle(8)


@pytest.mark.parametrize("stars", [2, 3, 4, 5])
def test_wherever_time_runs_out_there_is_no_result_and_no_garbage(stars):
    sketch = Sketch(NEEDS_A_HYPOTHESIS.astype(np.int8))
    endless = Countdown(10**9)
    retouch(sketch, stars, 0, endless)
    all_looks = 10**9 - endless.looks_left
    gc.collect()
    gc.disable()
    try:
        for looks in (0, all_looks // 2, *range(all_looks - 6, all_looks)):
            with contextlib.suppress(TimeoutError):
                retouch(sketch, stars, 0, Countdown(looks))
                pytest.fail(f"the budget's end at look {looks} was ignored")
        assert not any(isinstance(item, retouching._LocalSearch) for item in gc.get_objects())
    finally:
        gc.enable()


def test_ctrl_c():
    make_unique(np.eye(2))
    assert ctrl_c_ends(lambda: make_unique(noise(0, (200, 200), 0.3)))
