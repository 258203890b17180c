"""Which stage runs when."""

from collections.abc import Iterator

from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.probing import new_prober, probe
from nonogram_fast._kernels.propagation import CONTRADICTION
from nonogram_fast._model import Grid
from nonogram_fast._solving.clock import Clock
from nonogram_fast._solving.learning import Learner
from nonogram_fast._solving.logic import cells_of


def solutions(board: Board, clock: Clock) -> Iterator[Grid]:
    """Every solution of a board on which line logic has stalled."""
    if clock.run(probe, new_prober(board)) == CONTRADICTION:
        return
    if (grid := cells_of(board, clock)).all():
        yield grid
        return
    learner = Learner(board, clock)
    while not learner.exhausted:
        clock.check()
        if (solution := learner.find(1000)) is not None:
            yield solution
