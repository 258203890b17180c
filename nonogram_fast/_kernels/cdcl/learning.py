"""Learning from a conflict: analyze it, backjump, and assert the learned clause."""

from _fastcore.compiler.jit import helper, inline
from nonogram_fast._kernels.cdcl.analysis import count_levels, minimize, resolve
from nonogram_fast._kernels.cdcl.clauses import add_clause
from nonogram_fast._kernels.cdcl.propagation import backtrack
from nonogram_fast._kernels.cdcl.restarts import note_glue
from nonogram_fast._kernels.cdcl.state import (
    BY_CLAUSE,
    NEAR_SOLUTION,
    NO_REASON,
    PROVING,
    Solver,
    assign,
)
from nonogram_fast._kernels.cdcl.vsids import decay

_CONFLICTS_NEARBY = 1000  # within which a second solution turns up, if it is near the first


@inline
def analyzing(solver: Solver) -> bool:
    """Whether ticks ran out in the analysis of a conflict. Then `learn` must come next."""
    return solver.unresolved > 0


@inline
def learn(solver: Solver) -> None:
    """Deal with `solver.conflict`, unless ticks run out first."""
    if not solver.level:
        solver.exhausted = True
        return
    if not analyzing(solver):
        solver.conflicts += 1
    if solver.mode == NEAR_SOLUTION and solver.conflicts - solver.solved_at > _CONFLICTS_NEARBY:
        solver.mode = PROVING
    if not resolve(solver):
        return
    glue = count_levels(solver, solver.learned, solver.learned_size)
    minimize(solver)
    assert_learned(solver, glue)
    decay(solver)
    note_glue(solver, glue)


@helper
def assert_learned(solver: Solver, glue: int) -> None:
    """Backjump to the level at which `solver.learned` implies its first literal, and keep it."""
    learned = solver.learned
    size = solver.learned_size
    if size == 1:
        backtrack(solver, 0)
        assign(solver, learned[0], NO_REASON, 0)
        return
    for index in range(2, size):  # the second watch must be the last to have become false
        if solver.levels[learned[index] >> 1] > solver.levels[learned[1] >> 1]:
            learned[1], learned[index] = learned[index], learned[1]
    backtrack(solver, solver.levels[learned[1] >> 1])
    clause = add_clause(solver, learned, size, glue)
    assign(solver, learned[0], BY_CLAUSE, clause)
