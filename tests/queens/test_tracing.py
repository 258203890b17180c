"""`trace` and its command, against a replay by the rules of chess and the twins' own variables."""

import copy
import inspect
import itertools
import json
import pickle
import re
from xml.etree import ElementTree

import pytest

from nqueens_fast import reference, to_text, trace
from nqueens_fast._tracing import recording
from nqueens_fast.reference import ladder
from tests.queens.helpers import SVG, run
from tests.support import interrupted_after

VARIANTS = ["brute-force", "flags", "backtrack", "bitmask"]
SEARCHES = [(n, variant) for variant in VARIANTS for n in (1, 2, 3, 4, 5)] + [(6, "backtrack")]


def lines_between(one, other):
    """The names of the flags that two squares share."""
    down = other[0] - one[0]
    right = other[1] - one[1]
    return {name for name, shift in (("FA", 0), ("FB", down), ("FC", -down)) if right == shift}


def placed(board):
    return [(row, column) for row, column in enumerate(board) if column >= 0]


@pytest.mark.parametrize(("n", "variant"), SEARCHES)
def test_the_steps_replay_to_the_twins_answer(n, variant):
    search = trace(n, variant=variant)
    stack = []
    for step in search.steps:
        if step.action == "place":
            assert step.row == len(stack)
            stack.append(step.square)
        elif step.action == "remove":
            assert stack.pop() == step.square
        assert (placed(step.board), len(step.board)) == (stack, n)
    assert search.complete and not stack
    assert search.nodes == reference.count(n, variant).nodes
    assert search.solutions == reference.solutions(n)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_rejection_names_the_flags_and_queens_behind_it(variant):
    for step in trace(4, variant=variant).steps:
        above = placed(step.board[: step.row])
        shared = {name: queen for queen in above for name in lines_between(queen, step.square)}
        if step.action != "reject":
            assert step.rejected_by == ()
        elif -1 not in step.board:
            assert set(step.rejected_by) == set(shared) != set()
            assert "full board" in step.sentence and f"and {step.square} share" in step.sentence
        else:
            assert step.rejected_by == (("FA",) if variant == "flags" else tuple(sorted(shared)))
            named = re.findall(r"(F.)\[(\d)\][a-z ]+(\(\d, \d\))", step.sentence)
            assert [(name, queen) for name, _, queen in named] == [
                (name, str(shared[name])) for name in step.rejected_by
            ]
            assert all(getattr(step, name.lower())[int(entry)] for name, entry, _ in named)


def test_backtrack_tries_each_square_of_each_row_that_it_reaches():
    search = trace(8)
    tries = [step for step in search.steps if step.action in ("place", "reject")]
    assert (search.complete, search.nodes, len(search.solutions)) == (True, 2056, 92)
    assert len(tries) == 8 * (1 + search.nodes - 92)
    without_rejections = [step.square for step in search.steps if step.action != "reject"]
    assert [step.square for step in trace(8, variant="bitmask").steps] == without_rejections


def variables_at_each_placement(twin, n):
    """FA, FB and FC, as the twin has them when it has placed a queen."""
    seen = []

    def wrap(extend):
        def watched(*arguments):
            variables = dict(inspect.getclosurevars(extend).nonlocals)
            variables |= inspect.signature(extend).bind(*arguments).arguments
            seen.append(copy.deepcopy([variables[name] for name in ("fa", "fb", "fc")]))
            return extend(*arguments)

        return watched

    twin(n, watch=lambda *_: wrap)
    return seen[1:]


def test_the_flags_are_those_of_the_twins():
    n = 6
    steps = [step for step in trace(n).steps if step.action == "place"]
    arrays = [[list(step.fa), list(step.fb), list(step.fc)] for step in steps]
    assert arrays == variables_at_each_placement(ladder.backtrack, n)
    for step, masks in zip(steps, variables_at_each_placement(ladder.bitmask, n), strict=True):
        row = step.row + 1
        for column in range(n) if row < n else ():
            flags = [step.fa[column], step.fb[row - column + n - 1], step.fc[row + column]]
            assert flags == [mask >> column & 1 for mask in masks]


def test_the_trace_follows_whatever_the_twin_does(monkeypatch):
    def from_the_third_column(n, budget, watch):
        return ladder.bitmask(n, budget, (0b100,), watch=watch)

    monkeypatch.setitem(recording.TWINS, "bitmask", from_the_third_column)
    assert trace(4, variant="bitmask").solutions == [(2, 0, 3, 1)]


@pytest.mark.parametrize(
    ("variant", "number", "sentence"),
    [
        ("brute-force", 2, "Place a queen on (1, 0), without a test."),
        ("flags", 12, "Remove the queen from (3, 3), and clear FA[3]."),
        (
            "flags",
            11,
            "Reject the full board: the queens on (0, 0) and (1, 1) "
            "share the falling diagonal FB[3].",
        ),
        ("backtrack", 4, "Place a queen on (1, 2), and set FA[2], FB[2] and FC[3]."),
        ("bitmask", 1, "All of row 0 is free. Place a queen on (0, 0)."),
        (
            "bitmask",
            3,
            "In row 2, FA rules out columns 0 and 2; FB rules out columns 2 and 3; "
            "FC rules out column 1. That leaves none. Remove the queen from (1, 2).",
        ),
        ("bitmask", 7, "Row 2 has no square left to try. Remove the queen from (1, 3)."),
        ("bitmask", 13, "The board [1, 3, 0, 2] is a solution."),
    ],
)
def test_sentences(variant, number, sentence):
    assert str(trace(4, variant=variant).steps[number - 1]) == sentence


@pytest.mark.parametrize(("n", "variant"), [(1, "backtrack"), *((4, name) for name in VARIANTS)])
def test_pictures_show_the_queens_the_attacked_squares_and_the_flags(n, variant):
    for step in trace(n, variant=variant, limit=50).steps:
        queens = placed(step.board)
        attacked = [
            square
            for square in itertools.product(range(n), repeat=2)
            if square not in queens
            and any(queen[0] == square[0] or lines_between(queen, square) for queen in queens)
        ]
        assert step.attacked == attacked

        lines = step.to_text().splitlines()[1:]
        signs = [line[4::2] for line in lines]
        squares = itertools.product(range(n), repeat=2)
        assert [(row, column) for row, column in squares if signs[row][column] == "x"] == attacked
        assert "\n".join(map(" ".join, signs[:n])).replace("x", ".") == to_text(step.board)
        assert lines[step.row].index("[") == 3 + 2 * step.column
        for line, flags in zip(signs[n:], (step.fa, step.fb, step.fc), strict=True):
            assert line.startswith("".join(str(int(flag)) for flag in flags))
        not_kept = {"brute-force": 3, "flags": 2}.get(variant, 0)
        assert step.to_text().count("not kept") == step.to_svg().count("not kept") == not_kept

        svg = ElementTree.fromstring(step.to_svg())
        assert [(int(use.get("y")), int(use.get("x"))) for use in svg.iter(f"{SVG}use")] == queens
        assert svg.find(f".//{SVG}path[@stroke-width='.05']").get("d").count("M") == len(attacked)
        assert len(svg.findall(f".//{SVG}path[@stroke-linecap]")) == len(step.rejected_by)
        strips = svg.findall(f"{SVG}g[@opacity]")
        for strip, flags in zip(strips, (step.fa, step.fb, step.fc), strict=True):
            boxes = strip.findall(f"{SVG}rect")[:-1]
            assert tuple(box.get("fill") != "#ffffff" for box in boxes) == flags


def test_a_limit_keeps_the_first_steps():
    whole = trace(4, limit=None)
    for limit in (0, 1, 30, len(whole.steps) - 1):
        part = trace(4, limit=limit)
        assert (part.steps, part.complete) == (whole.steps[:limit], False)
        assert "limit" in str(part).splitlines()[-1]
        assert "<svg" in part._repr_mimebundle_()["image/svg+xml"]
    assert trace(4, limit=len(whole.steps)) == whole == pickle.loads(pickle.dumps(whole))
    assert repr(trace(32, variant="brute-force", limit=40)) == (
        "<Trace: brute-force for n = 32, the first 40 steps, 0 solutions>"
    )


def test_a_long_trace_can_be_stopped():
    with pytest.raises(TimeoutError):
        trace(4, timeout=0)
    with pytest.raises(TimeoutError):
        trace(4).to_frame(timeout=0)
    assert interrupted_after(0.05, lambda: trace(20, limit=None))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"n": 0}, ValueError, "from 1 to 32, not 0"),
        ({"n": 33}, ValueError, "from 1 to 32, not 33"),
        ({"n": 4.0}, TypeError, "n must be"),
        ({"n": 4, "variant": "mirror"}, ValueError, "backtrack, bitmask, not 'mirror'"),
        ({"n": 4, "variant": []}, TypeError, "variant"),
        ({"n": 4, "limit": 10**7}, ValueError, "limit must be .* 1,000,000"),
        ({"n": 4, "timeout": -1}, ValueError, "timeout"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        trace(**arguments)


def test_the_table_has_a_row_for_each_step():
    search = trace(4)
    table = search.to_frame()
    assert table.to_dict("index") == {k: step.to_dict() for k, step in enumerate(search.steps, 1)}
    assert list(table)[:7] == ["action", "row", "column", "board", "fa", "fb", "fc"]
    assert list(trace(4, limit=0).to_frame()) == list(table)


def test_the_stepper_goes_from_the_empty_board_through_each_step():
    search = trace(4)
    stepper = search._stepper()
    assert "<use" not in stepper.frame(0).svg
    third = search.steps[2]
    assert stepper.frame(3) == ("Step 3 of 78: reject", third.sentence, third.to_svg())
    assert stepper.frame(stepper.last).text.endswith("16 queens placed, 2 solutions found.")
    assert stepper.frame(stepper.kept).text == "The board [1, 3, 0, 2] is a solution."


def test_the_command_prints_the_steps():
    search = trace(4, variant="flags", limit=12)
    arguments = (4, "--variant", "flags", "--limit", 12)
    assert run("trace", *arguments, "--no-boards").stdout == f"{search}\n"
    *paragraphs, conclusion = run("trace", *arguments).stdout.split("\n\n")
    assert paragraphs == [
        f"{k}. {step}\n{step.to_text()}" for k, step in enumerate(search.steps, 1)
    ]
    assert conclusion == f"{search.conclusion}\n"

    limited = run("trace", *arguments, "--json")
    assert (limited.exit_code, limited.stderr) == (0, conclusion)
    records = list(map(json.loads, limited.stdout.splitlines()))
    assert [record["step"] for record in records] == list(range(1, 13))
    assert records[1] == {
        "step": 2,
        "action": "reject",
        "row": 1,
        "column": 0,
        "board": [0, -1, -1, -1],
        "fa": [True, False, False, False],
        "fb": [False, False, False, True, False, False, False],
        "fc": [True, False, False, False, False, False, False],
        "rejected_by": ["FA"],
        "sentence": "Reject (1, 0): FA[0] is set by the queen on (0, 0).",
    }
    assert run("trace", 4, "--json").stderr == ""
