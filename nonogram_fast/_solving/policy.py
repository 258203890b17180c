"""Which stage runs when.

Probing settles most published puzzles. Belief propagation finds solutions where there are many. Pricing settles
puzzles that are a matter of counting. Clause learning repairs the near misses of belief propagation, and proves that no
solution is left. Nothing tells in advance which of them a puzzle needs, so they take turns that grow. Turns are counted
in work, not in time, so runs repeat.
"""

import itertools
from collections.abc import Iterator

from nonogram_fast._model import Grid
from nonogram_fast._solving.episodes import NUDGE, Episode, for_large_boards, for_small_boards
from nonogram_fast._solving.stages import Stages

_SMALL_SIDE = 30
_OPENING = 3  # episodes on a small board, where they cost less than probing
_NUDGES = 3

# The conflicts that clause learning earns for each sweep. A conflict takes as long as three to ten sweeps.
_SHARE_SMALL, _SHARE_LARGE, _SHARE_AFTER_SOLUTION = 0.015, 0.25, 1.0
_SHARE_GROWTH, _MAX_SHARE_GROWTH = 1.05, 6
_SHORTEST_TURN, _LONGEST_REPAIR = 30, 100  # conflicts
_FIRST_PRICING = 2  # the number of the turn; most puzzles end before it
_PRICING_ROUNDS = 300  # for each turn; where it has no hope, it gives up for good within a few


def solutions(stages: Stages) -> Iterator[Grid]:
    """Every solution, once."""
    small = max(stages.board.height, stages.board.width) <= _SMALL_SIDE
    episodes = for_small_boards() if small else for_large_boards()
    for episode in itertools.islice(episodes, _OPENING if small else 0):
        yield from _guess(stages, episode)
        if stages.found:
            break
    yield from stages.probe()
    if stages.found:
        yield from stages.learn(2 * _SHORTEST_TURN)
    earned = 0.0
    for turn, episode in enumerate(episodes):
        if stages.finished:
            return
        yield from _guess(stages, episode)
        share = _SHARE_AFTER_SOLUTION if stages.found else _SHARE_SMALL if small else _SHARE_LARGE
        earned += episode.sweeps * share * min(_SHARE_GROWTH**turn, _MAX_SHARE_GROWTH)
        if earned >= _SHORTEST_TURN:
            yield from _deduce(stages, int(earned), with_pricing=turn >= _FIRST_PRICING)
            earned = 0.0


def _deduce(stages: Stages, conflicts: int, with_pricing: bool) -> Iterator[Grid]:
    """A turn of the exact stages. A near miss is repaired soon or never, so the rest goes to one long search."""
    if with_pricing:
        stages.price(_PRICING_ROUNDS)
    if not stages.found:
        yield from stages.repair(min(conflicts, _LONGEST_REPAIR))
        conflicts -= _LONGEST_REPAIR
    if conflicts > 0:
        yield from stages.learn(conflicts)


def _guess(stages: Stages, episode: Episode) -> Iterator[Grid]:
    """What an episode finds. A nudge often adds a second solution, for much less than clause learning would take."""
    if (first := stages.guess(episode)) is not None:
        yield first
        for _ in range(_NUDGES):
            if (second := stages.guess(NUDGE)) is not None:
                yield second
                return
