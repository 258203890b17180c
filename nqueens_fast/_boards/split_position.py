"""The color split of a position, which shares out only its empty rows and columns.

Each placed queen therefore leaves a quarter of the pairs of a row set and a column set. A position
has no symmetry, so all weights are 1.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nqueens_fast._boards.rules import SquareArray
from nqueens_fast._counting import costs, pieces
from nqueens_fast._counting.rows import Rows
from nqueens_fast._counting.sets import BLACK, EVEN, ODD, WHITE, Sets, parity_class
from nqueens_fast._counting.terms import Terms, plain_side

_TASK_SECONDS = 0.01  # long enough to pay for its Python, short enough to share out a small count


class Task(NamedTuple):
    terms: Terms
    places: range
    seconds: float  # as the cost model expects


class SplitPosition:
    """For n from 2 to 32. `allowed` has a mask of open columns for each row."""

    def __init__(self, n: int, placed: SquareArray, allowed: list[int]) -> None:
        self._n = n
        self._rows = Rows(n, allowed)
        self._batch_size = pieces.batch_size(n - len(placed))
        self._empty_rows, self._empty_columns = (
            [_empty_set(n, parity, taken) for parity in (EVEN, ODD)] for taken in placed.T.tolist()
        )
        # White's queens on even rows stand in odd columns, which ties black's two quarters.
        surplus = self._empty_columns[ODD].bit_count() - self._empty_rows[EVEN].bit_count()
        self._row_set_seconds: dict[tuple[int, int], float] = {}  # by black's queens of each parity
        self.seconds = 0.0
        """What the cost model expects of the whole count."""
        for evens in range(max(0, -surplus), n + 1):
            queens = (evens, evens + surplus)
            even_rows, odd_rows = self._subsets(self._empty_rows, queens)
            if all(map(len, (even_rows, odd_rows, *self._subsets(self._empty_columns, queens)))):
                terms = self._terms(queens, even_rows, odd_rows[: self._batch_size])
                self._row_set_seconds[queens] = costs.plan(terms).seconds
                self.seconds += self._row_set_seconds[queens] * len(even_rows) * len(odd_rows)

    def tasks(self) -> Iterator[Task]:
        """Their values add up to the number of completions."""
        for queens, row_set_seconds in self._row_set_seconds.items():
            even_rows, odd_rows = self._subsets(self._empty_rows, queens)
            for batch in np.array_split(odd_rows, math.ceil(len(odd_rows) / self._batch_size)):
                terms = self._terms(queens, even_rows, batch)
                term_seconds = row_set_seconds * len(batch)
                step = math.ceil(_TASK_SECONDS / term_seconds)
                for start in range(0, len(even_rows), step):
                    places = range(len(even_rows))[start : start + step]
                    yield Task(terms, places, term_seconds * len(places))

    def _terms(self, queens: tuple[int, int], even_rows: Sets, odd_rows: Sets) -> Terms:
        even_columns, odd_columns = self._subsets(self._empty_columns, queens)
        black = plain_side(
            self._rows.packed(BLACK, EVEN, even_rows),
            self._rows.packed(BLACK, ODD, odd_rows),
            lanes=even_columns,
            tiers=odd_columns,
        )
        # White gets the rows that are not black's, so those of the placed queens pass as black's.
        filled = [parity_class(self._n, each).full ^ self._empty_rows[each] for each in (EVEN, ODD)]
        white = plain_side(
            self._rows.packed(WHITE, EVEN, even_rows | filled[EVEN]),
            self._rows.packed(WHITE, ODD, odd_rows | filled[ODD]),
            lanes=self._empty_columns[ODD] ^ odd_columns,
            tiers=self._empty_columns[EVEN] ^ even_columns,
        )
        return Terms(self._n, (black, white), np.ones((len(even_rows), len(odd_rows)), np.int64))

    def _subsets(self, wholes: list[int], sizes: tuple[int, int]) -> list[Sets]:
        """For each parity, the subsets of one size of a set."""
        by_parity = (parity_class(self._n, each).of_size(sizes[each]) for each in (EVEN, ODD))
        return [sets[(sets & ~whole) == 0] for sets, whole in zip(by_parity, wholes, strict=True)]


def _empty_set(n: int, parity: int, taken: list[int]) -> int:
    """The rows, or the columns, of one parity that are not taken."""
    return sum(1 << (index // 2) for index in range(parity, n, 2) if index not in taken)
