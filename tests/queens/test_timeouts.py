"""Every long call keeps its timeout, loses no finished work, and leaves nothing in memory."""

import gc
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nqueens_fast as queens
from nqueens_fast import reference
from tests.queens.published import COUNTS

# None of these could end in a lifetime, or within the tests' minutes.
ENDLESS = {
    "count": lambda **limit: queens.count(28, **limit),
    "count_row_set": lambda **limit: queens.count_row_set(32, 0xFFFF, **limit),
    "estimate": lambda **limit: queens.estimate(26, samples=100_000, **limit),
    "completions by colors": lambda **limit: queens.count_completions(24, **limit),
    "completions by masks": lambda **limit: queens.count_completions(
        30, queens=[(row, 2 * row) for row in range(7)], **limit
    ),
    "completions by lines": lambda **limit: queens.count_completions(100, **limit),
    "count_by_square": lambda **limit: queens.count_by_square(24, **limit),
    "sample": lambda **limit: queens.sample(26, 1, **limit),
    "solutions": lambda **limit: queens.solutions(32, limit=10**6, **limit),
    "iter_solutions": lambda **limit: list(queens.iter_solutions(32, **limit)),
    "encode": lambda **limit: queens.encode(np.zeros((10**6, 127), np.int8), **limit),
    "decode": lambda **limit: queens.decode([127**126] * 10**6, 127, **limit),
    "reference.solutions": lambda **limit: reference.solutions(30, **limit),
    "reference.count_completions": lambda **limit: reference.count_completions(30, **limit),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_long_call_times_out(name):
    with pytest.raises(TimeoutError, match="time"):
        ENDLESS[name](timeout=0.05)
    with pytest.raises(ValueError, match="timeout must be"):
        ENDLESS[name](timeout=-1)


@pytest.mark.parametrize("count", [queens.count, reference.count])
@pytest.mark.parametrize("variant", queens.VARIANTS.values(), ids=queens.VARIANTS)
def test_every_variant_times_out(count, variant):
    with pytest.raises(TimeoutError, match=r"time limit of 0\.02 s"):
        count(min(variant.max_n, 26), variant=variant.name, timeout=0.02)
    assert count(6, variant=variant.name, timeout=60).total == 4


def test_a_count_that_times_out_again_and_again_still_ends(tmp_path):
    path = tmp_path / "count.ckpt"
    timeout = 0.0
    while True:
        try:
            counts = queens.count(18, checkpoint=path, timeout=timeout)
            break
        except TimeoutError as error:
            assert f"will resume from {path}" in str(error)
            timeout += 0.02
    assert timeout > 0
    assert (counts.total, counts.unique) == COUNTS[18]
    lines = path.read_text().splitlines()
    assert len(lines) == len(set(lines))
    with pytest.raises(TimeoutError):
        queens.merge(path, timeout=0)


def test_a_timeout_frees_the_executor(tmp_path):
    with ThreadPoolExecutor(2) as executor:
        with pytest.raises(TimeoutError, match="will resume"):
            queens.count_shard(28, 1, 2, checkpoint=tmp_path / "a", executor=executor, timeout=0.2)
        assert queens.count(12, executor=executor, timeout=60).total == COUNTS[12][0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: queens.count_completions(10**6, timeout=0.2),
        lambda: queens.count(24, timeout=0.2),
        lambda: queens.count_by_square(22, timeout=0.2),
    ],
    ids=["count_completions", "count", "count_by_square"],
)
def test_a_stopped_call_leaves_nothing_for_the_collector(call):
    def stop_it():
        before = set(threading.enumerate())
        try:  # `pytest.raises` would keep the traceback, and with it the call's memory
            call()
        except TimeoutError:
            for thread in set(threading.enumerate()) - before:
                thread.join()
        else:
            pytest.fail("the call ended in time")

    stop_it()  # loads the kernels
    gc.disable()
    tracemalloc.start()
    try:
        stop_it()
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < 5_000_000
    assert kept < peak
