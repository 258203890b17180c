"""Every way to tally a color gives the same value, on every target, and none overflows."""

import random
from pathlib import Path

import numpy as np
import pytest

from _fastcore.budget import Budget
from nqueens_fast._counting import costs, workspace
from nqueens_fast._counting.color_split import count_terms
from nqueens_fast._counting.methods import FRONTIER
from nqueens_fast._counting.rows import Rows
from nqueens_fast._counting.sets import BLACK, WHITE
from nqueens_fast._counting.terms import piece_terms, plain_terms
from nqueens_fast._kernels.split.join import LARGEST_FACTOR, Join, join_tiles
from nqueens_fast._kernels.split.quarter import PANEL, STRIPE, Job
from tests.queens.published import COUNTS, row_sets
from tests.support import AVX2, BOUNDS_CHECKED, GENERIC, can_run_avx2, python


def row_set_term(n, mask, allowed=None):
    even_rows, odd_rows = (
        np.array([sum((mask >> row & 1) << row // 2 for row in range(parity, n, 2))])
        for parity in (0, 1)
    )
    return plain_terms(Rows(n, allowed or [(1 << n) - 1] * n), even_rows, odd_rows)


def every_method(terms):
    """Plans with each way to tally either color."""
    best, *others = costs.plans(*costs.shapes(terms))
    return [best, *(plan for plan in others if set(plan.methods) & set(best.methods))]


def values_by_every_method(n, mask):
    term = row_set_term(n, mask)
    return [count_terms(term, [0], Budget(), plan).item() for plan in every_method(term)]


@pytest.mark.parametrize(
    ("n", "mask", "solutions"), [line for line in row_sets() if 15 <= line[0] <= 22]
)
def test_the_frontier_and_every_depth_of_slicing_agree(n, mask, solutions):
    values = values_by_every_method(n, mask)
    assert len(values) > 4
    assert set(values) == {solutions}


def by_frontier(terms, places):
    plans = costs.plans(*costs.shapes(terms))
    (plan,) = (each for each in plans if {m.depth for m in each.methods} == {FRONTIER})
    return count_terms(terms, places, Budget(), plan).tolist()


@pytest.mark.parametrize(("n", "k"), [(17, 4), (18, 4), (19, 6)])
def test_the_size_of_the_portions_does_not_change_a_piece(n, k):
    terms, places = piece_terms(n, k, 0), [20, 5, 6]
    expected = by_frontier(terms, places)
    assert np.any(expected)
    rng = random.Random(n)
    for plan in every_method(terms) * 3:
        methods = [
            method._replace(
                keeps_programs=False, prefixes_at_once=rng.randint(1, 9), keeps_buckets=keeps
            )
            for method, keeps in zip(plan.methods, rng.sample([False, True], 2), strict=True)
        ]
        portioned = plan._replace(
            methods=rng.choice([plan.methods, tuple(methods)]),
            heavy=rng.choice([BLACK, WHITE]),
            row_sets_at_once=rng.choice([1, 5, 64]),
            stripes_at_once=rng.randint(1, 2),
        )
        assert count_terms(terms, places, Budget(), portioned).tolist() == expected


def test_arrays_that_start_too_small_grow(monkeypatch):
    monkeypatch.setattr(workspace, "_FIRST_LISTING", 64)
    monkeypatch.setattr(workspace, "_SPARE", 0)
    terms, places = piece_terms(18, 4, 0), [3, 4]
    expected = by_frontier(terms, places)
    for plan in every_method(terms):
        assert workspace.Workspace().count(terms, places, Budget(), plan).tolist() == expected


@pytest.mark.parametrize("n", [15, 18])
def test_blocked_squares_share_out_a_row_set(n):
    """Each solution has its queen of one row on exactly one square."""
    _, mask, solutions = next(line for line in row_sets() if line[0] == n)
    values = []
    for column in range(n):
        allowed = [(1 << n) - 1] * n
        allowed[n // 2 + 1] = 1 << column
        term = row_set_term(n, mask, allowed)
        values.append(count_terms(term, [0], Budget()).item())
    assert max(values) < sum(values) == solutions


@pytest.mark.parametrize("n", [17, 18])
def test_a_term_whose_tallies_are_too_large_is_counted_in_halves(n, monkeypatch):
    terms, places = piece_terms(n, 4, 0), [3, 4]
    expected = by_frontier(terms, places)
    monkeypatch.setattr(workspace, "LARGEST_FACTOR", 31)
    assert count_terms(terms, places, Budget()).tolist() == expected
    assert by_frontier(terms, places) == expected

    monkeypatch.setattr(workspace, "LARGEST_FACTOR", 0)
    with pytest.raises(OverflowError, match=f"n = {n}"):
        by_frontier(terms, places)


def test_the_join_is_exact_at_the_largest_tallies():
    rng = np.random.default_rng(0)
    lanes = 3 * STRIPE
    light, heavy = rng.integers(LARGEST_FACTOR - 9, LARGEST_FACTOR + 1, (2, lanes, lanes))
    jobs = {}
    for name, table in (("light", light), ("heavy", heavy)):
        jobs[name] = job = Job(
            lanes=lanes, tiers=lanes, panel_size=lanes * PANEL, stripe_step=1, end=3
        )
        job.tiles = table.reshape(-1, PANEL, lanes).transpose(0, 2, 1).reshape(-1)
    join = Join(**jobs, weights_at=lanes)
    join.weights, join.most_light, join.most_heavy = np.ones(lanes), np.zeros(32), np.zeros(32)
    assert sum(join_tiles(join, 0, stripe) for stripe in range(3)) == (light.T * heavy).sum()
    assert join.most_light.max() == join.most_heavy.max() == LARGEST_FACTOR


# The instructions of a kernel that comes from the cache cannot be seen, so one is compiled anew.
_ELSEWHERE = """if True:
    import re, sys, pytest
    from _fastcore.compiler.jit import assembly
    from _fastcore.compiler.target import instruction_set
    from nqueens_fast import count
    from nqueens_fast._kernels.split.probing import run_programs

    run_programs._cache.load_overload = lambda *_: None
    status = pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]])
    totals = count(15).total, count(16).total
    registers = sorted(re.findall("[xyz]mm", assembly(run_programs)))
    print(int(status), *totals, instruction_set(), *registers[-1:])
"""

_EVERY_METHOD = [
    f"{__file__}::test_the_frontier_and_every_depth_of_slicing_agree[{n}-{mask}-{solutions}]"
    for n, mask, solutions in row_sets()
    if n == 18
]
_PROPERTIES = Path(__file__).with_name("test_properties.py")
_OPEN_KERNELS = Path(__file__).with_name("test_kernels.py")


@pytest.mark.other_target
@pytest.mark.parametrize(
    ("settings", "tests"),
    [
        (
            BOUNDS_CHECKED | (AVX2 if can_run_avx2() else {}),
            [*_EVERY_METHOD, _PROPERTIES, _OPEN_KERNELS],
        ),
        (GENERIC, _EVERY_METHOD),
    ],
    ids=["AVX2 with bounds checks", "generic"],
)
def test_other_targets_count_right_in_vector_code(settings, tests):
    process = python("-c", _ELSEWHERE, *tests, env=settings)
    assert process.returncode == 0, process.stderr
    status, fifteen, sixteen, target, *widest = process.stdout.splitlines()[-1].split()
    assert status == "0", process.stdout
    assert (int(fifteen), int(sixteen)) == (COUNTS[15][0], COUNTS[16][0])
    assert widest == {"AVX2": ["ymm"], "SSE2": ["xmm"]}.get(target, [])
    assert (target == "AVX2") == (settings.get("NUMBA_CPU_NAME") == "haswell")
