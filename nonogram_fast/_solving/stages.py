"""The stages that follow line logic. They share one board, and each is compiled and set up when it is first needed."""

from functools import cached_property

from nonogram_fast._kernels.beliefs.pricing import Market, bargain, new_market
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.probing import new_prober, probe
from nonogram_fast._kernels.propagation import CONTRADICTION, roll_back
from nonogram_fast._model import Grid, Stats
from nonogram_fast._solving.clock import Clock
from nonogram_fast._solving.guessing import Guesser
from nonogram_fast._solving.learning import Learner
from nonogram_fast._solving.logic import cells_of

_MAX_PRICED_SIDE = 300  # a round cannot pause, and beyond this it would take too long


class Stages:
    """The work on a board on which line logic has stalled."""

    def __init__(self, board: Board, clock: Clock, seed: int) -> None:
        self.board, self.clock, self._seed = board, clock, seed

    def probe(self) -> bool:
        """Rule out what probing can, before the other stages begin. False means that there is no solution."""
        self._prober = new_prober(self.board)
        return self.clock.run(probe, self._prober) != CONTRADICTION

    @cached_property
    def guesser(self) -> Guesser:
        """Belief propagation."""
        return Guesser(self.board, self.clock, self._seed)

    @cached_property
    def learner(self) -> Learner:
        """Clause learning."""
        return Learner(self.board, self.clock)

    @cached_property
    def market(self) -> Market:
        """The state of pricing."""
        return new_market(self.guesser.beliefs)

    def price(self, rounds: int) -> bool:
        """Rule out what that many more rounds of pricing can. False means that no solution is left."""
        if self.board.planes > 2 or max(self.board.height, self.board.width) > _MAX_PRICED_SIDE or self.market.closed:
            return True
        if self.clock.run(bargain, self.market, self.market.rounds + rounds) == CONTRADICTION:
            return False
        if "learner" in vars(self):
            self.learner.absorb()
        return True

    def certain_cells(self) -> Grid:
        """What has been proven. This ends any stage that was under way."""
        self.clock.call(roll_back, self.board)
        return cells_of(self.board, self.clock)

    def stats(self) -> Stats:
        """The work so far."""
        begun = vars(self)
        return Stats(
            self.clock.elapsed(),
            self.board.lines_solved,
            self._prober.probes if "_prober" in begun else 0,
            self.guesser.beliefs.sweeps if "guesser" in begun else 0,
            self.learner.search.conflicts if "learner" in begun else 0,
        )
