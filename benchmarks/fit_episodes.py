"""Fit the episodes of belief propagation: `python -m benchmarks.fit_episodes stubborn`.

The cost of an episode is the mean logarithm of the work that generated puzzles take with it, so a
fit does not depend on the machine's speed. An evolution strategy lowers that cost, starting from
today's values, with other puzzles for each generation. The result is compared with today's episode
on further puzzles. If it wins clearly, paste it into nonogram_fast/_search/episodes.py.
"""

import argparse
import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from benchmarks import efforts
from benchmarks.drawings import drawing
from nonogram_fast import Puzzle
from nonogram_fast._comparing.generating import scattered
from nonogram_fast._kernels.beliefs.state import Profile
from nonogram_fast._search import episodes
from nonogram_fast._search.episodes import Episode

STEP = 0.8  # the share of the way to a generation's best; more follows the noise more
COOLING = 0.96  # of the spreads, from one generation to the next


class Range(NamedTuple):
    """Where a constant is sought."""

    spread: float  # the first standard deviation
    lowest: float = -math.inf
    highest: float = math.inf


CONSTANTS = {
    "sweeps": Range(15, 8),
    "retention": Range(0.12, 0, 1),
    # The profile.
    "damping": Range(0.04, 0, 0.9),
    "first_exponent": Range(0.018),
    "last_exponent": Range(0.018),
    "first_reinforcement": Range(0.035),
    "last_reinforcement": Range(0.03),
    "first_noise": Range(0.3, 0),
    "last_noise": Range(0.2, 0),
    "threshold": Range(0.4, 1),
    "period": Range(1, 1, 8),
    # The guide for drawings.
    "first_strength": Range(0.2),
    "last_strength": Range(0.2),
    "corner": Range(0.3),
    "one_side": Range(0.25),
    "corner_and_side": Range(0.25),
    "both_sides": Range(0.25),
    "square": Range(0.25),
    "straight": Range(0.3),
    "thin": Range(0.4),
    "isolated": Range(0.9),
    # The guide for noise.
    "tolerance": Range(1, 0),
    "half_heat": Range(3, 0.5),
    "heat_rate": Range(0.07, 0.01, 1),
    "habit_rate": Range(0.02, 0.005, 1),
    "aversion": Range(0.1),
    "doubt": Range(0.04),
}


class Target(NamedTuple):
    """An episode to fit."""

    episode: Episode
    puzzles: Callable[[int], Iterator[Puzzle]]  # from a first number on
    effort: Callable[[Puzzle, int, Episode], float]  # for a puzzle and a seed


def drawings(first: int) -> Iterator[Puzzle]:
    """Drawings that the quick stages leave. One in four has colors."""
    drawn = (drawing(number, 1 if number % 4 else 2) for number in itertools.count(first))
    return filter(efforts.outlasts_quick_stages, drawn)


def large_noise(density: float) -> Callable[[int], Iterator[Puzzle]]:
    """38 x 38, which is as large as a fit can afford."""
    return lambda first: (scattered(38, density, number) for number in itertools.count(first))


TARGETS = {
    "greedy": Target(episodes.GREEDY, efforts.tournament_noise, efforts.as_first),
    "small": Target(episodes.SMALL, efforts.tournament_noise, efforts.as_second),
    "stubborn": Target(episodes.STUBBORN, efforts.slow_noise, efforts.alone),
    "sparse-noise": Target(episodes.SPARSE_NOISE, large_noise(0.35), efforts.alone),
    "dense-noise": Target(episodes.DENSE_NOISE, large_noise(0.45), efforts.alone),
    "large": Target(episodes.LARGE, drawings, efforts.with_repairs),
    "drawing": Target(episodes.DRAWING, drawings, efforts.with_repairs),
    "likeness": Target(episodes.LIKENESS, drawings, efforts.unlikeness),
    "perturbation": Target(episodes.PERTURBATION, efforts.tournament_noise, efforts.to_another),
}


def constants_of(episode: Episode) -> dict[str, float]:
    constants = {"sweeps": episode.sweeps, "retention": episode.retention}
    for part in filter(None, [episode.profile, episode.guide]):
        constants |= {name: getattr(part, name) for name in part._fields}
    return constants


def with_constants(episode: Episode, point: np.ndarray) -> Episode:
    """An episode of the same kind, with a point of the search as its `constants_of`."""
    constants = dict(zip(constants_of(episode), point.round(3).tolist(), strict=True))
    sweeps = round(constants.pop("sweeps"))
    retention = constants.pop("retention")
    constants["period"] = round(constants["period"])
    profile = Profile(**{name: constants.pop(name) for name in Profile._fields})
    guide = episode.guide and type(episode.guide)(**constants)
    return Episode(profile, sweeps, retention, guide)


def cost(target: Target, point: np.ndarray, puzzles: list[Puzzle], first_seed: int) -> float:
    episode = with_constants(target.episode, point)
    seeded = enumerate(puzzles, first_seed)
    return float(np.log([target.effort(puzzle, seed, episode) for seed, puzzle in seeded]).mean())


def fit(target: Target, options: argparse.Namespace) -> None:
    """Print the progress, the fitted constants, and how they compare with today's."""
    random = np.random.default_rng(options.seed)
    supply = target.puzzles(int(random.integers(2**31)))
    pool = list(itertools.islice(supply, options.pool))
    constants = constants_of(target.episode)
    spread, lowest, highest = np.array([CONSTANTS[name] for name in constants]).T
    mean = today = np.array(list(constants.values()))
    pairs = options.population // 2
    shares = np.log(pairs + 0.5) - np.log(np.arange(1, pairs + 1))  # of the better half, by rank
    for generation in range(options.generations):
        puzzles = [pool[number] for number in random.permutation(len(pool))[: options.puzzles]]
        offsets = random.normal(0, spread * COOLING**generation, (pairs, len(mean)))
        points = (mean + np.vstack([offsets, -offsets])).clip(lowest, highest)
        costs = [cost(target, point, puzzles, generation * len(puzzles)) for point in points]
        best = np.average(points[np.argsort(costs)[:pairs]], axis=0, weights=shares)
        mean = mean + STEP * (best - mean)
        fitted = constants_of(with_constants(target.episode, mean))
        print(f"generation {generation + 1}: {np.exp(np.median(costs)):.1f}", fitted, flush=True)

    held_out = list(itertools.islice(supply, options.pool))
    for label, point in [("today", today), ("fitted", mean)]:
        print(f"{label}: {np.exp(cost(target, point, held_out, 0)):.1f} on other puzzles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("episode", choices=TARGETS)
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--population", type=int, default=24)
    parser.add_argument("--pool", type=int, default=400, help="puzzles to draw from")
    parser.add_argument("--puzzles", type=int, default=100, help="for each generation")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    fit(TARGETS[options.episode], options)


if __name__ == "__main__":
    main()
