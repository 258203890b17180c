"""The ladder: every variant against brute force, and the first four against their twins."""

import numpy as np
import pytest

from nonogram_fast import (
    VARIANTS,
    Puzzle,
    Stats,
    Status,
    UnsupportedPuzzle,
    propagate,
    reference,
    solve,
    solve_many,
)
from nonogram_fast._search import reach
from nonogram_fast._search.cdcl import MAX_CELL_VARIABLES
from tests.nonogram.brute_force import all_solutions, as_bytes, dom, noise, rooks, scattered
from tests.nonogram.stage_cases import cases, stalls

VERDICTS = (Status.IMPOSSIBLE, Status.UNIQUE, Status.MULTIPLE)


def with_palettes(variants):
    pairs = [
        (variant.name, colors)
        for variant in variants
        for colors in ((1, 3) if variant.takes_color else (1,))
    ]
    return pytest.mark.parametrize(("variant", "colors"), pairs)


every_complete_variant = with_palettes(each for each in VARIANTS.values() if each.complete)
every_twin = with_palettes(each for each in VARIANTS.values() if each.has_twin)


def test_the_ladder():
    assert " ".join(VARIANTS) == "line-logic rules backtrack probing cdcl beliefs auto"
    assert [variant.has_twin for variant in VARIANTS.values()] == [True] * 4 + [False] * 3


@every_complete_variant
def test_a_complete_variant_counts_as_brute_force_does(variant, colors):
    step = 7 if variant == "rules" else 2  # hypotheses make listing slow
    for puzzle, expected in cases(colors)[::step]:
        assert as_bytes(solve(puzzle, max_solutions=None, variant=variant).solutions) == expected
        assert solve(puzzle, variant=variant).status == VERDICTS[min(len(expected), 2)]


@every_complete_variant
def test_a_complete_variant_keeps_a_start_grid(variant, colors):
    random = np.random.default_rng(colors)
    for puzzle, _ in cases(colors)[::8]:
        known = noise(random, puzzle.shape, 0.3, puzzle.colors)
        known *= random.random(puzzle.shape) < 0.06
        result = solve(puzzle, grid=known, max_solutions=None, variant=variant)
        assert as_bytes(result.solutions) == all_solutions(puzzle, known)


@pytest.mark.parametrize("colors", [1, 3])
def test_line_logic_is_right_or_undecided(colors):
    for puzzle, expected in cases(colors):
        result = solve(puzzle, variant="line-logic")
        if stalls(puzzle):
            assert repr(result) == "<Result: stopped (line logic can decide no more cells)>"
            assert np.array_equal(result.grid, propagate(puzzle))
        else:
            assert (result.status, as_bytes(result.solutions)) == (
                VERDICTS[len(expected)],
                expected,
            )


@every_twin
def test_a_twin_finds_the_same_solutions_with_the_same_work(variant, colors):
    def course(solver, puzzle, wanted):
        result = solver(puzzle, max_solutions=wanted, variant=variant)
        solutions = [solution.tobytes() for solution in result.solutions]
        return (
            result.status,
            result.line_solvable,
            solutions,
            result.stats._replace(seconds=0).as_dict(),
        )

    unbalanced = Puzzle([[1], [1], [1]], [[1], [1]])
    for number, (puzzle, _) in enumerate([(unbalanced, []), *cases(colors)[::13]]):
        wanted = (1, 2, 5)[number % 3]
        assert course(solve, puzzle, wanted) == course(reference.solve, puzzle, wanted)


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("line-logic", "lines"),
        ("rules", "lines probes guesses"),
        ("backtrack", "lines guesses"),
        ("probing", "lines probes guesses"),
        ("cdcl", "lines conflicts guesses"),
        ("beliefs", "lines sweeps conflicts guesses"),
    ],
)
def test_a_variant_does_only_its_own_kinds_of_work(variant, counts):
    results = [solve(puzzle, max_solutions=None, variant=variant) for puzzle in (rooks(4), dom(5))]
    done = {name for result in results for name, count in result.stats.as_dict().items() if count}
    assert done == {"seconds", *counts.split()}


def test_a_search_without_dead_ends_makes_two_guesses_for_each_further_solution():
    assert solve(rooks(5), max_solutions=None, variant="backtrack").stats.guesses == 2 * (120 - 1)


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "line-logic"])
def test_a_stopped_variant_tells_its_work_and_only_certain_cells(variant):
    solve(rooks(3), max_solutions=None, variant=variant)
    pigeonhole = Puzzle([[1]] * 40 + [[2]] * 2, [[1]] * 40 + [[2]] * 2)
    result = solve(pigeonhole, max_solutions=None, timeout=0.05, variant=variant)
    assert (result.status, result.reason) == ("stopped", "the time limit of 0.05 s was reached")
    assert result.stats.lines
    assert result.solutions or not result.grid.any()


def test_stats_have_six_fields():
    stats = Stats(0.5, 1, 2, 3, 4, guesses=5)
    assert stats == tuple(stats.as_dict().values()) == (0.5, 1, 2, 3, 4, 5)


@pytest.mark.parametrize("variant", VARIANTS)
def test_solve_many_takes_a_variant(variant):
    puzzles = [dom(3), rooks(3), rooks(1)]
    results = solve_many(puzzles, threads=2, variant=variant)
    alone = [solve(puzzle, variant=variant) for puzzle in puzzles]
    assert [(each.status, each.stats[1:]) for each in results] == [
        (each.status, each.stats[1:]) for each in alone
    ]


def test_a_variant_says_why_it_cannot_take_a_puzzle():
    colored = scattered((5, 5), 0.5, 3)
    for solver in (solve, reference.solve):
        with pytest.raises(UnsupportedPuzzle, match="black and white, but the puzzle has 3 colors"):
            solver(colored, variant="rules")
    with pytest.raises(UnsupportedPuzzle, match="puzzle 2: the variant rules"):
        solve_many([rooks(2), colored], variant="rules")
    large = Puzzle([[(1, 3)]] * 1000, [[(1, 3)]] * 1000)
    with pytest.raises(UnsupportedPuzzle, match=r"500,000 cells in 3 colors, but .* 1,000,000"):
        solve(large, variant="cdcl")
    assert min(reach.BELIEFS.size, MAX_CELL_VARIABLES // 2) >= reach.LEARNING.size


def test_unknown_variants():
    with pytest.raises(ValueError, match=r"one of line-logic, .*, auto, not 'fast'"):
        solve(rooks(2), variant="fast")
    with pytest.raises(TypeError, match="variant"):
        solve_many([], variant=3)
    with pytest.raises(ValueError, match="backtrack, probing, not 'cdcl'"):
        reference.solve(rooks(2), variant="cdcl")
