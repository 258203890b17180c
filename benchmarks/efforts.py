"""The puzzles and the measures of work for `fit_episodes`. Work is counted in sweeps."""

import itertools
from collections.abc import Iterator

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast import Puzzle, propagate
from nonogram_fast._comparing.generating import scattered
from nonogram_fast._search import episodes
from nonogram_fast._search.deep_search import take_turns
from nonogram_fast._search.episodes import Episode
from nonogram_fast._search.logic import apply_line_logic, board_for, load
from nonogram_fast._search.policy import PATIENCE
from nonogram_fast._search.stages import Stages
from nonogram_fast._search.turns import Turns

MAX_SWEEPS = 3000  # an unsolved puzzle costs twice this
MAX_SWEEPS_WITH_REPAIRS = 500  # likewise, before the last episode starts
SLOW_SWEEPS = 600  # a tournament puzzle that takes more than this is slow
DECIMATION_SWEEPS = 1  # a decimation takes about as long as this many sweeps
CONFLICT_SWEEPS = 4  # likewise for a conflict
LUCKY_SWEEPS = 100  # added to each effort of a slow puzzle, so that luck counts for less


def stages_for(puzzle: Puzzle, seed: int) -> Stages:
    board = board_for(puzzle)
    load(board, puzzle, None)
    apply_line_logic(board, puzzle, Budget())
    return Stages(board, Budget(), seed)


def tournament_noise(first: int) -> Iterator[Puzzle]:
    """25 x 25, at densities from 35% to 50%, on which line logic stalls."""
    for number in itertools.count(first):
        puzzle = scattered(25, np.random.default_rng(number).uniform(0.35, 0.5), number)
        if not propagate(puzzle).all():
            yield puzzle


def slow_noise(first: int) -> Iterator[Puzzle]:
    """The few of those that episodes without a guide are slow to solve with each of two seeds."""
    for puzzle in tournament_noise(first):
        efforts = (as_second(puzzle, seed, episodes.SMALL) for seed in (1, 2))
        if all(effort > SLOW_SWEEPS for effort in efforts):
            yield puzzle


def outlasts_quick_stages(puzzle: Puzzle) -> bool:
    if propagate(puzzle).all():
        return False
    stages = stages_for(puzzle, 0)
    return next(itertools.chain(stages.probe(), stages.backtrack(PATIENCE)), None) is None


def _to_next_solution(stages: Stages, schedule: Iterator[Episode]) -> float:
    effort = 0.0
    while effort < MAX_SWEEPS:
        episode = next(schedule)
        before = stages.beliefs.state.sweeps
        solution = stages.anneal(episode)
        sweeps = stages.beliefs.state.sweeps - before
        effort += sweeps * (1 + DECIMATION_SWEEPS / episode.profile.period)
        if solution is not None:
            return effort
    return 2 * MAX_SWEEPS


def as_first(puzzle: Puzzle, seed: int, episode: Episode) -> float:
    """With the episode in the place of the greedy one."""
    schedule = itertools.chain([episode], episodes.growing([episodes.SMALL]))
    return _to_next_solution(stages_for(puzzle, seed), schedule)


def as_second(puzzle: Puzzle, seed: int, episode: Episode) -> float:
    """With the episode as the pattern for those after the greedy one."""
    schedule = itertools.chain([episodes.GREEDY], episodes.growing([episode]))
    return _to_next_solution(stages_for(puzzle, seed), schedule)


def alone(puzzle: Puzzle, seed: int, episode: Episode) -> float:
    """With the episode as the pattern for all."""
    return LUCKY_SWEEPS + _to_next_solution(stages_for(puzzle, seed), episodes.growing([episode]))


def to_another(puzzle: Puzzle, seed: int, episode: Episode) -> float:
    """From a first solution to a second."""
    stages = stages_for(puzzle, seed)
    _to_next_solution(stages, episodes.for_board(stages.board))
    return _to_next_solution(stages, itertools.repeat(episode))


def with_repairs(puzzle: Puzzle, seed: int, episode: Episode) -> float:
    """To a first solution, with the episode as the pattern, in turns with clause learning."""
    stages = stages_for(puzzle, seed)

    def schedule() -> Iterator[Episode]:
        for grown in episodes.growing([episode]):
            if stages.stats().sweeps > MAX_SWEEPS_WITH_REPAIRS:
                raise TimeoutError
            yield grown

    penalty = 1
    try:
        next(take_turns(stages, schedule(), Turns(small=False), relaxing=False))
    except TimeoutError:
        penalty = 2
    stats = stages.stats()
    return penalty * (stats.sweeps + CONFLICT_SWEEPS * stats.conflicts)


def unlikeness(puzzle: Puzzle, seed: int, episode: Episode) -> float:
    """Not work, but the percentage of the picture's painted cells that one episode misses."""
    assert puzzle.goal is not None
    stages = stages_for(puzzle, seed)
    stages.anneal(episode._replace(sweeps=episodes.LIKENESS.sweeps))
    missed = stages.beliefs.log_odds().argmax(axis=2) != puzzle.goal
    return 10 + 100 * missed[puzzle.goal > 0].mean()  # the 10 keeps the logarithm finite
