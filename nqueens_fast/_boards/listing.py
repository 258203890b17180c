"""Listing solutions in lexicographic order: all, those of a position, or one of each orbit."""

from collections.abc import Iterable, Iterator
from typing import SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.checks import seconds, whole_number
from nqueens_fast._arrays import BatchArray
from nqueens_fast._boards.memory import check_room_to_list
from nqueens_fast._boards.rules import SquareArray, Squares, allowed_columns, checked_position
from nqueens_fast._boards.symmetry import least_images, symmetries
from nqueens_fast._drawing.notebook import Boards

MAX_LISTED_SIZE = 32

# A step of the search ends after this many queens (about 10 ms) or boards. So batches come
# promptly, and Ctrl-C and a window's events are served between steps.
_STEP_NODES = 1 << 21
_STEP_BOARDS = 1 << 14

Batch: TypeAlias = NDArray[np.int8]


def solutions(
    n: SupportsIndex,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    unique: bool = False,
    limit: SupportsIndex | None = None,
    timeout: SupportsFloat | None = None,
) -> BatchArray:
    """The solutions as an (m, n) array, in lexicographic order; at most `limit` of them.

    They include `queens` and avoid `blocked`, both given as (row, column) pairs. With `unique`,
    only the least is kept of those that are rotations or reflections of each other. Raises
    `ValueError` if the result would not fit in memory, and `TimeoutError` after `timeout` seconds.

    >>> queens.solutions(4).tolist()
    [[1, 3, 0, 2], [2, 0, 3, 1]]
    >>> len(queens.solutions(8, queens=[(0, 3)], blocked=[(1, 1)]))
    12
    """
    n = whole_number(n, "n", 0, MAX_LISTED_SIZE)
    limit = None if limit is None else whole_number(limit, "limit", 0)
    budget = Budget(timeout)
    placed, barred = checked_position(n, queens, blocked)
    check_room_to_list(n, placed, barred, unique, limit)
    if len(placed) or len(barred):
        batches = first(_steps_within(n, placed, barred, unique, budget), limit)
    elif unique or limit is not None or n < 2:
        batches = first(steps(n, unique, budget), limit)
    else:
        batches = _by_mirroring(n, budget)
    return np.concatenate([np.empty((0, n), np.int8), *batches]).view(Boards)


def iter_solutions(
    n: SupportsIndex,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    unique: bool = False,
    timeout: SupportsFloat | None = None,
) -> Iterator[BatchArray]:
    """The boards of `solutions` in constant memory, as (m, n) arrays of varying length above 0.

    Raises `TimeoutError` in place of a batch once `timeout` seconds have passed since the first one
    was asked for. The caller's own time between batches counts too.

    >>> sum(len(batch) for batch in queens.iter_solutions(10))
    724
    """
    n = whole_number(n, "n", 0, MAX_LISTED_SIZE)
    placed, barred = checked_position(n, queens, blocked)
    timeout = seconds(timeout)

    def batches() -> Iterator[Batch]:
        budget = Budget(timeout)
        if len(placed) or len(barred):
            found = _steps_within(n, placed, barred, unique, budget)
        else:
            found = steps(n, unique, budget)
        yield from (batch.view(Boards) for batch in found if len(batch))

    return batches()


def steps(n: int, unique: bool, budget: Budget) -> Iterator[Batch]:
    """The boards that each short step of the search finds, which may be none."""
    if n == 0:
        return iter([np.empty((1, 0), np.int8)])
    first_columns = range((n + 1) // 2 if unique else n)
    return _steps_from(n, first_columns, unique, budget)


def first(batches: Iterable[Batch], limit: int | None) -> Iterator[Batch]:
    """The batches, cut off after `limit` boards."""
    if limit is None:
        yield from batches
    elif limit > 0:
        for batch in batches:
            yield batch[:limit]
            limit -= len(batch)
            if limit <= 0:
                return


def _by_mirroring(n: int, budget: Budget) -> Iterator[Batch]:
    """All solutions. Those that start on the right mirror those on the left, in reverse order."""
    left = list(_steps_from(n, range(n // 2), False, budget))
    yield from left
    if n % 2:
        yield from _steps_from(n, [n // 2], False, budget)
    for batch in reversed(left):
        yield n - 1 - batch[::-1]


def _steps_from(
    n: int, first_columns: Iterable[int], unique: bool, budget: Budget
) -> Iterator[Batch]:
    for column in first_columns:
        allowed = _squares_of_least_boards(n, column) if unique else [(1 << n) - 1] * n
        allowed[0] = 1 << column
        for found in _search(allowed, budget):
            yield found[(least_images(found) == found).all(axis=1)] if unique else found


def _steps_within(
    n: int, placed: SquareArray, barred: SquareArray, unique: bool, budget: Budget
) -> Iterator[Batch]:
    """The steps for a position. Listing alone would be slow to see that it has no board."""
    from nqueens_fast._boards.finding import complete

    if complete(n, placed, barred, 0, budget) is None:
        return
    allowed = allowed_columns(n, placed, barred)
    for found in _search(allowed, budget):
        yield found[_is_least_within(found, allowed)] if unique else found


def _search(allowed: list[int], budget: Budget) -> Iterator[Batch]:
    from nqueens_fast._kernels.ladder.masks import ENDED, list_boards, start

    masks, stack = start(allowed)
    boards = np.empty((_STEP_BOARDS, len(allowed)), np.int8)
    row = 0
    while row != ENDED:
        budget.check()
        found, row = list_boards(masks, stack, row, boards, _STEP_NODES, budget.stop)
        yield boards[:found].copy()


def _is_least_within(boards: Batch, allowed: list[int]) -> NDArray[np.bool_]:
    """Whether none of a board's images both comes before it and keeps to the allowed columns."""
    images = np.asarray(symmetries(boards))
    is_allowed = ((np.array(allowed)[None, None] >> images) & 1).all(axis=-1)
    changes = images - boards[:, None]
    first_changes = np.take_along_axis(changes, (changes != 0).argmax(axis=-1)[..., None], axis=-1)
    return ~(is_allowed & (first_changes[..., 0] < 0)).any(axis=-1)


def _squares_of_least_boards(n: int, first_column: int) -> list[int]:
    """In an orbit's least board, no queen on an edge is nearer to a corner than the first one."""
    all_columns = (1 << n) - 1
    sides = 1 | (1 << (n - 1))
    inner = range(first_column, n - first_column)
    allowed = [all_columns if row in inner else all_columns & ~sides for row in range(n)]
    allowed[-1] &= sum(1 << column for column in inner)
    return allowed
