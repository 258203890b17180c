"""The simple variants, against their plain-Python twins and against every permutation."""

import dataclasses
import itertools
import pickle
import threading
from collections import Counter

import numpy as np
import pytest

import nqueens_fast
from nqueens_fast import reference
from nqueens_fast._counts import Counts
from nqueens_fast._ladder import counting
from nqueens_fast._ladder.variants import VARIANTS
from tests.support import interrupted_after, python

SIMPLE = [name for name in VARIANTS if name != "color-split"]
LARGEST_TWIN = {"brute-force": 5, "flags": 7}


def count(n, name, threads=2):
    return nqueens_fast.count(n, variant=name, threads=threads)


def permutation_solutions(n):
    return [
        board
        for board in itertools.permutations(range(n))
        if len({r + c for r, c in enumerate(board)})
        == len({r - c for r, c in enumerate(board)})
        == n
    ]


def counts_from_pictures(n):
    """Independent of the whole library: NumPy turns and flips a matrix for each solution."""
    matrices = [np.eye(n, dtype=bool)[list(board)] for board in permutation_solutions(n)]
    orbits = {
        frozenset(np.rot90(m, k).tobytes() for m in (matrix, matrix.T) for k in range(4))
        for matrix in matrices
    }
    sizes = Counter(map(len, orbits))
    return Counts(n, len(matrices), len(orbits), sizes[2], sizes[4], sizes[8])


def test_the_registry_is_ordered_and_read_only():
    assert list(VARIANTS) == [
        "brute-force",
        "flags",
        "backtrack",
        "bitmask",
        "mirror",
        "symmetry",
        "color-split",
    ]
    assert all(
        variant.name == name and "\n" not in variant.description
        for name, variant in VARIANTS.items()
    )
    with pytest.raises(TypeError):
        VARIANTS["mine"] = VARIANTS["flags"]


@pytest.mark.parametrize("n", range(9))
def test_every_kernel_and_twin_agrees_with_the_definition(n):
    expected = counts_from_pictures(n)
    for name in SIMPLE:
        assert count(n, name) == expected, name
    for name in VARIANTS:
        if n <= LARGEST_TWIN.get(name, n):
            twin = reference.count(n, name)
            assert (twin, twin.nodes) == (expected, count(n, name).nodes), name


def test_the_faster_twins_agree():
    n = 9
    assert {reference.count(n, name) for name in VARIANTS if name not in LARGEST_TWIN} == {
        count(n, "flags")
    }


@pytest.mark.parametrize(
    ("n", "total", "unique"), [(12, 14200, 1787), (13, 73712, 9233), (14, 365596, 45752)]
)
def test_burnside_and_the_leaves_give_the_published_counts(n, total, unique):
    counts = count(n, "symmetry")
    assert (counts.total, counts.unique) == (total, unique)
    assert count(n, "mirror") == counts
    assert all(type(value) is int for value in [*counts.to_dict().values(), counts.nodes])


def test_nodes_are_the_sizes_of_the_search_trees():
    assert count(7, "brute-force").nodes == sum(7**rows for rows in range(1, 8))
    assert count(8, "flags").nodes == 109_600
    assert count(8, "backtrack").nodes == count(8, "bitmask").nodes == 2056
    assert count(8, "mirror").nodes == 1028
    assert count(14, "mirror").nodes == 27_358_552 // 2  # tasks fix three rows
    assert count(8, "color-split").nodes is reference.count(6, "color-split").nodes is None


def test_nodes_are_no_part_of_the_answer():
    counts, plain = count(8, "backtrack"), Counts(8, 92, 12, 0, 1, 11)
    assert (counts, hash(counts), repr(counts)) == (plain, hash(plain), repr(plain))
    assert dataclasses.replace(counts).nodes == 2056
    assert pickle.loads(pickle.dumps(counts)).nodes == 2056


@pytest.mark.parametrize("name", SIMPLE)
@pytest.mark.parametrize("n", [7, 8])
def test_a_quick_search_starts_no_thread_and_equals_that_in_tasks(name, n, monkeypatch):
    n = 7 if name == "brute-force" else n
    count(n, name)  # the compiler has a thread
    with monkeypatch.context() as patch:
        patch.delattr(threading, "Thread")
        at_once = count(n, name)
    with pytest.raises(TimeoutError):
        nqueens_fast.count(n, variant=name, timeout=0)
    monkeypatch.setitem(counting._LAST_QUICK_N, name, 1)
    for threads in (1, 64):
        assert vars(count(n, name, threads)) == vars(at_once)


@pytest.mark.parametrize("name", SIMPLE)
def test_ctrl_c_ends_the_largest_count_and_its_threads(name):
    count(5, name)
    assert interrupted_after(0.1, lambda: count(VARIANTS[name].max_n, name))


@pytest.mark.parametrize(
    ("n", "variant", "error", "message"),
    [
        (-1, "auto", ValueError, "from 0 to 32, not -1"),
        (4.5, "auto", TypeError, "not 4.5"),
        (True, "auto", TypeError, "not True"),
        (12, "brute-force", ValueError, "brute-force .* from 0 to 11, not 12"),
        (8, "quick", ValueError, "auto, brute-force, .*color-split, not 'quick'"),
        (8, ["flags"], TypeError, r"not \['flags'\]"),
    ],
)
def test_the_reference_names_a_bad_argument(n, variant, error, message):
    with pytest.raises(error, match=message):
        reference.count(n, variant)


def test_the_reference_takes_numpy_integers_and_needs_no_numba():
    program = (
        "import sys, numpy\nfrom nqueens_fast import reference\n"
        "print(reference.count(numpy.int8(6)).total, 'numba' in sys.modules)"
    )
    assert python("-c", program).stdout.split() == ["4", "False"]
