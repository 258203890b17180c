"""Which stage runs when.

Probing settles most published puzzles. Belief propagation finds solutions where there are many. Clause learning repairs
its near misses, finds a second solution next to the first, and proves that none is left. Nothing tells in advance which
of the last two a puzzle needs, so they take turns that grow. Turns are counted in work, not time, so runs repeat.
"""

import itertools
from collections.abc import Iterator

from nonogram_fast._kernels.beliefs.state import Profile
from nonogram_fast._model import Grid
from nonogram_fast._solving.stages import Stages

_SMALL_SIDE = 30

common = dict(first_pull=0, memory=0.78, cap=12, field_cap=12, sure=4, period=4)
QUICK = Profile(damping=0, first_power=1.01, last_power=1.08, last_pull=0.26, first_noise=0.6, last_noise=0.1, **common)
MAIN = Profile(
    damping=0.08, first_power=0.94, last_power=1.04, last_pull=0.124, first_noise=2.3, last_noise=0.58, **common
)


class K:
    quick, small, large, growth, keep, reset = 36, 60, 40, 1.05, 0.23, 4
    patience, race, conflicts, more = 20, 30, 60, 1.1
    price_turn, rounds = 3, 96


def solutions(stages: Stages, first_only: bool) -> Iterator[Grid]:
    """Every solution, once."""
    small = max(stages.board.height, stages.board.width) <= _SMALL_SIDE
    racing = small and first_only
    if not racing:
        if not stages.probe():
            return
        if (grid := stages.certain_cells()).all():
            yield grid
            return
    seen: set[bytes] = set()
    unforbidden: list[Grid] = []
    for turn in itertools.count():
        stages.clock.check()
        if small and turn == len(seen):
            guess = stages.guesser.find(QUICK, int(K.quick), 0.0)
        else:
            guess = stages.guesser.find(
                MAIN, int((K.small if small else K.large) * K.growth**turn), K.keep if turn % K.reset else 0.0
            )
        if guess is not None and guess.tobytes() not in seen:
            yield guess
            seen.add(guess.tobytes())
            unforbidden.append(guess)
            if not turn:
                continue
        elif racing and turn < K.patience:
            continue
        if turn >= K.price_turn and not stages.price(K.rounds):
            return
        if unforbidden or not seen:
            stages.learner.steer(stages.guesser.leanings())
        while unforbidden:
            stages.learner.forbid(unforbidden.pop())
        conflicts = int(K.race * 1.05 ** (turn - K.patience) if racing else K.conflicts * K.more**turn)
        while (solution := stages.learner.find(conflicts)) is not None:
            yield solution
            seen.add(solution.tobytes())
            stages.learner.forbid(solution)
            stages.clock.check()
        if stages.learner.exhausted:
            return
