"""The stages that follow line logic.

They share one board, and each is imported, compiled and set up when it is first needed. A
*schedule*, such as `policy.solutions`, calls them and passes on the solutions that they give.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from _fastcore.budget import Budget
from nonogram_fast._kernels.board import Board
from nonogram_fast._model import Grid, Stats
from nonogram_fast._search.quick_stages import NO_LIMIT, QuickStages

if TYPE_CHECKING:
    from nonogram_fast._search.beliefs import BeliefPropagation, LagrangianRelaxation
    from nonogram_fast._search.cdcl import CdclSolver
    from nonogram_fast._search.episodes import Episode

Schedule: TypeAlias = Callable[["Stages"], Iterator[Grid]]


class Stages(QuickStages):
    """The quick stages, and the big ones."""

    def __init__(self, board: Board, budget: Budget, seed: int) -> None:
        super().__init__(board, budget)
        self._seed = seed
        self._beliefs: BeliefPropagation | None = None
        self._relaxation: LagrangianRelaxation | None = None
        self._cdcl: CdclSolver | None = None

    def beliefs_fit(self) -> bool:
        """Whether `anneal` and `repair` would stay within the bounds on memory."""
        from nonogram_fast._search.beliefs import BeliefPropagation

        return BeliefPropagation.fits(self.board)

    def cdcl_fits(self) -> bool:
        """Whether `learn` and `repair` would stay within the bounds on memory."""
        from nonogram_fast._search.cdcl import CdclSolver

        return CdclSolver.fits(self.board)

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

        if self.finished or not LagrangianRelaxation.applies(self.board):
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
