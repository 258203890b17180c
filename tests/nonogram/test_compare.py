"""`compare` on puzzles, `nonogram-fast bench`, the generated sets and the SAT baseline."""

import dataclasses
import itertools
import json
import os
import sys
import tempfile

import numpy as np
import pytest
from typer.testing import CliRunner

from _fastcore.comparing.problems import Outcome
from nonogram_fast import VARIANTS, Puzzle, Status, compare, dump, puzzle_set, reference
from nonogram_fast._cli import application
from nonogram_fast._comparing import generating, sat
from nonogram_fast._comparing.agreement import Evidence
from nonogram_fast._comparing.gathering import gather
from nonogram_fast._comparing.tasks import Task
from tests.nonogram.brute_force import as_bytes

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="needs sh")

ONE_WAY = Puzzle([[2], [1]], [[2], [1]], title="one")
TWO_WAYS = Puzzle([[1], [1]], [[1], [1]], title="two")
IMPOSSIBLE = Puzzle([[2], []], [[1], []], title="none")
COLORED = Puzzle.from_grid([[1, 2], [0, 2]], title="color")
FALLING, RISING = [[1, 0], [0, 1]], [[0, 1], [1, 0]]


def by_solver(rows, key):
    groups = itertools.groupby(rows, lambda row: row["solver"])
    return {solver: [row[key] for row in own] for solver, own in groups}


def test_every_solver_gets_a_row_for_every_puzzle():
    def always_one(rows, columns):
        return 1

    solvers = ["line-logic", "rules", "backtrack", "reference:backtrack", "sat", always_one]
    rows = compare([ONE_WAY, COLORED, TWO_WAYS, IMPOSSIBLE], solvers, timeout=60, repeat=1).rows
    assert by_solver(rows, "status") == {
        "line-logic": ["ok", "ok", "undecided", "ok"],
        "rules": ["ok", "unsupported", "ok", "ok"],
        "backtrack": ["ok"] * 4,
        "reference:backtrack": ["ok"] * 4,
        "sat": ["ok"] * 4,
        "always_one": ["ok", "unsupported", "wrong", "wrong"],
    }
    assert by_solver(rows, "problem")["sat"] == ["one", "color", "two", "none"]
    assert by_solver(rows, "solutions")["sat"] == [1, 1, 2, 0]
    assert by_solver(rows, "guesses")["backtrack"][2] > 0
    assert by_solver(rows, "lines")["sat"] == [None] * 4


def test_a_users_solver_is_checked_even_if_it_runs_alone():
    def stops_early(puzzle):
        yield reference.solve(puzzle).grid

    one, two = compare([ONE_WAY, TWO_WAYS], stops_early).rows
    assert (one["status"], one["reason"]) == ("ok", "")
    assert (two["status"], two["seconds"]) == ("wrong", None)
    assert two["reason"] == "it gave 1 solution; the puzzle has at least 2"


@pytest.mark.parametrize(
    ("answer", "status", "solutions", "reason"),
    [
        ([FALLING, RISING], "ok", 2, ""),
        (np.array([FALLING, RISING], bool), "ok", 2, ""),
        (np.int64(7), "ok", 2, ""),
        (FALLING, "ok", 1, "does not say"),
        ([], "ok", 0, ""),
        ("#.\n.#\n\n01\n10\n", "ok", 2, ""),
        ("#.\n.#\nsolutions: 2\n", "ok", 2, ""),
        ("##\n..\nsolutions: 2\n", "wrong", None, "breaks the clues"),
        ("##\nsolutions: 2\n", "wrong", None, "neither"),
        ("solutions: 2\nsolutions: 1\n", "wrong", None, "different numbers"),
        ("solutions: 2\n", "ok", 2, ""),
        ([[[1, 1], [0, 0]]], "wrong", None, "breaks the clues"),
        ([FALLING, [[1, -1], [-1, 1]]], "wrong", None, "twice"),
        ([[[1, 0, 0]]], "wrong", None, "2 rows and 2 columns"),
        ([FALLING, [[1]]], "wrong", None, "different sizes"),
        ("done", "wrong", None, "neither"),
        (True, "wrong", None, "not grids"),
        (-1, "wrong", None, "gave -1"),
        (None, "undecided", None, "None"),
        ([[-1, 0], [0, 0]], "undecided", None, "unknown cells"),
        (reference.solve(TWO_WAYS, timeout=0), "timeout", None, "time limit"),
        (
            dataclasses.replace(reference.solve(TWO_WAYS), status=Status.UNIQUE),
            "wrong",
            None,
            "says unique, with 2 solutions",
        ),
    ],
)
def test_an_answer_is_read_and_its_grids_are_checked(answer, status, solutions, reason):
    outcome = Task(TWO_WAYS).judge(answer)
    assert (outcome.status, outcome.solutions) == (status, solutions)
    assert reason in outcome.reason


def test_evidence_comes_from_the_goal_from_grids_and_from_our_verdicts():
    none, one, two = (Outcome("ok", solutions=count) for count in range(3))
    evidence = Evidence(Task(Puzzle.from_grid(FALLING)))
    assert evidence.review(none).status == "wrong"
    assert evidence.review(one).status == evidence.review(two).status == "undecided"
    evidence.add(dataclasses.replace(one, proven=1), is_ours=True)
    assert (evidence.review(one), evidence.review(two).status) == (one, "wrong")
    evidence.add(dataclasses.replace(two, proven=2), is_ours=False)
    assert (evidence.review(one).status, evidence.review(two)) == ("wrong", two)


def test_a_verdict_of_ours_that_a_grid_has_refuted_confirms_nothing():
    one, two = (Outcome("ok", solutions=count, proven=count) for count in (1, 2))
    evidence = Evidence(Task(TWO_WAYS, max_solutions=3))
    evidence.add(one, is_ours=True)
    evidence.add(two, is_ours=False)
    assert (evidence.review(one).status, evidence.review(two).status) == ("wrong", "undecided")


@needs_sh
def test_a_path_reaches_a_command_whole_whatever_the_temporary_folder(tmp_path, monkeypatch):
    folder = tmp_path / """it's "$HOME" `pwd`; {seed}"""
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    reads = ["cat {non}", "cat '{non}'", 'cat "{non}"', 'echo "$(cat {non})"', "sh -c 'cat {non}'"]
    line = "".join(f"{read} | grep -q columns && " for read in reads) + "echo solutions: 1"
    words = ["sh", "-c", 'grep -q columns "$0" && echo solutions: 1', "{non}"]
    puzzle = Puzzle.from_grid(FALLING)
    rows = compare(puzzle, {"line": line, "words": words}, max_solutions=1, repeat=1).rows
    assert [row["status"] for row in rows] == ["ok", "ok"]


@needs_sh
def test_a_command_gets_the_puzzles_that_its_format_holds_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    given = COLORED.replace(givens=[[1, 0], [0, 0]])
    command = r"grep -q puzzleset {xml} && printf '12\n.2\n'"
    rows = compare([COLORED, given], {"peer": command}, max_solutions=1).rows
    assert [(row["problem"], row["status"]) for row in rows] == [
        ("color", "ok"),
        ("color (2)", "unsupported"),
    ]
    assert not list(tmp_path.iterdir())


def test_puzzles_come_from_files_folders_and_sets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small").mkdir()  # a path wins over the name of a set
    dump([ONE_WAY, TWO_WAYS], "small/pair.json")
    (tmp_path / "small" / "notes.txt").write_text("my notes")
    dump(ONE_WAY, "one.non")
    with pytest.warns(UserWarning, match=r"left out .*notes\.txt"):
        named = gather(["one.non", "small", Puzzle([[1]], [[1]]), "dom"])
    names = [name.replace("\\", "/") for name in named]
    assert names[:5] == ["one.non", "small/pair.json #1", "small/pair.json #2", "puzzle 4", "5-Dom"]
    assert list(named.values())[:3] == [ONE_WAY, ONE_WAY, TWO_WAYS]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"problems": []}, ValueError, "at least one puzzle"),
        ({"problems": [8]}, TypeError, "a Puzzle or a path, not 8"),
        ({"problems": None}, TypeError, "puzzles or paths"),
        ({"problems": "missing.non"}, FileNotFoundError, "missing.non"),
        ({"solvers": ["reference:cdcl"]}, ValueError, "no solver.*reference:probing"),
        ({"solvers": ["./peer {n}"]}, ValueError, "placeholder from {non}"),
        ({"max_solutions": 0}, ValueError, "max_solutions"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        compare(**{"problems": ONE_WAY, **arguments})


def bench(*options):
    return CliRunner().invoke(application(["bench"]), ["bench", *map(str, options)])


def test_the_command_needs_no_arguments_and_no_sat_solver(monkeypatch):
    def compare_one(puzzles, solvers, timeout, **_):
        assert (list(solvers), timeout) == (list(VARIANTS), 1)
        assert list(puzzles.values()) == [puzzle_set()[6]]
        return compare(ONE_WAY, "reference:line-logic", repeat=1)

    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    assert "fast-puzzles[bench]" in str(bench("--solver=sat").exception)
    monkeypatch.setattr("nonogram_fast._cli.bench.compare", compare_one)
    done = bench("--every=7", "--json")
    assert (done.exit_code, json.loads(done.stdout)["status"]) == (0, "ok")
    assert "fast-puzzles[bench]" in done.stderr


@pytest.mark.parametrize("given", ["puzzles/one.json", "puzzles"])
def test_the_command_never_overwrites_a_puzzle(given, tmp_path):
    (tmp_path / "puzzles").mkdir()
    path = tmp_path / "puzzles" / "one.json"
    dump(ONE_WAY, path)
    before = path.read_bytes()
    done = bench(tmp_path / given, "--solver=reference:line-logic", "-o", path)
    assert path.read_bytes() == before
    assert "is an input" in str(done.exception)


@needs_sh
def test_ctrl_c_saves_the_finished_rows_with_their_checks(tmp_path):
    dump([ONE_WAY, TWO_WAYS], tmp_path / "pair.json")
    solvers = ["one=echo solutions: 1 # {non}", f"kill -INT {os.getpid()}; sleep 600 # {{non}}"]
    options = [f"--solver={solver}" for solver in (*solvers, "reference:backtrack")]
    done = bench(tmp_path / "pair.json", *options, "-o", tmp_path / "rows.json")
    rows = json.loads((tmp_path / "rows.json").read_text())
    assert by_solver(rows, "status") == {"one": ["ok", "wrong"], "reference:backtrack": ["ok"] * 2}
    assert done.exit_code == 130


def test_the_command_takes_folders_and_twins_and_saves_files(tmp_path):
    dump(TWO_WAYS, tmp_path / "two.non")
    options = ["--solver=line-logic,probing", "--twins", "--first", "-o", tmp_path / "rows.json"]
    done = bench(tmp_path, *options)
    rows = json.loads((tmp_path / "rows.json").read_text())
    assert by_solver(rows, "solutions") == {
        "line-logic": [None],
        "reference:line-logic": [None],
        "probing": [1],
        "reference:probing": [1],
    }
    assert done.stdout.splitlines()[0].split() == ["Puzzle", *by_solver(rows, "status")]
    assert done.exit_code == 0


def test_generated_sets_are_repeatable_and_have_their_goals():
    sample = puzzle_set()
    assert sample == puzzle_set("sample")
    assert len({puzzle.title for puzzle in sample}) == 13
    assert all(puzzle.goal is None or puzzle.check(puzzle.goal) for puzzle in sample)
    with pytest.raises(ValueError, match=r"one of sample, .*not 'hard'"):
        puzzle_set("hard")


@pytest.mark.parametrize("colors", [1, 3])
def test_the_sat_model_finds_what_the_reference_finds(colors):
    planted = [
        puzzle
        for density in (0, 0.3, 0.6, 1)
        for puzzle in generating.random_set(5, density, 6, colors)
    ]
    mixed = [
        Puzzle(one.row_blocks, other.column_blocks) for one, other in itertools.pairwise(planted)
    ]
    given = [puzzle.replace(givens=np.triu(puzzle.goal, 3)) for puzzle in planted]
    for puzzle in [*planted, *mixed, *given, generating.dom(2), Puzzle([[3]], [[1], [1]])]:
        expected = reference.solve(puzzle, max_solutions=None).solutions
        assert as_bytes(sat.solve(puzzle, 1000)) == as_bytes(expected)
