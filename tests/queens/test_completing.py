"""Finding and counting completions, against the reference and planted solutions."""

import itertools

import numpy as np
import pytest

from _fastcore.budget import Budget
from nqueens_fast import count_completions, find, is_solution, iter_solutions, reference, solutions
from nqueens_fast._boards import completions, moments, proving
from nqueens_fast._boards.rules import checked_position
from nqueens_fast._counting import workers
from nqueens_fast._kernels.boards import exhaustive, position
from tests.support import interrupted_after

# Too many pigeons, but where no bound sees it: 21 rows have only 20 diagonals between them.
HARD = {
    "n": 60,
    "blocked": [
        (row, column) for row in range(21) for column in range(60) if not 0 <= column - row < 20
    ],
}


def completes(board, queens=(), blocked=()):
    fits = all(board[r] == c for r, c in queens) and all(board[r] != c for r, c in blocked)
    return is_solution(board) and fits


@pytest.mark.parametrize(("n", "kept"), [(14, 0), (17, 3), (32, 16)])
def test_the_color_split_takes_over_where_it_is_faster(n, kept, monkeypatch):
    board = find(n, seed=3).tolist()
    queens = list(enumerate(board))[::2][:kept]
    blocked = [(1, (board[1] + 1) % n), (3, (board[3] + 5) % n)]
    squares = checked_position(n, queens, blocked)
    expected = completions.count_exhaustively(n, *squares, workers.Workers(2, False, Budget()))
    monkeypatch.delattr(completions, "count_exhaustively")
    monkeypatch.setattr(completions, "_QUICK_NODES", 1e4)
    assert count_completions(n, queens=queens, blocked=blocked) == expected > 0


@pytest.mark.parametrize("n", [24, 32])
@pytest.mark.parametrize(
    "is_blocked",
    [
        lambda row, column: column == 0,
        lambda row, column: (column < 3) & (row > 1),
        lambda row, column: (column < 2) & (row != column),
    ],
    ids=["an empty column", "three columns in two rows", "two forced queens on a diagonal"],
)
def test_what_find_refutes_is_not_counted_for_hours(n, is_blocked):
    assert (
        count_completions(n, blocked=np.argwhere(is_blocked(*np.indices((n, n)))), timeout=20) == 0
    )


@pytest.mark.parametrize(("n", "kept"), [(15, 1), (36, 19)])
def test_a_long_count_shows_its_progress(n, kept, monkeypatch):
    shares = []
    monkeypatch.setattr(completions, "_QUICK_STEPS", 10)
    queens = list(enumerate(find(n, seed=1)))[:kept]
    count_completions(n, queens=queens, progress=lambda done, total: shares.append(done / total))
    assert len(shares) > 4 and shares[-1] == 1


def test_a_listing_is_sized_by_its_position():
    board = find(30, seed=1).tolist()
    queens = list(enumerate(board))
    assert board in solutions(30, queens=queens[:20]).tolist()
    assert solutions(30, queens=queens).tolist() == [board]
    assert solutions(30, blocked=[(29, column) for column in range(30)]).shape == (0, 30)
    with pytest.raises(ValueError, match="GB"):
        solutions(30, queens=queens[:2])


def excluded_diagonals(n, count, random):
    row, column = np.indices((n, n))
    excluded = random.permutation(4 * n - 2)[:count]
    return np.isin(row + column, excluded) | np.isin(3 * n - 2 + column - row, excluded)


def test_the_moment_bound_refutes_often_and_never_wrongly():
    random, lines, refuted = np.random.default_rng(3), np.arange(9), 0
    boards = np.asarray(solutions(9))
    for _ in range(300):
        is_blocked = excluded_diagonals(9, random.integers(3, 10), random)
        if not moments.moments_fit(lines, lines, ~is_blocked):
            assert is_blocked[lines, boards].any(axis=1).all()
            refuted += 1
    assert refuted > 50
    for board in boards[::5]:  # the bound is tight where only one completion's squares are open
        rows = np.sort(random.permutation(9)[: random.integers(1, 10)])
        assert moments.moments_fit(rows, board[rows].astype(int), np.eye(len(rows), dtype=bool))


@pytest.mark.parametrize("n", [40, 300])
def test_the_moment_bound_refutes_what_no_search_could(n):
    row, column = np.indices((n, n))
    reach = np.maximum(abs(row - column), abs(row + column - (n - 1)))
    assert find(n, blocked=np.argwhere(reach > 0.6 * n)) is None


def test_the_search_on_masks_pauses_anywhere():
    n = 9
    given = position.set_up(n, *checked_position(n, [], [(0, 4)]))
    search = proving.SearchOnMasks(given, position.open_squares(given), np.random.default_rng(0))
    turns = [search.take_turn(2, Budget(), only_first=False) for _ in range(1000)]
    assert sum(turn.found for turn in turns) == (solutions(n)[:, 0] != 4).sum()
    assert turns[-1].has_ended and not turns[100].has_ended


@pytest.mark.parametrize("empty", [63, 64, 65])
def test_the_widest_masks_hold_a_whole_position(empty):
    random, board = np.random.default_rng(empty), np.array(find(70, seed=4))
    is_blocked = random.random((70, 70)) < 0.97
    is_blocked[np.arange(70), board] = False
    given = {"queens": list(enumerate(board))[empty:], "blocked": np.argwhere(is_blocked)}
    assert count_completions(70, **given) == 1
    assert find(70, **given).tolist() == board.tolist()


def test_construction_and_local_search_at_every_small_size():
    for n, seed in itertools.product([*range(40), *range(124, 132)], [None, 7]):
        board = find(n, seed=seed)
        if n in (2, 3):
            assert board is None
        else:
            assert len(board) == n and reference.is_solution(board.tolist())
            assert board.dtype == (np.int8 if n <= 127 else np.int32)


@pytest.mark.parametrize("seed", [None, 0])
def test_a_million_queens(seed):
    board = np.asarray(find(1_000_000, seed=seed))
    rows = np.arange(1_000_000)
    assert np.array_equal(np.sort(board), rows)
    assert np.bincount(board + rows).max() == np.bincount(board + rows[::-1]).max() == 1
    assert is_solution(board)


def test_seeds_choose_the_board():
    assert np.array_equal(find(50, seed=3), find(50, seed=3))
    assert len({tuple(find(8, seed=seed).tolist()) for seed in range(200)}) > 60


@pytest.mark.parametrize(
    ("n", "kept"), [(1000, 100), (1000, 900), (1000, 980), (100, 80), (40, 40)]
)
def test_planted_positions_are_completed(n, kept):
    random, planted = np.random.default_rng(kept), find(n, seed=5).tolist()
    queens = [(row, planted[row]) for row in random.permutation(n)[:kept].tolist()]
    blocked = [
        (row, column)
        for row, column in random.integers(n, size=(n, 2)).tolist()
        if planted[row] != column
    ]
    assert completes(find(n, queens=queens, blocked=blocked), queens, blocked)


def test_a_large_board_with_few_empty_rows_is_counted():
    board = np.array(find(34, seed=2))
    queens, empty = list(enumerate(board.tolist()))[:27], slice(27, None)
    endings = np.tile(board, (5040, 1))
    endings[:, empty] = list(itertools.permutations(board[empty]))
    assert count_completions(34, queens=queens) == is_solution(endings).sum() > 0


@pytest.mark.parametrize("kept", [3, 15])
def test_room_is_the_number_of_open_squares(kept):
    queens, blocked = (
        list(enumerate(find(20, seed=1).tolist()))[:kept],
        [(19, column) for column in range(9)],
    )
    placed, barred = checked_position(20, queens, blocked)
    given, room = position.set_up(20, placed, barred), np.zeros(40, np.int32)
    exhaustive.measure_room(given, placed, room, Budget().stop)
    free = (
        np.array(completions.allowed_columns(20, placed, barred))[kept:, None] >> np.arange(20) & 1
    )
    assert np.array_equal(room[given.rows], free.sum(axis=1))
    assert np.array_equal(room[20 + given.columns], free.sum(axis=0)[given.columns])


@pytest.mark.parametrize(
    "blocked",
    [
        [(row, 77) for row in range(200)],
        [(row, column) for row in range(100, 130) for column in range(29, 200)],
        [(row, column) for row in (150, 160) for column in range(200) if column != row],
    ],
    ids=["an empty column", "30 rows in 29 columns", "two forced queens on a diagonal"],
)
def test_large_positions_are_refuted(blocked):
    assert find(200, blocked=blocked) is None
    assert count_completions(200, blocked=blocked) == 0


def test_an_undecided_search_times_out():
    with pytest.raises(TimeoutError, match="time ran out before a board for n = 60"):
        find(**HARD, timeout=0.05)
    assert find(3, seed=0, timeout=60) is None


@pytest.mark.parametrize("call", [find, count_completions])
def test_ctrl_c_ends_a_search(call):
    find(2, seed=0)
    assert interrupted_after(0.1, lambda: call(**HARD))


def test_squares_may_come_in_any_collection():
    forms = [
        [(0, 1)],
        {(0, 1)},
        np.array([[0, 1]], np.uint8),
        iter([[0, 1], [0, 1]]),
        {0: 1}.items(),
    ]
    assert [find(4, queens=queens).tolist() for queens in forms] == [[1, 3, 0, 2]] * 5
    assert count_completions(0) == 1


@pytest.mark.parametrize("call", [find, count_completions, solutions, iter_solutions])
@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (
            {"queens": [(0, 0), (5, 1), (3, 3)]},
            ValueError,
            r"\(0, 0\) and \(3, 3\) attack each other along a diagonal",
        ),
        ({"queens": [(0, 3), (3, 0)]}, ValueError, "along a diagonal"),
        ({"queens": [(2, 0), (2, 5)]}, ValueError, "along a row"),
        ({"queens": [(2, 5), (7, 5)]}, ValueError, "along a column"),
        ({"queens": [(8, 0)]}, ValueError, r"queen \(8, 0\) is off the 8 x 8 board"),
        ({"queens": [(10**5000, 0)]}, ValueError, r"\(a number of 16,610 bits, 0\) is off"),
        ({"blocked": [(0, -1)]}, ValueError, r"blocked square \(0, -1\) is off"),
        (
            {"queens": [(1, 1)], "blocked": [(1, 1)]},
            ValueError,
            r"\(1, 1\) stands on a blocked square",
        ),
        ({"queens": (0, 3)}, ValueError, "pairs"),
        ({"queens": [(0.5, 3)]}, TypeError, "not 0.5"),
        ({"blocked": None}, TypeError, "not None"),
        ({"n": 10_000_001}, ValueError, "to (10,000,000|32), not"),
    ],
)
def test_bad_positions_are_named(call, arguments, error, message):
    with pytest.raises(error, match=message):
        call(**{"n": 8, **arguments})
