"""The ten rules and the talk's solver: against the line solver, their twins and the reference."""

import itertools

import numpy as np
import pytest

from nonogram_fast import Contradiction, Puzzle, reference, rules, solve_line
from nonogram_fast._explaining.sentences import REASONS
from nonogram_fast._explaining.steps import RULE_TECHNIQUES
from nonogram_fast._kernels.rules import driver, monochrome
from tests.nonogram.players import DOM, NEEDS_AN_EDGE, ctrl_c_ends, scattered

FUNCTIONS = [*rules.RULES, rules.apply_all]
BOTH = pytest.mark.parametrize("module", [rules, reference.rules], ids=["kernel", "twin"])


def line_of(text):
    return [{"#": 1, "x": -1, ".": 0}[char] for char in text]


def clue_of(line):
    return [len(list(run)) for value, run in itertools.groupby(line) if value > 0]


def outcome(function, line, clue):
    try:
        return function(line, clue).tolist()
    except Contradiction:
        return None


def is_part_of(line, fuller):
    return all(cell in (0, value) for cell, value in zip(line, fuller, strict=True))


@pytest.fixture(scope="module")
def states():
    """Each state of each clue on five cells, and long ones, some spoiled; with their solutions."""
    clues = {tuple(clue_of(line)) for line in itertools.product((0, 1), repeat=5)} | {(6,), (3, 2)}
    cases = list(itertools.product(itertools.product((-1, 0, 1), repeat=5), sorted(clues)))
    random = np.random.default_rng(1)
    for number in range(400):
        full = np.where(random.random(random.integers(6, 31)) < random.uniform(0.3, 0.75), 1, -1)
        line = full * (random.random(len(full)) < random.uniform(0.1, 0.6))
        if number % 4 == 0:
            line[random.integers(len(line))] = random.choice([-1, 1])
        cases.append((line.tolist(), clue_of(full)))
    return [(list(line), clue, outcome(solve_line, line, clue)) for line, clue in cases]


@pytest.mark.parametrize("rule", FUNCTIONS, ids=lambda rule: rule.__name__)
def test_a_rule_is_sound_and_equals_its_twin(rule, states):
    twin = getattr(reference.rules, rule.__name__)
    for line, clue, forced in states:
        found = outcome(rule, line, clue)
        assert found == outcome(twin, line, clue), (line, clue)
        if forced is not None:
            assert found is not None and is_part_of(found, forced), (line, clue)
        if found is not None:
            assert is_part_of(line, found), (line, clue)
            assert 0 in found or clue_of(found) == list(clue), (line, clue)


@pytest.mark.parametrize(("number", "rule"), list(enumerate(rules.RULES, 1)))
def test_a_rule_has_one_number_and_one_name_everywhere(number, rule, monkeypatch):
    calls = []
    monkeypatch.setattr(monochrome, rule.__name__, lambda *arguments: calls.append(arguments))
    driver.apply_rule(number, np.zeros(3, np.int8), np.ones(1, int), np.zeros(2, int))
    assert len(calls) == 1
    twin = reference.rules.RULES[number - 1]
    technique = RULE_TECHNIQUES[number].name.lower()
    assert rule.__name__ == twin.__name__ == REASONS[number].__name__ == technique


@BOTH
@pytest.mark.parametrize(
    ("number", "clue", "before", "after"),
    [
        (1, [6, 2], "..........", ".#####..#."),
        (2, [3, 2], "#.........", "###x......"),
        (3, [3], "...#......", "x..#..xxxx"),
        (4, [3, 3], "....x....x.", ".##.x.##.xx"),
        (5, [4, 2], ".#........", ".###......"),
        (6, [1, 3, 1], "....###.....", "...x###x...."),
        (7, [5, 1], ".....#....", "x....#...."),
        (8, [1, 1, 1, 2], "..#.#.......", ".x#x#x......"),
        (9, [1, 2, 1, 1], "...#.#......", "...#x#......"),
        (10, [1, 5, 2], "....x###.......", "....x#####x...."),
        (10, [1, 2, 3], "...##.....", "..x##x...."),
    ],
)
def test_each_rule_finds_its_example_from_either_end(module, number, clue, before, after):
    rule = module.RULES[number - 1]
    line = np.array(line_of(before), np.int8)
    assert rule(line, clue).tolist() == line_of(after)
    assert rule(line[::-1], clue[::-1]).tolist() == line_of(after)[::-1]
    assert line.tolist() == line_of(before)


@BOTH
@pytest.mark.parametrize(
    ("number", "clue", "line"),
    [
        (1, [4], "..x.."),
        (1, [3, 3], "....."),
        (2, [2], "###.."),
        (2, [], "....#"),
        (3, [2], ".#..#."),
        (4, [3], "..x.."),
        (5, [4, 1], ".#x......."),
        (7, [2, 1], "#.#...."),
        (8, [1, 3], ".##......"),
        (10, [2, 2], "...###..."),
    ],
)
def test_a_contradiction_is_reported_and_not_written_over(module, number, clue, line):
    with pytest.raises(Contradiction):
        module.RULES[number - 1](line_of(line), clue)


@BOTH
def test_what_the_rules_leave_alone(module):
    assert module.out_of_reach([0] * 5, [3]).tolist() == [0] * 5
    assert module.leading_ones_and_twos(line_of("...#.#.."), [2, 3]).tolist() == line_of("...#.#..")
    assert module.apply_all(line_of("..#..."), [1, 2]).tolist() == line_of("..#...")
    assert solve_line(line_of("..#..."), [1, 2]).tolist() == line_of(".x#...")


@BOTH
def test_empty_and_huge_clues(module):
    assert (
        module.overlap([0, 0], [0]).tolist() == module.identify_run([0, 0], []).tolist() == [-1, -1]
    )
    for rule, clue in itertools.product(module.RULES, ([2**31 - 1] * 3, [1] * 500)):
        with pytest.raises(Contradiction):
            rule([0, 1, 0], clue)


@BOTH
def test_bad_arguments(module):
    for line, clue in (([0, 2], [1]), ([0, 0], [-1]), ([0, 0], [(1, 2)]), ([[0]], [1]), ([], [])):
        with pytest.raises((ValueError, TypeError)) as caught:
            module.overlap(line, clue)
        assert caught.type is not Contradiction
    with pytest.raises(ValueError, match="2 colors"):
        module.solve(Puzzle.from_grid([[1, 2]]))
    with pytest.raises(TypeError, match="Puzzle"):
        module.solve("cottage.non")


@pytest.mark.parametrize(
    ("module", "shape", "count"),
    [(rules, (5, 6), 80), (reference.rules, (4, 4), 24)],
    ids=["kernel", "twin"],
)
def test_the_solver_lists_every_solution(module, shape, count):
    for seed in range(count):
        puzzle = scattered(seed, shape, 0.4)
        if seed % 3 == 0:  # most of these are impossible
            puzzle = Puzzle(puzzle.rows, puzzle.columns[1:] + puzzle.columns[:1])
        found = module.solve(puzzle, max_solutions=None)
        expected = reference.solve(puzzle, max_solutions=None)
        assert found.status == expected.status
        assert sorted(map(np.ndarray.tolist, found.solutions)) == sorted(
            map(np.ndarray.tolist, expected.solutions)
        )


@BOTH
def test_the_solver_reports_how_it_went(module):
    assert module.solve(Puzzle.from_grid([[1, 1, 0], [1, 0, 1]])).line_solvable
    result = module.solve(NEEDS_AN_EDGE)
    assert (result.status, result.line_solvable) == ("unique", False)
    assert module.solve(NEEDS_AN_EDGE, max_solutions=1).status == "solved"
    assert module.solve(NEEDS_AN_EDGE, timeout=0).status == "stopped"
    diagonals = Puzzle([[1], [1]], [[1], [1]], givens=[[1, 0], [0, 0]])
    assert module.solve(diagonals).grid.tolist() == [[1, -1], [-1, 1]]
    assert module.solve(diagonals, grid=[[0, 1], [0, 0]]).status == "impossible"
    assert module.solve(diagonals, grid=[[-1, 0], [0, 0]]).status == "impossible"


def test_the_solver_goes_on_where_pairs_of_edges_stall():
    result = rules.solve(DOM)
    assert result.status == "unique"
    assert DOM.check(result.grid)


def test_ctrl_c_ends_the_solver():
    rules.solve(DOM)
    assert ctrl_c_ends(lambda: rules.solve(scattered(0, (60, 60), 0.35)))
