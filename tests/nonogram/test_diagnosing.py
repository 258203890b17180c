"""Conflicting clues and typing slips, against brute force."""

import functools
import itertools

import numpy as np
import pytest

from nonogram_fast import Line, Puzzle, diagnose, load, reference, solve
from nonogram_fast._diagnosing.slips import diagnosis_of
from nonogram_fast._diagnosing.suspects import MOST_FILLINGS
from nonogram_fast._model import color_totals
from nonogram_fast._model.clues import blocks_of
from tests.nonogram.players import DOM, TWO_SOLUTIONS, Countdown, clues_of, ctrl_c_ends, scattered
from tests.nonogram.samples import EXAMPLES


def retyped(puzzle, line, blocks):
    clues = list((clues_of(puzzle) | {line: blocks}).values())
    return Puzzle(clues[: puzzle.height], clues[puzzle.height :])


def changes_by_one(puzzle, colors):
    for line, blocks in clues_of(puzzle).items():
        for place, (length, color) in enumerate(blocks):
            for new in (length - 1, length + 1):
                changed = ((new, color),) if new else ()
                yield retyped(puzzle, line, blocks[:place] + changed + blocks[place + 1 :])
        if not blocks:
            yield from (retyped(puzzle, line, ((1, color),)) for color in range(1, colors + 1))


@functools.cache
def all_grids(shape, colors):
    flat = itertools.product(range(colors + 1), repeat=shape[0] * shape[1])
    return np.array(list(flat), np.int8).reshape(-1, *shape)


@functools.cache
def meeting(shape, colors, line, blocks):
    """For each of all grids, whether it meets one line's clue."""
    grids = all_grids(shape, colors)
    cells = grids[:, line.index] if line.kind == "row" else grids[:, :, line.index]
    digits = (colors + 1) ** np.arange(cells.shape[1])
    candidates = all_grids((1, len(digits)), colors)[:, 0]
    fitting = [candidate @ digits for candidate in candidates if blocks_of(candidate) == blocks]
    return np.isin(cells @ digits, fitting)


def some_grid_meets(puzzle, lines, colors):
    clues = clues_of(puzzle)
    flags = [meeting(puzzle.shape, colors, line, clues[line]) for line in lines]
    return np.all(flags, axis=0).any()


def mendings(puzzle, colors):
    """Each solvable puzzle that differs in one clue, and whether it has only one solution."""
    found = {}
    for line in clues_of(puzzle):
        length = puzzle.width if line.kind == "row" else puzzle.height
        for blocks in set(map(blocks_of, all_grids((1, length), colors)[:, 0])):
            mended = retyped(puzzle, line, blocks)
            if color_totals(mended.row_blocks) == color_totals(mended.column_blocks):
                found[mended] = reference.solve(mended).status
    return {one: status == "unique" for one, status in found.items() if status != "impossible"}


@pytest.mark.parametrize(("shape", "colors"), [((4, 4), 1), ((3, 3), 2)])
def test_conflicts_are_minimal_and_every_slip_is_found(shape, colors):
    with_slips = without_slips = 0
    for seed in range(48):
        puzzle = scattered(seed, shape, 0.5, colors)
        if seed % 3 == 1:
            strangers = list(clues_of(scattered(seed + 1, shape, 0.5, colors)).items())
            for line, blocks in strangers[: 1 + seed % 2]:
                puzzle = retyped(puzzle, line, blocks)
        elif seed % 3 == 2:
            spoiled = list(changes_by_one(puzzle, colors))
            puzzle = spoiled[seed * 7 % len(spoiled)]
        else:
            puzzle = Puzzle(puzzle.rows, puzzle.columns[1:] + puzzle.columns[:1])
        diagnosis = diagnose(puzzle)
        assert (diagnosis is None) == some_grid_meets(puzzle, clues_of(puzzle), colors)
        if diagnosis is None:
            continue
        conflict = set(diagnosis.conflict)
        assert diagnosis.complete
        assert not some_grid_meets(puzzle, conflict, colors)
        assert all(some_grid_meets(puzzle, conflict - {line}, colors) for line in conflict)
        expected = mendings(puzzle, colors)
        assert {slip.puzzle: slip.unique for slip in diagnosis.slips} == expected
        assert len(diagnosis.slips) == len(expected)
        if expected:
            with_slips += 1
        else:
            without_slips += 1
    assert with_slips > 10
    assert without_slips >= 3


def test_a_conflict_with_equal_totals():
    diagnosis = diagnose(Puzzle([[2], []], [[1], [], [1]]))
    assert diagnosis.conflict == (Line("row", 0), Line("column", 1))
    assert str(diagnosis).splitlines() == [
        "These 2 clues conflict: row 1 (2) and column 2 (0).",
        "This change makes it solvable:",
        "  row 1: change the clue to 1 1 (one solution)",
    ]


def test_two_wrong_clues():
    diagnosis = diagnose(Puzzle([[3], [3]], [[1], [1]]))
    assert "No change to a single clue makes it solvable." in str(diagnosis)


def test_the_size_is_shown_if_a_line_may_have_been_skipped():
    rows, columns = [[3, 1], [1, 2], [2], [1, 2]], [[3], [1, 2], [1], [1, 1], [2, 1]]
    assert "read as 3 rows and 5 columns" in str(diagnose(Puzzle(rows[1:], columns)))
    assert "read as" not in str(diagnose(Puzzle([[31], *rows[1:]], columns)))


LADDER = Puzzle.from_grid([[1, 0, 1, 1, 0, 1, 1, 1], [1] * 8, [1] * 8])


@pytest.mark.parametrize(
    ("typed", "fields", "words"),
    [
        ([1, 7, 3], ("mistyped", 1, 7, 2), "change the 7 in place 2 to 2, to give 1 2 3"),
        ([1, 3], ("missing", 1, 0, 2), "insert the number 2 in place 2, to give 1 2 3"),
        ([1, 2, 2, 3], ("extra", 1, 2, 0), "remove the 2 in place 2, to give 1 2 3"),
        ([3, 2, 1], ("reversed", 0, 3, 1), "reverse the clue, to give 1 2 3"),
        ([1, 3, 2], ("swapped", 1, 3, 2), "swap the 3 in place 2 with the 2 after it, to give"),
        ([1, 23], ("other", 1, 23, 2), "change the clue to 1 2 3"),
        ([], ("other", 0, 0, 1), "change the clue to 1 2 3"),
    ],
)
def test_each_kind_of_slip(typed, fields, words):
    slip = diagnose(LADDER.replace(rows=[typed, [8], [8]])).slips[0]
    assert (slip.kind, slip.position, slip.old, slip.new) == fields
    assert (slip.puzzle, slip.clue) == (LADDER, (1, 2, 3))
    assert str(slip).startswith(f"row 1: {words}")


def test_a_wrong_color():
    diagnosis = diagnose(Puzzle([[(1, 2), (1, 1)]], [[(1, 1)], [], [(1, 1)]]))
    assert str(diagnosis.slips[0]) == "row 1: change the clue to 1 1 (one solution)"
    assert diagnosis.to_dict()["slips"][1]["clue"] == [[1, 2]]


def test_an_ambiguous_puzzle_gets_a_few_suggestions_for_a_line():
    puzzle = Puzzle([[99], [12]], [[1]] * 24)  # 13 clues for row 1 would do
    slips = diagnose(puzzle).slips
    assert (12,) in [slip.clue for slip in slips] and 3 < len(slips) <= 1 + MOST_FILLINGS
    assert all(slip.line == Line("row", 0) and solve(slip.puzzle).solutions for slip in slips)


@pytest.mark.parametrize("name", ["lighthouse", "sailboat"])
def test_the_slip_that_restores_the_picture_comes_first(name):
    puzzle = load(EXAMPLES / f"{name}.non")
    puzzle = puzzle.replace(goal=solve(puzzle).grid)
    clues = clues_of(puzzle)
    for line, blocks in zip(list(clues)[::2], reversed(clues.values()), strict=False):
        spoiled = retyped(puzzle, line, blocks)
        if solve(spoiled).solutions:
            continue
        slip = diagnose(puzzle.replace(rows=spoiled.rows, columns=spoiled.columns)).slips[0]
        assert (slip.puzzle, slip.puzzle.title, slip.unique) == (puzzle, puzzle.title, True)


def test_a_clue_that_is_too_long():
    diagnosis = diagnose(Puzzle([[1, 3], [4]], [[2], [1], [2], [2]]))
    assert str(diagnosis).splitlines() == [
        "The clue of row 1 (1 3) cannot be met.",
        "This change makes it solvable:",
        "  row 1: change the 3 in place 2 to 2, to give 1 2 (one solution)",
        "The puzzle was read as 2 rows and 4 columns. Was a line skipped, or typed twice?",
    ]
    line = {"kind": "row", "index": 0}
    slip = {"line": line, "position": 1, "old": 3, "new": 2, "unique": True}
    slip |= {"kind": "mistyped", "clue": [1, 2]}
    assert diagnosis.to_dict() == {"conflict": [line], "slips": [slip], "complete": True}
    assert diagnose(Puzzle([[2**31 - 1], [9]], [[1], [1]])).conflict == (Line("row", 0),)


def test_given_cells_take_part():
    diagnosis = diagnose(Puzzle([[1], [1]], [[1], [1]], givens=[[1, 1], [0, 0]]))
    assert str(diagnosis).startswith("With the given cells, the clue of row 1 (1) cannot be met.")


def test_a_solvable_puzzle_has_no_diagnosis():
    assert diagnose(DOM) is diagnose(TWO_SOLUTIONS) is None
    with pytest.raises(TypeError, match="must be a Puzzle"):
        diagnose([[1]])


def test_wherever_time_runs_out_the_diagnosis_holds():
    puzzle = Puzzle([[1, 2], [3]], [[2], [1], [2], [2]])
    full = diagnose(puzzle)
    with pytest.raises(TimeoutError):
        diagnose(puzzle, timeout=0)
    partial = []
    for looks in itertools.count():
        try:
            diagnosis = diagnosis_of(puzzle, Countdown(looks))
        except TimeoutError:
            assert not partial
            continue
        if diagnosis.complete:
            break
        partial.append(diagnosis)
        assert not some_grid_meets(puzzle, diagnosis.conflict, 1)
        assert set(diagnosis.slips) <= set(full.slips)
        assert "Time ran out" in str(diagnosis)
    assert diagnosis == full
    assert (len(partial[0].conflict), partial[0].slips) == (6, ())
    assert partial[-1].slips == full.slips


def test_ctrl_c():
    spoiled = next(changes_by_one(scattered(0, (60, 60), 0.35), 1))
    assert ctrl_c_ends(lambda: diagnose(spoiled))
