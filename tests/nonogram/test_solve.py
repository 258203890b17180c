"""What `solve` and `solve_many` answer, and what they refuse."""

import numpy as np
import pytest

from _fastcore.budget import Budget
from nonogram_fast import Contradiction, Puzzle, Status, propagate, solve, solve_line, solve_many
from nonogram_fast._kernels.checking import meets_clues
from nonogram_fast._model import packed_clues
from nonogram_fast._search.batch import solve_quick_ones
from nonogram_fast._solving.many import BATCH_SIZE
from tests.nonogram.brute_force import as_bytes, dom, noise, rooks, scattered, small_puzzles
from tests.nonogram.samples import picture


@pytest.mark.parametrize(
    ("rows", "columns", "answer", "by_lines"),
    [
        ([[1, 2], [3]], [[2], [1], [2], [1]], "#.##/###.", True),
        ([[1, 1], [0], [1, 1]], [[1, 1], [], [1, 1]], "#.#/.../#.#", True),
        ([[]], [[], []], "..", True),
        ([[1, 1], [1, 1], [2]], [[2], [1], [2], [1]], "#..#/#.#./.##.", False),
        ([[(1, 1), (1, 2)], [(1, 2)]], [[(1, 1), (1, 2)], [(1, 2)]], "#2/2.", True),
    ],
)
def test_unique_puzzles(rows, columns, answer, by_lines):
    result = solve(Puzzle(rows, columns))
    assert result.status == "unique"
    assert result.line_solvable == by_lines
    assert result.reason == ""
    assert result.differences == []
    assert result.grid.dtype == np.int8
    assert result.grid.tolist() == picture(answer).tolist()
    assert as_bytes(result.solutions) == [result.grid.tobytes()]


def test_line_logic_stops_where_a_hypothesis_is_needed():
    cells = propagate(Puzzle([[1, 1], [1, 1], [2]], [[2], [1], [2], [1]]))
    assert cells.all(axis=1).tolist() == [False, True, False]


def test_the_stored_goal_is_not_the_only_answer():
    result = solve(Puzzle.from_grid(picture("#./.#")))
    assert result.status == Status.MULTIPLE
    assert as_bytes(result.solutions) == as_bytes([picture("#./.#"), picture(".#/#.")])


def test_where_two_solutions_differ():
    result = solve(Puzzle([[2, 1], [3], [1, 1]], [[1, 1], [2], [1], [2], [1]]), max_solutions=None)
    assert len(result.solutions) == 2
    assert result.differences == [(0, 3), (0, 4), (2, 3), (2, 4)]


@pytest.mark.parametrize(
    ("wanted", "status", "found"), [(1, "solved", 1), (5, "multiple", 5), (10**30, "multiple", 24)]
)
def test_max_solutions(wanted, status, found):
    result = solve(rooks(4), max_solutions=wanted)
    assert (result.status, len(set(as_bytes(result.solutions)))) == (status, found)


@pytest.mark.parametrize(
    ("rows", "columns", "words"),
    [
        ([[2], [1]], [[1], [1]], "the rows total 3 and the columns total 2"),
        ([[(1, 2)]], [[(1, 1)]], "for color 1, the rows total 0 and the columns total 1"),
        ([[2], []], [[1], [], [1]], "row 1"),
        ([[2], []], [[1], [], [1]], "column 2"),
        ([[1], [1, 1]], [[2], [1]], "row 2 (1 1) needs 3 cells, but the line has 2"),
        ([[1]], [[2**31 - 1] * 3], "column 1"),
        ([[1] * 5000], [[1]], "needs 9,999 cells"),
        ([[2], [2], [1], [2]], [[1, 1], [2], [1], [2]], "no single line is at fault"),
    ],
)
def test_impossible_puzzles_get_a_reason(rows, columns, words):
    for wanted in (1, 2):
        result = solve(Puzzle(rows, columns), max_solutions=wanted)
        assert (result.status, result.solutions) == (Status.IMPOSSIBLE, ())
        assert words in result.reason


def test_a_start_grid_and_givens_narrow_the_solutions():
    puzzle = rooks(3).replace(givens=picture("#??/???/???"))
    assert len(solve(puzzle, max_solutions=None).solutions) == 2
    narrowed = solve(puzzle, grid=picture("???/?.?/???"))
    assert np.array_equal(narrowed.grid, picture("#../..#/.#."))
    assert "given cell in row 1, column 1" in solve(puzzle, grid=picture(".??/???/???")).reason
    assert solve(puzzle, grid=picture("?#?/???/???")).status == Status.IMPOSSIBLE
    with pytest.raises(Contradiction, match="row 1"):
        propagate(puzzle, picture("?#?/???/???"))


def test_a_start_grid_may_be_any_array():
    puzzle = scattered((6, 9), 0.4)
    for grid in (
        puzzle.goal,
        np.asfortranarray(puzzle.goal),
        puzzle.goal.astype(float),
        puzzle.goal.tolist(),
    ):
        assert np.array_equal(solve(puzzle, grid=grid).grid, puzzle.goal)


def test_equal_seeds_give_equal_results_and_others_the_same_verdict():
    puzzle = scattered((25, 25), 0.37)
    first, other, again = (solve(puzzle, seed=seed) for seed in (1, 2**63 - 1, 1))
    assert as_bytes(first.solutions) == as_bytes(again.solutions)
    assert first.stats[1:] == again.stats[1:]
    assert as_bytes(first.solutions) != as_bytes(other.solutions)
    assert first.status == other.status


def test_solve_many_tells_a_function_of_its_progress():
    calls = []
    solve_many([Puzzle([[1]], [[1]])] * 2, progress=lambda *call: calls.append(call))
    assert calls == [(0, 2), (1, 2), (2, 2)]


def test_solve_many_is_solve_on_any_number_of_threads():
    puzzles = [
        dom(6),
        *small_puzzles(30, 1),
        *small_puzzles(10, 2),
        *(scattered((20, 20), 0.4, 1, n) for n in range(9)),
    ]

    def summary(results):
        return [
            (result.puzzle, result.status, result.grid.tobytes(), result.stats[1:])
            for result in results
        ]

    expected = summary(solve(puzzle, seed=3) for puzzle in puzzles)
    for threads in (1, 3, None):
        assert summary(solve_many(iter(puzzles), threads=threads, seed=3)) == expected
    assert solve_many([]) == []


def course(result):
    """All that a result holds, but for its seconds."""
    solutions = [(solution.shape, solution.tobytes()) for solution in result.solutions]
    counts = result.stats[1:]
    return repr(result), result.line_solvable, result.grid.tobytes(), solutions, counts


@pytest.mark.parametrize("wanted", [1, 2, 3, 50])
def test_batches_give_what_solve_gives(wanted):
    shapes = [(1, 1), (62, 9), (9, 63), (126, 8), (3, 127), (20, 20), (25, 25), (30, 17)]
    puzzles = [
        Puzzle([[1] * 5000], [[1]]),
        rooks(3).replace(givens=picture("#??/???/???")),
        *small_puzzles(BATCH_SIZE, 1),
        *(scattered(shape, density) for density in (0.45, 0.6) for shape in shapes),
        dom(9),
        *small_puzzles(50, 3),
    ]
    expected = [course(solve(puzzle, max_solutions=wanted)) for puzzle in puzzles]
    assert list(map(course, solve_many(puzzles, threads=3, max_solutions=wanted))) == expected
    assert 80 < len(solve_quick_ones(puzzles, wanted, Budget())) < len(puzzles) - 50


@pytest.mark.parametrize("colors", [1, 3])
def test_the_final_check_agrees_with_the_plain_one(colors):
    random = np.random.default_rng(colors)
    for _ in range(300):
        puzzle = Puzzle.from_grid(noise(random, random.integers(1, 5, 2), 0.5, colors))
        grid = puzzle.goal.copy()
        grid.flat[random.integers(grid.size, size=2)] = random.integers(-1, colors + 1, 2)
        assert meets_clues(grid, *packed_clues(puzzle)) == (grid.all() and puzzle.check(grid))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: solve([[1]]), TypeError, "must be a Puzzle"),
        (lambda: solve(rooks(2), grid=[[0, 0]]), ValueError, "2 rows and 2 columns, not 1 and 2"),
        (lambda: solve(rooks(2), grid=[[0, 0], [0]]), ValueError, "rows of equal length"),
        (lambda: solve(rooks(2), grid=[[0, 2], [0, 0]]), ValueError, "2 in row 1, column 2"),
        (lambda: solve(rooks(2), grid=[[0, 0], [257, 0]]), ValueError, "257 in row 2, column 1"),
        (lambda: propagate(rooks(2), [[0.5, 0], [0, np.nan]]), ValueError, "0.5"),
        (lambda: propagate(rooks(2), ["##", ".."]), TypeError, "table of numbers"),
        (lambda: solve(rooks(2), max_solutions=0), ValueError, "max_solutions"),
        (lambda: solve(rooks(2), max_solutions=True), TypeError, "max_solutions"),
        (lambda: solve(rooks(2), timeout=-1), ValueError, "timeout"),
        (lambda: solve(rooks(2), timeout=float("nan")), ValueError, "timeout"),
        (lambda: propagate(rooks(2), timeout=-1), ValueError, "timeout"),
        (lambda: solve(rooks(2), seed=-1), ValueError, "seed"),
        (lambda: solve_many(rooks(2)), TypeError, "list of Puzzles"),
        (lambda: solve_many([rooks(2), None]), TypeError, "must be a Puzzle"),
        (lambda: solve_many([rooks(2)], threads=0), ValueError, "threads"),
        (lambda: solve_line([0] * 1001, [1]), ValueError, "1,000"),
        (lambda: solve_line([], []), ValueError, "1 to 1,000"),
        (lambda: solve_line([0, -2], [1]), ValueError, "-2 in cell 2"),
        (lambda: solve_line([0, 0], [-1]), ValueError, "-1"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()
