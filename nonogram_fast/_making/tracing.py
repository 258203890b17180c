"""From an image to a sketch: choose the grid and the background, and give each cell a value."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from nonogram_fast._making.lighting import evenly_lit
from nonogram_fast._making.options import WHITE_LEVEL, Framing
from nonogram_fast._making.sketch import Sketch, blurred
from nonogram_fast._making.swatches import Color, Colors, choose_swatches, nearest_swatch
from nonogram_fast._model import MAX_SIDE

Size: TypeAlias = tuple[int, int]  # (width, height), as in Pillow

_DEFAULT_SIDE = 30  # cells
_PIXEL_ART_SIDE = 64  # a picture of up to this many (perhaps enlarged) pixels gets a cell for each

# A larger image is first scaled down, which saves time and hardly changes a cell.
_LARGEST_WORKING_SIDE = 3000
_WORKING_PIXELS_PER_CELL = 3
_WORKING_EXTRA_PIXELS = 1000

_WHITE = (255, 255, 255)
_DARK = (32, 32, 40)
_LIGHT = 235  # the gray level from which a shape is lost on white paper
_LEAST_CONTRAST = 4  # gray levels; less is noise
_SHARPENING = 0.8  # more keeps thinner strokes, and more grain
_FLAT_LEVELS = 12  # no more levels than this mean that cells and pixels line up
_SURE_LEVELS = 64  # a cell this far from a given threshold is clearly dark or light
_LEVEL_DECIMALS = 2  # beyond these, a mean of equal levels may be off

_TRIMMING_SIDE = 600  # cells of the fine sketch; more finds thinner strokes
_MOST_TRIMMINGS = 8  # each may uncover another thin tip

# Colors are assigned on a finer grid, whose points vote in each cell.
_FINE_SIDE = 400
_MOST_POINTS_A_SIDE = 15  # so that a cell's votes fit a byte


def trace(image: Image.Image, framing: Framing) -> Sketch:
    """The sketch of an RGBA image. Given both sides, it is centered on a grid of that size."""
    if framing.trim:
        image = image.reduce(math.ceil(max(image.size) / _LARGEST_WORKING_SIDE))
        sketch = _Tracer(image, framing).trimmed()
    else:
        size = _grid_size(image, framing)
        sketch = _Tracer(_at_working_size(image, size), framing).sketch(size)
    down, across = sketch.picture.shape
    if sketch.picture.min() == sketch.picture.max():
        raise _blank((across, down), framing)
    return sketch.centered(framing.height or down, framing.width or across)


class _Tracer:
    """An image on its paper. The background is chosen first, while any margin still shows it."""

    def __init__(self, image: Image.Image, framing: Framing) -> None:
        self._framing = framing
        paper = _paper(image)
        self._flat = _flattened(image, paper)
        self._inverted = framing.invert != (paper == _DARK)
        self._swatches = None
        if framing.colors > 1:
            self._swatches = choose_swatches(self._flat, framing.colors, paper)

    def sketch(self, size: Size) -> Sketch:
        """Raises `ValueError` if no cell is filled."""
        if self._swatches is None:
            sketch = _in_black(self._flat, size, self._inverted, self._framing.threshold)
        else:
            sketch = _in_color(self._flat, size, self._swatches)
        if sketch is None or not sketch.picture.any():
            raise _blank(size, self._framing)
        return sketch

    def trimmed(self) -> Sketch:
        """Cut the margin off in a fine sketch, and then any tips too thin to fill a cell."""
        width, height = self._flat.size
        step = max(_enlargement(self._flat.convert("RGBA")), max(width, height) / _TRIMMING_SIDE)
        self._cut_margin(self.sketch((math.ceil(width / step), math.ceil(height / step))))
        for _ in range(_MOST_TRIMMINGS):
            sketch = self.sketch(_grid_size(self._flat.convert("RGBA"), self._framing))
            if not self._cut_margin(sketch):
                break
        return sketch

    def _cut_margin(self, sketch: Sketch) -> bool:
        """Drop the pixels of a sketch's empty outer lines, and say whether there were any."""
        down, across = sketch.picture.shape
        rows, columns = np.nonzero(sketch.picture)
        width, height = self._flat.size
        left = int(columns.min()) * width // across
        top = int(rows.min()) * height // down
        right = math.ceil((columns.max() + 1) * width / across)
        bottom = math.ceil((rows.max() + 1) * height / down)
        self._flat = self._flat.crop((left, top, right, bottom))
        return self._flat.size != (width, height)


def _blank(size: Size, framing: Framing) -> ValueError:
    across, down = size
    setting = f"at {across} x {down} cells"
    if framing.threshold is not None:
        setting += f" and a threshold of {framing.threshold:g}"
    alike = ", or only shades that are hard to tell apart" if framing.colors > 1 else ""
    return ValueError(f"the image is blank: {setting}, it has a single color{alike}")


def _grid_size(image: Image.Image, framing: Framing) -> Size:
    """The largest grid of the image's shape within the sides that are given."""
    sides = zip((framing.width, framing.height), image.size, strict=True)
    scales = [cells / pixels for cells, pixels in sides if cells]
    scale = min(scales) if scales else _default_scale(image)
    across, down = (max(1, round(pixels * scale)) for pixels in image.size)
    if max(across, down) > MAX_SIDE:
        raise ValueError(
            f"this image would give {across:,} x {down:,} cells;"
            f" a side may have at most {MAX_SIDE:,}"
        )
    return across, down


def _default_scale(image: Image.Image) -> float:
    """The cells for each pixel if no side is given."""
    enlargement = _enlargement(image)
    if max(image.size) <= _PIXEL_ART_SIDE * enlargement:
        return 1 / enlargement
    return _DEFAULT_SIDE / max(image.size)


def _enlargement(image: Image.Image) -> int:
    """The factor by which pixel art has been enlarged; 1 for any other image."""
    codes = np.asarray(image).view(np.uint32)[..., 0]
    boundaries = list(image.size)
    for lines in (codes, codes.T):
        differs_from_previous = (lines[1:] != lines[:-1]).any(axis=1)
        boundaries += (np.flatnonzero(differs_from_previous) + 1).tolist()
    return int(np.gcd.reduce(boundaries))


def _at_working_size(image: Image.Image, size: Size) -> Image.Image:
    if max(image.size) <= _LARGEST_WORKING_SIDE:
        return image
    width, height = (
        min(pixels, _WORKING_PIXELS_PER_CELL * cells + _WORKING_EXTRA_PIXELS)
        for pixels, cells in zip(image.size, size, strict=True)
    )
    return image.resize((width, height), Image.Resampling.BOX)


def _paper(image: Image.Image) -> Color | None:
    """What to show through the transparent parts, if any: white, unless that hides a white shape.

    A drawing on a white card with round corners is no such shape: its ink covers more than its
    transparent parts.
    """
    alpha = np.asarray(image.getchannel("A"))
    solid = alpha > alpha.max() // 2
    if solid.all():
        return None
    padded = np.pad(solid, 1, constant_values=True)
    surrounded = padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
    rim = solid & ~surrounded
    light = np.asarray(image.convert("L")) >= _LIGHT
    is_shape = np.count_nonzero(~solid) > np.count_nonzero(solid & ~light)
    has_light_rim = rim.any() and light[rim].mean() > 0.5
    return _DARK if is_shape and has_light_rim else _WHITE


def _flattened(image: Image.Image, paper: Color | None) -> Image.Image:
    """The image in RGB: on its paper, or else evenly lit, since it may be a photo."""
    backing = Image.new("RGBA", image.size, paper or _WHITE)
    flat = Image.alpha_composite(backing, image).convert("RGB")
    return evenly_lit(flat) if paper is None else flat


def _in_black(
    flat: Image.Image, size: Size, inverted: bool, threshold: float | None
) -> Sketch | None:
    """Fill the darker cells, or if `inverted` the lighter ones."""
    gray = np.asarray(flat.convert("F").resize(size, Image.Resampling.BOX))
    ink = gray if inverted else WHITE_LEVEL - gray
    if threshold is not None:
        is_dark = gray.round(_LEVEL_DECIMALS) < threshold
        level = threshold if inverted else WHITE_LEVEL - threshold
        swatches = np.array([[level - _SURE_LEVELS], [level + _SURE_LEVELS]])
        return Sketch((is_dark != inverted).astype(np.int8), None, ink[..., None], swatches)
    if np.ptp(gray) < _LEAST_CONTRAST:
        return None
    ink = _sharpened(ink)
    filled = ink > _threshold(ink)
    swatches = np.array([[ink[~filled].mean()], [ink[filled].mean()]])
    return Sketch(filled.astype(np.int8), None, ink[..., None], swatches)


def _in_color(flat: Image.Image, size: Size, swatches: Colors) -> Sketch | None:
    """Give each inked cell the color that covers most of it. A mean would invent colors."""
    if len(swatches) == 1:
        return None
    across, down = size
    points = max(1, min(_MOST_POINTS_A_SIDE, _FINE_SIDE // max(size)))
    fine = flat.resize((across * points, down * points), Image.Resampling.NEAREST)
    nearest = nearest_swatch(np.asarray(fine, np.float32), swatches)
    by_cell = nearest.reshape(down, points, across, points)
    votes = np.array(
        [(by_cell == value).sum(axis=(1, 3), dtype=np.uint8) for value in range(len(swatches))]
    )
    inked = _inked(1 - votes[0] / points**2)
    values = np.where(inked, 1 + votes[1:].argmax(axis=0), 0)

    used = np.union1d([0], values)
    picture = np.searchsorted(used, values).astype(np.int8)
    palette = tuple("#" + bytes(swatch).hex() for swatch in swatches[used].astype(np.uint8))
    tones = np.asarray(flat.resize(size, Image.Resampling.BOX), np.float32)
    return Sketch(picture, palette, tones, swatches[used])


def _inked(coverage: NDArray[Any]) -> NDArray[np.bool_]:
    """The cells that are half covered, or much more covered than the others."""
    if np.ptp(coverage) == 0:
        return coverage > 0
    sharp = _sharpened(coverage)
    return (coverage >= 0.5) | (sharp > _threshold(sharp))


def _sharpened(ink: NDArray[Any]) -> NDArray[Any]:
    """Scaling down fades thin strokes, so each cell's contrast is raised, except in pixel art."""
    if len(np.unique(ink)) <= _FLAT_LEVELS:
        return ink
    return (ink + _SHARPENING * (ink - blurred(ink))).clip(ink.min(), ink.max())


def _threshold(levels: NDArray[Any]) -> float:
    """The lower class's top level, in the split with most variance between classes (Otsu, 1979)."""
    values, counts = np.unique(levels, return_counts=True)
    below = np.cumsum(counts)[:-1]
    above = levels.size - below
    deviations = np.cumsum(counts * (values - levels.mean(dtype=float)))[:-1]
    return float(values[np.argmax(deviations**2 / (below * above))])
