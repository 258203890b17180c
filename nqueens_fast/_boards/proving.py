"""Proving that a position has no completion: two quick bounds, then a search that misses nothing.

A search runs in turns of some steps, where a step takes as long as one of the local search.
"""

from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast._boards.moments import moments_fit
from nqueens_fast._boards.rules import SquareArray
from nqueens_fast._kernels.boards import exhaustive, masked
from nqueens_fast._kernels.boards.matching import has_matching
from nqueens_fast._kernels.boards.position import Position, fresh, open_squares

_MOST_ROWS_FOR_MOMENTS = 1000  # the bound looks at every square, which then takes some 30 ms
_NODES_PER_STEP = 4  # of the search on masks, which is that much quicker
_GUESSED_NODES_PER_STEP = 1  # more find boards sooner, fewer prove sooner that there is none

Indexes: TypeAlias = NDArray[np.int32]


class Turn(NamedTuple):
    """What a turn of a search has come to."""

    found: int  # completions
    has_ended: bool
    rows: Indexes  # with `only_first`, those of the completion's new queens
    columns: Indexes


class Search(Protocol):
    def take_turn(self, steps: int, budget: Budget, *, only_first: bool) -> Turn:
        """Search for some steps. With `only_first`, a completion ends the turn."""

    def divided(self, parts: int) -> list["Search"]:
        """New searches, as many as `parts` if it can, whose completions add up to this one's."""


def exhaustive_search(
    position: Position, placed: SquareArray, seed: int, budget: Budget
) -> Search | None:
    """The search that suits a position with an empty row, or None if a bound refutes it."""
    pairs = len(position.rows)
    queue, parent = np.empty((2, pairs), np.int32)
    is_matched = has_matching(fresh(position), queue, parent, budget.stop)
    budget.check()
    if not is_matched:
        return None
    shuffler = np.random.default_rng(seed)
    if pairs <= _MOST_ROWS_FOR_MOMENTS:
        is_open = open_squares(position)
        if not moments_fit(position.rows, position.columns, is_open):
            return None
        if pairs <= masked.MOST_ROWS:
            return SearchOnMasks(position, is_open, shuffler)
    return SearchOnArrays(position, placed, shuffler, budget)


class _Ordered(NamedTuple):
    """A search on masks, with the rows and columns of the board that its numbers stand for."""

    rows: Indexes
    columns: Indexes
    search: masked.MaskedSearch

    def advance(self, nodes: int, only_first: bool, budget: Budget) -> Turn:
        rows, columns, search = self
        found = masked.advance(search, only_first, nodes, budget.stop)
        has_ended = search.paused_at == masked.ENDED
        return Turn(found, has_ended, rows[search.rows], columns[search.columns])


class SearchOnMasks:
    """One search goes on from turn to turn. It can get stuck, so each turn has a new guess too."""

    def __init__(
        self, position: Position, is_open: NDArray[np.bool_], shuffler: np.random.Generator
    ) -> None:
        self._position = position
        self._is_open = is_open
        self._shuffler = shuffler
        self._lasting: _Ordered | None = None

    def take_turn(self, steps: int, budget: Budget, *, only_first: bool) -> Turn:
        n, rows, columns = self._position.n, self._position.rows, self._position.columns
        if only_first:
            orders = self._shuffler.permutation(len(rows)), self._shuffler.permutation(len(rows))
            guess = self._start(*orders).advance(steps * _GUESSED_NODES_PER_STEP, True, budget)
            if guess.found or guess.has_ended:
                return guess
        if self._lasting is None:  # of lines with equally few squares, a central one attacks most
            self._lasting = self._start(_center_first(n, rows), _center_first(n, columns))
        return self._lasting.advance(steps * _NODES_PER_STEP, only_first, budget)

    def divided(self, parts: int) -> list[Search]:
        """Each has only one open square in each of some of the narrowest rows."""
        boards = [self._is_open]
        for row in np.argsort(self._is_open.sum(axis=1)).tolist():
            if len(boards) >= parts:
                break
            columns = np.flatnonzero(self._is_open[row]).tolist()
            boards = [_narrowed(board, row, column) for board in boards for column in columns]
        return [SearchOnMasks(self._position, board, self._shuffler) for board in boards]

    def _start(self, row_order: NDArray[np.intp], column_order: NDArray[np.intp]) -> _Ordered:
        rows = self._position.rows[row_order]
        columns = self._position.columns[column_order]
        is_open = self._is_open[row_order][:, column_order]
        return _Ordered(rows, columns, masked.start(rows, columns, is_open))


class SearchOnArrays:
    """A search for any number of empty rows. Each turn starts anew, in another order."""

    def __init__(
        self, position: Position, placed: SquareArray, shuffler: np.random.Generator, budget: Budget
    ) -> None:
        self._position = position
        self._shuffler = shuffler
        self._room = np.empty(2 * position.n, np.int32)
        exhaustive.measure_room(position, placed, self._room, budget.stop)

    def take_turn(self, steps: int, budget: Budget, *, only_first: bool) -> Turn:
        position = fresh(self._position)
        self._shuffler.shuffle(position.rows)
        self._shuffler.shuffle(position.columns)
        stack = np.empty((len(position.rows), exhaustive.FRAME_FIELDS), np.int32)
        room = self._room.copy()
        found, has_ended = exhaustive.search(position, room, stack, only_first, steps, budget.stop)
        return Turn(found, has_ended, position.rows, position.columns)

    def divided(self, parts: int) -> list[Search]:
        return [self]


def _center_first(n: int, lines: Indexes) -> NDArray[np.intp]:
    return np.argsort(abs(2 * lines - (n - 1)), kind="stable")


def _narrowed(is_open: NDArray[np.bool_], row: int, column: int) -> NDArray[np.bool_]:
    narrowed = is_open.copy()
    narrowed[row] = np.arange(len(is_open)) == column
    return narrowed
