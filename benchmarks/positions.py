"""Queens positions for the benchmarks, and a check of boards that does not use the library."""

import numpy as np


def scattered_queens(n, count, seed):
    """Queens on random squares, none attacking another. They come from no known solution."""
    random = np.random.default_rng(seed)
    queens = []
    while len(queens) < count:
        row, column = random.integers(n, size=2).tolist()
        if all(row != r and column != c and abs(row - r) != abs(column - c) for r, c in queens):
            queens.append((row, column))
    return queens


def are_solutions(boards):
    """Whether there are boards, and none of them uses a column or a diagonal twice."""
    boards = np.atleast_2d(boards).astype(np.int64)
    rows = np.arange(boards.shape[1])
    diagonals_differ = all(np.diff(np.sort(boards + step * rows)).all() for step in (-1, 1))
    return len(boards) > 0 and diagonals_differ and (np.sort(boards) == rows).all()
