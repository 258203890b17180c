"""Making fair puzzles, from pictures and to order. Each round has another picture or seed."""

import numpy as np
import pytest

import nonogram_fast as nonograms
from benchmarks.pictures import PICTURES


@pytest.fixture(scope="module", autouse=True)
def compiled():
    """Any picture or seed may be the first that needs some kernel."""
    nonograms.precompile()


def is_fair(puzzle):
    result = nonograms.solve(puzzle)
    is_unique = result.status == "unique"
    return is_unique and result.line_solvable and np.array_equal(result.grid, puzzle.goal)


def time_each(benchmark, make, inputs):
    """What `make` gives for each of `inputs`, in a round of its own."""
    made = []
    benchmark.pedantic(lambda: made.append(make(inputs[len(made)])), rounds=len(inputs))
    return made


@pytest.mark.benchmark(group="from_image")
@pytest.mark.parametrize("colors", [1, 4])
@pytest.mark.parametrize("side", [30, pytest.param(100, marks=pytest.mark.long)])
def test_pictures(benchmark, side, colors):
    def make(image, unique=True):
        return nonograms.from_image(image, width=side, height=side, colors=colors, unique=unique)

    images = [draw() for draw in PICTURES.values()]
    made = time_each(benchmark, make, images)
    assert all(map(is_fair, made))
    pairs = zip(made, images, strict=False)  # --benchmark-disable makes one round only
    changed = [np.mean(puzzle.goal != make(image, unique=False).goal) for puzzle, image in pairs]
    benchmark.extra_info.update(median_changed=np.median(changed), most_changed=max(changed))


@pytest.mark.benchmark(group="random puzzles")
def test_random_puzzle(benchmark):
    made = time_each(benchmark, lambda seed: nonograms.random_puzzle(30, seed=seed), range(10))
    assert all(map(is_fair, made))


@pytest.mark.benchmark(group="random puzzles")
@pytest.mark.parametrize("stars", [1, 2, 3, 4, 5])
def test_stars_to_order(benchmark, stars):
    def make(seed):
        return nonograms.random_puzzle(15, min_stars=stars, max_stars=stars, seed=seed)

    for puzzle in time_each(benchmark, make, range(20)):
        explanation = nonograms.explain(puzzle)
        assert (explanation.status, explanation.stars) == ("unique", stars)


@pytest.mark.benchmark(group="10,000 random puzzles of 12 x 12, on all cores")
def test_a_data_set(benchmark):
    made = benchmark.pedantic(lambda: list(nonograms.random_puzzles(10_000, 12)))
    puzzles = {rated.puzzle for rated in made}
    assert len(puzzles) == 10_000
    assert all(map(is_fair, puzzles))
