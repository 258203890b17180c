"""Ruling out a solution with a blocking clause: the negation of the decisions that lead to it.

A solution that another stage has found is first put on the trail, by deciding its cells. It comes
as a flat grid, in which the background is -1.
"""

from typing import Any

from numpy.typing import NDArray

from _fastcore.compiler.jit import inline
from nonogram_fast._kernels.cdcl.clauses import PERMANENT
from nonogram_fast._kernels.cdcl.learning import assert_learned
from nonogram_fast._kernels.cdcl.state import NEAR_SOLUTION, Solver, decide, decision_of


@inline
def _literal_of(solver: Solver, solution: NDArray[Any], square: int) -> int:
    value = max(0, solution[square])
    return solver.cell_literals[square * solver.board.values + value]


@inline
def agrees_with(solver: Solver, solution: NDArray[Any]) -> bool:
    """Whether the trail can be extended to a solution."""
    agrees = True
    for square in range(solution.size):
        agrees &= solver.truth[_literal_of(solver, solution, square)] >= 0
    return agrees


@inline
def decide_toward(solver: Solver, solution: NDArray[Any]) -> None:
    """Decide the next open cell as a solution has it. The cells imply all other variables."""
    while solver.truth[_literal_of(solver, solution, solver.next_square)]:
        solver.next_square += 1
    decide(solver, _literal_of(solver, solution, solver.next_square))


@inline
def block(solver: Solver) -> None:
    """Rule out the solution on the trail. Its phases stay, so the search goes on next to it."""
    solver.mode = NEAR_SOLUTION
    solver.solved_at = solver.conflicts
    solver.next_square = 0
    for position in range(solver.assigned):
        literal = solver.trail[position]
        solver.phases[literal >> 1] = literal & 1
    if not solver.level:
        solver.exhausted = True
        return
    for index in range(solver.level):
        solver.learned[index] = decision_of(solver, solver.level - index) ^ 1
    solver.learned_size = solver.level
    assert_learned(solver, PERMANENT)
