"""The main loop of clause learning.

An action that runs out of ticks leaves its question as it was. Propagation then pauses the search,
and the next call comes to the same action again.
"""

from typing import Any

from numpy.typing import NDArray

from _fastcore.compiler.jit import compact_kernel, inline
from nonogram_fast._kernels.board import commit
from nonogram_fast._kernels.cdcl.blocking import agrees_with, block, decide_toward
from nonogram_fast._kernels.cdcl.clauses import has_room, reduce, reducing
from nonogram_fast._kernels.cdcl.learning import analyzing, learn
from nonogram_fast._kernels.cdcl.propagation import backtrack, propagate
from nonogram_fast._kernels.cdcl.restarts import restart, restarting
from nonogram_fast._kernels.cdcl.state import Solver, decide
from nonogram_fast._kernels.cdcl.vivification import vivify, vivifying
from nonogram_fast._kernels.cdcl.vsids import most_active
from nonogram_fast._kernels.ticks import CONTRADICTION, DONE, FULL, PAUSED, SOLVED, TICKS_PER_CALL


@compact_kernel
def search(solver: Solver, to_block: NDArray[Any]) -> int:
    """Search until the board is `SOLVED`, no solution is left, or the conflict limit is met.

    If `to_block` is not empty, it is a solution to go to and rule out instead. If the solver is
    `FULL`, call `memory.grow`.
    """
    solver.board.ticks = TICKS_PER_CALL
    blocking = to_block.size > 0
    if blocking and not agrees_with(solver, to_block):
        backtrack(solver, 0)
    while not solver.exhausted:
        if not has_room(solver):
            return FULL
        outcome = _propagate(solver)
        if outcome == PAUSED:
            return PAUSED
        if outcome == CONTRADICTION:
            learn(solver)
        elif _satisfied(solver):
            if not blocking:
                return SOLVED
            block(solver)
            return DONE
        elif blocking:
            decide_toward(solver, to_block)
        elif solver.level and (_limit_reached(solver) or reducing(solver)):
            backtrack(solver, 0)
        elif restarting(solver):
            restart(solver)
        elif _limit_reached(solver):
            return DONE
        elif reducing(solver) and vivifying(solver):
            vivify(solver)
        elif reducing(solver):
            reduce(solver)
        else:
            _decide(solver)
    return CONTRADICTION


@inline
def _propagate(solver: Solver) -> int:
    """Propagate, and commit what holds at level 0. A conflict stands until it is analyzed."""
    if analyzing(solver):
        return PAUSED if solver.board.ticks < 0 else CONTRADICTION
    outcome = propagate(solver)
    if outcome == DONE and not solver.level:
        commit(solver.board)
    return outcome


@inline
def _satisfied(solver: Solver) -> bool:
    return solver.assigned == solver.variables - 1  # the constant is not on the trail


@inline
def _limit_reached(solver: Solver) -> bool:
    return solver.conflicts >= solver.conflict_limit


@inline
def _decide(solver: Solver) -> None:
    """Give the most active variable its saved phase, unless ticks run out first."""
    variable = most_active(solver)
    if variable:
        solver.decisions += 1
        decide(solver, 2 * variable + solver.phases[variable])
