"""From a conflict to a learned clause.

Resolution goes back along the trail to the first unique implication point. Then recursive
minimization, as in MiniSat, drops the literals that follow from the others. Explaining a line's
deduction is slow on a huge board, so resolution can pause, and minimization can give up.
"""

from _fastcore.compiler.jit import helper, inline
from _fastcore.compiler.spans import Int32s
from nonogram_fast._kernels.cdcl.clauses import CORE_GLUE, GLUE, SIZE, touch
from nonogram_fast._kernels.cdcl.state import BY_CLAUSE, BY_LINE, NO_REASON, Solver
from nonogram_fast._kernels.cdcl.vsids import bump

# Marks: whether a variable's literal follows from those of the learned clause.
_REMOVABLE = 1
_POISON = 2

_MAX_DEPTH = 30  # of minimization; a deeper search seldom removes more
_MAX_OVERDRAFT = 50_000_000  # ticks that minimization may take beyond a pause
_TICKS_PER_REASON = 10

PATH_ROOM = 2 * (_MAX_DEPTH + 1)


@helper
def resolve(solver: Solver) -> bool:
    """Start on `solver.conflict`, or carry on. Returns whether it ended before ticks ran out.

    If so, `solver.learned` has a clause whose only literal of this level comes first.
    """
    if not solver.unresolved:
        solver.learned_size = 1
        solver.resolved_from = solver.assigned
        _add_literals(solver, solver.conflict, solver.conflict_size)
    while solver.board.ticks >= 0:
        position = solver.resolved_from - 1
        while not solver.marks[solver.trail[position] >> 1]:
            position -= 1
        solver.resolved_from = position
        solver.unresolved -= 1
        if not solver.unresolved:
            solver.learned[0] = solver.trail[position] ^ 1
            return True
        variable = solver.trail[position] >> 1
        literals, size = _reason(solver, variable)
        if solver.reasons[2 * variable] == BY_CLAUSE:
            _promote(solver, solver.reasons[2 * variable + 1], literals, size)
        _add_literals(solver, literals, size)
    return False


@inline
def _add_literals(solver: Solver, literals: Int32s, size: int) -> None:
    """Mark false literals. Those of this level await resolution, and the others are learned."""
    learned_size = solver.learned_size
    unresolved = solver.unresolved
    for index in range(size):
        literal = literals[index]
        variable = literal >> 1
        if solver.levels[variable] and not solver.marks[variable]:
            _mark(solver, variable, _REMOVABLE)
            bump(solver, variable)
            # Count it on one side or the other: a branch here would be mispredicted.
            is_current = solver.levels[variable] == solver.level
            solver.learned[learned_size] = literal
            learned_size += not is_current
            unresolved += is_current
    solver.learned_size = learned_size
    solver.unresolved = unresolved


@inline
def _reason(solver: Solver, variable: int) -> tuple[Int32s, int]:
    """The false literals that implied a variable, and their number; good until the next call."""
    kind = solver.reasons[2 * variable]
    detail = solver.reasons[2 * variable + 1]
    if kind == BY_CLAUSE:
        return solver.arena[detail + 1 :], solver.arena[detail + SIZE] - 1
    if kind == BY_LINE:
        at = solver.explained_at[variable] - solver.explanations_base
        if at < 0:
            implied = solver.trail[solver.positions[variable]]
            at = solver.explain(solver, detail, implied)
            solver.explained_at[variable] = at + solver.explanations_base
        return solver.explanations[at + 1 :], solver.explanations[at]
    return solver.reasons[2 * variable :], 2


@inline
def _promote(solver: Solver, clause: int, literals: Int32s, size: int) -> None:
    """Note that a learned clause was a reason, and lower its glue if it now spans fewer levels."""
    touch(solver, clause)
    glue = solver.arena[clause + GLUE]
    if glue > CORE_GLUE:
        levels = max(1, count_levels(solver, literals, size))
        solver.arena[clause + GLUE] = min(glue, levels)


@inline
def _mark(solver: Solver, variable: int, mark: int) -> None:
    solver.marks[variable] = mark
    solver.marked[solver.marked_count] = variable
    solver.marked_count += 1


@inline
def count_levels(solver: Solver, literals: Int32s, size: int) -> int:
    """The number of decision levels among `literals`. Those levels get the newest stamp."""
    solver.stamp += 1
    count = 0
    for index in range(size):
        level = solver.levels[literals[index] >> 1]
        is_new = solver.level_stamps[level] != solver.stamp
        count += is_new
        solver.level_stamps[level] = solver.stamp
    return count


@inline
def minimize(solver: Solver) -> None:
    """Shorten the learned clause, whose levels must have the newest stamp, and clear the marks."""
    kept = 1
    for index in range(1, solver.learned_size):
        literal = solver.learned[index]
        if _is_overdrawn(solver) or not _is_removable(solver, literal >> 1):
            solver.learned[kept] = literal
            kept += 1
    solver.learned_size = kept
    _clear_marks(solver)


@helper
def resolve_to_decisions(solver: Solver, literals: Int32s, size: int) -> int:
    """Append to `solver.learned` the negations of the decisions that assigned `literals`.

    Returns its new size, or 0 if that takes too long.
    """
    _mark_new(solver, literals, size)
    visited = 0
    while visited < solver.marked_count and not _is_overdrawn(solver):
        variable = solver.marked[visited]
        visited += 1
        if solver.reasons[2 * variable] == NO_REASON:
            solver.learned[solver.learned_size] = solver.trail[solver.positions[variable]] ^ 1
            solver.learned_size += 1
        else:
            reason, reason_size = _reason(solver, variable)
            _mark_new(solver, reason, reason_size)
    is_complete = visited == solver.marked_count
    _clear_marks(solver)
    return solver.learned_size if is_complete else 0


@inline
def _mark_new(solver: Solver, literals: Int32s, size: int) -> None:
    solver.board.ticks -= _TICKS_PER_REASON + size
    for index in range(size):
        variable = literals[index] >> 1
        if solver.levels[variable] and not solver.marks[variable]:
            _mark(solver, variable, _REMOVABLE)


@inline
def _clear_marks(solver: Solver) -> None:
    for index in range(solver.marked_count):
        solver.marks[solver.marked[index]] = 0
    solver.marked_count = 0


@inline
def _is_overdrawn(solver: Solver) -> bool:
    return solver.board.ticks < -_MAX_OVERDRAFT


@helper
def _is_removable(solver: Solver, variable: int) -> bool:
    """Whether a learned literal follows from the others: a depth-first walk through the reasons."""
    if solver.reasons[2 * variable] == NO_REASON:
        return False
    path = solver.path
    depth = 0
    index = 0  # the next literal of the variable's reason
    while not _is_overdrawn(solver):
        cause, index = _next_cause(solver, variable, index)
        if cause:
            path[2 * depth], path[2 * depth + 1] = variable, index
            depth += 1
            if depth > _MAX_DEPTH or _is_dead_end(solver, cause):
                break
            variable = cause
            index = 0
        elif depth:
            _mark(solver, variable, _REMOVABLE)
            depth -= 1
            variable, index = path[2 * depth], path[2 * depth + 1]
        else:
            return True
    for above in range(1, depth):
        _mark(solver, path[2 * above], _POISON)
    return False


@inline
def _next_cause(solver: Solver, variable: int, start: int) -> tuple[int, int]:
    """The next variable of a reason that is still in question, or 0; and the index after it."""
    literals, size = _reason(solver, variable)
    solver.board.ticks -= _TICKS_PER_REASON + size - start
    for index in range(start, size):
        cause = literals[index] >> 1
        if solver.marks[cause] != _REMOVABLE and solver.levels[cause]:
            return cause, index + 1
    return 0, size


@inline
def _is_dead_end(solver: Solver, variable: int) -> bool:
    """Whether a variable plainly does not follow from the learned clause."""
    if solver.marks[variable] == _POISON or solver.reasons[2 * variable] == NO_REASON:
        return True
    return solver.level_stamps[solver.levels[variable]] != solver.stamp
