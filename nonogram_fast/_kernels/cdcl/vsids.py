"""Which variable to decide next: the one that took part in the most conflicts lately (VSIDS).

The variables wait in a binary heap, the most active first. An assigned one leaves it only when it
comes to the top.
"""

from _fastcore.compiler.jit import compact_kernel, helper, inline
from nonogram_fast._kernels.cdcl.state import PROVING, Solver

_DECAY = 0.88  # a lower one keeps the search closer to its latest conflicts
_CELL_SHARE = 0.1  # of a bump, in a proof: cases on where blocks start make it shorter
_MAX_INCREMENT = 1e100  # beyond this, all activities are scaled down
_TICKS_PER_POP = 50


@inline
def _put(solver: Solver, variable: int, at: int) -> None:
    solver.heap[at] = variable
    solver.heap_indices[variable] = at


@inline
def _sift_up(solver: Solver, variable: int, at: int) -> None:
    activity = solver.activities[variable]
    while at:
        above = (at - 1) >> 1
        parent = solver.heap[above]
        if solver.activities[parent] >= activity:
            break
        _put(solver, parent, at)
        at = above
    _put(solver, variable, at)


@inline
def _sift_down(solver: Solver, variable: int, at: int) -> None:
    heap = solver.heap
    activities = solver.activities
    while 2 * at + 1 < solver.heap_size:
        below = 2 * at + 1
        if below + 1 < solver.heap_size:
            right_is_better = activities[heap[below + 1]] > activities[heap[below]]
            below += right_is_better  # a branch here would be mispredicted
        child = heap[below]
        if activities[child] <= activities[variable]:
            break
        _put(solver, child, at)
        at = below
    _put(solver, variable, at)


@inline
def heap_insert(solver: Solver, variable: int) -> None:
    """Make sure that a variable is in the heap."""
    if solver.heap_indices[variable] < 0:
        solver.heap_size += 1
        _sift_up(solver, variable, solver.heap_size - 1)


@inline
def bump(solver: Solver, variable: int) -> None:
    """Note that a variable took part in a conflict."""
    is_minor = (solver.mode == PROVING) & (2 * variable < solver.cell_end)
    solver.activities[variable] += solver.increment * (_CELL_SHARE if is_minor else 1.0)
    if solver.heap_indices[variable] > 0:
        _sift_up(solver, variable, solver.heap_indices[variable])


@inline
def decay(solver: Solver) -> None:
    """Let later conflicts count for more."""
    solver.increment /= _DECAY
    if solver.increment > _MAX_INCREMENT:
        solver.increment /= _MAX_INCREMENT
        for variable in range(solver.variables):
            solver.activities[variable] /= _MAX_INCREMENT


@helper
def most_active(solver: Solver) -> int:
    """The best unassigned variable, of which there must be one; or 0 if ticks run out first."""
    while solver.truth[2 * solver.heap[0]]:
        if solver.board.ticks < 0:
            return 0
        solver.board.ticks -= _TICKS_PER_POP
        variable = solver.heap[0]
        solver.heap_size -= 1
        _sift_down(solver, solver.heap[solver.heap_size], 0)
        solver.heap_indices[variable] = -1
    return solver.heap[0]


@compact_kernel
def heapify(solver: Solver) -> None:
    """Restore the heap after activities were set at will."""
    for at in range(solver.heap_size // 2 - 1, -1, -1):
        _sift_down(solver, solver.heap[at], at)
