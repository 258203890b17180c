"""The marginals of belief propagation against enumeration, and one decimation against the other."""

import numpy as np
import pytest

from _fastcore.compiler.pointers import function_pointer
from nonogram_fast import Puzzle
from nonogram_fast._kernels.beliefs.decimation import decimate
from nonogram_fast._search.episodes import GREEDY
from tests.nonogram.brute_force import scattered
from tests.nonogram.marginals import (
    computed_marginals,
    domains,
    enumerated_marginals,
    normalized,
)
from tests.nonogram.stage_cases import open_cases, stages_for


def diagonal_strokes(side, colors):
    """Two long blocks in most lines, so that even long lines have few placements."""
    row, column = np.indices((side, side))
    diagonal = (row + column) % side
    return Puzzle.from_grid(np.select([diagonal < 7, abs(diagonal - 20) < 3], [1, colors]))


@pytest.mark.parametrize(
    ("puzzle", "sweeps", "tolerance"),
    [
        (scattered((9, 11), 0.35), 1, 0.06),
        (scattered((19, 8), 0.3), 2, 0.06),
        (scattered((12, 12), 0.25, 2), 1, 0.06),
        (scattered((14, 14), 0.2, 3), 1, 0.06),
        (scattered((14, 14), 0.2, 5), 1, 0.06),
        (diagonal_strokes(40, 1), 1, 0.06),
        (diagonal_strokes(40, 2), 1, 0.15),
    ],
    ids=[
        "small",
        "groups",
        "2 colors",
        "3 colors",
        "5 colors",
        "long lines",
        "long lines in color",
    ],
)
def test_marginals_are_those_of_enumeration(puzzle, sweeps, tolerance):
    """The kernels' logarithms and powers are off by up to 6%, which adds up along a line."""
    stages = stages_for(puzzle)
    allowed = domains(stages.board)
    expected = enumerated_marginals(puzzle, allowed, sweeps)
    assert abs(normalized(allowed) - expected).max() > 0.3  # the messages matter
    errors = abs(computed_marginals(stages, sweeps) - expected)
    assert errors.max() < tolerance
    assert errors.mean() < tolerance / 4


def test_both_decimations_end_alike():
    puzzles = [puzzle for puzzle, _, _ in open_cases(1)[:40]]
    puzzles += [scattered(shape, 0.4) for shape in [(30, 30), (25, 25), (30, 7), (17, 30)]]
    outcomes = set()
    for puzzle in puzzles:
        simd = stages_for(puzzle).beliefs
        general = stages_for(puzzle).beliefs
        general.state.decimate = function_pointer(decimate)
        assert general.state.decimate != simd.state.decimate
        for _ in range(5):
            solution = simd.find(GREEDY)
            assert np.array_equal(general.find(GREEDY), solution)
            assert general.state.sweeps == simd.state.sweeps
            outcomes.add(solution is None)
    assert outcomes == {False, True}
