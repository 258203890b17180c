"""Learned clauses: storing, watching and reducing them.

A clause is the index of its first literal in the arena, and its header lies just before that. Its
first two literals are watched. A watch holds the clause and a *blocker*, one of its literals: while
that is true the clause is not read.

A watch list that is full moves to the end of `watches`, with twice the room. All the room that a
literal ever takes is at most four watches for each clause that contains it, so `watches` cannot run
out before the arena does.
"""

from _fastcore.compiler.jit import helper, inline
from _fastcore.compiler.scalar import bit_length
from _fastcore.compiler.spans import Int32s
from nonogram_fast._kernels.cdcl.state import Solver

HEADER = 3
SIZE = -3
GLUE = -2  # the number of decision levels in the clause (its LBD)
USED = -1  # the count of conflicts when it last took part in one

WATCHES_PER_LITERAL = 4

PERMANENT = 0
"""The glue of a clause that blocks a solution."""
CORE_GLUE = 2
"""Clauses with this glue or less are worth keeping even when they lie idle."""
RANKS = 512

_GRACE = 200  # conflicts added to a clause's age, so that among new clauses glue decides
_CLOCK_MASK = 2**31 - 1  # `USED` wraps around

# Conflicts between reductions. Longer intervals keep more clauses, and slow down propagation.
_FIRST_INTERVAL = 3000
_INTERVAL_STEP = 600
_LAST_INTERVAL = 50_000
_CROWDED_INTERVAL = 60
_CROWDED = 1 << 23  # literals; on a large board, one clause can have thousands


@inline
def pack_watch(clause: int, blocker: int) -> int:
    """An entry of a watch list."""
    return clause << 32 | blocker


@inline
def unpack_watch(entry: int) -> tuple[int, int]:
    """The clause and the blocker of a `pack_watch`."""
    return entry >> 32, entry & 0xFFFFFFFF


@inline
def watch(solver: Solver, literal: int, blocker: int, clause: int) -> None:
    """Have `clause` visited when `literal` becomes false."""
    if solver.watch_bounds[2 * literal + 1] == solver.watch_limits[literal]:
        _move_list(solver, literal)
    end = solver.watch_bounds[2 * literal + 1]
    solver.watches[end] = pack_watch(clause, blocker)
    solver.watch_bounds[2 * literal + 1] = end + 1


@helper
def _move_list(solver: Solver, literal: int) -> None:
    source = solver.watch_bounds[2 * literal]
    size = solver.watch_limits[literal] - source
    target = solver.watches_end
    for index in range(size):
        solver.watches[target + index] = solver.watches[source + index]
    solver.watches_end = target + max(WATCHES_PER_LITERAL, 2 * size)
    solver.watch_bounds[2 * literal] = target
    solver.watch_bounds[2 * literal + 1] = target + size
    solver.watch_limits[literal] = solver.watches_end


@inline
def has_room(solver: Solver) -> bool:
    """Whether the arena can take any clause."""
    return solver.arena_end + HEADER + solver.variables <= len(solver.arena)


@inline
def touch(solver: Solver, clause: int) -> None:
    """Note that a clause was of use."""
    solver.arena[clause + USED] = solver.conflicts & _CLOCK_MASK


@inline
def age(solver: Solver, clause: int) -> int:
    """The number of conflicts since a clause was last of use."""
    return (solver.conflicts - solver.arena[clause + USED]) & _CLOCK_MASK


@helper
def add_clause(solver: Solver, literals: Int32s, size: int, glue: int) -> int:
    """Store and watch a clause of at least two literals. They may lie later in the arena."""
    arena = solver.arena
    clause = solver.arena_end + HEADER
    arena[clause + SIZE] = size
    arena[clause + GLUE] = glue
    touch(solver, clause)
    for index in range(size):
        arena[clause + index] = literals[index]
    solver.arena_end = clause + size
    for index in range(2):
        watch(solver, arena[clause + index], arena[clause + 1 - index], clause)
    return clause


@inline
def reducing(solver: Solver) -> bool:
    """Whether a reduction is due."""
    since = solver.conflicts - solver.reduced_at
    if solver.arena_end > _CROWDED:
        return since >= _CROWDED_INTERVAL
    return since >= min(_FIRST_INTERVAL + _INTERVAL_STEP * solver.reductions, _LAST_INTERVAL)


@helper
def reduce(solver: Solver) -> None:
    """Forget the worse half of the clauses. Only at level 0, with nothing left to propagate."""
    solver.reductions += 1
    solver.reduced_at = solver.conflicts
    worst = _median_rank(solver)
    for literal in range(2 * solver.variables):
        solver.watch_bounds[2 * literal] = 0
        solver.watch_bounds[2 * literal + 1] = 0
        solver.watch_limits[literal] = 0
    end = solver.arena_end
    solver.arena_end = solver.watches_end = 0
    clause = HEADER
    while clause < end:
        following = clause + solver.arena[clause + SIZE] + HEADER
        if _rank(solver, clause) <= worst:
            _keep(solver, clause)
        clause = following
    solver.vivified_end = solver.arena_end
    solver.board.ticks -= end + solver.variables


@inline
def _keep(solver: Solver, clause: int) -> None:
    """Add an old clause anew without its false literals, unless it is satisfied."""
    arena = solver.arena
    used = arena[clause + USED]
    size = 0
    for at in range(clause, clause + arena[clause + SIZE]):
        literal = arena[at]
        if solver.truth[literal] > 0:
            return
        if solver.truth[literal] == 0:
            arena[clause + size] = literal
            size += 1
    moved = add_clause(solver, arena[clause:], size, arena[clause + GLUE])
    arena[moved + USED] = used


@inline
def _rank(solver: Solver, clause: int) -> int:
    """How little a clause promises, below `RANKS`: eight times the logarithm of glue times age."""
    glue = solver.arena[clause + GLUE]
    if glue <= CORE_GLUE:
        return 0
    cost = glue * (age(solver, clause) + _GRACE)
    octave = bit_length(cost)
    eighths = (cost >> (octave - 4)) & 7  # the three bits after the leading one
    return int(8 * octave + eighths)


@inline
def _median_rank(solver: Solver) -> int:
    """Among the clauses that are not permanent."""
    counts = solver.rank_counts
    for rank in range(RANKS):
        counts[rank] = 0
    total = 0
    clause = HEADER
    while clause < solver.arena_end:
        if solver.arena[clause + GLUE] != PERMANENT:
            counts[_rank(solver, clause)] += 1
            total += 1
        clause += solver.arena[clause + SIZE] + HEADER
    median = 0
    at_least_as_good = counts[0]
    while 2 * at_least_as_good < total:
        median += 1
        at_least_as_good += counts[median]
    return median
