"""Counting N-Queens: each variant beside its twin, the ladder, sizes, threads and row sets."""

from functools import partial

import pytest

import nqueens_fast as queens
from _fastcore.checks import thread_count
from benchmarks.published import COUNTS, row_sets
from nqueens_fast import reference

long = partial(pytest.param, marks=pytest.mark.long)

TWIN_SIZES = {"brute-force": 7, "flags": 9, "backtrack": 10}  # the other twins can take n = 11


def time_count(benchmark, count, n, rounds=5):
    counts = benchmark.pedantic(count, (n,), rounds=rounds, warmup_rounds=1)
    assert (counts.total, counts.unique) == COUNTS[n]


@pytest.mark.parametrize("code", ["kernel", "twin"])
@pytest.mark.parametrize("variant", queens.VARIANTS)
def test_variant(benchmark, variant, code):
    n = TWIN_SIZES.get(variant, 11)
    benchmark.group = f"{variant} at n = {n}"
    count = partial(queens.count, threads=1) if code == "kernel" else reference.count
    time_count(benchmark, partial(count, variant=variant), n)


@pytest.mark.benchmark(group="the ladder at n = 13")
@pytest.mark.parametrize("variant", ["backtrack", "bitmask", "mirror", "symmetry", "color-split"])
def test_ladder(benchmark, variant):
    time_count(benchmark, partial(queens.count, variant=variant, threads=1), 13)


@pytest.mark.benchmark(group="count on one thread")
@pytest.mark.parametrize("n", [8, 16, 17, 18, 19, 20, long(21), long(22)])
def test_size(benchmark, n):
    time_count(benchmark, partial(queens.count, threads=1), n, rounds=5 if n <= 20 else 1)


@pytest.mark.benchmark(group="count(19) by threads")
@pytest.mark.parametrize("threads", sorted({1, 2, thread_count(None)}))
def test_threads(benchmark, threads):
    time_count(benchmark, partial(queens.count, threads=threads), 19)


@pytest.mark.benchmark(group="single row sets")
@pytest.mark.parametrize(
    ("n", "rows", "solutions"),
    [
        (long if n >= 28 else pytest.param)(n, rows, solutions, id=f"{n}-{rows:x}")
        for n, rows, solutions in row_sets()
        if n >= 24
    ],
)
def test_row_set(benchmark, n, rows, solutions):
    assert benchmark.pedantic(queens.count_row_set, (n, rows), warmup_rounds=1) == solutions
