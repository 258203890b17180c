"""Drawing the consequences of the trail, and taking them back.

The cheap propagators go first: the encoding, then the learned clauses, and one line at a time when
both are quiet. The line solver sees more than unit propagation does, because it knows that a block
needs a whole stretch of room. Each `_visit` returns False at a conflict.
"""

from _fastcore.compiler.jit import helper, inline
from _fastcore.compiler.lanes import prefetch
from _fastcore.compiler.scalar import lowest_bit
from _fastcore.compiler.spans import Int32s
from nonogram_fast._kernels.board import (
    allows,
    clear_queue,
    dequeue,
    exclude,
    readmit,
    square_of,
)
from nonogram_fast._kernels.cdcl.clauses import SIZE, pack_watch, touch, unpack_watch, watch
from nonogram_fast._kernels.cdcl.explanation import NO_PLACEMENT
from nonogram_fast._kernels.cdcl.state import (
    BY_CLAUSE,
    BY_LINE,
    PROVING,
    SEEKING,
    Solver,
    assign,
    line_literals,
    rules_out_value,
    unpack_value,
)
from nonogram_fast._kernels.cdcl.vsids import heap_insert
from nonogram_fast._kernels.propagation import narrow
from nonogram_fast._kernels.ticks import CONTRADICTION, DONE, PAUSED

_TICKS_PER_LITERAL = 60
_TICKS_PER_WATCH = 4


@helper
def propagate(solver: Solver) -> int:
    """Go on until nothing follows (`DONE`), or `solver.conflict` has a false clause. May pause."""
    board = solver.board
    while board.ticks >= 0:
        if solver.propagated < solver.assigned:
            consistent = _visit_literal(solver)
        elif board.head != board.tail:
            consistent = _visit_line(solver, dequeue(board))
        else:
            return DONE
        if not consistent:
            return CONTRADICTION
    return PAUSED


@inline
def _visit_literal(solver: Solver) -> bool:
    """Propagate the next literal of the trail, and mirror it on the board."""
    board = solver.board
    literal = solver.trail[solver.propagated]
    solver.propagated += 1
    board.ticks -= _TICKS_PER_LITERAL
    next_false = solver.trail[solver.propagated] ^ 1  # past the trail's end, any literal will do
    prefetch(solver.occurrences, solver.first_occurrence[next_false])
    prefetch(solver.watches, solver.watch_bounds[2 * next_false])
    if not _visit_occurrences(solver, literal ^ 1) or not _visit_watches(solver, literal ^ 1):
        return False
    if rules_out_value(solver, literal):
        row, column, value = unpack_value(solver.rules_out[literal])
        if allows(board, row, column, value):
            exclude(board, row, column, value)
    return True


@inline
def _visit_occurrences(solver: Solver, false: int) -> bool:
    """The encoding's clauses that have a literal which has become false."""
    truth = solver.truth
    at = solver.first_occurrence[false]
    end = solver.first_occurrence[false + 1]
    while at < end:
        one, other = solver.occurrences[at], solver.occurrences[at + 1]
        at += 2
        total = truth[one] + truth[other]  # -1 for a unit clause, and -2 for a false one
        if total < 0:
            if total == -2:
                solver.conflict[0], solver.conflict[1], solver.conflict[2] = false, one, other
                solver.conflict_size = 3
                return False
            implied = other if truth[one] else one
            also_false = one ^ other ^ implied
            assign(solver, implied, false, also_false)
    return True


@inline
def _visit_watches(solver: Solver, false: int) -> bool:
    """The learned clauses that watch a literal which has become false."""
    truth = solver.truth
    watches = solver.watches
    arena = solver.arena
    at = kept = solver.watch_bounds[2 * false]
    end = solver.watch_bounds[2 * false + 1]
    ticks = _TICKS_PER_WATCH * (end - at)
    consistent = True
    while at < end:
        entry = watches[kept] = watches[at]
        at += 1
        kept += 1
        clause, blocker = unpack_watch(entry)
        if truth[blocker] > 0:
            continue
        other = arena[clause] ^ arena[clause + 1] ^ false  # the other watched literal
        if truth[other] > 0:
            watches[kept - 1] = pack_watch(clause, other)
            continue
        scan = clause + 2
        stop = clause + arena[clause + SIZE]
        while scan < stop and truth[arena[scan]] < 0:
            scan += 1
        ticks += scan - clause
        if scan < stop:
            replacement = arena[scan]
            if truth[replacement] > 0:
                watches[kept - 1] = pack_watch(clause, replacement)
            else:
                arena[clause], arena[clause + 1], arena[scan] = other, replacement, false
                watch(solver, replacement, other, clause)
                kept -= 1
        elif truth[other] == 0:
            arena[clause], arena[clause + 1] = other, false
            assign(solver, other, BY_CLAUSE, clause)
        else:
            touch(solver, clause)
            _set_conflict(solver, arena[clause:], stop - clause)
            consistent = False
            break
    while at < end:
        watches[kept] = watches[at]
        at += 1
        kept += 1
    solver.watch_bounds[2 * false + 1] = kept
    solver.board.ticks -= ticks
    return consistent


@inline
def _visit_line(solver: Solver, line: int) -> bool:
    """Run the line solver, and assign the literals of the values that it rules out."""
    board = solver.board
    if not narrow(board, line):
        at = solver.explain(solver, line, NO_PLACEMENT)
        _set_conflict(solver, solver.explanations[at + 1 :], solver.explanations[at])
        return False
    literals, step = line_literals(solver, line)
    board.queued[line] = 1  # keep it out of the queue: it learns nothing from its own deductions
    for value in range(board.values):
        for word in range(board.words):
            at = value * board.words + word
            lost = board.domains[line * board.stride + at] ^ board.narrowed[at]
            while lost:
                place = 64 * word + lowest_bit(lost) - 1
                lost &= lost - 1
                row, column = square_of(board.height, line, place)
                exclude(board, row, column, value)
                literal = literals[place * step + value] ^ 1
                assign(solver, literal, BY_LINE, line)
                solver.explained_at[literal >> 1] = -1
    board.queued[line] = 0
    return True


@inline
def _set_conflict(solver: Solver, literals: Int32s, size: int) -> None:
    solver.conflict_size = size
    for index in range(size):
        solver.conflict[index] = literals[index]


@helper
def backtrack(solver: Solver, level: int) -> None:
    """Undo all levels above `level`."""
    if solver.level <= level:
        return
    start = solver.level_starts[level]
    saves_phases = (solver.mode == SEEKING) | (solver.mode == PROVING)
    for position in range(start, solver.assigned):
        literal = solver.trail[position]
        solver.truth[literal] = solver.truth[literal ^ 1] = 0
        if saves_phases:
            solver.phases[literal >> 1] = literal & 1
        heap_insert(solver, literal >> 1)
        if rules_out_value(solver, literal):
            row, column, value = unpack_value(solver.rules_out[literal])
            readmit(solver.board, row, column, value)
    solver.assigned = solver.propagated = start
    solver.level = level
    clear_queue(solver.board)
