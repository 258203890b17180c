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
_QUICK = Profile(
    damping=0, first_power=1.01, last_power=1.08, last_pull=0.26, first_noise=0.6, last_noise=0.1, **common
)
_MAIN = Profile(
    damping=0.08, first_power=0.94, last_power=1.04, last_pull=0.124, first_noise=2.3, last_noise=0.58, **common
)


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
    for turn in itertools.count():
        stages.clock.check()
        if small and not turn:
            guess = stages.guesser.find(_QUICK, 36, 0.0)
        else:
            guess = stages.guesser.find(_MAIN, int((60 if small else 40) * 1.05**turn), 0.23 if turn % 4 else 0.0)
        if guess is not None and guess.tobytes() not in seen:
            yield guess
            seen.add(guess.tobytes())
            stages.learner.steer(stages.guesser.leanings())
            stages.learner.forbid(guess)
        elif racing and turn < 20:
            continue
        elif not seen:
            stages.learner.steer(stages.guesser.leanings())
        conflicts = int(30 * 1.05 ** (turn - 20) if racing else 60 * 1.1**turn)
        while (solution := stages.learner.find(conflicts)) is not None:
            yield solution
            seen.add(solution.tobytes())
            stages.learner.forbid(solution)
            stages.clock.check()
        if stages.learner.exhausted:
            return
