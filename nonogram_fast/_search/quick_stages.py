"""The stages with small kernels: probing and backtracking. `stages` adds the big ones."""

from collections.abc import Iterator

from _fastcore.budget import Budget
from nonogram_fast._kernels import trail
from nonogram_fast._kernels.backtracking import (
    NO_VALUE,
    Backtracker,
    guess_from,
    new_backtracker,
    next_solution,
    return_to_root,
)
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.probing import new_prober, probe
from nonogram_fast._kernels.propagation import roll_back
from nonogram_fast._kernels.ticks import CONTRADICTION, FULL, SOLVED, run_to_end
from nonogram_fast._model import Grid
from nonogram_fast._search.logic import grid_of

NO_LIMIT = 2**62


class QuickStages:
    """The work on a board on which line logic has stalled. None of this may follow clause learning.

    Between them, the stages give no solution twice. Once `finished`, the exact ones do nothing.
    """

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.finished = False
        """Whether it is proven that no solution is left."""
        self.probed = False
        """Whether probing has had its turn."""
        self._found: set[bytes] = set()
        self._unblocked: list[Grid] = []  # solutions that clause learning has not heard of
        self._probes = 0
        self._guesses = 0

    @property
    def has_solution(self) -> bool:
        """Whether any stage has found one."""
        return bool(self._found)

    def probe(self) -> Iterator[Grid]:
        """Rule out what probing can, which may leave one solution."""
        if self.finished:
            return
        self.probed = True
        self.finished = not self.survives_probing()
        if self.finished:
            return
        grid = grid_of(self.board)
        if grid.all():
            self.finished = True
            if self._record(grid):
                yield grid

    def survives_probing(self) -> bool:
        """Rule out what probing can, and return whether that ends without a contradiction."""
        prober = new_prober(self.board)
        try:
            return run_to_end(self.budget, probe, prober) != CONTRADICTION
        finally:
            self._probes += prober.probes

    def backtrack(self, patience: int = NO_LIMIT) -> Iterator[Grid]:
        """The solutions of a depth-first search, until that many dead ends pass without one."""
        if self.finished:
            return
        search = new_backtracker(self.board, patience)
        try:
            while (outcome := self._go_on(search)) == SOLVED:
                grid = grid_of(self.board)
                if self._record(grid):
                    self._unblocked.append(grid)
                    yield grid
                self.budget.check()
        except TimeoutError:
            return_to_root(search)
            raise
        return_to_root(search)
        self.finished = outcome == CONTRADICTION

    def backtrack_with_probing(self) -> Iterator[Grid]:
        """All other solutions, by a depth-first search that probes before each guess."""
        yield from self.probe()
        if self.finished:
            return
        board = self.board
        root = board.domains.copy()
        stack = [(root, board.values)]  # for each level: the domains, and the value tried last
        try:
            while stack:
                self.budget.check()
                domains, tried = stack.pop()
                value = guess_from(board, domains, tried)
                if value == NO_VALUE:
                    continue
                self._guesses += 1
                stack.append((domains, value))
                if not self.survives_probing():
                    continue
                grid = grid_of(board)
                if not grid.all():
                    stack.append((board.domains.copy(), board.values))
                elif self._record(grid):
                    yield grid
        except TimeoutError:
            guess_from(board, root, 0)  # no value is below 0, so this only restores
            raise
        guess_from(board, root, 0)
        self.finished = True

    def certain_cells(self) -> Grid:
        """What has been proven. This ends any stage that was under way."""
        roll_back(self.board)
        return grid_of(self.board)

    def _go_on(self, search: Backtracker) -> int:
        before = search.guesses
        try:
            while (outcome := run_to_end(self.budget, next_solution, search)) == FULL:
                trail.grow(search.trail)
        finally:
            self._guesses += search.guesses - before
        return outcome

    def _record(self, solution: Grid) -> bool:
        """Note a solution, and return whether it is new."""
        key = solution.tobytes()
        is_new = key not in self._found
        self._found.add(key)
        return is_new
