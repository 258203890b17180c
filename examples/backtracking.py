"""A solver of your own: guess a cell, let `kernels.propagate` fill in what follows, and repeat."""

import numpy as np
from numba import njit

from nonogram_fast import CROSSED, UNKNOWN, kernels


@njit(cache=True)
def search(start, clues, colors, values, max_solutions):
    solutions = []
    stack = [start]
    while stack and len(solutions) < max_solutions:
        grid = stack.pop()
        if not kernels.propagate(grid, clues[0], clues[1], colors[0], colors[1]):
            continue
        for square, cell in np.ndenumerate(grid):
            if cell == UNKNOWN:
                for value in values:
                    guess = grid.copy()
                    guess[square] = value
                    stack.append(guess)
                break
        else:
            solutions.append(grid)
    return solutions


def solve(puzzle, max_solutions=2):
    start = np.zeros(puzzle.shape, np.int8) if puzzle.givens is None else puzzle.givens.copy()
    values = np.array([CROSSED, *range(1, puzzle.colors + 1)])
    return search(start, puzzle.clue_arrays(), puzzle.color_arrays(), values, max_solutions)
