"""The state of the solver.

Variable v has the literals 2v and 2v + 1, each the negation of the other. Variable 0 is the
constant `TRUE`. The solver works on the puzzle's own board: a literal that rules out a value of a
cell is mirrored there while it is on the trail. The board's snapshot follows level 0, so it holds
all that has been proven.

The *reason* of a variable is two numbers. They are the other two literals of one of the encoding's
clauses, or `BY_CLAUSE` and a learned clause, or `BY_LINE` and a line, or `NO_REASON`.
"""

from collections.abc import Callable
from typing import Self

from _fastcore.compiler.jit import inline
from _fastcore.compiler.spans import Float64s, Int8s, Int32s, Int64s
from _fastcore.compiler.structs import Fixed, Struct
from nonogram_fast._kernels.board import Board, is_row, square_of

TRUE, FALSE = 0, 1

NO_REASON = -1
"""For a decision, and for a unit at level 0."""
BY_CLAUSE = -2
BY_LINE = -3

SEEKING, NEAR_SOLUTION, PROVING, VIVIFYING = range(4)
"""The modes. After a solution the search keeps its phases, and so looks next to it. If that stays
fruitless, there is probably no other, and the heuristics turn to the shortest proof. The
trials of vivification, within a proof, keep the phases too."""

_VALUE_BITS = 8
_COLUMN_BITS = 10


class Solver(Struct):
    """Made by `memory.new_solver`."""

    board: Board
    variables: int

    # The encoding.
    line_limit: Fixed  # a line that needs more variables than this is left to the line solver
    cell_literals: Int32s  # by row, column and value: "this cell takes this value"
    cell_end: int  # the literals of cells are those below this
    rules_out: Int32s  # for such a literal: the `pack_value` that it rules out, or -1
    first_occurrence: Int32s  # for each literal, where its list begins in `occurrences`
    occurrences: Int32s  # for each clause that has the literal, the other two literals
    order_literals: Int32s  # scratch: those of two blocks, by place
    encoded_rows: int  # whose cells the encoding has reached
    encoded_lines: int  # whose clues it has reached

    # The assignment.
    truth: Int8s  # for each literal: 1, -1, or 0 if it is unassigned
    levels: Int32s
    positions: Int32s  # on the trail
    reasons: Int32s
    trail: Int32s
    assigned: int
    propagated: int
    level: int
    level_starts: Int32s  # where the decision of level i + 1 is on the trail

    # Decisions.
    phases: Int8s  # the low bit of the literal to try
    mode: int
    solved_at: int  # the count of conflicts at the last solution
    next_square: int  # in reading order: how far the decisions toward a known solution have come
    activities: Float64s
    increment: float
    heap: Int32s
    heap_size: int
    heap_indices: Int32s  # or -1

    # Learned clauses.
    arena: Int32s
    arena_end: int
    vivified_end: int  # the clauses before this have had their turn at vivification
    watches: Int64s  # the watch lists of all literals
    watches_end: int
    watch_bounds: Int32s  # for each literal, the start and the end of its list
    watch_limits: Int32s  # and the end of the room that it has
    rank_counts: Int32s  # scratch for a reduction

    # Explanations of the line solver's deductions.
    explain: Callable[[Self, int, int], int]  # `explanation.explain`, specialized for the board
    automata: Int64s
    suffixes: Int64s  # scratch: for each place, the states from which the end can be reached
    exclusions: Int32s  # scratch: by place and value, the false literal, or `TRUE` if allowed
    explanations: Int32s
    explanations_base: int  # the count of all numbers ever written, when the store was last emptied
    explanations_end: int
    explained_at: Int64s  # for each variable of a cell, by the same count

    # Conflict analysis.
    conflict: Int32s
    conflict_size: int
    unresolved: int  # the marked literals of this level; nonzero while an analysis is under way
    resolved_from: int  # the position on the trail to which it has gone back
    learned: Int32s
    learned_size: int
    marks: Int8s
    marked: Int32s
    marked_count: int
    level_stamps: Int64s
    stamp: int
    path: Int32s  # minimization's stack: a variable and an index into its reason, for each depth

    # Schedules.
    decisions: int
    conflicts: int
    conflict_limit: int
    restarted_at: int
    reductions: int
    reduced_at: int
    fast_glue: float  # moving averages
    slow_glue: float
    exhausted: int  # whether it is proven that no solution is left


@inline
def pack_value(row: int, column: int, value: int) -> int:
    """One value of one cell, as a single number."""
    return ((row << _COLUMN_BITS | column) << _VALUE_BITS) | value


@inline
def unpack_value(packed: int) -> tuple[int, int, int]:
    """The row, column and value of a `pack_value`."""
    row = packed >> (_COLUMN_BITS + _VALUE_BITS)
    column = (packed >> _VALUE_BITS) & ((1 << _COLUMN_BITS) - 1)
    value = packed & ((1 << _VALUE_BITS) - 1)
    return row, column, value


@inline
def rules_out_value(solver: Solver, literal: int) -> bool:
    """Whether a literal says that a cell does not take some value."""
    return literal < solver.cell_end and solver.rules_out[literal] >= 0


@inline
def line_literals(solver: Solver, line: int) -> tuple[Int32s, int]:
    """A line's literals and their step: that of a place and value is at `place * step + value`."""
    board = solver.board
    row, column = square_of(board.height, line, 0)
    literals = solver.cell_literals[(row * board.width + column) * board.values :]
    step = board.values if is_row(board.height, line) else board.width * board.values
    return literals, step


@inline
def decision_of(solver: Solver, level: int) -> int:
    """The literal that opened a level."""
    return solver.trail[solver.level_starts[level - 1]]


@inline
def assign(solver: Solver, literal: int, reason: int, detail: int) -> None:
    """Make an unassigned literal true."""
    variable = literal >> 1
    position = solver.assigned
    solver.truth[literal] = 1
    solver.truth[literal ^ 1] = -1
    solver.levels[variable] = solver.level
    solver.positions[variable] = position
    solver.reasons[2 * variable] = reason
    solver.reasons[2 * variable + 1] = detail
    solver.trail[position] = literal
    solver.assigned = position + 1


@inline
def decide(solver: Solver, literal: int) -> None:
    """Open a new level with a guess."""
    solver.level_starts[solver.level] = solver.assigned
    solver.level += 1
    assign(solver, literal, NO_REASON, 0)
