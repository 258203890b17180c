"""Counting with the six simple variants.

A search of some milliseconds is made whole, on the caller's thread: workers would take longer to
start than to finish, and their cost would hide the ladder. A longer one is cut into tasks.
"""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast._counting.pieces import HALF_TURN, QUARTER_TURN
from nqueens_fast._counting.symmetric import count_symmetric
from nqueens_fast._counting.workers import Workers
from nqueens_fast._counts import Counts, from_orbits, from_symmetric
from nqueens_fast._kernels.ladder import arrays, masks
from nqueens_fast._kernels.split.symmetric import FRAME_FIELDS, count_turned

Prefix: TypeAlias = tuple[int, ...]  # the columns of the queens on the first rows
Allowed: TypeAlias = Sequence[int]  # for each row, a bit for each column that may hold its queen

Found: TypeAlias = tuple[int, int]  # the solutions, and the queens placed

_ROWS_PER_FIXED_ROW = 7  # a task fixes two or three rows: enough to keep many threads busy

_LAST_QUICK_N = {  # up to here, a search takes about 10 ms at most
    "brute-force": 7,
    "flags": 9,
    "backtrack": 11,
    "bitmask": 12,
    "mirror": 12,
    "symmetry": 13,
}


def count_on_ladder(n: int, name: str, workers: Workers) -> Counts:
    """Count with any variant but the color split. The arguments have been checked."""
    if n > _LAST_QUICK_N[name]:
        return _LADDER[name].in_tasks(n, workers)
    if n <= 1:  # these boards are their own mirror images, and all variants search them alike
        name = "bitmask"
    counts = _LADDER[name].at_once(n, workers.budget)
    workers.budget.check()
    return counts


def count_within(allowed: Allowed, budget: Budget) -> int:
    """The number of solutions on the allowed squares, by the bitmask search."""
    return masks.bitmask(allowed, budget.stop)[0]


@dataclasses.dataclass(frozen=True)
class _ByPrefixes:
    """A variant that finds TOTAL. For tasks, its first rows are searched here."""

    admits: Callable[[int, Prefix], bool]  # whether it places a prefix's last queen
    search: Callable[[int, Prefix, Budget], Found]

    def at_once(self, n: int, budget: Budget) -> Counts:
        total, nodes = self.search(n, (), budget)
        half_turn, quarter_turn = _count_symmetric_at_once(n, budget)
        return from_symmetric(n, total, half_turn, quarter_turn, nodes)

    def in_tasks(self, n: int, workers: Workers) -> Counts:
        prefixes: list[Prefix] = [()]
        total = nodes = 0
        for _ in range(1 + n // _ROWS_PER_FIXED_ROW):
            longer = [(*prefix, column) for prefix in prefixes for column in range(n)]
            prefixes = [prefix for prefix in longer if self.admits(n, prefix)]
            nodes += len(prefixes)
        search = functools.partial(self.search, n)
        with workers.finishing(f"n = {n}", search, prefixes, len(prefixes)) as finished:
            for _, (solutions, placed) in finished:
                total += solutions
                nodes += placed
        half_turn, quarter_turn = count_symmetric(n, workers._replace(progress=False))  # brief
        return from_symmetric(n, total, half_turn, quarter_turn, nodes)


def _count_symmetric_at_once(n: int, budget: Budget) -> tuple[int, int]:
    """What `count_symmetric` gives."""
    if n <= 1:
        return 1, 1
    choices = np.array([(1 << n) - 1] * n, np.int64)
    stack = np.empty((n, FRAME_FIELDS), np.int64)
    half_turn = count_turned(n, HALF_TURN, choices, stack, budget.stop)
    return half_turn, count_turned(n, QUARTER_TURN, choices, stack, budget.stop)


def _has_own_column(n: int, prefix: Prefix) -> bool:
    return prefix[-1] not in prefix[:-1]


def _is_unattacked(n: int, prefix: Prefix) -> bool:
    *earlier, column = prefix
    above = enumerate(reversed(earlier), start=1)
    return all(abs(column - other) not in (0, distance) for distance, other in above)


def _leans_left(n: int, prefix: Prefix) -> bool:
    """A queen in the middle column leaves the choice of a side to the next row."""
    mirrored = tuple(n - 1 - column for column in prefix)
    return prefix <= mirrored and _is_unattacked(n, prefix)


def _board(n: int, prefix: Prefix) -> NDArray[np.int64]:
    return np.array(prefix + (0,) * (n - len(prefix)), np.int64)


def _brute_force(n: int, prefix: Prefix, budget: Budget) -> Found:
    return arrays.brute_force(_board(n, prefix), len(prefix), budget.stop)


def _flags(n: int, prefix: Prefix, budget: Budget) -> Found:
    return arrays.flags(_board(n, prefix), len(prefix), np.zeros(n, np.bool_), budget.stop)


def _backtrack(n: int, prefix: Prefix, budget: Budget) -> Found:
    fa = np.zeros(n, np.bool_)
    fb = np.zeros(2 * n, np.bool_)
    fc = np.zeros(2 * n, np.bool_)
    return arrays.backtrack(_board(n, prefix), len(prefix), fa, fb, fc, budget.stop)


def _bitmask(n: int, prefix: Prefix, budget: Budget) -> Found:
    allowed = [(1 << n) - 1] * n
    for row, column in enumerate(prefix):
        allowed[row] = 1 << column
    solutions, nodes = masks.bitmask(allowed, budget.stop)
    return solutions, nodes - len(prefix)


def _mirror(n: int, prefix: Prefix, budget: Budget) -> Found:
    """Each solution that leans left stands for two. A `prefix` has two rows or more, if any."""
    if prefix:
        solutions, nodes = _bitmask(n, prefix, budget)
        return 2 * solutions, nodes
    left_half = (1 << (n // 2)) - 1
    rest = [(1 << n) - 1] * (n - 1)
    solutions, nodes = masks.bitmask([left_half, *rest], budget.stop)
    if n % 2:
        from_middle, placed = masks.bitmask([1 << (n // 2), left_half, *rest[1:]], budget.stop)
        solutions += from_middle
        nodes += placed
    return 2 * solutions, nodes


class _ByOrbits:
    """The variant that finds the least board of each orbit. A task is a share of the borders."""

    def at_once(self, n: int, budget: Budget) -> Counts:
        orbits, nodes = _symmetry(n, 1, 0, budget)
        return _from_sizes(n, orbits, nodes)

    def in_tasks(self, n: int, workers: Workers) -> Counts:
        shares = n * n
        search = functools.partial(_symmetry, n, shares)
        orbits = np.zeros(masks.LARGEST_ORBIT + 1, np.int64)
        nodes = 0
        with workers.finishing(f"n = {n}", search, range(shares), shares) as finished:
            for _, (found, placed) in finished:
                orbits += found
                nodes += placed
        return _from_sizes(n, orbits, nodes)


def _symmetry(n: int, shares: int, share: int, budget: Budget) -> tuple[NDArray[np.int64], int]:
    """The numbers of orbits by their size, and the queens placed."""
    allowed, stack = masks.start([0] * n)
    images = np.zeros((2, n), np.int64)
    orbits = np.zeros(masks.LARGEST_ORBIT + 1, np.int64)
    return orbits, masks.symmetry(share, shares, allowed, stack, images, orbits, budget.stop)


def _from_sizes(n: int, orbits: NDArray[np.int64], nodes: int) -> Counts:
    by_size = orbits.tolist()
    return from_orbits(n, by_size[2], by_size[4], by_size[8], nodes)


_LADDER: dict[str, _ByPrefixes | _ByOrbits] = {
    "brute-force": _ByPrefixes(lambda n, prefix: True, _brute_force),
    "flags": _ByPrefixes(_has_own_column, _flags),
    "backtrack": _ByPrefixes(_is_unattacked, _backtrack),
    "bitmask": _ByPrefixes(_is_unattacked, _bitmask),
    "mirror": _ByPrefixes(_leans_left, _mirror),
    "symmetry": _ByOrbits(),
}
