"""Counting the completions of a position: by bit masks, by the color split or by proving."""

from _fastcore.budget import Budget
from _fastcore.threads import run_one
from nqueens_fast._boards.finding import complete
from nqueens_fast._boards.proving import Search, exhaustive_search
from nqueens_fast._boards.rules import SquareArray, allowed_columns
from nqueens_fast._boards.split_position import SplitPosition, Task
from nqueens_fast._counting.color_split import count_terms
from nqueens_fast._counting.pieces import MAX_N
from nqueens_fast._counting.workers import Workers
from nqueens_fast._kernels.boards.position import set_up
from nqueens_fast._kernels.knuth import level_sizes
from nqueens_fast._kernels.ladder.masks import bitmask

_DESCENTS = 2000  # they estimate a search to within a few percent, in under a millisecond
_NODE_SECONDS = 5e-9  # of such a search, in the cost model's seconds
_QUICK_ROWS = 12  # so few empty ones are filled in milliseconds, on the caller's thread
_QUICK_NODES = 1e6  # a smaller search ends before the color split is set up
_QUICK_STEPS = 100_000  # a shorter one ends before it is shared out
_ENDLESS_STEPS = 2**59
_PARTS_PER_THREAD = 32  # their sizes differ widely
_MOST_THREADS = 64  # that get so many: each part holds a board


def count_position(n: int, placed: SquareArray, barred: SquareArray, workers: Workers) -> int:
    """The completions of a position that has an empty row."""
    if n <= MAX_N:
        allowed = allowed_columns(n, placed, barred)
        if n - len(placed) <= _QUICK_ROWS:
            workers.budget.check()
            return bitmask(allowed, workers.budget.stop)[0]
        nodes = level_sizes(allowed, _DESCENTS).sum()
        split = SplitPosition(n, placed, allowed) if nodes >= _QUICK_NODES else None
        if split and split.seconds < _NODE_SECONDS * nodes:
            # The color split is blind to what the proofs see at once.
            is_possible = complete(n, placed, barred, 0, workers.budget) is not None
            return count_by_colors(split, workers) if is_possible else 0
    return count_exhaustively(n, placed, barred, workers)


def count_by_colors(split: SplitPosition, workers: Workers) -> int:
    def count_task(task: Task, budget: Budget) -> int:
        return int(count_terms(task.terms, task.places, budget).sum())

    tasks = split.tasks()
    return workers.add_up(
        "completions", count_task, tasks, split.seconds, lambda task: task.seconds
    )


def count_exhaustively(n: int, placed: SquareArray, barred: SquareArray, workers: Workers) -> int:
    """Count by the search that `find` proves with, on a board of any size."""

    def begin(budget: Budget) -> tuple[int, list[Search]]:
        search = exhaustive_search(set_up(n, placed, barred), placed, 0, budget)
        if search is None:
            return 0, []
        turn = search.take_turn(_QUICK_STEPS, budget, only_first=False)
        if turn.has_ended:
            return turn.found, []
        return 0, search.divided(_PARTS_PER_THREAD * workers.at_most(_MOST_THREADS))

    def count_part(search: Search, budget: Budget) -> int:
        return search.take_turn(_ENDLESS_STEPS, budget, only_first=False).found

    found, parts = run_one(begin, workers.budget)
    if not parts:
        return found
    # A search holds its tables, so none is kept once it has been drawn.
    drawn = (parts.pop() for _ in range(len(parts)))
    return workers.add_up("completions", count_part, drawn, len(parts))
