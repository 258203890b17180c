"""The public questions about a *position*: a board with some queens placed and squares blocked."""

from typing import Any, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.checks import random_seed, whole_number
from _fastcore.progress import Progress
from nqueens_fast._arrays import MAX_SIZE, BoardArray, board_type
from nqueens_fast._boards.rules import Squares, checked_position
from nqueens_fast._counting.workers import checked_workers
from nqueens_fast._drawing.notebook import Boards


def find(
    n: SupportsIndex,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    seed: SupportsIndex | None = None,
    timeout: SupportsFloat | None = None,
) -> BoardArray | None:
    """A solution that includes `queens` and avoids `blocked`, both given as (row, column) pairs.

    The result is None only if there is proved to be no such board. A `seed` gives a random board,
    the same for equal seeds. Raises `TimeoutError` if the search is still undecided after `timeout`
    seconds.

    >>> queens.find(4, queens=[(0, 2)]).tolist()
    [2, 0, 3, 1]
    >>> queens.find(4, blocked=[(0, 1), (0, 2)]) is None
    True
    """
    n = whole_number(n, "n", 0, MAX_SIZE)
    seed = None if seed is None else random_seed(seed)
    budget = Budget(timeout)
    placed, barred = checked_position(n, queens, blocked)
    if seed is None and not len(placed) and not len(barred):
        board = _construct(n)
    else:
        from nqueens_fast._boards.finding import complete

        try:
            board = complete(n, placed, barred, seed or 0, budget)
        except TimeoutError:
            raise TimeoutError(
                f"time ran out before a board for n = {n} was found or proved impossible"
            ) from None
    return None if board is None else board.astype(board_type(n), copy=False).view(Boards)


def _construct(n: int) -> NDArray[Any] | None:
    """Two staircases of knight's moves: the odd columns, then the even ones.

    Where n mod 6 is 2 or 3, the two would share diagonals, and a few columns change places.
    """
    if n in (2, 3):
        return None
    odd, even = np.arange(1, n, 2), np.arange(0, n, 2)
    if n % 6 == 2:
        even = np.concatenate([[2, 0], even[3:], [4]])
    elif n % 6 == 3:
        odd = np.roll(odd, -1)
        even = np.roll(even, -2)
    return np.concatenate([odd, even])


def count_completions(
    n: SupportsIndex,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    threads: SupportsIndex | None = None,
    progress: Progress = False,
    timeout: SupportsFloat | None = None,
) -> int:
    """The number of solutions that include `queens` and avoid `blocked`, as (row, column) pairs.

    The time grows exponentially with the number of empty rows; n itself may be large. `threads`,
    `progress` and `timeout` are those of `count`.

    >>> queens.count_completions(8, queens=[(0, 0)])
    4
    """
    n = whole_number(n, "n", 0, MAX_SIZE)
    workers = checked_workers(threads, progress, timeout)
    placed, barred = checked_position(n, queens, blocked)
    if len(placed) == n:
        return 1
    from nqueens_fast._boards.completions import count_position

    return count_position(n, placed, barred, workers)
