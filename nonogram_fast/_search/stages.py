"""The stages that follow line logic.

They share one board, and each is imported, compiled and set up when it is first needed. A
*schedule*, such as `policy.solutions`, calls them and passes on the solutions that they give.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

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
from nonogram_fast._model import Grid, Stats
from nonogram_fast._search import reach
from nonogram_fast._search.logic import dimensions, grid_of

if TYPE_CHECKING:
    from nonogram_fast._search.beliefs import BeliefPropagation, LagrangianRelaxation
    from nonogram_fast._search.cdcl import CdclSolver
    from nonogram_fast._search.episodes import Episode

NO_LIMIT = 2**62

Schedule: TypeAlias = Callable[["Stages"], Iterator[Grid]]


class Stages:
    """The work on a board on which line logic has stalled.

    Between them, the stages give no solution twice. Once `finished`, the exact ones do nothing.
    The quick ones, probing and backtracking, may not follow clause learning.
    """

    def __init__(self, board: Board, budget: Budget, seed: int = 0) -> None:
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
        self._seed = seed
        self._beliefs: BeliefPropagation | None = None
        self._relaxation: LagrangianRelaxation | None = None
        self._cdcl: CdclSolver | None = None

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

    def beliefs_fit(self) -> bool:
        """Whether `anneal` and `repair` would stay within the bounds on memory."""
        return reach.BELIEFS.takes(*dimensions(self.board))

    def cdcl_fits(self) -> bool:
        """Whether `learn` and `repair` would stay within the bounds on memory."""
        from nonogram_fast._search.cdcl import CdclSolver

        return reach.LEARNING.takes(*dimensions(self.board)) or CdclSolver.fits(self.board)

    @property
    def beliefs(self) -> "BeliefPropagation":
        """Belief propagation, set up if need be."""
        if self._beliefs is None:
            from nonogram_fast._search.beliefs import BeliefPropagation

            self._beliefs = BeliefPropagation(self.board, self.budget, self._seed)
        return self._beliefs

    @property
    def cdcl(self) -> "CdclSolver":
        """Clause learning, set up if need be."""
        if self._cdcl is None:
            from nonogram_fast._search.cdcl import CdclSolver

            self._cdcl = CdclSolver(self.board, self.budget)
        return self._cdcl

    def anneal(self, episode: "Episode") -> Grid | None:
        """A solution, if an episode of belief propagation finds a new one."""
        beliefs = self.beliefs
        self.budget.check()
        grid = beliefs.find(episode)
        if grid is None or not self._record(grid):
            return None
        self._unblocked.append(grid)
        return grid

    def relax(self, rounds: int) -> None:
        """Rule out what that many more rounds of the Lagrangian relaxation can, if it applies."""
        from nonogram_fast._search.beliefs import LagrangianRelaxation

        if self.finished or not reach.RELAXATION.takes(*dimensions(self.board)):
            return
        if self._relaxation is None:
            self._relaxation = LagrangianRelaxation(self.beliefs, self.budget)
        if self._relaxation.gave_up:
            return
        self.finished = not self._relaxation.tighten(rounds)
        if self._cdcl and not self.finished:
            self._cdcl.import_units()

    def learn(self, conflicts: int = NO_LIMIT) -> Iterator[Grid]:
        """The solutions that clause learning finds, until that many conflicts pass without one."""
        if self.finished:
            return
        cdcl = self.cdcl
        if self._unblocked and self._beliefs:
            cdcl.rephase(self._beliefs.log_odds())
        while self._unblocked:
            cdcl.block(self._unblocked.pop())
            self.budget.check()
        while (grid := cdcl.find(conflicts)) is not None:
            self._record(grid)
            yield grid
            cdcl.block(grid)
            self.budget.check()
        self.finished = cdcl.exhausted

    def repair(self, conflicts: int) -> Iterator[Grid]:
        """`learn`, rephased from the marginals. If that finds nothing, the old phases return."""
        if self.finished:
            return
        saved = self.cdcl.save_heuristics()
        self.cdcl.rephase(self.beliefs.log_odds())
        yield from self.learn(conflicts)
        if not self.has_solution and not self.finished:
            self.cdcl.restore_heuristics(saved)

    def stats(self) -> Stats:
        """The work so far."""
        sweeps = self._beliefs.state.sweeps if self._beliefs else 0
        rounds = self._relaxation.state.rounds if self._relaxation else 0
        return Stats(
            seconds=self.budget.elapsed(),
            lines=self.board.lines_solved,
            probes=self._probes,
            sweeps=sweeps + rounds,
            conflicts=self._cdcl.conflicts if self._cdcl else 0,
            guesses=self._guesses + (self._cdcl.decisions if self._cdcl else 0),
        )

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
