"""The marginals of belief propagation against enumeration, and one decimation against the other."""

import numpy as np
import pytest

from _fastcore.compiler.pointers import function_pointer
from nonogram_fast import Puzzle
from nonogram_fast._kernels.beliefs.decimation import decimate
from nonogram_fast._kernels.beliefs.state import MAX_MESSAGE, Profile
from nonogram_fast._search.episodes import GREEDY, Episode
from tests.nonogram.brute_force import scattered
from tests.nonogram.test_stages import open_cases, stages_for

PLAIN = Profile(first_exponent=1, last_exponent=1, period=1000)
"""No damping, no field and no decimation."""


def placements(blocks, length):
    """Every way to fill a line, with 0 for the background."""
    if not blocks:
        yield [0] * length
        return
    (size, color), *rest = blocks
    gap = [0] if rest and rest[0][1] == color else []
    for start in range(length - size - len(gap) + 1):
        head = [0] * start + [color] * size + gap
        for tail in placements(rest, length - len(head)):
            yield head + tail


def messages(clues, weights):
    """By line, place and value: the weight of the placements that have it, without its own."""
    _, length, values = weights.shape
    sums = []
    for blocks, line in zip(clues, weights, strict=True):
        has_value = np.eye(values)[list(placements(blocks, length))]
        products = (has_value * line).sum(axis=2).prod(axis=1)
        sums.append(np.tensordot(products, has_value, 1))
    odds = np.array(sums) / np.where(weights > 0, weights, 1)
    return np.maximum(odds / odds.max(axis=2, keepdims=True), 2**-MAX_MESSAGE)


def enumerated_marginals(puzzle, allowed, sweeps):
    from_columns = np.ones(allowed.shape)
    for _ in range(sweeps):
        from_rows = messages(puzzle.row_blocks, allowed * from_columns)
        to_columns = (allowed * from_rows).swapaxes(0, 1)
        from_columns = messages(puzzle.column_blocks, to_columns).swapaxes(0, 1)
    return normalized(allowed * from_rows * from_columns)


def computed_marginals(stages, sweeps):
    stages.beliefs.find(Episode(PLAIN, sweeps, 0.0))
    log_odds = stages.beliefs.log_odds().astype(float)
    return normalized(2 ** np.minimum(log_odds, 0))


def normalized(weights):
    return weights / weights.sum(axis=2, keepdims=True)


def domains(board):
    """By row, column and value: whether the board allows it."""
    masks = board.domains.reshape(board.lines, board.values, board.words)[: board.height]
    bits = np.unpackbits(masks.view(np.uint8), axis=2, bitorder="little")
    return bits[:, :, 1 : board.width + 1].swapaxes(1, 2)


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
