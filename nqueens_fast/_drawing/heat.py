"""A number for each square, as a heat map: the larger the number, the darker its square."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nqueens_fast._arrays import whole_numbers
from nqueens_fast._drawing.look import INK, PAPER
from nqueens_fast._drawing.svg import board_side, caption, document, stacked

_MAX_SIZE = 128
_RAMP = np.array([(255, 247, 222), (245, 176, 84), (200, 70, 40), (84, 16, 40)])  # as RGB
_DARK_FROM = 0.55  # the heat from which writing is light

# Lengths are in pixels.
_MARGIN = 12
_SCALE_HEIGHT = 12
_CAPTION = 16
_LEAST_WIDTH = 360  # leaves room for the caption
_SCALE_STEPS = 24
_MOST_DIGITS = 5  # that fit a square


def to_heat_map(counts: ArrayLike) -> str:
    """An SVG document for an (n, n) array of whole numbers, such as `count_by_square` gives.

    The colors run from the least number to the greatest. Each square has its number as a tooltip,
    and shows it if it fits.

    >>> queens.to_heat_map(queens.count_by_square(8))[:4]
    '<svg'
    """
    table = whole_numbers(counts, "counts")
    if not is_drawable(table):
        raise ValueError(
            f"counts must have the shape (n, n), with n up to {_MAX_SIZE}, not {table.shape}"
        )
    n = len(table)
    side = board_side(n)
    width = max(side, _LEAST_WIDTH) + 2 * _MARGIN
    scale_y = side + 2 * _MARGIN
    height = scale_y + _SCALE_HEIGHT + _CAPTION + _MARGIN
    left = (width - side) // 2
    extent = f"from {table.min():,} to {table.max():,}" if n else "none"
    parts = [
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        stacked(n, [_squares(table)], left, _MARGIN, side),
        _scale(left, scale_y, side),
        caption(width / 2, height - _MARGIN, f"Solutions: {extent}"),
    ]
    return document(width, height, f"Counts by square for n = {n}", parts)


def heats(table: NDArray[Any]) -> NDArray[np.float64]:
    """Each number's place from the least, 0, to the greatest, 1."""
    numbers = np.asarray(table, float)
    if not numbers.size or not np.ptp(numbers):
        return np.zeros_like(numbers)
    return (numbers - numbers.min()) / np.ptp(numbers)


def colors(heat: float) -> tuple[str, str]:
    """The color of a square, and that of writing on it."""
    stops = np.linspace(0, 1, len(_RAMP))
    red, green, blue = (round(np.interp(heat, stops, channel)) for channel in _RAMP.T)
    return f"#{red:02x}{green:02x}{blue:02x}", PAPER if heat >= _DARK_FROM else INK


def is_drawable(table: NDArray[Any]) -> bool:
    return table.ndim == 2 and table.shape[0] == table.shape[1] <= _MAX_SIZE


def _squares(table: NDArray[Any]) -> str:
    shows_numbers = all(len(str(number)) <= _MOST_DIGITS for number in table.flat)
    style = 'font-family="sans-serif" font-size="0.28" text-anchor="middle" pointer-events="none"'
    shapes = []
    for (row, column), heat in np.ndenumerate(heats(table)):
        number = table[row, column]
        paint, ink = colors(heat)
        shapes.append(
            f'<rect x="{column}" y="{row}" width="1" height="1" fill="{paint}"'
            f' shape-rendering="crispEdges"><title>({row}, {column}): {number:,}</title></rect>'
        )
        if shows_numbers:
            shapes.append(f'<text x="{column}.5" y="{row}.6" {style} fill="{ink}">{number}</text>')
    return "".join(shapes)


def _scale(x: int, y: int, width: int) -> str:
    """A bar with the colors from the least number to the greatest."""
    step = width / _SCALE_STEPS
    return "".join(
        f'<rect x="{x + index * step:g}" y="{y}" width="{step:g}" height="{_SCALE_HEIGHT}"'
        f' fill="{colors(heat)[0]}" shape-rendering="crispEdges"/>'
        for index, heat in enumerate(np.linspace(0, 1, _SCALE_STEPS))
    )
