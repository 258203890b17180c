"""`count`, `count_row_set` and `estimate`, against published counts and the references."""

import collections
import dataclasses
import itertools
import math
import os

import numpy as np
import pytest

from _fastcore.budget import Budget
from nqueens_fast import (
    VARIANTS,
    Counts,
    SymmetricCounts,
    count,
    count_row_set,
    count_symmetric,
    estimate,
    reference,
)
from nqueens_fast._counting import pieces
from nqueens_fast._counts import from_symmetric
from nqueens_fast._runs.forecast import Forecast
from nqueens_fast._runs.piece_index import PieceIndex, Shard
from nqueens_fast.reference import color_split, sliced
from nqueens_fast.reference.orbits import unchanged_by
from tests.queens.published import COUNTS, TURNED, row_sets
from tests.support import interrupted_after, python


@pytest.mark.parametrize("n", range(20))
def test_counts_are_the_published_ones(n):
    counts = count(n)
    assert n > 11 or counts == count(n, variant="color-split")
    assert (counts.n, counts.total, counts.unique) == (n, *COUNTS[n])
    assert all(type(value) is int for value in dataclasses.astuple(counts)[:-2])


@pytest.mark.parametrize("n", range(10))
def test_counts_equal_the_reference(n):
    assert count(n) == reference.count(n, "symmetry")


def test_every_variant_gives_the_same_counts():
    assert {count(7, variant=name) for name in VARIANTS} == {Counts(7, 40, 6, 0, 2, 4)}


@pytest.mark.parametrize("n", TURNED)
def test_the_symmetric_searches_give_the_published_counts(n):
    assert count_symmetric(n, threads=2) == SymmetricCounts(n, *TURNED[n])


@pytest.mark.parametrize("n", range(12))
def test_symmetric_counts_are_those_of_the_reference(n):
    found = count_symmetric(n)
    assert (found.half_turn, found.quarter_turn) == (unchanged_by(2, n), unchanged_by(1, n))


def test_threads_do_not_change_the_answer():
    assert len({count(np.int16(15), threads=threads) for threads in (1, 2, 7)}) == 1


def test_a_wrong_total_fails_the_check_modulo_8():
    with pytest.raises(ArithmeticError, match="modulo 8"):
        from_symmetric(8, 92 + 4, 4, 0)


@pytest.mark.parametrize("n", [0, 1, 2, 3, 4, 6, 7])
def test_row_sets_partition_the_solutions(n):
    found = collections.Counter(
        tuple(row for row, column in enumerate(board) if (row + column) % 2 == 0)
        for board in reference.solutions(n)
    )
    for size in range(n + 1):
        for rows in itertools.combinations(range(n), size):
            assert count_row_set(n, rows) == found[rows]


@pytest.mark.parametrize(("n", "mask", "solutions"), [line for line in row_sets() if line[0] <= 25])
def test_row_sets_match_a_scalar_search(n, mask, solutions):
    assert count_row_set(n, mask) == solutions


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: count(-1), ValueError, "from 0 to 32, not -1"),
        (lambda: count(33), ValueError, "from 0 to 32, not 33"),
        (lambda: count(8.0), TypeError, "not 8.0"),
        (lambda: count(True), TypeError, "not True"),
        (lambda: count("8"), TypeError, "not '8'"),
        (lambda: count(8, variant="fast"), ValueError, "color-split, not 'fast'"),
        (lambda: count(8, threads=0), ValueError, "threads must be"),
        (lambda: count(8, executor=4), TypeError, "Executor.*not 4"),
        (lambda: count(8, checkpoint=3), TypeError, "must be a path, not 3"),
        (
            lambda: count(8, variant="mirror", checkpoint="x"),
            ValueError,
            "need the variant color-split",
        ),
        (lambda: count_row_set(8, [8]), ValueError, "from 0 to 7, not 8"),
        (lambda: count_row_set(8, [1, 1]), ValueError, "row 1 is given twice"),
        (lambda: count_row_set(8, 256), ValueError, "from 0 to 255, not 256"),
        (lambda: count_row_set(8, "01"), TypeError, "row numbers or a bit mask"),
        (lambda: estimate(20, samples=1), ValueError, "samples must be"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [lambda: count(23), lambda: count(30), lambda: count_row_set(32, 0xFFFF), lambda: estimate(26)],
)
def test_ctrl_c_ends_a_long_call_and_its_threads(call):
    count(17)
    assert interrupted_after(0.4, call)
    assert count(15).total == COUNTS[15][0]


# One thread seems to compile a kernel for as long as the statement in the middle takes.
_SLOW_COMPILER = """if True:
    import os, signal, threading
    from concurrent.futures import ThreadPoolExecutor
    from _fastcore.compiler import compile_account
    from nqueens_fast import count
    from nqueens_fast._counting import workspace

    count(17)
    pointer = workspace.function_pointer
    compiling, compiled = threading.Event(), threading.Event()

    def slow_pointer(kernel):
        if kernel.__name__ == "list_placements" and not compiling.is_set():
            compiling.set()
            with compile_account().waiting():
                compiled.wait()
        return pointer(kernel)

    def count_in_child():
        signal.alarm(20)
        print(count(17).total, flush=True)
        os._exit(0)

    workspace.function_pointer = slow_pointer
    first = ThreadPoolExecutor().submit(count, 17, threads=1)
    compiling.wait()
    try:
        %s
    finally:
        compiled.set()
    print(first.result().total)
"""


@pytest.mark.parametrize(
    "meanwhile",
    [
        "print(count(17, timeout=20).total)",
        pytest.param(
            "os.wait() if os.fork() else count_in_child()",
            marks=pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork"),
        ),
    ],
    ids=["another thread", "a forked child"],
)
def test_a_count_that_is_compiling_holds_no_lock_against_others(meanwhile):
    process = python("-c", _SLOW_COMPILER % meanwhile)
    assert process.stdout.split() == [str(COUNTS[17][0])] * 2, process.stderr


def test_the_largest_index_is_computed_not_stored():
    index = PieceIndex(32)
    assert len(index) > 1000 * len(index.groups)
    for group in (0, len(index.groups) // 2, len(index.groups) - 1):
        place = index.groups[group].size - 1
        assert index.locate(index.piece(group, place)) == (group, place)


@pytest.mark.parametrize("n", [12, 13, 17, 18])
def test_the_index_holds_every_row_set_with_its_weight(n):
    index = PieceIndex(n)
    covered = 0
    for group in range(len(index.groups) - 1):
        for place in range(index.groups[group].size):
            piece = index.piece(group, place)
            odd_rows = pieces.batch_rows(n, piece)
            covered += pieces.row_weights(n, piece.even_rows, odd_rows).sum()
    assert covered == math.comb(n, n // 2 + n % 2)


@pytest.mark.parametrize("n", [21, 24])
def test_shards_share_the_pieces_and_the_expected_cost(n):
    index = PieceIndex(n)
    shards = [Shard(number, 7) for number in range(1, 8)]
    forecast = Forecast(index, Budget())
    groups = range(len(index.groups))
    for group in groups:
        places = np.concatenate([index.places(group, shard) for shard in shards])
        assert sorted(places) == list(range(index.groups[group].size))
    costs = [
        sum(forecast.costs(group)[index.places(group, shard)].sum() for group in groups)
        for shard in shards
    ]
    assert sum(costs) == pytest.approx(forecast.total)
    assert max(costs) < 1.1 * min(costs)


@pytest.mark.parametrize(("n", "seed"), [(18, 0), (19, 1), (21, 3)])
def test_an_estimate_covers_the_known_total(n, seed):
    found = estimate(n, samples=40, seed=seed)
    assert abs(found.total - COUNTS[n][0]) < 4 * found.total_error < COUNTS[n][0]
    assert 0 < found.seconds_error < found.seconds


def test_equal_seeds_give_equal_estimates_on_any_threads():
    assert estimate(18, samples=20, threads=1).total == estimate(18, samples=20, threads=3).total
    assert estimate(18, samples=20, seed=1).total != estimate(18, samples=20, seed=2).total


def test_a_small_estimate_is_exact():
    found = estimate(9)
    assert 0 < found.verify_seconds < found.verify_all_seconds
    assert estimate(1).verify_all_seconds == 0
    assert (found.total, found.total_error) == (352, 0)


@pytest.mark.parametrize("n", [1, 6, 7])
def test_slicing_in_plain_python_tallies_what_the_search_does(n):
    for black_rows in color_split.black_row_sets(n):
        white_rows = [row for row in range(n) if row not in black_rows]
        for color, rows in enumerate([black_rows, white_rows]):
            expected = color_split.placements(n, rows, color)
            assert all(sliced.tally(n, rows, color, depth) == expected for depth in range(3))
