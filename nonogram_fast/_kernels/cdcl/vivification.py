"""Shortening the best new clauses of a long proof, just before a reduction.

The literals of a clause are denied one by one, until propagation meets a conflict or makes one of
them true. The denials that had no part in that can go. The idea is that of Luo and others (2017).
"""

from _fastcore.compiler.jit import helper, inline
from nonogram_fast._kernels.cdcl.analysis import resolve_to_decisions
from nonogram_fast._kernels.cdcl.clauses import GLUE, HEADER, PERMANENT, SIZE, add_clause, age
from nonogram_fast._kernels.cdcl.propagation import backtrack, propagate
from nonogram_fast._kernels.cdcl.state import (
    NO_REASON,
    PROVING,
    TRUE,
    VIVIFYING,
    Solver,
    assign,
    decide,
)
from nonogram_fast._kernels.ticks import DONE, PAUSED

# Trying more clauses saves conflicts, but not the time that it takes.
_MAX_GLUE = 6
_MAX_AGE = 1000


@inline
def vivifying(solver: Solver) -> bool:
    """Whether a clause awaits its turn."""
    return solver.mode == PROVING and solver.vivified_end < solver.arena_end


@helper
def vivify(solver: Solver) -> None:
    """Try the next clause, and give it up if ticks run out. Only when a reduction is due."""
    arena = solver.arena
    clause = solver.vivified_end + HEADER
    solver.vivified_end = clause + arena[clause + SIZE]
    if not _is_promising(solver, clause):
        return
    solver.mode = VIVIFYING
    size = _needed_literals(solver, clause)
    backtrack(solver, 0)
    solver.mode = PROVING
    if not 0 < size < arena[clause + SIZE]:
        return
    arena[clause + 2] = TRUE  # in an unwatched place; the reduction drops a satisfied clause
    if size == 1:
        assign(solver, solver.learned[0], NO_REASON, 0)
    else:
        add_clause(solver, solver.learned, size, min(arena[clause + GLUE], size - 1))


@inline
def _is_promising(solver: Solver, clause: int) -> bool:
    """One of age 0 has just been shortened, and a second try seldom pays."""
    has_low_glue = PERMANENT < solver.arena[clause + GLUE] <= _MAX_GLUE
    return has_low_glue and solver.arena[clause + SIZE] > 2 and 0 < age(solver, clause) < _MAX_AGE


@inline
def _needed_literals(solver: Solver, clause: int) -> int:
    """Put a part of the clause that holds by itself in `solver.learned`. Returns its size, or 0."""
    outcome = DONE
    while outcome == DONE:
        literal = _next_literal(solver, clause)
        if solver.truth[literal] > 0:
            if not solver.level:
                return 0
            solver.learned[0] = literal
            solver.learned_size = 1
            return resolve_to_decisions(solver, solver.learned, 1)
        decide(solver, literal ^ 1)
        outcome = propagate(solver)
    if outcome == PAUSED:
        return 0
    solver.learned_size = 0
    return resolve_to_decisions(solver, solver.conflict, solver.conflict_size)


@inline
def _next_literal(solver: Solver, clause: int) -> int:
    """A true literal, or else the most active one that is unassigned."""
    best = TRUE
    highest = -1.0
    for at in range(clause, clause + solver.arena[clause + SIZE]):
        literal: int = solver.arena[at]
        if solver.truth[literal] > 0:
            return literal
        if solver.truth[literal] == 0 and solver.activities[literal >> 1] > highest:
            best = literal
            highest = solver.activities[literal >> 1]
    return best
