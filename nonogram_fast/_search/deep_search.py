"""The big stages, for what the quick ones of `policy` have left or were not given.

Belief propagation finds solutions where there are many. The Lagrangian relaxation settles puzzles
that are a matter of counting. Clause learning repairs the near misses of belief propagation, and
proves that no solution is left. Nothing tells in advance which of them a puzzle needs, so they take
turns. Turns are counted in work, so runs repeat.
"""

from collections.abc import Iterator
from itertools import islice

from nonogram_fast._model import Grid
from nonogram_fast._search.episodes import PERTURBATION, Episode, for_board, is_small
from nonogram_fast._search.stages import Stages
from nonogram_fast._search.turns import SHORTEST_TURN, Turns

_EPISODES_BEFORE_PROBING = 3  # on a small board, where an episode costs less than probing
_EPISODES_BEFORE_BACKTRACKING = 10
_PERTURBATIONS = 3  # they often add a second solution, for much less than clause learning takes
_LONGEST_REPAIR = 100  # conflicts; a near miss is repaired soon or never
_RELAXATION_ROUNDS = 300  # for each turn; where it has no hope, it gives up for good within a few


def solutions(stages: Stages) -> Iterator[Grid]:
    """Every solution that no stage has given yet."""
    small = is_small(stages.board)
    episodes = for_board(stages.board)
    if small:
        yield from _anneal_until_solved(stages, islice(episodes, _EPISODES_BEFORE_PROBING))
    if not stages.probed:
        yield from stages.probe()
    if stages.finished:
        return
    if not stages.cdcl_fits():
        if stages.beliefs_fit():
            yield from _anneal_until_solved(stages, islice(episodes, _EPISODES_BEFORE_BACKTRACKING))
        yield from stages.backtrack()
    elif not stages.beliefs_fit():
        yield from stages.learn()
    else:
        yield from take_turns(stages, episodes, Turns(small), relaxing=True)


def anneal_and_learn(stages: Stages) -> Iterator[Grid]:
    """Every solution, by belief propagation and clause learning alone. Both must fit."""
    board = stages.board
    return take_turns(stages, for_board(board), Turns(is_small(board)), relaxing=False)


def take_turns(
    stages: Stages, episodes: Iterator[Episode], turns: Turns, relaxing: bool
) -> Iterator[Grid]:
    """Every solution, by those episodes in turns with the exact stages."""
    if stages.has_solution:
        yield from stages.learn(2 * SHORTEST_TURN)
    while not stages.finished:
        episode = next(episodes)
        yield from _anneal(stages, episode)
        turns.earn(episode, stages.has_solution)
        if turns.learning_due:
            if relaxing and turns.relaxation_due:
                stages.relax(_RELAXATION_ROUNDS)
            yield from _repair_and_learn(stages, turns.take_conflicts())


def _repair_and_learn(stages: Stages, conflicts: int) -> Iterator[Grid]:
    if not stages.has_solution:
        yield from stages.repair(min(conflicts, _LONGEST_REPAIR))
        conflicts -= _LONGEST_REPAIR
    if conflicts > 0:
        yield from stages.learn(conflicts)


def _anneal_until_solved(stages: Stages, episodes: Iterator[Episode]) -> Iterator[Grid]:
    for episode in episodes:
        yield from _anneal(stages, episode)
        if stages.has_solution:
            return


def _anneal(stages: Stages, episode: Episode) -> Iterator[Grid]:
    """What an episode finds, and perhaps one more solution near that."""
    first = stages.anneal(episode)
    if first is None:
        return
    yield first
    for _ in range(_PERTURBATIONS):
        second = stages.anneal(PERTURBATION)
        if second is not None:
            yield second
            return
