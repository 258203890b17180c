"""The DIMACS text, read back and solved, against brute force."""

import re

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

from nonogram_fast import Puzzle, to_cnf
from tests.nonogram.brute_force import all_solutions, as_bytes, noise, rooks, small_puzzles
from tests.support import python


def models(text, shape):
    """The grid of every model, by the comments."""
    formula = CNF(from_string=text)
    assert f"p cnf {formula.nv} {len(formula.clauses)}\n" in text
    legend = np.array(re.findall(r"c (\d+) is row (\d+), column (\d+), color (\d+)", text), int)
    with Cadical195(bootstrap_with=formula.clauses) as solver:
        for model in solver.enum_models():
            _, rows, columns, colors = legend[np.isin(legend[:, 0], model)].T
            grid = np.full(shape, -1, np.int8)
            grid[rows - 1, columns - 1] = colors
            yield grid


@pytest.mark.parametrize("colors", [1, 3])
def test_there_is_a_model_for_each_solution_that_is_not_excluded(colors):
    random = np.random.default_rng(colors)
    for puzzle in [rooks(3), Puzzle([[2]], [[1]]), Puzzle([[]], [[]]), *small_puzzles(40, colors)]:
        stray = noise(random, puzzle.shape, 0.3, puzzle.colors)
        givens = stray * (random.random(puzzle.shape) < 0.03)
        puzzle = puzzle.replace(givens=givens)
        expected = all_solutions(puzzle, givens)
        found = list(models(to_cnf(puzzle), puzzle.shape))
        assert as_bytes(found) == expected
        rest = models(to_cnf(puzzle, exclude=found[:2]), puzzle.shape)
        assert as_bytes(rest) == as_bytes(found[2:])


def test_a_grid_that_is_no_solution_excludes_none():
    assert len(list(models(to_cnf(rooks(2), exclude=[[[1, 0], [0, 0]]]), (2, 2)))) == 2


def test_bad_arguments():
    with pytest.raises(ValueError, match="a grid in exclude must have 2 rows"):
        to_cnf(rooks(2), exclude=[[[1]]])
    with pytest.raises(ValueError, match="the limit is 20,000,000"):
        to_cnf(Puzzle([[1] * 9] * 1000, [[1] * 9] * 1000))


def test_the_command_rules_out_a_solution_that_it_finds(tmp_path):
    output = tmp_path / "rooks.cnf"
    done = python("-m", "nonogram_fast", "cnf", "2x2:1/1/1/1", "--exclude-solution", "-o", output)
    assert done.returncode == 0, done.stderr
    assert len(list(models(output.read_text(), (2, 2)))) == 1
