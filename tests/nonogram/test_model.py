"""Puzzles: what makes one, and what is refused."""

import copy
import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given, strategies as st

from nonogram_fast import Puzzle
from nonogram_fast._model import packed_clues
from tests.nonogram.samples import COLORED, SMALL, picture

NUMBERS = st.integers(0, 3) | st.sampled_from([1, 2, 65, -1, 2**31, True, False, 1.0])
BLOCKS = st.shared(st.sampled_from([0, 1, 2, 3])).flatmap(
    [
        NUMBERS,
        st.tuples(NUMBERS, NUMBERS),
        st.lists(st.integers(1, 3), min_size=2, max_size=2),
        NUMBERS | st.lists(NUMBERS, max_size=3),
    ].__getitem__
)


def test_every_spelling_of_a_clue_gives_the_same_puzzle():
    spellings = [
        [[2], []],
        [(2,), (0,)],
        [[(2, 1)], [0]],
        np.array([[0, 2], [0, 0]]),
        iter([iter([2]), []]),
    ]
    assert len({Puzzle(rows, [[1], [1]]) for rows in spellings}) == 1


@given(st.lists(st.lists(BLOCKS, max_size=3), min_size=1, max_size=3))
def test_clues_checked_at_once_are_as_those_checked_block_by_block(rows):
    def outcome(clues):
        try:
            puzzle = Puzzle(clues, [[]])
        except (ValueError, TypeError) as error:
            return repr(error)
        packed = [array.tolist() for array in packed_clues(puzzle)]
        blocks = list(itertools.chain(*puzzle.row_blocks))
        assert list(zip(packed[1], packed[2], strict=True)) == blocks
        assert np.diff(packed[0]).tolist() == [*map(len, puzzle.rows), 0]
        return repr((puzzle.rows, puzzle.colors, packed))

    assert outcome(rows) == outcome([iter(clue) for clue in rows])


def test_from_grid():
    assert (SMALL.rows, SMALL.columns) == (((2,), (1, 1)), ((2,), (1,), (1,)))
    assert (SMALL.height, SMALL.width, SMALL.colors) == (2, 3, 1)
    assert Puzzle.from_grid(SMALL.goal > 0) == SMALL
    assert (COLORED.rows[0], COLORED.colors) == (((1, 1), (2, 2), (1, 3)), 3)


def test_check_accepts_any_solution_that_keeps_the_givens():
    puzzle = Puzzle.from_grid(picture("#./.#"))
    assert puzzle.check(picture(".#/#."))
    assert not puzzle.check(picture("##/.."))
    assert not puzzle.check(picture("2./.2"))
    assert not puzzle.replace(givens=picture("#?/??")).check(picture(".#/#."))


def test_a_puzzle_cannot_be_changed():
    grid = picture("#./.#")
    puzzle = Puzzle.from_grid(grid)
    grid[0, 0] = -1
    assert puzzle.goal[0, 0] == 1
    with pytest.raises(AttributeError):
        puzzle.rows = ()
    with pytest.raises(ValueError, match="read-only"):
        puzzle.goal[0, 0] = -1


def test_copies_keep_everything():
    puzzle = COLORED.replace(title="Flags", givens=COLORED.goal * np.eye(3, 5, dtype=np.int8))
    for twin in (pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)):
        assert (twin, twin.title, twin.palette) == (puzzle, "Flags", puzzle.palette)
        assert np.array_equal(twin.goal, puzzle.goal)
    assert puzzle != COLORED


@pytest.mark.parametrize(
    ("rows", "error", "words"),
    [
        ([[1], [-1]], ValueError, "row 2 .* not -1"),
        ([[1.5]], TypeError, "row 1 .* not 1.5"),
        ([[True]], TypeError, "not True"),
        ([[2**31]], ValueError, "at most"),
        ([[1, 0, 1]], ValueError, "0 between two blocks"),
        ([[(1, 0)]], ValueError, "color"),
        ([[(1, 65)]], ValueError, "1 to 64"),
        ([[(1, 2, 3)]], ValueError, "pair"),
        ([1, 2], TypeError, "row 1 must be a list"),
        (["1 2"], TypeError, "row 1 must be a list"),
        ([{1, 2}], TypeError, "row 1 must be a list"),
        (None, TypeError, "rows must be a list"),
        ([], ValueError, "1 to 1,000 rows, not 0"),
        ([[]] * 1001, ValueError, "not 1,001"),
        (itertools.repeat([1]), ValueError, "not more"),
    ],
)
def test_bad_clues(rows, error, words):
    with pytest.raises(error, match=words):
        Puzzle(rows, [[1]])


@pytest.mark.parametrize(
    ("details", "error", "words"),
    [
        ({"title": 3}, TypeError, "title"),
        ({"palette": ["#fff"]}, ValueError, "2 to 65 entries"),
        ({"palette": ["#fff", "red"]}, ValueError, "'red'"),
        ({"goal": [[1, 1]]}, ValueError, "goal must have 1 rows and 1 columns"),
        ({"givens": [[2]]}, ValueError, "givens has 2"),
    ],
)
def test_bad_details(details, error, words):
    with pytest.raises(error, match=words):
        Puzzle([[1]], [[1]], **details)
