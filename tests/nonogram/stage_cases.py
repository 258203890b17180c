"""Small puzzles with all their solutions, and the stages set up on them."""

import functools
import itertools

import pytest

from _fastcore.budget import Budget
from nonogram_fast import Contradiction, propagate
from nonogram_fast._search.logic import apply_line_logic, board_for, load
from nonogram_fast._search.stages import Stages
from tests.nonogram.brute_force import (
    all_solutions,
    small_puzzles,
)

every_palette = pytest.mark.parametrize("colors", [1, 2, 3])


@functools.cache
def cases(colors):
    """Puzzles with all their solutions. Most are ones on which line logic stalls."""
    stalling = itertools.islice(filter(stalls, small_puzzles(10_000, colors, seed=1)), 150)
    return [(puzzle, all_solutions(puzzle)) for puzzle in (*small_puzzles(40, colors), *stalling)]


def stalls(puzzle):
    try:
        return not propagate(puzzle).all()
    except Contradiction:
        return False


def stages_for(puzzle, known=None, budget=None):
    """The stages after line logic. Only they are under `budget`."""
    board = board_for(puzzle)
    load(board, puzzle, known, check_totals=False)
    apply_line_logic(board, puzzle, Budget())
    return Stages(board, budget or Budget(), seed=0)


def open_cases(colors):
    return [
        (puzzle, stages_for(puzzle), expected)
        for puzzle, expected in cases(colors)
        if stalls(puzzle)
    ]


def probed(stages):
    """Whether probing leaves any solution."""
    return bool(list(stages.probe())) or not stages.finished


def relaxed(stages, rounds):
    """Whether the Lagrangian relaxation leaves any solution."""
    stages.relax(rounds)
    return not stages.finished


def agree(cells, picture):
    return ((cells == picture) | (cells == 0)).all()


def exhaust(cdcl):
    found = []
    while not cdcl.exhausted:
        if (solution := cdcl.find(50)) is not None:
            found.append(solution)
            cdcl.block(solution)
    return found
