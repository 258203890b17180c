"""The whole solver on puzzles that Hypothesis draws. `make fuzz` runs these for long."""

import numpy as np
from hypothesis import given, strategies as st

from nonogram_fast import VARIANTS, Puzzle, count_solutions, solve
from tests.nonogram.brute_force import all_solutions, as_bytes, noise, scattered, small_puzzles
from tests.nonogram.stage_cases import agree

seeds = st.integers(0, 2**32)
palettes = st.integers(1, 3)


@given(seeds, palettes, st.floats(0, 0.15))
def test_every_variant_lists_what_brute_force_does(seed, colors, share_known):
    random = np.random.default_rng(seed)
    for puzzle in small_puzzles(2, colors, seed):
        stray = noise(random, puzzle.shape, 0.3, puzzle.colors)
        known = stray * (random.random(puzzle.shape) < share_known)
        expected = all_solutions(puzzle, known)
        assert count_solutions(puzzle, grid=known) == len(expected)
        for name, variant in VARIANTS.items():
            if variant.complete and (variant.takes_color or puzzle.colors == 1):
                result = solve(puzzle, grid=known, max_solutions=None, seed=seed, variant=name)
                assert as_bytes(result.solutions) == expected, name


@given(seeds, palettes, st.integers(8, 70), st.integers(8, 20), st.floats(0.3, 0.7))
def test_the_verdict_on_a_planted_picture_holds(seed, colors, height, width, density):
    puzzle = scattered((height, width), density, colors, seed)
    result = solve(puzzle, seed=seed, timeout=0.2)
    assert result.status != "impossible"
    assert all(map(puzzle.check, result.solutions))
    if result.status == "unique" or not result.solutions:
        assert agree(result.grid, puzzle.goal)
    turned = solve(Puzzle(puzzle.columns, puzzle.rows), seed=seed, timeout=0.2)
    assert result.status == turned.status or "stopped" in (result.status, turned.status)
