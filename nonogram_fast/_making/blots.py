"""Random sketches: noise that is blurred a little, so that it forms blots as a picture would."""

import numpy as np

from nonogram_fast._making.sketch import Sketch, blurred

_GRAIN = 0.15  # the share of sharp noise, which frays the blots


def random_sketch(height: int, width: int, colors: int, density: float, seed: int) -> Sketch:
    """A sketch with that share of its cells filled, and at least one. Each color gets an equal part of them."""
    noise = np.random.default_rng(seed).standard_normal((2, height, width))
    ink = blurred(noise[0]) + _GRAIN * noise[0]
    filled = np.argsort(-ink, axis=None, kind="stable")[: max(1, round(density * ink.size))]
    by_hue = filled[np.argsort(blurred(blurred(noise[1])).flat[filled], kind="stable")]
    planes = np.zeros((height, width), np.int8)
    planes.flat[by_hue] = 1 + np.arange(len(by_hue)) * min(colors, len(by_hue)) // len(by_hue)
    return Sketch(planes)
