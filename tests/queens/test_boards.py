"""Listing, turning and encoding boards, against the reference, permutations and NumPy."""

import itertools
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, strategies as st

from nqueens_fast import (
    candidates,
    canonical,
    decode,
    encode,
    find,
    is_solution,
    iter_solutions,
    reference,
    reflect,
    rotate,
    solutions,
    squares,
    symmetries,
    to_text,
)
from nqueens_fast._boards import listing

B = [3, 0, 4, 7, 5, 2, 6, 1]
permutations = st.sampled_from([0, 1, 2, 5, 8, 15, 16, 17, 127, 128]).flatmap(
    lambda n: st.permutations(range(n))
)


def tuples(boards):
    return list(map(tuple, boards.tolist()))


@pytest.mark.parametrize("n", range(8))
def test_the_reference_lists_the_permutations_that_are_solutions(n):
    boards = [board for board in itertools.permutations(range(n)) if reference.is_solution(board)]
    assert reference.solutions(n) == boards
    assert reference.solutions(n, unique=True) == sorted(set(map(reference.canonical, boards)))


@pytest.mark.parametrize("unique", [False, True])
@pytest.mark.parametrize("n", range(10))
def test_listing_agrees_with_the_reference(n, unique, monkeypatch):
    expected = reference.solutions(n, unique=unique)
    boards = solutions(n, unique=unique)
    assert (boards.dtype, boards.shape, tuples(boards)) == (np.int8, (len(expected), n), expected)
    monkeypatch.setattr(listing, "_STEP_NODES", 37)  # the search pauses at every kind of place
    monkeypatch.setattr(listing, "_STEP_BOARDS", 2)
    batches = list(iter_solutions(n, unique=unique))
    assert all(map(len, batches))
    assert [board for batch in batches for board in tuples(batch)] == expected
    for limit in (0, 1, 5, 10**30):
        assert tuples(solutions(n, unique=unique, limit=limit)) == expected[:limit]


def test_known_listings():
    assert solutions(8)[0].tolist() == [0, 4, 7, 5, 2, 6, 1, 3]
    assert [len(solutions(8, unique=unique)) for unique in (False, True)] == [92, 12]
    boards = solutions(13)
    assert len(boards) == 73712
    assert is_solution(boards).all() and (np.diff(encode(boards)) > 0).all()
    assert np.array_equal(encode(solutions(13, unique=True)), np.unique(encode(canonical(boards))))


@pytest.mark.parametrize("unique", [False, True])
def test_a_huge_listing_streams_in_constant_memory(unique):
    batches = iter_solutions(24, unique=unique)
    assert reference.is_solution(next(batches)[0].tolist())
    tracemalloc.start()
    assert all(len(batch) for batch in itertools.islice(batches, 10))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_a_listing_that_cannot_fit_is_refused():
    with pytest.raises(ValueError, match=r"n = 24 need about .* GB.*iter_solutions"):
        solutions(24)
    with pytest.raises(ValueError, match="iter_solutions"):
        solutions(24, limit=10**15)
    assert is_solution(solutions(24, limit=3)).tolist() == [True] * 3


def test_the_worked_example():
    assert [rotate(B, k).tolist() for k in (1, 2, 3)] == [
        [3, 6, 4, 2, 0, 5, 7, 1],
        [6, 1, 5, 2, 0, 3, 7, 4],
        [6, 0, 2, 7, 5, 3, 1, 4],
    ]
    assert reflect(B, "horizontal").tolist() == [1, 6, 2, 5, 7, 4, 0, 3]
    assert reflect(B).tolist() == [4, 7, 3, 0, 2, 5, 1, 6]
    assert squares(B).tolist() == [3, 8, 20, 31, 37, 42, 54, 57]
    assert encode([0, 4, 7, 5, 2, 6, 1, 3]) == 1299851
    assert candidates(8, [3, 0, 4, 7]) == [1, 5]


@given(permutations, st.integers(-9, 9))
def test_images_are_those_of_the_picture(board, k):
    def matrix(columns):
        return np.eye(len(board), dtype=bool)[np.array(columns, int)]

    picture = matrix(board)
    mirrored = [picture[::-1], picture[:, ::-1], picture.T, picture[::-1, ::-1].T]
    images = symmetries(board)
    assert np.array_equal(
        list(map(matrix, images)), [np.rot90(picture, turns) for turns in range(4)] + mirrored
    )
    assert np.array_equal(matrix(rotate(board, k)), np.rot90(picture, k))
    axes = ("horizontal", "vertical", "diagonal", "antidiagonal")
    assert np.array_equal([reflect(board, axis) for axis in axes], images[4:])
    assert tuples(images) == reference.symmetries(board)
    assert tuple(canonical(board)) == reference.canonical(board)
    assert images.dtype == (np.int8 if len(board) <= 127 else np.int32)


@given(permutations)
def test_codes_are_exact(board):
    n, code = len(board), encode(board)
    assert type(code) is int and code == reference.encode(board)
    assert decode(code, n).tolist() == board == list(reference.decode(code, n))
    extremes = [[0] * n, board, [n - 1] * n]
    assert encode(extremes).tolist() == [0, code, n**n - 1]
    assert decode([0, code, n**n - 1], n).tolist() == extremes


def test_a_large_board_survives_its_code():
    board = find(5000)
    assert np.array_equal(decode(encode(board), 5000), board)


@pytest.mark.parametrize(
    "function", [rotate, reflect, symmetries, canonical, squares, encode, is_solution]
)
def test_a_batch_gives_what_its_boards_give(function):
    boards = np.asfortranarray(solutions(7))[::-3]
    boards.flags.writeable = False
    assert np.array_equal(function(boards), [function(board) for board in boards])
    assert len(function(solutions(3))) == 0


@given(
    st.integers(0, 5).flatmap(lambda n: st.lists(st.integers(-1, n), min_size=n, max_size=n))
    | permutations
)
def test_is_solution_agrees_with_the_reference(board):
    assert is_solution(board) is reference.is_solution(board)


def test_is_solution_on_every_small_board():
    boards = list(itertools.product(range(-1, 5), repeat=4))
    assert is_solution(boards).tolist() == list(map(reference.is_solution, boards))
    assert not is_solution([1, 3, 0, 258]) and not is_solution([1, 3, 0, 2**70])


@pytest.mark.parametrize("function", [is_solution, to_text, encode, rotate])
def test_a_matrix_or_pairs_are_not_taken_for_a_batch(function):
    matrix = np.eye(4, dtype=int)[[1, 3, 0, 2]]
    for board in (matrix.tolist(), matrix == 1, matrix / 1, np.argwhere(matrix)):
        with pytest.raises(ValueError, match=r"column for each row, as in \[1, 3, 0, 2\], not"):
            function(board)
    assert is_solution(matrix.argmax(axis=1))
    assert len(function([[0, 1], [1, 0]]))


def test_candidates_agree_with_the_reference():
    for board in reference.solutions(7):
        assert [candidates(7, board[:k]) for k in range(8)] == [
            reference.candidates(7, board[:k]) for k in range(8)
        ]
    assert candidates(4, [[0], [1]]) == [[2, 3], [3]]


def test_boards_behave_as_plain_arrays():
    boards = solutions(4)
    assert repr(boards[0]) == "array([1, 3, 0, 2], dtype=int8)"
    assert type(boards + 1) is type(pickle.loads(pickle.dumps(boards))) is np.ndarray
    assert isinstance(boards.sum(), np.integer)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: solutions(33), ValueError, "from 0 to 32, not 33"),
        (lambda: iter_solutions(-1), ValueError, "not -1"),
        (lambda: solutions(8.0), TypeError, "not 8.0"),
        (lambda: solutions(8, limit=-1), ValueError, "limit"),
        (lambda: rotate([0, 0]), ValueError, r"\(0, 0\) and \(1, 0\) share a column"),
        (
            lambda: canonical([[0, 1], [0, 2]]),
            ValueError,
            r"queen \(1, 2\) of board 1 is off the 2 x 2 board",
        ),
        (lambda: rotate([0.0, 1.0]), TypeError, "whole numbers, not 0.0"),
        (lambda: rotate([[0], [0, 1]]), ValueError, "differ in length"),
        (lambda: rotate(3), ValueError, "sequence of columns"),
        (lambda: reflect(B, "up"), ValueError, "not 'up'"),
        (lambda: is_solution("1302"), TypeError, "whole numbers"),
        (lambda: decode(256, 4), ValueError, "not 256"),
        (lambda: decode([3, -1], 4), ValueError, "not -1"),
        (lambda: candidates(8, [0, 1]), ValueError, r"\(0, 0\) and \(1, 1\) attack"),
        (lambda: candidates(8, [8]), ValueError, r"\(0, 8\) is off"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_small_code_of_a_huge_board_needs_no_huge_number():
    board = decode(3 * 10**7 + 12345, 10**7)
    assert board[-2:].tolist() == [3, 12345]
    assert not board[:-2].any()
    assert reference.decode(12345, 10**5)[-2:] == (0, 12345)
    with pytest.raises(ValueError, match="not -1"):
        decode(-1, 10**7)


@pytest.mark.parametrize("n", [0, 1, 2, 3, 16, 100, 1024])
def test_the_range_of_codes_is_exact(n):
    assert decode(n**n - 1, n).tolist() == [n - 1] * n
    with pytest.raises(ValueError, match="must be from 0"):
        decode(n**n, n)
