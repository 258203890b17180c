"""Counting with the six simple variants: cut the search into tasks, and add up what they find."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast._boards.rules import allowed_columns
from nqueens_fast._counting.pieces import HALF_TURN, QUARTER_TURN
from nqueens_fast._counting.symmetric import count_symmetric, count_turned_within
from nqueens_fast._counting.workers import Workers
from nqueens_fast._counts import Counts, from_orbits, from_symmetric
from nqueens_fast._kernels.ladder import arrays, masks

Prefix: TypeAlias = tuple[int, ...]  # the columns of the queens on the first rows
Allowed: TypeAlias = Sequence[int]  # for each row, a bit for each column that may hold its queen

Found: TypeAlias = tuple[int, int]  # the solutions, and the queens placed

_ROWS_PER_FIXED_ROW = 7  # a task fixes one to three rows: enough to keep many threads busy


def count_on_ladder(n: int, name: str, workers: Workers) -> Counts:
    """Count with any variant but the color split. The arguments have been checked."""
    if n <= 1:  # these boards are their own mirror images, and all variants search them alike
        return _LADDER["bitmask"](n, workers)
    return _LADDER[name](n, workers)


def count_small(n: int, budget: Budget) -> Counts:
    """Count as `mirror` does, on this thread. Workers would take longer to start than to finish."""
    if n <= 1:
        return from_orbits(n, 0, 0, 0)
    left_half = (1 << (n // 2)) - 1
    middle = (n % 2) << (n // 2)
    every_column = [(1 << n) - 1] * n
    from_left = count_within([left_half, *every_column[1:]], budget)
    from_middle = count_within([middle, left_half, *every_column[2:]], budget)
    half_turn, quarter_turn = (
        2 * count_turned_within(n, turn, [left_half], budget) for turn in (HALF_TURN, QUARTER_TURN)
    )
    return from_symmetric(n, 2 * (from_left + from_middle), half_turn, quarter_turn)


def count_within(allowed: Allowed, budget: Budget) -> int:
    """The number of solutions on the allowed squares, by the bitmask search."""
    return masks.bitmask(allowed, budget.stop)[0]


@dataclasses.dataclass(frozen=True)
class _ByPrefixes:
    """A variant that finds TOTAL. Its first rows are searched here, and give the tasks."""

    admits: Callable[[int, Prefix], bool]  # whether it places a prefix's last queen
    search: Callable[[int, Prefix, Budget], Found]
    images: int = 1  # the solutions that each one found stands for
    least_fixed_rows: int = 1

    def __call__(self, n: int, workers: Workers) -> Counts:
        fixed_rows = max(self.least_fixed_rows, 1 + n // _ROWS_PER_FIXED_ROW)
        prefixes: list[Prefix] = [()]
        total = nodes = 0
        for _ in range(min(n, fixed_rows)):
            longer = [(*prefix, column) for prefix in prefixes for column in range(n)]
            prefixes = [prefix for prefix in longer if self.admits(n, prefix)]
            nodes += len(prefixes)
        search = functools.partial(self.search, n)
        with workers.finishing(f"n = {n}", search, prefixes, len(prefixes)) as finished:
            for _, (solutions, placed) in finished:
                total += self.images * solutions
                nodes += placed
        counts = from_symmetric(n, total, *count_symmetric(n, workers))
        return dataclasses.replace(counts, nodes=nodes)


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
    allowed[: len(prefix)] = [1 << column for column in prefix]
    solutions, nodes = masks.bitmask(allowed, budget.stop)
    return solutions, nodes - len(prefix)


def _by_orbits(n: int, workers: Workers) -> Counts:
    def search(allowed: Allowed, budget: Budget) -> tuple[NDArray[np.int64], int]:
        images = np.zeros((2, n), np.int64)
        found = np.zeros_like(orbits)
        return found, masks.symmetry(*masks.start(allowed), images, found, budget.stop)

    orbits = np.zeros(masks.LARGEST_ORBIT + 1, np.int64)  # by their size
    nodes = 0
    tasks = list(_border_bounds(n))
    with workers.finishing(f"n = {n}", search, tasks, len(tasks)) as finished:
        for _, (found, placed) in finished:
            orbits += found
            nodes += placed
    return dataclasses.replace(from_orbits(n, *orbits[[2, 4, 8]].tolist()), nodes=nodes)


def _border_bounds(n: int) -> Iterator[Allowed]:
    """Disjoint tasks that hold the least board of every orbit, and none of its mirror images.

    In the least board, no queen on the border is nearer to a corner than the first row's queen is
    to the left one.
    """
    # A queen in the corner leaves the board and its transpose. The second row and column tell
    # those apart.
    for column, row in itertools.combinations(range(2, n), 2):
        yield allowed_columns(n, [(0, 0), (1, column), (row, 1)])
    for bound in range(1, n // 2):
        inner = range(bound, n - bound)
        for left, right in itertools.permutations(inner, 2):
            allowed = allowed_columns(n, [(0, bound), (left, 0), (right, n - 1)])
            allowed[-1] &= sum(1 << column for column in inner)
            yield allowed


_LADDER: dict[str, Callable[[int, Workers], Counts]] = {
    "brute-force": _ByPrefixes(lambda n, prefix: True, _brute_force),
    "flags": _ByPrefixes(_has_own_column, _flags),
    "backtrack": _ByPrefixes(_is_unattacked, _backtrack),
    "bitmask": _ByPrefixes(_is_unattacked, _bitmask),
    "mirror": _ByPrefixes(_leans_left, _bitmask, images=2, least_fixed_rows=2),
    "symmetry": _by_orbits,
}
