"""The episodes of belief propagation, in order.

They were fitted to generated puzzles: noise for small boards, and line drawings for large ones.
`benchmarks/fit_episodes.py` fits them again.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nonogram_fast._kernels.beliefs.state import Continuity, Frustration, Profile
from nonogram_fast._kernels.board import Board
from nonogram_fast._search import reach
from nonogram_fast._search.logic import dimensions


class Episode(NamedTuple):
    """One run of annealing."""

    profile: Profile
    sweeps: int
    retention: float
    """The share of the old messages that it starts from."""
    guide: Continuity | Frustration | None = None


GREEDY = Episode(
    Profile(
        damping=0,
        first_exponent=1.04,
        last_exponent=1.05,
        first_reinforcement=0.05,
        last_reinforcement=0.35,
        first_noise=0.5,
        last_noise=0.1,
        threshold=3.1,
        period=4,
    ),
    sweeps=40,
    retention=0.0,
)
"""The first on a small board. It solves most puzzles."""

SMALL = Episode(
    Profile(
        damping=0.06,
        first_exponent=0.985,
        last_exponent=1.02,
        first_reinforcement=0.01,
        last_reinforcement=0.12,
        first_noise=2.15,
        last_noise=0.47,
        threshold=3.25,
        period=4,
    ),
    sweeps=66,
    retention=0.25,
)
"""The pattern for the next ones on a small board."""

STUBBORN = Episode(
    Profile(
        damping=0.06,
        first_exponent=0.966,
        last_exponent=1.011,
        first_reinforcement=0.029,
        last_reinforcement=0.087,
        first_noise=1.88,
        last_noise=0.31,
        threshold=4.09,
        period=5,
    ),
    sweeps=81,
    retention=0.44,
    guide=Frustration(
        tolerance=4.62,
        half_heat=11.73,
        heat_rate=0.204,
        habit_rate=0.064,
        aversion=0.25,
        doubt=0.09,
    ),
)
"""For black-and-white noise that those have not solved."""

SPARSE_NOISE = Episode(
    Profile(
        damping=0.03,
        first_exponent=1.005,
        last_exponent=1.034,
        first_reinforcement=0.218,
        last_reinforcement=0.235,
        first_noise=1.68,
        last_noise=0.61,
        threshold=2.94,
        period=4,
    ),
    sweeps=193,
    retention=0.13,
)
"""For large noise with a vast number of solutions. Strong reinforcement settles on one."""

DENSE_NOISE = Episode(
    Profile(
        damping=0.04,
        first_exponent=0.992,
        last_exponent=1.038,
        first_reinforcement=-0.004,
        last_reinforcement=0.093,
        first_noise=1.51,
        last_noise=0.5,
        threshold=3.31,
        period=6,
    ),
    sweeps=199,
    retention=0.21,
)
"""For large noise with fewer, which that would freeze too soon."""

LARGE = Episode(
    Profile(
        damping=0.17,
        first_exponent=0.927,
        last_exponent=1.015,
        first_reinforcement=-0.08,
        last_reinforcement=0.117,
        first_noise=2.4,
        last_noise=1.15,
        threshold=3.7,
        period=7,
    ),
    sweeps=170,
    retention=0.35,
)
"""For a large drawing. Without a guide, it also suits pictures that are not made of lines."""

DRAWING = Episode(
    Profile(
        damping=0.17,
        first_exponent=0.98,
        last_exponent=1.038,
        first_reinforcement=-0.053,
        last_reinforcement=0.12,
        first_noise=2.04,
        last_noise=1.0,
        threshold=3.87,
        period=6,
    ),
    sweeps=164,
    retention=0.3,
    guide=Continuity(
        first_strength=0.96,
        last_strength=0.94,
        corner=0.57,
        one_side=0.81,
        corner_and_side=0.64,
        both_sides=-0.22,
        square=-0.14,
        straight=-0.01,
        thin=-0.08,
        isolated=0.18,
    ),
)
"""For a large drawing of lines. It was fitted to find any solution soon."""

LIKENESS = Episode(
    Profile(
        damping=0.3,
        first_exponent=0.97,
        last_exponent=1.01,
        first_reinforcement=-0.164,
        last_reinforcement=0.02,
        first_noise=1.32,
        last_noise=0.66,
        threshold=3.79,
        period=7,
    ),
    sweeps=170,
    retention=0.47,
    guide=Continuity(
        first_strength=0.78,
        last_strength=1.3,
        corner=1.73,
        one_side=1.39,
        corner_and_side=0.36,
        both_sides=1.05,
        square=-0.7,
        straight=1.05,
        thin=1.86,
        isolated=-1.61,
    ),
)
"""Likewise, but fitted to come close to the picture that was drawn."""

PERTURBATION = Episode(
    Profile(
        damping=0,
        first_exponent=1.04,
        last_exponent=1.05,
        first_reinforcement=0.1,
        last_reinforcement=0.15,
        first_noise=1.5,
        last_noise=1.0,
        threshold=4,
        period=4,
    ),
    sweeps=8,
    retention=1.0,
)
"""After a solution, this shakes the messages just enough to reach another one nearby."""

# These take turns, since each fails on some puzzles that another solves at once.
_FOR_DRAWINGS = DRAWING, LIKENESS, LARGE
_FOR_LARGE_NOISE = DENSE_NOISE, SPARSE_NOISE
_FOR_STUBBORN_NOISE = STUBBORN, STUBBORN, SMALL

SMALL_SIDE = 30
"""The longest side of a small board."""

_GROWTH = 1.03  # for each episode; slow cooling suits hard puzzles, and many attempts the others
_FRESH_PERIOD = 3  # rounds; retained messages can hold the search in one basin
_UNGUIDED = 8  # episodes after the greedy one; the guide pays only on the puzzles that outlast them
_LEAST_CORRELATION = 0.1  # of a drawing; noise has none, and thin lines have about 0.4


def for_board(board: Board) -> Iterator[Episode]:
    """The episodes that suit a board's size and its clues."""
    if not is_small(board):
        return growing(_FOR_DRAWINGS if _is_drawing(board) else _FOR_LARGE_NOISE)
    return _for_small_board(guided=reach.FRUSTRATION.takes(*dimensions(board)))


def _for_small_board(guided: bool) -> Iterator[Episode]:
    yield GREEDY
    unguided = growing([SMALL])
    yield from itertools.islice(unguided, _UNGUIDED)
    yield from growing(_FOR_STUBBORN_NOISE) if guided else unguided


def is_small(board: Board) -> bool:
    """Whether no side is longer than `SMALL_SIDE`."""
    return max(board.height, board.width) <= SMALL_SIDE


def growing(patterns: Sequence[Episode]) -> Iterator[Episode]:
    """The patterns in turn, round after round, and ever longer."""
    for number, pattern in enumerate(itertools.cycle(patterns)):
        sweeps = int(pattern.sweeps * _GROWTH**number)
        is_fresh = number % (_FRESH_PERIOD * len(patterns)) == 0
        yield pattern._replace(sweeps=sweeps, retention=0.0 if is_fresh else pattern.retention)


def _is_drawing(board: Board) -> bool:
    """Whether a painted cell is followed by its own color clearly more often than in noise."""
    blocks = board.first[board.lines]
    painted = np.bincount(board.colors[:blocks], board.lengths[:blocks])  # each cell twice
    continued = 1 - blocks / painted.sum()
    by_chance = painted @ painted / (painted.sum() * 2 * board.height * board.width)
    return bool(continued - by_chance > _LEAST_CORRELATION * (1 - by_chance))
