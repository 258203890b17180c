"""Following a plain-Python twin while it searches.

A twin calls its `extend` for each queen that it places, from left to right, and the recorder wraps
that function. So a call is a placement and a return is a removal. A call on a full board returns 1
for a solution and 0 for a rejection. The columns that a twin passes over between two calls are the
squares that it has rejected, except in `bitmask`, which never looks at an attacked square.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from _fastcore.budget import Budget
from nqueens_fast._arrays import EMPTY
from nqueens_fast._tracing.flags import attacks_on, queens_of
from nqueens_fast._tracing.steps import Action, Step
from nqueens_fast.reference import ladder

TracedName: TypeAlias = Literal["brute-force", "flags", "backtrack", "bitmask"]

TWINS: dict[str, Callable[..., int]] = {
    "brute-force": ladder.brute_force,
    "flags": ladder.flags,
    "backtrack": ladder.backtrack,
    "bitmask": ladder.bitmask,
}


def record(n: int, variant: str, limit: int, budget: Budget) -> tuple[tuple[Step, ...], bool]:
    """The first `limit` steps of a variant, and whether those are all."""
    recorder = _Recorder(n, variant, limit, budget)
    try:
        TWINS[variant](n, budget, watch=recorder.watch)
    except _LimitReached:
        return tuple(recorder.steps), False
    else:
        return tuple(recorder.steps), True
    finally:
        recorder.steps.clear()  # a traceback or the twin's closure may outlive this call


class _LimitReached(Exception):
    """Unwinds the twin's recursion."""


class _Recorder:
    def __init__(self, n: int, variant: str, limit: int, budget: Budget) -> None:
        self.steps: list[Step] = []
        self._n = n
        self._variant = variant
        self._limit = limit
        self._budget = budget
        self._board = (EMPTY,) * n
        self._untried: list[int] = []  # for each row that the search is in, its next column

    def watch(self, fa: Sequence[bool] = ()) -> Callable[[ladder.Extend], ladder.Extend]:
        """The twin's `ladder.Watch`."""

        def wrap(extend: ladder.Extend) -> ladder.Extend:
            def watched(*arguments: Any) -> int:
                if not self._untried:  # the first call has the empty board
                    return self._search_row(extend, arguments)
                return self._try(self._newest_column(arguments, fa), extend, arguments)

            return watched

        return wrap

    def _newest_column(self, arguments: tuple[Any, ...], fa: Sequence[bool]) -> int:
        """The column of the queen for whom `extend` is called, from what the twin has of her."""
        if self._variant in ("brute-force", "flags"):
            (board,) = arguments
            return board[-1]
        if self._variant == "bitmask":
            _, mask, _, _ = arguments
            fa = [(mask >> column) & 1 for column in range(self._n)]
        return next(
            column for column, is_set in enumerate(fa) if is_set and column not in self._board
        )

    def _try(self, column: int, extend: ladder.Extend, arguments: tuple[Any, ...]) -> int:
        """Record a queen's stay on a column of the current row."""
        row = len(self._untried) - 1
        self._pass_over(up_to=column)
        self._untried[row] = column + 1
        before = self._board
        self._board = (*before[:row], column, *before[row + 1 :])
        self._add(Action.PLACE, row, column)
        if row + 1 < self._n:
            solutions = self._search_row(extend, arguments)
        elif solutions := extend(*arguments):
            self._add(Action.SOLUTION, row, column)
        else:
            attacked = (queen for queen in queens_of(self._board) if attacks_on(queen, self._board))
            self._add(Action.REJECT, *next(attacked))
        self._board = before
        self._add(Action.REMOVE, row, column)
        return solutions

    def _search_row(self, extend: ladder.Extend, arguments: tuple[Any, ...]) -> int:
        """Let the twin go through the next row."""
        self._untried.append(0)
        solutions = extend(*arguments)
        self._pass_over(up_to=self._n)
        self._untried.pop()
        return solutions

    def _pass_over(self, up_to: int) -> None:
        """Reject the untried squares of the current row that lie before a column."""
        if self._variant != "bitmask":
            row = len(self._untried) - 1
            for column in range(self._untried[row], up_to):
                self._add(Action.REJECT, row, column)

    def _add(self, action: Action, row: int, column: int) -> None:
        if len(self.steps) == self._limit:
            raise _LimitReached
        self._budget.check()
        self.steps.append(Step(action, row, column, self._board, self._variant))
