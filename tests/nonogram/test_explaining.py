"""`explain`, `hint` and `mistakes`, against the reference and slow restatements of techniques."""

import functools
import itertools
import re

import numpy as np
import pytest

from _fastcore.budget import Budget
from nonogram_fast import (
    Contradiction,
    Line,
    Puzzle,
    Technique,
    explain,
    hint,
    mistakes,
    propagate,
    reference,
    rules,
    solve,
    solve_line,
)
from nonogram_fast._deducing.line_logic import Placements, decided, domains_of
from nonogram_fast._explaining.color_names import color_names
from nonogram_fast._explaining.explainer import Explainer
from nonogram_fast._explaining.rating import rate
from nonogram_fast._model.clues import blocks_of
from tests.nonogram.players import (
    DOM,
    NEEDS_AN_EDGE,
    TWO_SOLUTIONS,
    Countdown,
    clues_of,
    ctrl_c_ends,
    scattered,
)

ORDER = list(Technique)
DIAGONALS = Puzzle([[1], [1]], [[1], [1]])


@pytest.fixture(scope="module")
def plain():
    return [
        explain(puzzle) for puzzle in (DOM, *(scattered(seed, (9, 9), 0.45) for seed in range(64)))
    ]


@pytest.fixture(scope="module")
def colored():
    return [explain(scattered(seed, (6, 7), 0.55, 2 + seed % 2)) for seed in range(80)]


def moments(explanations):
    """Each step, with its puzzle and the grid before it."""
    for explanation in explanations:
        for number, step in enumerate(explanation.steps):
            yield explanation.puzzle, explanation.grid_after(number), step


def lines_of(puzzle, grid):
    """Each line's view in `grid` and its blocks."""
    return {
        line: (grid[line.index] if line.kind == "row" else grid[:, line.index], blocks)
        for line, blocks in clues_of(puzzle).items()
    }


def listed(cells, blocks, colors=1):
    """The placements of a line, by brute force."""
    choices = [[cell] if cell else [-1, *range(1, colors + 1)] for cell in cells]
    return [
        line for line in itertools.product(*choices) if blocks_of(np.array(line, np.int8)) == blocks
    ]


def test_the_steps_find_exactly_the_cells_that_all_solutions_share(plain, colored):
    for explanation in plain + colored:
        result = solve(explanation.puzzle, max_solutions=None)
        solutions = np.array(result.solutions)
        grid = explanation.start.copy()
        for step in explanation.steps:
            assert step.cells
            for square, value in zip(step.cells, step.values, strict=True):
                assert grid[square] == 0
                grid[square] = value
        shared = np.where((solutions == solutions[0]).all(axis=0), solutions[0], 0)
        assert grid.tolist() == explanation.grid.tolist() == shared.tolist()
        assert explanation.status == result.status
    assert {step.technique for _, _, step in moments(plain + colored)} == set(Technique)


def test_no_simpler_technique_would_have_made_progress(plain):
    techniques = [*rules.RULES, solve_line]

    @functools.cache  # most lines are the same from step to step
    def simplest_rank(cells, blocks):
        if blocks_of(cells) == blocks:
            return ORDER.index(Technique.FINISHED_LINE)
        fruitful = (tuple(technique(cells, blocks)) != cells for technique in techniques)
        return next(itertools.compress(itertools.count(1), fruitful), len(ORDER))

    for puzzle, grid, step in moments(plain):
        for cells, blocks in lines_of(puzzle, grid).values():
            if not cells.all():
                rank = simplest_rank(tuple(cells.tolist()), blocks)
                assert rank >= ORDER.index(step.technique), step


def test_a_line_step_follows_from_its_line_by_the_technique_that_it_names(plain, colored):
    for puzzle, grid, step in moments(plain + colored):
        rank = ORDER.index(step.technique)
        cells, blocks = lines_of(puzzle, grid)[step.line]
        if rank <= ORDER.index(Technique.LINE_LOGIC):
            technique = (
                rules.RULES[rank - 1] if 1 <= rank <= 10 and puzzle.colors == 1 else solve_line
            )
            cells[:] = technique(cells, blocks)
            assert tuple(grid[square] for square in step.cells) == step.values, step


def what_an_edge_shows(puzzle, grid, edge):
    survivors = []
    for placement in listed(*lines_of(puzzle, grid)[edge]):
        trial = grid.copy()
        lines_of(puzzle, trial)[edge][0][:] = placement
        try:
            survivors.append(propagate(puzzle, trial))
        except Contradiction:
            continue
    return survivors[0] * (np.array(survivors) == survivors[0]).all(0)


def test_a_hypothesis_takes_the_fruitful_edge_with_the_fewest_placements(plain):
    for puzzle, grid, step in moments(plain[1:]):
        if step.technique.stars < 4:
            continue
        rows, columns = np.nonzero(grid == 0)
        edges = [
            Line(kind, end(at))
            for kind, at in (("row", rows), ("column", columns))
            for end in (min, max)
        ]
        shown = {edge: what_an_edge_shows(puzzle, grid, edge) for edge in edges}
        counts = {
            edge: len(listed(*lines_of(puzzle, grid)[edge]))
            for edge in edges
            if (shown[edge] != grid).any()
        }
        assert bool(counts) == (step.technique == Technique.EDGE), step
        if counts:
            assert counts[step.line] == min(counts.values()), step
            assert tuple(shown[step.line][square] for square in step.cells) == step.values, step


def test_placements_are_counted_and_ranked_as_brute_force_lists_them():
    random = np.random.default_rng(0)
    for colors in (1, 2) * 20:
        full = random.choice(np.array([-1, -1, *range(1, colors + 1)], np.int8), 7)
        cells = full * (random.random(7) < 0.3)
        blocks = blocks_of(full)
        placements = Placements(blocks, domains_of(cells, colors))
        ranked = [tuple(placements.cells(rank)) for rank in range(int(placements.count))]
        assert sorted(ranked) == listed(cells, blocks, colors)
        assert (
            decided(placements.used_domains()).tolist()
            == reference.solve_line(cells, blocks).tolist()
        )
    blocks = [(length, 1) for length in (2, 2, 1, 3, 2, 1, 1)]
    assert Placements(blocks, domains_of(np.zeros(30, np.int8), 1)).count == 50_388  # 19 choose 7


def test_a_sentence_names_its_line_and_ends_with_its_cells(plain):
    for _, _, step in moments(plain):
        assert step.sentence.lower().startswith(f"{step.line} (")
        if step.technique.stars <= 3:
            instruction = step.sentence.rsplit(". ", 1)[1].lower()
            told = {}
            for verb, places in re.findall(
                r"(fill|cross out) \w+ ((?:[-\d, ]|and \d)+)", instruction
            ):
                for low, high in re.findall(r"(\d+)(?:-(\d+))?", places):
                    told |= dict.fromkeys(
                        range(int(low) - 1, int(high or low)), 1 if verb == "fill" else -1
                    )
            places = [square[step.line.kind == "row"] for square in step.cells]
            assert told == dict(zip(places, step.values, strict=True)), step


def test_the_words_of_a_short_solve():
    assert str(explain(NEEDS_AN_EDGE)).splitlines()[2:5] == [
        " 3. Row 2 (1 1): all its blocks are complete. Cross out columns 2 and 4. [finished line]",
        " 4. Column 1 (2): no line decides anything alone, so try both ways to fit this clue and"
        " follow the consequences. If you fill row 3, column 2 ends up with no way to meet its"
        " clue. That leaves one way. Fill row 1, and cross out row 3. [edge hypothesis]",
        " 5. Row 3 (2): the 2 must lie in columns 2-4, with 1 cell to spare. Pushed fully left or"
        " right, it covers column 3. Fill column 3. [overlap]",
    ]


def test_colors_go_by_name():
    flag = Puzzle.from_grid([[1, 1, 2]], palette=["#ffffff", "#d62728", "#1f77b4"])
    assert hint(flag).sentence == (
        "Row 1 (2 red, 1 blue): the blocks take up the whole row."
        " Paint columns 1-2 red, and column 3 blue."
    )
    palette = ("#ffffff", "#004400", "#66ee66", "#ff0000", "#fe0000", "#808080")
    assert color_names(palette)[1:] == ("dark green", "light green", "#ff0000", "#fe0000", "gray")


def test_stars_follow_the_hardest_technique(plain, colored):
    stars = [1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5]
    assert [technique.stars for technique in Technique] == stars
    unique = [explanation for explanation in plain + colored if explanation.status == "unique"]
    assert {explanation.stars for explanation in unique} == {1, 2, 3, 4, 5}
    for explanation in unique:
        assert explanation.stars == max(step.technique.stars for step in explanation.steps)
        assert (explanation.stars <= 3) == solve(explanation.puzzle).line_solvable
        assert rate(explanation.puzzle, Budget()) == explanation.stars
        assert rate(explanation.puzzle, Budget(), 2) == min(explanation.stars, 3)


def test_an_ambiguous_puzzle_stops_at_what_is_certain():
    explanation = explain(TWO_SOLUTIONS)
    assert (explanation.status, explanation.stars) == ("multiple", 5)
    assert np.argwhere(explanation.grid == 0).tolist() == [[0, 3], [0, 4], [2, 3], [2, 4]]
    assert "more than one solution" in explanation.conclusion
    assert "row 1 (columns 4-5) and row 3 (columns 4-5)" in explanation.conclusion
    assert hint(TWO_SOLUTIONS, explanation.grid) is None


@pytest.mark.parametrize(
    ("rows", "columns", "cause"),
    [
        ([[2], [1]], [[1], [1]], "rows total 3 and the columns total 2"),
        ([[2], []], [[1], [], [1]], "Row 1 (2): the clue does not fit"),
        ([[2**31 - 1], [1]], [[1], [1]], "row 1"),
    ],
)
def test_an_impossible_puzzle_says_why(rows, columns, cause):
    puzzle = Puzzle(rows, columns)
    explanation = explain(puzzle)
    assert explanation.status == "impossible"
    assert cause in explanation.conclusion
    for question in (hint, mistakes):
        with pytest.raises(Contradiction, match="the puzzle has no solution"):
            question(puzzle, np.ones(puzzle.shape, int))


def test_the_verdict_on_spoiled_puzzles_is_the_reference_s():
    for seed in range(60):
        puzzle = scattered(seed, (5, 6), 0.4, 1 + seed % 2)
        puzzle = Puzzle(puzzle.rows, puzzle.columns[1::-1] + puzzle.columns[2:])
        assert explain(puzzle).status == reference.solve(puzzle).status


def test_a_hint_is_the_first_step_from_the_player_s_grid(plain, colored):
    for explanation in plain[:20] + colored[:20]:
        puzzle = explanation.puzzle
        grid = explanation.grid_after(len(explanation.steps) // 2)
        before = grid.copy()
        rest = explain(puzzle, grid)
        assert (
            hint(puzzle.replace(goal=None), grid)
            == hint(puzzle, grid)
            == next(iter(rest.steps), None)
        )
        assert (rest.grid == explanation.grid).all()
        assert (grid == before).all()
        assert hint(puzzle, explanation.grid) is None


def test_mistakes_are_the_cells_that_no_solution_allows():
    for seed in range(60):
        colors = 1 + seed % 2
        puzzle = scattered(seed, (5, 5), 0.4, colors)
        solutions = np.array(reference.solve(puzzle, max_solutions=None).solutions)
        random = np.random.default_rng(seed)
        grid = np.where(
            random.random((5, 5)) < 0.2,
            random.integers(-1, puzzle.colors + 1, (5, 5)),
            solutions[-1],
        )
        expected = np.argwhere((grid != 0) & (solutions != grid).all(0)).tolist()
        assert mistakes(puzzle, grid) == list(map(tuple, expected))


def test_nothing_builds_on_a_mistake():
    grid = [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]
    assert mistakes(NEEDS_AN_EDGE, grid) == [(0, 1)]
    with pytest.raises(Contradiction, match=r"1 mistake, in row 1 \(column 2\)"):
        hint(NEEDS_AN_EDGE, grid)
    explanation = explain(NEEDS_AN_EDGE, grid)
    assert (explanation.status, explanation.steps, explanation.grid.tolist()) == (
        "impossible",
        (),
        grid,
    )
    assert explanation.conclusion == "The grid has 1 mistake, in row 1 (column 2)."


def test_another_solution_than_the_author_s_is_no_mistake():
    puzzle = DIAGONALS.replace(goal=[[1, 0], [0, 1]])
    assert mistakes(puzzle, [[-1, 1], [1, -1]]) == []
    assert explain(puzzle, [[0, 1], [0, 0]]).grid.tolist() == [[-1, 1], [1, -1]]
    assert mistakes(puzzle, [[1, 1], [0, 0]]) == []
    with pytest.raises(Contradiction, match="no solution keeps them all"):
        hint(puzzle, [[1, 1], [0, 0]])


def test_givens_count_as_known():
    puzzle = DIAGONALS.replace(givens=[[1, 0], [0, 0]])
    explanation = explain(puzzle)
    assert (explanation.start.tolist(), explanation.grid.tolist()) == (
        [[1, 0], [0, 0]],
        [[1, -1], [-1, 1]],
    )
    assert mistakes(puzzle, [[-1, 1], [0, 1]]) == [(0, 0), (0, 1)]
    assert "row 1 (column 1)" in explain(puzzle, [[-1, 0], [0, 0]]).conclusion


@pytest.mark.parametrize(
    "picture", [[[0]], [[1]], [[1, 0] * 500], [[1], [2]] * 500, np.tri(70, 130)]
)
def test_shapes_at_the_limits(picture):
    puzzle = Puzzle.from_grid(np.array(picture, int))
    assert (explain(puzzle).grid == puzzle.goal).all()


def test_the_table_has_a_row_for_each_step():
    explanation = explain(NEEDS_AN_EDGE)
    frame = explanation.to_frame()
    step = explanation.steps[3]
    assert list(frame.index) == list(range(1, len(explanation.steps) + 1))
    assert frame.loc[4].to_dict() == {
        "technique": "edge hypothesis",
        "stars": 4,
        "line": "column 1",
        "cells": ((0, 0), (2, 0)),
        "values": (1, -1),
        "sentence": step.sentence,
    }
    assert explain(DIAGONALS).to_frame().shape == (0, 6)


def test_time_limits():
    explanation = explain(DOM, timeout=0)
    assert (explanation.status, explanation.steps) == ("stopped", ())
    assert "time limit of 0 s" in explanation.conclusion
    for question in (hint, mistakes):
        with pytest.raises(TimeoutError):
            question(DIAGONALS, [[1, 0], [0, 0]], timeout=0)
    with pytest.raises(TimeoutError):
        rate(DOM, Budget(0))


def test_without_a_step_there_is_no_rating():
    stopped = explain(DOM, timeout=0)
    finished = explain(NEEDS_AN_EDGE, solve(NEEDS_AN_EDGE).grid)
    mistaken = explain(NEEDS_AN_EDGE, [[0, 1, 0, 0], [0] * 4, [0] * 4])
    impossible = explain(Puzzle([[2]], [[1]]))
    assert [one.stars for one in (stopped, finished, mistaken, impossible)] == [None] * 4
    assert repr(finished) == "<Explanation: unique, 0 steps>"


def test_wherever_time_runs_out_the_steps_so_far_are_kept():
    steps = explain(NEEDS_AN_EDGE).steps
    lengths = set()
    for looks in itertools.count():
        explanation = Explainer(NEEDS_AN_EDGE, None).explanation(Countdown(looks))
        if explanation.status != "stopped":
            break
        assert explanation.steps == steps[: len(explanation.steps)]
        decided_cells = sum(len(step.cells) for step in explanation.steps)
        assert np.count_nonzero(explanation.grid) == decided_cells
        lengths.add(len(explanation.steps))
    assert lengths >= set(range(len(steps)))


@pytest.mark.usefixtures("plain")  # which compiles the kernels
@pytest.mark.parametrize(
    "puzzle",
    [scattered(0, (60, 60), 0.35), scattered(0, (400, 400), 0.85)],
    ids=["searching", "rules"],
)
def test_ctrl_c(puzzle):
    assert ctrl_c_ends(lambda: explain(puzzle))


@pytest.mark.parametrize("function", [explain, hint, mistakes])
def test_bad_arguments(function):
    empty = np.zeros((2, 2), int)
    with pytest.raises(TypeError, match="must be a Puzzle"):
        function("cottage.non", empty)
    for grid in ([[0, 0]], [[0, 2], [0, 0]], [[0, -2], [0, 0]], [[0, 0], [0]], "#./.#"):
        with pytest.raises((ValueError, TypeError), match="grid"):
            function(DIAGONALS, grid)
    with pytest.raises(ValueError, match="timeout"):
        function(DIAGONALS, empty, timeout=-1)


def test_grid_after_takes_a_number_of_steps():
    with pytest.raises(ValueError, match="10"):
        explain(NEEDS_AN_EDGE).grid_after(11)
