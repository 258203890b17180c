"""Restarts, as in Glucose: when recent clauses have more glue than usual. The trail is reused."""

from _fastcore.compiler.jit import inline
from nonogram_fast._kernels.cdcl.propagation import backtrack
from nonogram_fast._kernels.cdcl.state import PROVING, Solver, decision_of
from nonogram_fast._kernels.cdcl.vsids import most_active

_MIN_INTERVAL = 60  # conflicts; each restart has to propagate much of the board again
_MARGIN = 1.15  # by which the fast average must exceed the slow one; less means more restarts
_PROOF_INTERVAL = 10  # a proof gains more from restarts
_PROOF_MARGIN = 1.1
_FAST_WINDOW = 32  # conflicts
_SLOW_WINDOW = 4096


@inline
def note_glue(solver: Solver, glue: int) -> None:
    """Update the moving averages with a new clause."""
    solver.fast_glue += (glue - solver.fast_glue) / min(solver.conflicts, _FAST_WINDOW)
    solver.slow_glue += (glue - solver.slow_glue) / min(solver.conflicts, _SLOW_WINDOW)


@inline
def restarting(solver: Solver) -> bool:
    """Whether a restart is due."""
    is_proving = solver.mode == PROVING
    margin = _PROOF_MARGIN if is_proving else _MARGIN
    interval = _PROOF_INTERVAL if is_proving else _MIN_INTERVAL
    stuck = solver.fast_glue > margin * solver.slow_glue
    return stuck and solver.conflicts - solver.restarted_at >= interval


@inline
def restart(solver: Solver) -> None:
    """Undo the decisions that would not be made again at once, unless ticks run out first."""
    rival = most_active(solver)
    if not rival:
        return
    level = 0
    while level < solver.level:
        decided = decision_of(solver, level + 1) >> 1
        if solver.activities[decided] <= solver.activities[rival]:
            break
        level += 1
    backtrack(solver, level)
    solver.restarted_at = solver.conflicts
