"""The guides of belief propagation against their definitions, and the choice between them."""

import itertools

import numpy as np
import pytest

from benchmarks.drawings import drawing
from nonogram_fast._kernels.beliefs.lanes import LANES
from nonogram_fast._kernels.beliefs.state import Continuity, Frustration
from nonogram_fast._search.episodes import DRAWING, LIKENESS, STUBBORN, Episode, for_board
from tests.nonogram.brute_force import scattered
from tests.nonogram.marginals import PLAIN, computed_marginals, domains, messages
from tests.nonogram.stage_cases import every_palette, open_cases, stages_for

RING = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
"""A cell's neighbors, clockwise from the north."""


def guidance_after_a_sweep(puzzle, guide):
    """By row, column and channel. Only the columns that line logic leaves open have any."""
    stages = stages_for(puzzle)
    beliefs = stages.beliefs
    beliefs.find(Episode(PLAIN, 1, 0.0, guide))
    channels = beliefs.state.channels
    rows = puzzle.height + -puzzle.height % LANES
    vectors = beliefs.state.guidance.reshape(-1, rows, channels, LANES)[:, : puzzle.height]
    by_slot = vectors.transpose(1, 0, 3, 2).reshape(puzzle.height, -1, channels)
    assert (domains(stages.board).sum(axis=2) > 1).any(axis=0).all()
    states = [sum(length + 1 for length, _ in blocks) for blocks in puzzle.column_blocks]
    return by_slot[:, np.argsort(np.argsort(states, kind="stable"))]


def weight_of(ring, weights):
    """What one pattern of neighbors adds to the log odds of a cell."""
    by_quadrant = {
        (0, 0): 0,
        (0, 1): weights.corner,
        (1, 0): weights.one_side,
        (1, 1): weights.corner_and_side,
        (2, 0): weights.both_sides,
        (2, 1): weights.square,
    }
    total = sum(by_quadrant[ring[at] + ring[(at + 2) % 8], ring[at + 1]] for at in (0, 2, 4, 6))
    total += weights.straight * (ring[0] * ring[4] + ring[2] * ring[6])
    total += weights.thin * ((sum(ring) == ring[0] + ring[4]) + (sum(ring) == ring[2] + ring[6]))
    return total + weights.isolated * (not any(ring))


def expected_pull(probabilities, weights):
    """The mean of `weight_of` over all 256 patterns."""
    height, width = probabilities.shape
    framed = np.pad(probabilities, 1)
    neighbors = [framed[1 + down :, 1 + right :][:height, :width] for down, right in RING]
    pull = 0
    for ring in itertools.product((0, 1), repeat=8):
        chances = [p if painted else 1 - p for p, painted in zip(neighbors, ring, strict=True)]
        pull += weight_of(ring, weights) * np.prod(chances, axis=0)
    return weights.last_strength * pull


@pytest.mark.parametrize("colors", [1, 2])
def test_continuity_is_the_mean_over_all_patterns_of_neighbors(colors):
    puzzle = scattered((19, 21), 0.25, colors)
    marginals = computed_marginals(stages_for(puzzle), 1)
    guidance = guidance_after_a_sweep(puzzle, LIKENESS.guide)
    for color in range(1, colors + 1):
        expected = expected_pull(marginals[:, :, color], LIKENESS.guide)
        undecided = abs(marginals[:, :, color] - 0.5) < 0.499
        assert expected[undecided].std() > 0.3
        assert abs(guidance[:, :, color - 1 - colors] - expected)[undecided].max() < 0.15


def test_frustration_turns_the_cells_of_contradicted_lines_from_their_marginals():
    puzzle = scattered((19, 18), 0.25)
    allowed = domains(stages_for(puzzle).board)
    from_rows = messages(puzzle.row_blocks, allowed)
    to_columns = (allowed * from_rows).swapaxes(0, 1)
    from_columns = messages(puzzle.column_blocks, to_columns).swapaxes(0, 1)
    row_says, column_says = (np.log2(m[..., 1] / m[..., 0]) for m in (from_rows, from_columns))
    is_open = allowed.all(axis=2)
    opposed = is_open & (row_says * column_says < 0)
    conflicts = opposed * np.minimum(abs(row_says), abs(column_says))
    in_row, in_column = conflicts.sum(axis=1, keepdims=True), conflicts.sum(axis=0)
    heat = in_row / (in_row + 2) + in_column / (in_column + 2)
    expected = -heat * (row_says + column_says)

    guidance = guidance_after_a_sweep(puzzle, Frustration(half_heat=2, heat_rate=1, doubt=1))
    assert abs(expected[is_open]).mean() > 0.5
    assert abs(guidance[:, :, 0] - expected)[is_open].mean() < 0.15


@every_palette
def test_guided_episodes_find_only_solutions(colors):
    guided = [DRAWING, LIKENESS, STUBBORN] if colors == 1 else [DRAWING, LIKENESS]
    found = 0
    for _, stages, expected in open_cases(colors):
        for episode in guided:
            if episode is not STUBBORN or stages.board.values == 2:
                solution = stages.beliefs.find(episode._replace(sweeps=21))
                assert solution is None or solution.tobytes() in expected
                found += solution is not None
    assert found > 100


@pytest.mark.parametrize(
    ("puzzle", "guides"),
    [
        (drawing(0), {Continuity}),
        (drawing(0, colors=3), {Continuity}),
        (scattered((25, 25), 0.35), {Frustration}),
        (scattered((25, 25), 0.2, 2), set()),
        (scattered((40, 40), 0.2, 2), set()),
    ],
    ids=["drawing", "drawing in color", "noise", "noise in color", "large noise in color"],
)
def test_the_guide_suits_the_puzzle(puzzle, guides):
    episodes = itertools.islice(for_board(stages_for(puzzle).board), 20)
    assert {type(episode.guide) for episode in episodes if episode.guide} == guides
