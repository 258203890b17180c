"""Each stage alone, and the policy over them, against brute force and planted pictures."""

import itertools
import math

import numpy as np
import pytest

from nonogram_fast import Puzzle, Status, propagate, reference, solve
from nonogram_fast._kernels.cdcl.clauses import HEADER, SIZE
from nonogram_fast._kernels.cdcl.state import PROVING, SEEKING
from nonogram_fast._search.cdcl import CdclSolver
from nonogram_fast._search.episodes import LARGE, for_board
from nonogram_fast._search.stages import Stages
from tests.nonogram.brute_force import (
    all_solutions,
    as_bytes,
    dom,
    noise,
    rooks,
    scattered,
)
from tests.nonogram.stage_cases import (
    agree,
    cases,
    every_palette,
    exhaust,
    open_cases,
    probed,
    relaxed,
    stages_for,
)

EPISODE = LARGE._replace(retention=0.0)


@every_palette
def test_the_cases_are_varied(colors):
    assert {min(len(expected), 3) for _, _, expected in open_cases(colors)} == {0, 1, 2, 3}


@every_palette
def test_probing_loses_no_solution(colors):
    gained = 0
    for puzzle, stages, expected in open_cases(colors):
        if probed(stages):
            cells = stages.certain_cells()
            assert all_solutions(puzzle, cells) == expected
            gained += np.count_nonzero(cells) > np.count_nonzero(propagate(puzzle))
        else:
            assert not expected
    assert gained


@every_palette
def test_belief_propagation_finds_only_solutions_and_leaves_the_board(colors):
    hits = []
    for puzzle, stages, expected in open_cases(colors):
        guesses = [stages.beliefs.find(EPISODE._replace(sweeps=20)) for _ in range(3)]
        found = {guess.tobytes() for guess in guesses if guess is not None}
        assert found <= set(expected)
        assert np.array_equal(stages.certain_cells(), propagate(puzzle))
        hits += [bool(found)] if expected else []
    assert np.mean(hits) > 0.5


@pytest.mark.parametrize(
    ("shape", "density", "colors"),
    [((25, 25), 0.4, 1), ((30, 17), 0.4, 1), ((45, 70), 0.53, 1), ((33, 40), 0.5, 2)],
)
def test_belief_propagation_solves_noise(shape, density, colors):
    puzzle = scattered(shape, density, colors)
    beliefs = stages_for(puzzle).beliefs
    guesses = (beliefs.find(EPISODE) for _ in range(100))
    assert puzzle.check(next(guess for guess in guesses if guess is not None))


@pytest.mark.parametrize(("side", "density"), [(60, 0.35), (36, 0.45)])
def test_the_episodes_for_large_noise_solve_it(side, density):
    puzzle = scattered((side, side), density)
    stages = stages_for(puzzle)
    guesses = map(stages.anneal, itertools.islice(for_board(stages.board), 60))
    assert puzzle.check(next(guess for guess in guesses if guess is not None))


@every_palette
@pytest.mark.parametrize(
    "block_variables", [10**6, 40, 0], ids=["all blocks", "some blocks", "line solver only"]
)
def test_clause_learning_counts_as_brute_force_does(colors, block_variables):
    for _, stages, expected in open_cases(colors):
        cdcl = CdclSolver(stages.board, stages.budget, block_variables)
        assert as_bytes(exhaust(cdcl)) == expected


@every_palette
def test_backtracking_counts_as_brute_force_does_and_leaves_the_board(colors):
    for puzzle, stages, expected in open_cases(colors):
        assert as_bytes(stages.backtrack()) == expected
        assert stages.finished
        assert np.array_equal(stages.certain_cells(), propagate(puzzle))


@every_palette
def test_clause_learning_leaves_out_solutions_found_elsewhere(colors):
    for puzzle, stages, expected in open_cases(colors):
        for known in expected[:3]:
            stages.cdcl.block(np.frombuffer(known, np.int8).reshape(puzzle.shape).copy())
        assert as_bytes(exhaust(stages.cdcl)) == expected[3:]


def test_the_relaxation_loses_no_solution():
    gained = refuted = 0
    for puzzle, stages, expected in open_cases(1):
        if relaxed(stages, 200):
            cells = stages.certain_cells()
            assert all_solutions(puzzle, cells) == expected
            gained += np.count_nonzero(cells) > np.count_nonzero(propagate(puzzle))
        else:
            assert not expected
            refuted += 1
    assert gained
    assert refuted


def test_clause_learning_carries_on_after_the_relaxation():
    for _, stages, expected in open_cases(1):
        found = list(stages.learn(0))
        if not stages.finished and relaxed(stages, 48):
            found += exhaust(stages.cdcl)
        assert as_bytes(found) == expected


@pytest.mark.parametrize("n", [4, 12, 20])
def test_the_relaxation_alone_solves_a_puzzle_of_counting(n):
    stages = stages_for(dom(n))
    assert relaxed(stages, 3000)
    assert stages.certain_cells().all()
    assert dom(n).check(stages.certain_cells())


def make_reduction_due(cdcl):
    cdcl.state.reduced_at = -(10**9)


def clause_sizes(cdcl):
    sizes = []
    clause = HEADER
    while clause < cdcl.state.arena_end:
        sizes.append(cdcl.state.arena[clause + SIZE])
        clause += sizes[-1] + HEADER
    return sizes


def test_a_proof_survives_reductions():
    cdcl = stages_for(dom(11)).cdcl
    found = []
    while not cdcl.exhausted:
        make_reduction_due(cdcl)
        if (solution := cdcl.find(500)) is not None:
            found.append(solution)
            cdcl.block(solution)
    (solution,) = found
    assert dom(11).check(solution)
    assert cdcl.state.reductions


def test_a_reduction_forgets_about_half_of_the_clauses():
    pigeonhole = Puzzle([[1]] * 21, [[1]] * 20)  # every proof by resolution is very long
    cdcl = stages_for(pigeonhole).cdcl
    cdcl.find(1000)
    before = len(clause_sizes(cdcl))
    make_reduction_due(cdcl)
    cdcl.find(1)
    assert 0.3 * before < len(clause_sizes(cdcl)) < 0.7 * before


def test_vivification_shortens_clauses():
    mean_sizes = {}
    for mode in (SEEKING, PROVING):
        cdcl = stages_for(dom(16)).cdcl
        cdcl.block(solve(dom(16)).grid)
        cdcl.find(1000)
        cdcl.state.mode = mode
        make_reduction_due(cdcl)
        cdcl.find(1)
        mean_sizes[mode] = np.mean(clause_sizes(cdcl))
    assert mean_sizes[PROVING] < 0.9 * mean_sizes[SEEKING]


@pytest.mark.parametrize(("colors", "density"), [(1, 0.42), (2, 0.4)])
@pytest.mark.parametrize("block_variables", [10**6, 0], ids=["all blocks", "line solver only"])
def test_vivification_loses_no_solution(colors, density, block_variables):
    compared = 0
    for seed in range(30):
        puzzle = scattered((13, 13), density, colors, seed)
        expected = solve(puzzle, max_solutions=500, variant="backtrack").solutions
        if not 1 < len(expected) < 500:
            continue
        stages = stages_for(puzzle)
        cdcl = CdclSolver(stages.board, stages.budget, block_variables)
        found = []
        while not cdcl.exhausted:
            cdcl.state.mode = PROVING
            make_reduction_due(cdcl)
            if (solution := cdcl.find(5)) is not None:
                found.append(solution)
                cdcl.block(solution)
        assert as_bytes(found) == as_bytes(expected)
        compared += 1
    assert compared >= 10


@every_palette
def test_the_policy_counts_as_brute_force_does(colors):
    for seed, (puzzle, expected) in enumerate(cases(colors)):
        assert as_bytes(solve(puzzle, max_solutions=None, seed=seed).solutions) == expected
        verdict = (Status.IMPOSSIBLE, Status.UNIQUE, Status.MULTIPLE)[min(len(expected), 2)]
        assert solve(puzzle, seed=seed).status == verdict
        assert len(solve(puzzle, max_solutions=1, seed=seed).solutions) == min(len(expected), 1)


@every_palette
def test_start_grids_count_as_brute_force_does(colors):
    random = np.random.default_rng(colors)
    for puzzle, _ in cases(colors):
        picture = noise(random, puzzle.shape, 0.3, puzzle.colors)
        known = picture * (random.random(puzzle.shape) < 0.06)
        result = solve(puzzle, grid=known, max_solutions=None)
        assert as_bytes(result.solutions) == all_solutions(puzzle, known)


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize(
    ("beliefs_fit", "cdcl_fits"), [(False, True), (True, False), (False, False)]
)
def test_the_policy_counts_without_the_stages_that_do_not_fit(
    monkeypatch, colors, beliefs_fit, cdcl_fits
):
    monkeypatch.setattr(Stages, "beliefs_fit", lambda _: beliefs_fit)
    monkeypatch.setattr(Stages, "cdcl_fits", lambda _: cdcl_fits)
    for puzzle, expected in cases(colors)[::3]:
        assert as_bytes(solve(puzzle, max_solutions=None).solutions) == expected


@every_palette
def test_the_policy_counts_as_the_reference_does(colors):
    for seed in range(3):
        puzzle = scattered((9, 10), 0.4, colors, seed)
        fast, slow = (solver(puzzle, max_solutions=None) for solver in (solve, reference.solve))
        assert (fast.status, fast.line_solvable) == (slow.status, slow.line_solvable)
        assert as_bytes(fast.solutions) == as_bytes(slow.solutions)


def test_thousands_of_solutions():
    assert len(set(as_bytes(solve(rooks(7), max_solutions=None).solutions))) == math.factorial(7)


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("side", [30, 31, 62, 63, 130, 260])
def test_a_puzzle_keeps_its_solutions_at_the_far_end_of_long_lines(side, colors):
    for puzzle, _, expected in open_cases(colors)[:6]:
        padded = Puzzle(puzzle.rows, [[]] * (side - puzzle.width) + list(puzzle.columns))
        wide = solve(padded, max_solutions=None).solutions
        assert as_bytes(grid[:, -puzzle.width :] for grid in wide) == expected
        tall = solve(Puzzle(padded.columns, padded.rows), max_solutions=None).solutions
        assert as_bytes(grid.T[:, -puzzle.width :] for grid in tall) == expected


@pytest.mark.parametrize(
    ("shape", "density", "colors"),
    [((25, 25), 0.35, 1), ((12, 70), 0.4, 1), ((140, 9), 0.4, 1), ((30, 30), 0.3, 3)],
)
def test_no_stage_contradicts_a_planted_picture(shape, density, colors):
    for seed in range(4):
        puzzle = scattered(shape, density, colors, seed)
        stages = stages_for(puzzle)
        assert probed(stages)
        assert relaxed(stages, 64)
        stages.cdcl.find(300)
        assert not stages.cdcl.exhausted
        assert agree(stages.certain_cells(), puzzle.goal)
