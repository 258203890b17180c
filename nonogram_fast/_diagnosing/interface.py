"""The public function. It checks its arguments, and imports the kernels when it is first called."""

from typing import SupportsFloat

from _fastcore.budget import Budget
from nonogram_fast._diagnosing.diagnosis import Diagnosis
from nonogram_fast._model import Puzzle, as_puzzle


def diagnose(puzzle: Puzzle, *, timeout: SupportsFloat | None = None) -> Diagnosis | None:
    """A minimal set of clues that conflict, and the changes to one clue that mend `puzzle`.

    Returns None if the puzzle has a solution. After `timeout` seconds the diagnosis is returned as
    far as it has come; `TimeoutError` is raised only if the puzzle is not even known to be
    impossible by then.

    >>> typed = nonograms.Puzzle(rows=[[1, 2], [2]], columns=[[2], [2], [], [1]])
    >>> print(nonograms.diagnose(typed).slips[0])
    row 1: reverse the clue, to give 2 1 (one solution)
    """
    as_puzzle(puzzle)
    from nonogram_fast._diagnosing.slips import diagnosis_of

    return diagnosis_of(puzzle, Budget(timeout))
