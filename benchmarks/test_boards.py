"""Listing, finding, completing and sampling N-Queens boards, and verifying a count."""

from functools import partial

import numpy as np
import pytest

import nqueens_fast as queens
from _fastcore.threads import run_one
from benchmarks.positions import are_solutions, scattered_queens
from benchmarks.published import COUNTS
from nqueens_fast import reference
from nqueens_fast._ladder.counting import count_within

long = partial(pytest.param, marks=pytest.mark.long)

BLOCKED = [(0, 0), (3, 7), (8, 2), (12, 11)]


@pytest.mark.parametrize("library", [queens, reference], ids=["kernel", "twin"])
@pytest.mark.parametrize("n", [11, long(14)])
def test_listing(benchmark, library, n):
    benchmark.group = f"solutions({n})"
    rounds = 5 if library is queens else 1
    boards = benchmark.pedantic(library.solutions, (n,), rounds=rounds, warmup_rounds=1)
    assert are_solutions(boards)
    assert len(np.unique(boards, axis=0)) == COUNTS[n][0]


@pytest.mark.benchmark(group="finding boards")
def test_first_batch(benchmark):
    assert are_solutions(benchmark(lambda: next(iter(queens.iter_solutions(24)))))


@pytest.mark.benchmark(group="finding boards")
@pytest.mark.parametrize("seed", [None, 1])
def test_finding_a_million_queens(benchmark, seed):
    board = benchmark(queens.find, 1_000_000, seed=seed)
    assert len(board) == 1_000_000
    assert are_solutions(board)


@pytest.mark.benchmark(group="finding boards")
def test_checking_a_million_queens(benchmark):
    assert benchmark(queens.is_solution, queens.find(1_000_000))


@pytest.mark.benchmark(group="finding boards")
def test_completing(benchmark):
    placed = scattered_queens(1000, 100, seed=0)
    board = benchmark(queens.find, 1000, queens=placed)
    assert are_solutions(board)
    assert all(board[row] == column for row, column in placed)


def completions_by_bitmask(n, blocked):
    allowed = np.full(n, (1 << n) - 1)
    for row, column in blocked:
        allowed[row] &= ~(1 << column)
    return run_one(lambda budget: count_within(allowed, budget))


COMPLETIONS = {
    "kernel": partial(queens.count_completions, threads=1),
    "bitmask": completions_by_bitmask,
    "twin": reference.count_completions,
}


@pytest.mark.parametrize(
    ("n", "code"),
    [
        *((11, code) for code in ("kernel", "twin")),
        *((15, code) for code in ("kernel", "bitmask")),
        *(long(17, code) for code in ("kernel", "bitmask")),
    ],
)
def test_blocked_squares(benchmark, n, code):
    """The transposed position has as many completions, but none of the same terms."""
    blocked = [square for square in BLOCKED if max(square) < n]
    benchmark.group = f"count_completions({n}) with {len(blocked)} blocked squares"
    total = benchmark.pedantic(COMPLETIONS[code], (n,), {"blocked": blocked}, warmup_rounds=1)
    assert 0 < total == queens.count_completions(n, blocked=[square[::-1] for square in blocked])


@pytest.mark.benchmark(group="count_completions with placed queens")
@pytest.mark.parametrize(("n", "count"), [(20, 3), (22, 4), (24, 6)])
def test_placed_queens(benchmark, n, count):
    placed = scattered_queens(n, count, seed=0)
    total = benchmark(queens.count_completions, n, queens=placed, threads=1)
    assert 0 < total == queens.count_completions(n, queens=[square[::-1] for square in placed])


BY_SQUARE = {
    "kernel": partial(queens.count_by_square, threads=1),
    "twin": reference.count_by_square,
}


@pytest.mark.benchmark(group="count_by_square")
@pytest.mark.parametrize(
    ("n", "code"),
    [(11, "kernel"), (11, "twin"), (16, "kernel"), (18, "kernel"), long(20, "kernel")],
)
def test_by_square(benchmark, n, code):
    counts = benchmark.pedantic(BY_SQUARE[code], (n,), warmup_rounds=1)
    assert np.sum(counts, axis=0).tolist() == [COUNTS[n][0]] * n


@pytest.mark.benchmark(group="sample of 1,000 boards")
@pytest.mark.parametrize("n", [18, long(20)])
def test_sample(benchmark, n):
    boards = benchmark.pedantic(queens.sample, (n, 1000), {"threads": 1}, warmup_rounds=1)
    assert are_solutions(boards)
    assert len(np.unique(boards, axis=0)) > 990


@pytest.mark.benchmark(group="verify, all of n = 16")
def test_verify(benchmark, tmp_path):
    queens.count(16, checkpoint=tmp_path / "count")
    found = benchmark(queens.verify, tmp_path / "count", pieces=None, threads=1)
    assert found.share == 1
    assert not found.wrong
