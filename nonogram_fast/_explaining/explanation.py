"""What explaining a puzzle gives."""

import dataclasses
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from _fastcore.checks import whole_number
from _fastcore.extras import require
from _fastcore.once import once
from _fastcore.text import counted
from nonogram_fast._explaining.phrases import square_list
from nonogram_fast._explaining.steps import MAX_STARS, Step, Technique
from nonogram_fast._model import UNKNOWN, Grid, Puzzle, Status, squares_where
from nonogram_fast._model.displays import display_of
from nonogram_fast._model.grids import OneGrid

if TYPE_CHECKING:
    from pandas import DataFrame

_COLUMNS = ("technique", "stars", "line", "cells", "values", "sentence")
_MOST_NAMED_CELLS = 8


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """A solve, step by step. It prints as numbered sentences, and Jupyter shows a stepper."""

    puzzle: Puzzle
    start: OneGrid
    """The cells that were known before the first step."""
    steps: tuple[Step, ...]
    grid: OneGrid
    """The cells that are known after the last step."""
    status: Status
    """`unique` if the steps fill the grid; otherwise `multiple`, `impossible` or `stopped`."""
    conclusion: str
    """Why the steps end, in words."""

    @property
    def stars(self) -> int | None:
        """The difficulty from 1 to 5: the hardest step's, or 5 if there are several solutions.

        It is None if there is no step to rate.
        """
        if self.status == Status.MULTIPLE:
            return MAX_STARS
        return self._hardest.stars if self.steps else None

    @property
    def _hardest(self) -> Technique:
        """The hardest technique of the steps, of which there must be some."""
        used = {step.technique for step in self.steps}
        return next(technique for technique in reversed(Technique) if technique in used)

    def grid_after(self, steps: SupportsIndex) -> OneGrid:
        """The grid after the first `steps` steps."""
        taken = whole_number(steps, "steps", 0, len(self.steps))
        return np.where(self._decided_at <= taken, self.grid, self.start)

    @once
    def _decided_at(self) -> NDArray[np.int32]:
        """For each cell, the number of the step that decides it, or 0."""
        numbers = np.zeros(self.grid.shape, np.int32)
        for number, step in enumerate(self.steps, 1):
            for square in step.cells:
                numbers[square] = number
        return numbers

    @property
    def _ending(self) -> str:
        """The conclusion, with the rating of a finished solve."""
        if self.status != Status.UNIQUE or not self.steps:
            return self.conclusion
        difficulty = f"Difficulty: {self.stars} of {MAX_STARS} stars"
        return f"{self.conclusion} {difficulty} (hardest technique: {self._hardest})."

    def to_dict(self) -> dict[str, Any]:
        """What `explain --json` prints. The command adds a `diagnosis`, which `diagnose` gives."""
        return {
            "title": self.puzzle.title,
            "status": self.status.value,
            "stars": self.stars,
            "conclusion": self.conclusion,
            "steps": [step.to_dict() for step in self.steps],
            "grid": self.grid.tolist(),
        }

    def to_frame(self) -> "DataFrame":
        """The steps as a pandas DataFrame, numbered from 1.

        Its columns are technique, stars, line, cells, values and sentence.
        """
        pandas = require("pandas", "Explanation.to_frame")
        rows = [_table_row(step) for step in self.steps]
        index = pandas.RangeIndex(1, len(rows) + 1, name="step")
        return pandas.DataFrame(rows, index=index, columns=_COLUMNS)

    def __str__(self) -> str:
        width = len(str(len(self.steps)))
        numbered = (
            f"{number:{width}}. {step} [{step.technique}]"
            for number, step in enumerate(self.steps, 1)
        )
        return "\n".join((*numbered, self._ending))

    def __repr__(self) -> str:
        is_rated = self.status == Status.UNIQUE and self.steps
        stars = f", {counted(self._hardest.stars, 'star')}" if is_rated else ""
        return f"<Explanation: {self.status}, {counted(len(self.steps), 'step')}{stars}>"

    def _ipython_display_(self) -> None:
        display_of("explanation", self).display()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return display_of("explanation", self).still()


def why_no_step(grid: Grid) -> str:
    """The sentence for a grid that holds every cell that is certain."""
    if grid.all():
        return "The grid is finished."
    unknown = grid == UNKNOWN
    cells = unknown_cells(grid)
    if unknown.sum() <= _MOST_NAMED_CELLS:
        cells += f", in {square_list(squares_where(unknown))}"
    return f"There is more than one solution, so logic cannot decide the last {cells}."


def unknown_cells(grid: Grid) -> str:
    """As in "3 cells"."""
    return counted(int((grid == UNKNOWN).sum()), "cell")


def _table_row(step: Step) -> tuple[object, ...]:
    technique = step.technique
    return str(technique), technique.stars, str(step.line), step.cells, step.values, step.sentence
