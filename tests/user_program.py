"""A user's program, which `make lint` gives to mypy and pyright. Nothing runs it.

A line with an "ignore" must be refused: both checkers object to one that is not needed.
"""
# pyright: reportUnnecessaryTypeIgnoreComment=true

from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

import nonogram_fast as nonograms
import nqueens_fast as queens


def count(n: np.int64, small: np.uint8) -> None:
    assert_type(queens.__version__, str)
    for name in queens.VARIANTS:
        assert_type(queens.count(n, variant=name, threads=small, timeout=n).total, int)
    assert_type(queens.reference.count(n, "mirror").to_dict(), dict[str, Any])
    assert_type(queens.count_row_set(n, [small, 2]), int)
    assert_type(queens.estimate(n, samples=n, seed=small).total, float)
    assert_type(queens.count_symmetric(n, progress=lambda done, total: done / total).half_turn, int)
    assert_type(queens.status(["a.ckpt"], timeout=n).seconds_left, float | None)
    assert_type(queens.merge("a.ckpt").sources[0].cpu, str | None)
    assert_type(queens.trace(n, variant="flags", limit=n).nodes, int)
    queens.compare(np.arange(4, 9), {"mine": lambda n: 92}, repeat=small).plot().savefig("a.png")
    queens.count(8.0)  # type: ignore[arg-type]
    queens.count(8, variant="bitmsk")  # type: ignore[arg-type]
    queens.trace(8, variant="mirror")  # type: ignore[arg-type]


def handle_boards(n: np.int64, row: np.int8) -> None:
    board = queens.find(n, queens=[(row, 0)], blocked=np.argwhere(np.eye(8)), seed=n)
    assert board is not None
    batch = queens.solutions(n, limit=n)
    assert_type(queens.is_solution([1, row, 0, 2]), bool)
    assert_type(queens.is_solution(board), bool)
    assert_type(queens.is_solution(queens.reflect(batch, "diagonal")), NDArray[np.bool_])
    assert_type(queens.is_solution([board, board]), NDArray[np.bool_])
    assert_type(queens.candidates(n, []), list[int])
    assert_type(queens.candidates(n, [[0], [1]]), list[list[int]])
    assert_type(queens.encode(queens.canonical(board)), int)
    assert_type(queens.to_fen([1, None, row], n=n), str)
    assert_type(queens.to_fen(queens.sample(n, n)), list[str])
    assert_type(queens.to_text(queens.rotate(queens.decode(n, n), row), across=n), str)
    assert_type(queens.reference.is_solution(board), bool)
    assert_type(queens.reference.count_completions(n), int)


def solve(length: np.int64, variant: nonograms.VariantName) -> None:
    assert_type(nonograms.__version__, str)
    puzzle = nonograms.Puzzle([[length, 1], [(length, 2)]], np.ones((3, 1), int))
    result = nonograms.solve(puzzle, max_solutions=length, seed=length, variant=variant)
    assert_type(puzzle.check(result.grid), bool)
    assert_type(nonograms.Puzzle.from_dict(puzzle.to_dict()), nonograms.Puzzle)
    assert_type(nonograms.explain(puzzle).to_dict(), dict[str, Any])
    assert_type(nonograms.count_placements(length, [length]), int)
    assert_type(nonograms.random_puzzles(length, length, colors=length)[0].stars, int)
    nonograms.from_image("cat.png", width=length, crop=(0, 0, length, length), threshold=length)
    nonograms.draw(result, marked=[(length, 0)], cell_size=length)
    for name in nonograms.FORMATS:
        assert_type(nonograms.loads(nonograms.dumps(puzzle, name), name), nonograms.Puzzle)
    nonograms.solve(puzzle, variant="fastest")  # type: ignore[arg-type]
    nonograms.dumps(puzzle, "jsno")  # type: ignore[arg-type]
    nonograms.puzzle_set("large")  # type: ignore[arg-type]
    nonograms.booklet(puzzle, "book.pdf", paper="legal")  # type: ignore[arg-type]
