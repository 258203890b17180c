"""Finding a board, or proving that there is none, when random diagonals are excluded.

This is CSPLib problem 79, of Gent, Jefferson and Nightingale. The numbers of diagonals are those at
which about half of the positions have a board, where they are hardest. The rival is CaDiCaL.
"""

import itertools
import time

import numpy as np
import pytest
from pysat.solvers import Cadical195

import nqueens_fast as queens
from benchmarks.positions import are_solutions

POSITIONS = 16
UNDECIDED = "undecided"

_CONFLICTS_PER_STEP = 5000  # between two looks at the clock


def blocked_squares(n, diagonals, seed):
    """[row, column]: whether a square is on one of so many random diagonals."""
    row, column = np.indices((n, n))
    excluded = np.random.default_rng(seed).permutation(4 * n - 2)[:diagonals]
    return np.isin(row + column, excluded) | np.isin(3 * n - 2 + column - row, excluded)


def by_find(is_blocked, limit):
    try:
        return queens.find(len(is_blocked), blocked=np.argwhere(is_blocked), timeout=limit)
    except TimeoutError:
        return UNDECIDED


def by_cadical(is_blocked, limit):
    """A variable for each open square. The limit starts once the clauses are written."""
    rows, columns = np.nonzero(~is_blocked)
    variables = np.arange(1, len(rows) + 1)
    with Cadical195() as solver:
        for lines, line in itertools.product((rows, columns), range(len(is_blocked))):
            solver.add_clause(variables[lines == line].tolist())
        for lines in (rows, columns, rows + columns, rows - columns):
            for pair in np.argwhere(np.triu(lines[:, None] == lines, 1)):
                solver.add_clause((-variables[pair]).tolist())
        deadline = time.perf_counter() + limit
        while time.perf_counter() < deadline:
            solver.conf_budget(_CONFLICTS_PER_STEP)
            has_board = solver.solve_limited()
            if has_board is not None:
                return columns[np.array(solver.get_model()) > 0] if has_board else None
    return UNDECIDED


@pytest.fixture(scope="module")
def verdicts():
    """Whether each position has a board, by the first solver that decided it."""
    queens.precompile()  # a round to warm up would take minutes
    return {}


@pytest.mark.long
@pytest.mark.parametrize("solve", [by_find, by_cadical])
@pytest.mark.parametrize(("n", "diagonals"), [(21, 19), (30, 28)])
def test_excluded_diagonals(benchmark, pytestconfig, verdicts, solve, n, diagonals):
    benchmark.group = f"{POSITIONS} positions of n = {n} with {diagonals} excluded diagonals"
    positions = [blocked_squares(n, diagonals, seed) for seed in range(POSITIONS)]
    limit = pytestconfig.option.limit
    boards = benchmark.pedantic(lambda: [solve(is_blocked, limit) for is_blocked in positions])
    decided = {seed: board for seed, board in enumerate(boards) if board is not UNDECIDED}
    benchmark.extra_info["decided"] = len(decided)
    for seed, board in decided.items():
        has_board = board is not None
        assert verdicts.setdefault((n, seed), has_board) == has_board
        if has_board:
            assert are_solutions(board)
            assert not positions[seed][range(n), board].any()
