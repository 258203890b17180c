"""Which stage runs when.

Probing settles most published puzzles. Belief propagation finds solutions where there are many. Pricing settles puzzles
that are a matter of counting. Clause learning repairs the near misses of belief propagation, and proves that no solution
is left. Nothing tells in advance which of them a puzzle needs, so they take turns that grow. Turns are counted in work,
not in time, so runs repeat.

The constants were fitted to generated puzzles: noise for small boards, and drawings of curves and blobs for large ones.
"""

import itertools
from collections.abc import Generator, Iterator
from typing import NamedTuple

from nonogram_fast._kernels.beliefs.state import Profile
from nonogram_fast._model import Grid
from nonogram_fast._solving.stages import Stages

_SMALL_SIDE = 30

common = dict(memory=0.74, cap=15, field_cap=12, period=4)
QUICK = Profile(
    damping=0,
    first_power=1.04,
    last_power=1.05,
    first_pull=0.05,
    last_pull=0.35,
    first_noise=0.5,
    last_noise=0.1,
    sure=3.1,
    **common,
)
AGAIN = Profile(
    damping=0,
    first_power=1.04,
    last_power=1.05,
    first_pull=0.1,
    last_pull=0.15,
    first_noise=1.5,
    last_noise=1,
    sure=4,
    **common,
)
MAIN = Profile(
    damping=0.07,
    first_power=0.965,
    last_power=1.04,
    last_pull=0.145,
    first_noise=2.15,
    last_noise=0.55,
    sure=3.4,
    **common,
)
LARGE = Profile(
    damping=0.17,
    first_power=0.927,
    last_power=1.015,
    first_pull=-0.08,
    last_pull=0.117,
    first_noise=2.42,
    last_noise=1.15,
    sure=3.7,
    memory=0.78,
    cap=19,
    field_cap=12,
    period=7,
)


class K:
    quick, small, large, growth, keep, reset = 39, 70, 145, 1.05, 0.35, 3
    opening, tries, again = 3, 3, 8
    share_small, share_large, share_known, more, most, least = 0.02, 0.3, 1.0, 1.03, 6, 30
    every = 1
    price_turn, rounds = 2, 96


def solutions(stages: Stages) -> Iterator[Grid]:
    """Every solution, once."""
    small = max(stages.board.height, stages.board.width) <= _SMALL_SIDE
    episodes = _episodes(small)
    if small:
        for episode in itertools.islice(episodes, K.opening):
            if (yield from _guess(stages, episode)):
                break
    yield from stages.probe()
    conflicts, turn = 0.0, 0
    if stages.found and not stages.finished:
        yield from stages.learn(60)
    for number, episode in enumerate(episodes):
        if stages.finished:
            return
        yield from _guess(stages, episode)
        share = K.share_known if stages.found else K.share_small if small else K.share_large
        conflicts += episode[1] * share * min(K.more**number, K.most)
        if conflicts >= K.least:
            if number >= K.price_turn:
                stages.price(int(conflicts))
            if not stages.finished:
                yield from stages.learn(int(conflicts), turn < 6 or turn % K.every == 0)
            conflicts = 0
            turn += 1


def _episodes(small):
    if small:
        yield QUICK, int(K.quick), 0.0
    for number in itertools.count(small):
        yield (
            MAIN if small else LARGE,
            int((K.small if small else K.large) * K.growth**number),
            K.keep if number % K.reset else 0.0,
        )


def _guess(stages: Stages, episode) -> Generator[Grid, None, bool]:
    if (grid := stages.guess(*episode)) is None:
        return False
    yield grid
    for _ in range(K.tries):
        if (grid := stages.guess(AGAIN, K.again, 1.0)) is not None:
            yield grid
            break
    return True
