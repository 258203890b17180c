"""Allocating a solver, and more room for its clauses: kernels cannot allocate."""

import numpy as np

from _fastcore.compiler.jit import compact_kernel
from _fastcore.compiler.pointers import function_pointer
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.cdcl.analysis import PATH_ROOM
from nonogram_fast._kernels.cdcl.clauses import RANKS, WATCHES_PER_LITERAL
from nonogram_fast._kernels.cdcl.explanation import EXTRA_MASKS, build_automata, explain
from nonogram_fast._kernels.cdcl.state import FALSE, TRUE, Solver

_FIRST_ARENA = 1 << 13  # literals; it doubles when it is full
_MAX_ARENA = 1 << 28  # indices into the watches must fit 31 bits

# More room for explanations means that fewer are made twice, and takes more of the cache.
_EXPLANATION_ROOM = 1 << 14
_LONGEST_EXPLANATIONS = 16


def new_solver(board: Board, cell_variables: int, block_variables: int, line_limit: int) -> Solver:
    """Room for the variables that `encoding` has counted. Encode, and then call `initialize`."""
    variables = 1 + cell_variables + block_variables
    longest = max(board.height, board.width)
    values = board.values
    solver = Solver(
        board=board,
        line_limit=line_limit,
        cell_literals=board.height * board.width * values,
        rules_out=2 * (1 + cell_variables),
        first_occurrence=2 * variables + 1,
        order_literals=2 * longest,
        truth=2 * variables,
        levels=variables,
        positions=variables,
        reasons=2 * variables,
        trail=variables,
        level_starts=variables,
        phases=variables,
        activities=variables,
        heap=variables,
        heap_indices=variables,
        watch_bounds=4 * variables,
        watch_limits=2 * variables,
        rank_counts=RANKS,
        explain=function_pointer(explain, 64 * board.words, colored=values > 2),
        automata=board.lines * (values + EXTRA_MASKS) * board.words,
        suffixes=2 * longest * board.words,
        exclusions=longest * values,
        explanations=_EXPLANATION_ROOM + _LONGEST_EXPLANATIONS * longest * values,
        explained_at=1 + cell_variables,
        conflict=variables + 3,
        learned=variables + 1,
        marks=variables,
        marked=variables,
        level_stamps=variables,
        path=PATH_ROOM,
    )
    solver.rules_out.fill(-1)
    _resize_arena(solver, _FIRST_ARENA + variables)
    return solver


@compact_kernel
def initialize(solver: Solver) -> None:
    """Make an encoded solver ready to search."""
    build_automata(solver)
    solver.truth[TRUE] = 1
    solver.truth[FALSE] = -1
    solver.positions[0] = -1  # the constant was assigned before all else
    for variable in range(1, solver.variables):
        solver.heap[variable - 1] = variable
        solver.heap_indices[variable] = variable - 1
    solver.heap_size = solver.variables - 1
    solver.increment = 1.0


def grow(solver: Solver) -> None:
    """Make more room for learned clauses."""
    size = 2 * len(solver.arena)
    if size > _MAX_ARENA:
        raise MemoryError("the search has no room for more clauses; ask for fewer solutions")
    clauses = solver.arena[: solver.arena_end]
    watches = solver.watches[: solver.watches_end]
    _resize_arena(solver, size)
    solver.arena[: len(clauses)] = clauses
    solver.watches[: len(watches)] = watches


def _resize_arena(solver: Solver, size: int) -> None:
    solver.arena = np.empty(size, np.int32)
    solver.watches = np.empty(WATCHES_PER_LITERAL * size, np.int64)
