"""A picture on the grid before it is made unique, and the cost of each change to it."""

import dataclasses
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nonogram_fast._model import Grid

Paints: TypeAlias = NDArray[np.int32]
"""A (row, column, value) for each."""

# A change costs 1 and at most this much more. The sum is below 1, so one is cheaper than two.
_CERTAINTY_COST = 0.75  # where the image clearly has the cell's own color
_SPECK_COST = 0.2  # where no neighbor has the new color


@dataclasses.dataclass(frozen=True, eq=False)
class Sketch:
    """`picture` has 0 for the background and colors from 1.

    A sketch of an image also has the image's mean tone in each cell, and the tone of each value.
    """

    picture: Grid
    palette: tuple[str, ...] | None = None
    tones: NDArray[Any] | None = None  # (height, width, channels)
    swatches: NDArray[Any] | None = None  # (values, channels)

    def centered(self, height: int, width: int) -> "Sketch":
        """The sketch in the middle of a grid that is no smaller, with background around it."""
        spare_cells = np.subtract((height, width), self.picture.shape)
        margins = [(spare // 2, spare - spare // 2) for spare in spare_cells]
        tones = None
        if self.tones is not None and self.swatches is not None:
            background = self.swatches[0]
            tones = np.pad(self.tones - background, [*margins, (0, 0)]) + background
        return dataclasses.replace(self, picture=np.pad(self.picture, margins), tones=tones)

    def candidates(self) -> tuple[Paints, NDArray[np.float64]]:
        """The changes worth trying, and their costs.

        A cell may be erased or take a neighbor's color, and a blank one the commonest color.
        """
        picture = self.picture
        padded = np.pad(picture, 1, mode="edge")
        neighbors = [padded[:-2, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:], padded[2:, 1:-1]]
        color_counts = np.bincount(picture.ravel(), minlength=2)[1:]
        commonest = 1 + color_counts.argmax()
        toggled = np.where(picture, 0, commonest).astype(np.int8)

        offers = np.sort(np.dstack([*neighbors, toggled]))
        is_first_of_equals = np.diff(offers, prepend=-1) > 0
        rows, columns, layers = np.nonzero(is_first_of_equals & (offers != picture[..., None]))
        values = offers[rows, columns, layers]

        unlike = np.mean([neighbor[rows, columns] != values for neighbor in neighbors], axis=0)
        costs = 1 + _SPECK_COST * unlike + _CERTAINTY_COST * self._certainty(rows, columns, values)
        return np.column_stack([rows, columns, values]).astype(np.int32), costs

    def _certainty(self, rows: NDArray[Any], columns: NDArray[Any], values: NDArray[Any]) -> Any:
        """From 0, where the image is as near to the new value as to the cell's own, to 1."""
        if self.tones is None or self.swatches is None:
            return 0
        tone = self.tones[rows, columns]
        own = self.swatches[self.picture[rows, columns]]
        new = self.swatches[values]
        lead = np.linalg.norm(tone - new, axis=1) - np.linalg.norm(tone - own, axis=1)
        apart = np.linalg.norm(own - new, axis=1)
        return (lead / np.maximum(apart, 1)).clip(0, 1)


def blurred(levels: NDArray[Any], radius: int = 1) -> NDArray[Any]:
    """The mean of the square of cells around each cell."""
    side = 2 * radius + 1
    for _ in ("down", "across"):
        rows = np.arange(-radius - 1, len(levels) + radius)
        padded = levels.take(rows, axis=0, mode="clip")  # ten times as fast as `np.pad`
        sums = padded.cumsum(axis=0, dtype=float)
        levels = ((sums[side:] - sums[:-side]) / side).T
    return levels
