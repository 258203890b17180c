"""What each piece is expected to cost: for progress, for the size of tasks and for sampling."""

import collections
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast._counting.costs import even_row_costs
from nqueens_fast._counting.pieces import SYMMETRIC
from nqueens_fast._runs.piece_index import PieceIndex

_OVERHEAD = 1e-5  # seconds that any piece takes
_SYMMETRIC_SECONDS_AT_22 = 0.1  # for both symmetric searches
_SYMMETRIC_GROWTH = 3.0  # with each step of n


class Forecast:
    """Costs in rough seconds. The cost of a set of even rows is spread evenly over its pieces."""

    def __init__(self, index: PieceIndex, budget: Budget) -> None:
        self._groups = index.groups
        self._costs: dict[int, NDArray[np.float64]] = {}  # by k, then by place
        self.total = 0.0
        group_sizes = collections.defaultdict(list)
        for group in index.groups:
            group_sizes[group.k].append(group.size)
        for k, sizes in group_sizes.items():
            budget.check()
            pieces = _pieces_at_each_place(sizes)
            if k == SYMMETRIC:
                seconds = _symmetric_costs(index.n, len(pieces))
            else:
                seconds = even_row_costs(index.n, k)[: len(pieces)]
            self._costs[k] = _OVERHEAD + seconds / pieces
            self.total += float(self._costs[k] @ pieces)

    def costs(self, group: int) -> NDArray[np.float64]:
        """The cost of each piece of a group."""
        k, _, size = self._groups[group]
        return self._costs[k][:size]

    def of(self, places: Iterable[tuple[int, NDArray[np.int64]]]) -> float:
        """The cost of the pieces at some places of some groups."""
        return float(sum(self.costs(group)[within].sum() for group, within in places))


def _pieces_at_each_place(group_sizes: list[int]) -> NDArray[np.int64]:
    """For each place, the number of groups that are long enough to have it."""
    ended = np.bincount(group_sizes).cumsum()[:-1]
    return len(group_sizes) - ended


def _symmetric_costs(n: int, pieces: int) -> NDArray[np.float64]:
    seconds = _SYMMETRIC_SECONDS_AT_22 * _SYMMETRIC_GROWTH ** (n - 22)
    return np.full(pieces, seconds / max(1, pieces))
