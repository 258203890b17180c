"""Solving one puzzle, as a problem for solvers.

An answer is a `Result`, a list of grids, a single grid, a number of solutions, or a command's
output. Its grids are checked here. Whether they are all that there are is for `agreement`.
"""

import dataclasses
import itertools
import numbers
import re
import reprlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from _fastcore.checks import shown
from _fastcore.comparing.problems import OK, TIMEOUT, UNDECIDED, WRONG, Outcome, Problem
from _fastcore.text import counted
from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.writing import dump
from nonogram_fast._model import CROSSED, UNKNOWN, Puzzle, Result, Status, as_picture
from nonogram_fast._model.result import UNDECIDED as LOGIC_IS_NOT_ENOUGH

WORK = ("lines", "probes", "guesses", "sweeps", "conflicts")
PLACEHOLDERS = ("non", "nin", "mk", "cwd", "xml", "json", "max_solutions", "seed", "threads")

# What tells a solver about colors, and about given cells. Few programs read either from .non.
_WITH_COLORS = {"puzzle", "xml", "json"}
_WITH_GIVENS = {"puzzle", "json"}

_SOLUTION_COUNT = re.compile(r"^solutions: *(\d{1,18})\s*$", re.MULTILINE)
_DIGITS = str.maketrans("#.", "10")


@dataclasses.dataclass(frozen=True)
class Task(Problem):
    """Find `max_solutions` solutions of `puzzle`, or all of them if there are fewer."""

    puzzle: Puzzle
    max_solutions: int = 2
    seed: int = 0

    def facts(self) -> dict[str, Any]:
        return {
            "puzzle": self.puzzle,
            "rows": self.puzzle.rows,
            "columns": self.puzzle.columns,
            "max_solutions": self.max_solutions,
            "seed": self.seed,
        }

    def check_fit(self, asked: Collection[str]) -> None:
        if self.puzzle.colors > 1 and _WITH_COLORS.isdisjoint(asked):
            raise NotImplementedError("color needs a parameter `puzzle`, or {xml} or {json}")
        if self.puzzle.givens is not None and _WITH_GIVENS.isdisjoint(asked):
            raise NotImplementedError("given cells need a parameter `puzzle`, or {json}")

    def write(self, format: str, folder: Path) -> Path:
        path = folder / f"puzzle.{format}"
        try:
            dump(self.puzzle, path)
        except FormatError as error:
            raise NotImplementedError(error.cause) from None
        return path

    def collect(self, answer: Any) -> object:
        if isinstance(answer, Iterator):
            return list(itertools.islice(answer, self.max_solutions))
        return answer

    def judge(self, answer: object) -> Outcome:
        if isinstance(answer, Result):
            work = {name: int(getattr(answer.stats, name)) for name in WORK}
            return dataclasses.replace(self._judge_result(answer), work=work)
        if isinstance(answer, str):
            return self._judge_output(answer)
        if answer is None:
            return Outcome(UNDECIDED, "it gave None")
        if isinstance(answer, numbers.Integral) and not isinstance(answer, bool):
            return self._judge_count(int(answer))
        if not isinstance(answer, list | tuple | np.ndarray):
            return Outcome(WRONG, f"it gave {reprlib.repr(answer)}, not grids or their number")
        try:
            cells = np.asarray(answer)
        except ValueError:
            return Outcome(WRONG, "it gave grids or rows of different sizes")
        if cells.ndim == 0:
            return self.judge(cells.item())
        return self._judge_one_grid(cells) if cells.ndim == 2 else self._judge_grids(list(cells))

    def _judge_result(self, result: Result) -> Outcome:
        if result.status == Status.STOPPED:
            status = UNDECIDED if result.reason == LOGIC_IS_NOT_ENOUGH else TIMEOUT
            return Outcome(status, result.reason)
        found = len(result.solutions)
        fitting = {0: [Status.IMPOSSIBLE], 1: [Status.UNIQUE, Status.SOLVED]}
        if result.status not in fitting.get(found, [Status.MULTIPLE]):
            return Outcome(WRONG, f"it says {result.status}, with {counted(found, 'solution')}")
        exhaustive = result.status in (Status.IMPOSSIBLE, Status.UNIQUE)
        return self._judge_grids(result.solutions, exhaustive)

    def _judge_output(self, output: str) -> Outcome:
        """Grids have `#` and `.`, or a digit for each color. A line `solutions: K` counts more."""
        height, width = self.puzzle.shape
        rows = re.findall(rf"^([#.0-9]{{{width}}}) *$", output, re.MULTILINE)
        stated = {int(count) for count in _SOLUTION_COUNT.findall(output)}
        if len(stated) > 1:
            return Outcome(WRONG, "it printed different numbers of solutions")
        if len(rows) % height or not (rows or stated):
            end = output.strip()[-80:]
            wanted = "neither whole grids nor just `solutions: K`"
            return Outcome(WRONG, f"it printed {wanted}, but {end!r}")
        cells = [list(map(int, row.translate(_DIGITS))) for row in rows]
        outcome = self._judge_grids(list(np.reshape(cells, (-1, height, width))))
        if stated and outcome.status == OK:
            return dataclasses.replace(self._judge_count(*stated), proven=outcome.proven)
        return outcome

    def _judge_count(self, count: int) -> Outcome:
        if count < 0:
            return Outcome(WRONG, f"it gave {shown(count)} as the number of solutions")
        return Outcome(OK, solutions=min(count, self.max_solutions))

    def _judge_one_grid(self, grid: Any) -> Outcome:
        is_numeric = grid.dtype.kind in "if"
        outcome = self._judge_grids([grid], exhaustive=False)
        if outcome.status == WRONG and is_numeric and UNKNOWN in grid and CROSSED in grid:
            return Outcome(UNDECIDED, "its grid has unknown cells")
        return outcome

    def _judge_grids(self, grids: Sequence[Any], exhaustive: bool = True) -> Outcome:
        try:
            pictures = [as_picture(grid, self.puzzle.shape) for grid in grids]
        except (ValueError, TypeError) as error:
            return Outcome(WRONG, f"its {error}")
        if not all(map(self.puzzle.check, pictures)):
            return Outcome(WRONG, "a grid breaks the clues")
        if len({picture.tobytes() for picture in pictures}) < len(pictures):
            return Outcome(WRONG, "a grid is given twice")
        found = min(len(pictures), self.max_solutions)
        exhaustive = exhaustive or found == self.max_solutions
        reason = "" if exhaustive else "it does not say whether there is another solution"
        return Outcome(OK, reason, solutions=found, proven=found, exhaustive=exhaustive)
