"""Counts by square and samples, against the list of all boards."""

import json
import math
import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from _fastcore.budget import Budget
from nqueens_fast import (
    count,
    count_by_square,
    count_completions,
    encode,
    is_solution,
    reference,
    sample,
    solutions,
    to_heat_map,
)
from nqueens_fast._cli import statistics
from nqueens_fast._counting.workers import Workers
from nqueens_fast._kernels.statistics import crossing
from nqueens_fast._statistics import census, crossings, interface
from tests.queens.helpers import SVG, falsify, in_notebook, run
from tests.queens.published import COUNTS
from tests.support import interrupted_after


def by_listing(n):
    boards = np.asarray(solutions(n))
    return [np.bincount(boards[:, row], minlength=n).tolist() for row in range(n)]


@pytest.mark.parametrize("n", range(14))
def test_counts_by_square_are_those_of_the_list(n):
    expected = by_listing(n)
    counts = count_by_square(n)
    assert (counts.shape, counts.dtype, counts.tolist()) == ((n, n), np.int64, expected)
    if 2 <= n <= 11:
        assert census.square_counts(n, Workers(3, False, Budget())).tolist() == expected


def test_a_large_board_is_counted_a_few_row_sets_at_a_time(monkeypatch):
    monkeypatch.setattr(crossings, "_FIRST_LARGE_N", 12)
    assert count_by_square(12).tolist() == by_listing(12)


def test_several_batches_stripes_and_layers_add_up():
    counts = count_by_square(16)
    assert counts.sum(axis=0).tolist() == counts.sum(axis=1).tolist() == [COUNTS[16][0]] * 16
    assert counts[0, 0] == count_completions(16, queens=[(0, 0)])
    assert counts[6, 9] == count_completions(16, queens=[(6, 9)])


@pytest.mark.parametrize("n", [4, 5, 6, 9, 10, 11])
def test_the_ranks_and_symmetries_give_every_board_equally_often(n):
    ranking = census.Ranking(n, Workers(2, False, Budget()), None)
    ranks, images = np.indices((ranking.total, 8)).reshape(2, -1)
    codes, times = np.unique(encode(ranking.boards(ranks, images)), return_counts=True)
    assert codes.tolist() == encode(solutions(n)).tolist()
    assert set(times.tolist()) == {8}


@pytest.mark.parametrize("n", [8, 12])
def test_samples_pass_the_chi_square_test(n):
    total = COUNTS[n][0]
    codes = encode(sample(n, 10 * total, seed=n))
    ranks = encode(solutions(n)).searchsorted(codes)
    assert np.array_equal(encode(solutions(n))[ranks], codes)
    chi_square = ((np.bincount(ranks, minlength=total) - 10) ** 2).sum() / 10
    assert abs(chi_square - (total - 1)) < 4 * math.sqrt(2 * total)
    assert abs(np.corrcoef(ranks[1:], ranks[:-1])[0, 1]) < 4 / math.sqrt(len(ranks))


def test_only_the_seed_chooses_a_sample(tmp_path):
    boards = sample(14, 30, seed=5, threads=1)
    assert boards.shape == (30, 14) and is_solution(boards).all()
    for _ in range(2):  # the second time, the count is on record
        assert np.array_equal(sample(14, 30, seed=5, threads=3, checkpoint=tmp_path / "a"), boards)
    assert not np.array_equal(sample(12, 30, seed=1), sample(12, 30, seed=2))


def test_a_large_sample_is_drawn_in_rounds(monkeypatch):
    monkeypatch.setattr(interface, "_DRAWS_PER_ROUND", 7)
    boards = sample(12, 20)
    assert is_solution(boards).all() and len(set(encode(boards).tolist())) == 20


@pytest.mark.parametrize("published", [COUNTS, {}], ids=["published", "unpublished"])
def test_a_false_checkpoint_is_not_sampled_from(published, tmp_path, monkeypatch):
    monkeypatch.setattr("nqueens_fast._runs.results.COUNTS", published)
    count(12, checkpoint=tmp_path / "a")
    falsify(tmp_path / "a", 12, "s ", 8 if published else 8000)
    with pytest.raises(ArithmeticError, match="verify the checkpoint"):
        sample(12, 1 if published else 100, checkpoint=tmp_path / "a")


def test_a_tally_that_could_wrap_is_refused(monkeypatch):
    count_by_square(12)  # compiles with the true constant
    monkeypatch.setattr(crossing, "SLOTS", 2**28)
    with pytest.raises(OverflowError, match="too large"):
        count_by_square(12)


def test_edges_and_bad_input():
    assert (sample(0, 2).shape, sample(1, 2).tolist()) == ((2, 0), [[0], [0]])
    assert sample(28, 0).shape == (0, 28)
    for call, message in [
        (lambda: sample(3, 1), "no solution for n = 3"),
        (lambda: sample(8, -1), "size must be"),
        (lambda: sample(8, 10**12), "GB of memory"),
        (lambda: sample(29, 1), "from 0 to 28, not 29"),
        (lambda: count_by_square(29), "from 0 to 28, not 29"),
        (lambda: to_heat_map([[1, 2]]), r"\(n, n\).* not \(1, 2\)"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_ctrl_c_ends_a_long_census():
    count_by_square(12)
    assert interrupted_after(0.2, lambda: count_by_square(22))


def test_the_heat_map_has_every_count_and_darkens_with_it():
    counts = count_by_square(8)
    svg = in_notebook(counts)
    assert svg == to_heat_map(counts.tolist())
    lightness = {}
    for square in ElementTree.fromstring(svg).findall(f"{SVG}g/{SVG}rect"):
        row, column, number = map(int, re.findall(r"\d+", square.findtext(f"{SVG}title")))
        assert (square.get("y"), square.get("x")) == (str(row), str(column))
        assert number == counts[row, column]
        lightness[number] = sum(bytes.fromhex(square.get("fill")[1:]))
    assert sorted(lightness, key=lightness.get, reverse=True) == np.unique(counts).tolist()
    assert in_notebook(counts[0]) is in_notebook(counts / 92) is None
    assert type(pickle.loads(pickle.dumps(counts))) is np.ndarray
    assert "from 0 to 0" in to_heat_map(count_by_square(3))


def test_the_commands(tmp_path, capsys, monkeypatch):
    expected = by_listing(8)
    assert reference.count_by_square(8) == expected
    text = run("by-square", 8).stdout
    assert [list(map(int, line.split())) for line in text.splitlines()] == expected
    assert json.loads(run("by-square", "8", "--json").stdout) == {"n": 8, "counts": expected}
    for name in ("a.svg", "a.csv"):
        assert run("by-square", 8, "-o", tmp_path / name).stdout == ""
    assert (tmp_path / "a.svg").read_text() == to_heat_map(expected) + "\n"
    assert np.loadtxt(tmp_path / "a.csv", int, delimiter=",").tolist() == expected
    assert "not .png" in str(run("by-square", 28, "-o", "a.png").exception)

    lines = run("sample", 12, 5, "--seed", 3, "--json").stdout.splitlines()
    assert list(map(json.loads, lines)) == sample(12, 5, seed=3).tolist()
    assert (run("sample", 1).stdout, run("sample", 3).exit_code) == ("0\n", 1)

    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    statistics._print_in_color(count_by_square(8))
    colored = capsys.readouterr().out
    assert "\x1b[" in colored and re.sub(r"\x1b\[.*?m", "", colored).split() == text.split()
