"""`to_dict` and `from_dict`."""

import json

import pytest

from nonogram_fast import Puzzle, dump, dumps, explain, solve
from tests.nonogram.players import TWO_SOLUTIONS
from tests.nonogram.samples import COLORED, WIDE, picture

DETAILED = COLORED.replace(title="Köln", license="CC0", givens=picture("#???./?????/2????"))
CLUES = {"rows": [[1]], "columns": [[1]]}


def is_plain(values):
    return repr(json.loads(json.dumps(values))) == repr(values)


@pytest.mark.parametrize("puzzle", [WIDE, DETAILED, Puzzle(**CLUES, palette=["#000", "#fff"])])
def test_a_puzzle_comes_back_whole(puzzle):
    values = puzzle.to_dict()
    assert is_plain(values)
    assert values == json.loads(dumps(puzzle, "json"))
    assert dumps(Puzzle.from_dict(values)) == dumps(puzzle)
    assert Puzzle.from_dict(values) == puzzle


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ("{}", TypeError, "must be a dict, not '{}'"),
        ({"rows": [[1]]}, ValueError, "columns are missing"),
        (CLUES | {"given": [[1]]}, ValueError, "no 'given'; it has .*givens"),
        (CLUES | {"version": 2}, ValueError, "version must be 1, not 2"),
        (CLUES | {"rows": None}, TypeError, "rows must be a list of clues"),
        (CLUES | {"rows": [1]}, TypeError, "the clue of row 1"),
        (CLUES | {"rows": [[{"length": 1, "colour": 2}]]}, ValueError, "colour"),
        (CLUES | {"rows": [[{"length": 1, "color": 65}]]}, ValueError, "row 1 .* not 65"),
        (CLUES | {"goal": [[1, 0]]}, ValueError, "goal must have 1 rows and 1 columns"),
    ],
)
def test_bad_values_are_named(values, error, message):
    with pytest.raises(error, match=message):
        Puzzle.from_dict(values)


def test_results_are_plain_and_as_the_command_prints_them(run):
    dump(TWO_SOLUTIONS, "two.non")
    values = solve(TWO_SOLUTIONS).to_dict()
    printed = json.loads(run("solve two.non --json").out)
    printed["stats"]["seconds"] = values["stats"]["seconds"]
    assert printed == {"file": "two.non", "puzzle": 1, **values}
    assert values["differences"]
    assert is_plain(values)
    assert is_plain(explain(TWO_SOLUTIONS).to_dict())
