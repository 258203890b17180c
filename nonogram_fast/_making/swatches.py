"""Choosing the few colors that stand for an image, so that a player can tell them apart.

Arrays have sRGB levels from 0 to 255 last. Equal steps of those do not look equal, so colors are
compared in CIELAB, by the difference CIE94. There, 1 is just visible side by side, and 100 parts
black from white.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Color: TypeAlias = tuple[int, int, int]
Colors: TypeAlias = NDArray[Any]

_SAMPLES = 128  # pixels a side; more is slower, and finds smaller details
_BORDER_NOISE = 36  # in levels: how far the paper of a photo may stray from its color
_REFINEMENTS = 10  # Pillow's setting for k-means
_OVERSAMPLING = (1, 2, 4)  # so many times the colors are asked for, while some turn out alike

_DISTINCT = 18
"""A clue's swatch is matched from memory, and perhaps in print. Less keeps more shades."""

# From linear sRGB to X, Y and Z, as shares of those of white (D65).
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]])
_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])  # but for 16 in the lightness

# The stronger the colors, the less their differences in chroma and in hue show.
_CHROMA_DAMPING = 0.045
_HUE_DAMPING = 0.015


def choose_swatches(image: Image.Image, colors: int, paper: Color | None) -> Colors:
    """The background, then at most `colors` colors of an RGB image from dark to light.

    The background is the paper, or else the color of most of the border, or else the lightest. A
    player can tell any two of them apart.
    """
    size = min(image.width, _SAMPLES), min(image.height, _SAMPLES)
    sample = np.asarray(image.resize(size, Image.Resampling.NEAREST))
    is_exact = image.getcolors(colors + 1) is not None
    found = _commonest_first(image) if is_exact else _quantized(sample, colors + 1)

    tolerance = 0 if is_exact else _BORDER_NOISE
    background = np.array(paper, float) if paper else _border_color(sample, tolerance)
    if background is None:
        background = found[found.sum(axis=1).argmax()]

    swatches = background[np.newaxis]
    if is_exact:
        swatches = _extended(swatches, found)
    else:
        inked = sample[_look_distinct(sample, background)]
        for factor in _OVERSAMPLING:
            if len(inked) and len(swatches) <= colors:
                swatches = _extended(swatches, _quantized(inked, factor * colors))
    inks = swatches[1 : colors + 1]
    dark_to_light = np.lexsort([*inks.T, inks.sum(axis=1)])
    return np.vstack([background, inks[dark_to_light]])


def _extended(swatches: Colors, offers: Colors) -> Colors:
    """The swatches, and then each of the offers that looks like nothing before it."""
    for color in offers:
        if _look_distinct(swatches, color).all():
            swatches = np.vstack([swatches, color])
    return swatches


def nearest_swatch(pixels: Colors, swatches: Colors) -> NDArray[np.intp]:
    """For each pixel, the position of the swatch that is most like it."""
    nearest = np.zeros(pixels.shape[:-1], np.intp)
    least = np.full(pixels.shape[:-1], np.inf)
    for position, swatch in enumerate(swatches):
        # The square of the distance, less a term that is the same for all swatches.
        distance = swatch @ swatch - 2 * pixels @ swatch
        nearest[distance < least] = position
        least = np.minimum(least, distance)
    return nearest


def _border_color(sample: Colors, tolerance: int) -> Colors | None:
    """The border's median color, if most of the border has it."""
    border = np.concatenate([sample[0], sample[-1], sample[:, 0], sample[:, -1]])
    median = np.sort(border, axis=0)[len(border) // 2].astype(float)
    is_alike = np.linalg.norm(border - median, axis=1) <= tolerance
    return median if is_alike.mean() > 0.5 else None


def _quantized(pixels: Colors, count: int) -> Colors:
    """At most `count` colors that stand for these pixels, the commonest first."""
    strip = Image.fromarray(pixels.reshape(1, -1, 3))
    reduced = strip.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=_REFINEMENTS)
    return _commonest_first(reduced.convert("RGB"))


def _commonest_first(image: Image.Image) -> Colors:
    """The colors of an image that has at most 256."""
    return np.array([color for _, color in sorted(image.getcolors() or [], reverse=True)], float)


def _look_distinct(colors: Colors, other: Colors) -> NDArray[np.bool_]:
    """For each of `colors`, whether it is easy to tell from `other`."""
    lab, other_lab = _to_lab(colors), _to_lab(other)
    chroma, other_chroma = _chroma(lab), _chroma(other_lab)
    mean_chroma = (chroma + other_chroma) / 2
    in_lightness = (lab - other_lab)[..., 0] ** 2
    in_chroma = (chroma - other_chroma) ** 2
    in_hue = _chroma(lab - other_lab) ** 2 - in_chroma
    squared_difference = (
        in_lightness
        + in_chroma / (1 + _CHROMA_DAMPING * mean_chroma) ** 2
        + in_hue / (1 + _HUE_DAMPING * mean_chroma) ** 2
    )
    return squared_difference >= _DISTINCT**2


def _to_lab(colors: Colors) -> Colors:
    """The constants are those of the standards for sRGB and CIELAB."""
    shares = colors / 255
    linear = np.where(shares > 0.04045, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92)
    xyz = linear @ _TO_XYZ.T
    return np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116) @ _TO_LAB.T


def _chroma(lab: Colors) -> NDArray[Any]:
    return np.hypot(lab[..., 1], lab[..., 2])
