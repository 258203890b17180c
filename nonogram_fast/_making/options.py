"""What the functions that make puzzles take, checked, and what they give."""

import numbers
import reprlib
from typing import NamedTuple

import numpy as np

from _fastcore.checks import random_seed, shown, whole_number
from _fastcore.text import counted
from nonogram_fast._explaining.steps import MAX_STARS, Technique
from nonogram_fast._model import MAX_COLORS, MAX_SIDE, Puzzle

NO_GUESSING = Technique.LINE_LOGIC.stars
USUAL_DENSITY = 0.5
MAX_COUNT = 1_000_000
WHITE_LEVEL = 255


class RatedPuzzle(NamedTuple):
    """A puzzle with exactly one solution, and the stars that `explain` gives it."""

    puzzle: Puzzle
    stars: int


class Box(NamedTuple):
    """A part of an upright image, in pixels, as Pillow has it: without its right and bottom."""

    left: int
    top: int
    right: int
    bottom: int


class Framing(NamedTuple):
    """How an image is to become cells. A side that is None follows from the image."""

    width: int | None
    height: int | None
    colors: int
    invert: bool
    crop: Box | None
    trim: bool
    threshold: float | None


class Order(NamedTuple):
    """What random puzzles are to be like."""

    width: int
    height: int
    colors: int
    density: float
    min_stars: int
    max_stars: int
    seed: int

    def __str__(self) -> str:
        """As in "of 15 x 15 cells with 4 to 5 stars"."""
        stars = counted(self.max_stars, "star")
        if self.min_stars < self.max_stars:
            stars = f"{self.min_stars} to {stars}"
        colors = f" in {self.colors} colors" if self.colors > 1 else ""
        return f"of {self.width:,} x {self.height:,} cells{colors} with {stars}"


def as_stars(stars: object, name: str = "max_stars") -> int:
    return whole_number(stars, name, 1, MAX_STARS)


def as_framing(
    width: object,
    height: object,
    colors: object,
    invert: object,
    crop: object,
    trim: object,
    threshold: object,
) -> Framing:
    framing = Framing(
        width=None if width is None else _as_side(width, "width"),
        height=None if height is None else _as_side(height, "height"),
        colors=_as_colors(colors),
        invert=bool(invert),
        crop=None if crop is None else _as_box(crop),
        trim=bool(trim),
        threshold=None if threshold is None else _as_threshold(threshold),
    )
    if framing.colors > 1 and (framing.invert or threshold is not None):
        option = "invert" if framing.invert else "threshold"
        raise ValueError(f"{option} is for black and white, not for {colors} colors")
    return framing


def _as_box(crop: object) -> Box:
    if not isinstance(crop, tuple | list | np.ndarray) or len(crop) != len(Box._fields):
        raise TypeError(f"crop must be (left, top, right, bottom), not {reprlib.repr(crop)}")
    edges = zip(crop, Box._fields, strict=True)
    box = Box(*(whole_number(edge, f"the {name} of crop", 0) for edge, name in edges))
    if box.right <= box.left or box.bottom <= box.top:
        raise ValueError(f"crop is (left, top, right, bottom), so {tuple(box)} holds no pixel")
    return box


def _as_threshold(threshold: object) -> float:
    allowed = f"threshold must be a gray level from 1 to {WHITE_LEVEL}"
    if isinstance(threshold, bool) or not isinstance(threshold, numbers.Real):
        raise TypeError(f"{allowed}, not {reprlib.repr(threshold)}")
    if threshold < 1 or not threshold <= WHITE_LEVEL:  # as NaN is not
        raise ValueError(f"{allowed}, not {shown(threshold)}")
    return float(threshold)


def as_order(
    width: object,
    height: object,
    colors: object,
    density: object,
    min_stars: object,
    max_stars: object,
    seed: object,
) -> Order:
    across = _as_side(width, "width")
    down = across if height is None else _as_side(height, "height")
    fewest = as_stars(min_stars, "min_stars")
    most = max(fewest, NO_GUESSING) if max_stars is None else as_stars(max_stars)
    if fewest > most:
        raise ValueError(f"no puzzle has at least {fewest} stars and at most {most}")
    return Order(
        across, down, _as_colors(colors), _as_density(density), fewest, most, random_seed(seed)
    )


def _as_side(side: object, name: str) -> int:
    return whole_number(side, name, 1, MAX_SIDE)


def _as_colors(colors: object) -> int:
    return whole_number(colors, "colors", 1, MAX_COLORS)


def _as_density(density: object) -> float:
    allowed = "density must be a number above 0 and below 1"
    if isinstance(density, bool) or not isinstance(density, numbers.Real):
        raise TypeError(f"{allowed}, not {reprlib.repr(density)}")
    if density <= 0 or not density < 1:  # as NaN is not
        raise ValueError(f"{allowed}, not {density}")
    return float(density)
