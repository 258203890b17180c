"""Opening an image, whatever form it comes in, as upright RGBA. `load` reads images so too."""

import io
import os
import reprlib
import warnings
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from _fastcore.checks import shown
from nonogram_fast._making.options import Box

ImageLike: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | NDArray[Any]

MAX_BYTES = 64 * 2**20
MAX_PIXELS = 64_000_000

# Pillow reads these without running another program.
_KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM", "XBM", "ICO", "AVIF")
_WHITES = (1, 255, 65535)  # the usual levels of white in an array
_DRAFT_SIDE = 2000  # a JPEG is decoded at a fraction of its size, down to this
_SCALE_OF_KEY = {"L;2": 85, "L;4": 17, "RGB;16B": 1 / 256}
"""Pillow brings the pixels of such a PNG to 8 bits, but not the color that is transparent."""


def open_image(image: ImageLike, crop: Box | None = None) -> Image.Image:
    """A new RGBA image, turned as its EXIF data say. An animation gives its first frame."""
    whole = _open(image, may_shrink=crop is None)
    if crop is None:
        return whole
    if crop.right > whole.width or crop.bottom > whole.height:
        size = f"{whole.width:,} x {whole.height:,} pixels"
        edges = ", ".join(map(shown, crop))
        raise ValueError(f"crop ({edges}) reaches beyond the image, which has {size}")
    return whole.crop(crop)


def _open(image: ImageLike, may_shrink: bool) -> Image.Image:
    if isinstance(image, np.ndarray):
        return _upright(_from_array(image))
    if isinstance(image, Image.Image):
        return _upright(image)
    if isinstance(image, str | os.PathLike):
        with Path(image).open("rb") as file:
            try:
                return _decode(file.read(MAX_BYTES + 1), may_shrink)
            except ValueError as error:
                raise ValueError(f"{os.fspath(image)}: {error}") from None
    is_binary_file = isinstance(image, io.IOBase) and not isinstance(image, io.TextIOBase)
    content = cast(IO[bytes], image).read(MAX_BYTES + 1) if is_binary_file else image
    if not isinstance(content, bytes):
        kinds = "a path, bytes, a binary file, a Pillow image or a NumPy array"
        raise TypeError(f"image must be {kinds}, not {reprlib.repr(image)}")
    return _decode(content, may_shrink)


def _decode(content: bytes, may_shrink: bool) -> Image.Image:
    with read_header(content) as image:
        if may_shrink:
            image.draft(None, (_DRAFT_SIDE, _DRAFT_SIDE))
        return read_pixels(image)


def read_header(content: bytes) -> Image.Image:
    """The image in a file, of which only the size and the kind are known so far."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"the file is larger than {MAX_BYTES >> 20} MB")
    Image.init()
    kinds = [kind for kind in _KINDS if kind in Image.OPEN]
    try:
        with warnings.catch_warnings(action="ignore"):
            return Image.open(io.BytesIO(content), formats=kinds)
    except Image.DecompressionBombError:
        raise ValueError(
            f"the image has more than {MAX_PIXELS:,} pixels; scale it down first"
        ) from None
    except Exception:  # Pillow's decoders raise many kinds
        raise ValueError(
            f"this is not an image of a known kind ({', '.join(kinds)}), or it is damaged"
        ) from None


def read_pixels(image: Image.Image) -> Image.Image:
    """What `read_header` gave, as upright RGBA."""
    rgba = _upright(image)
    if image.format == "XBM":  # Pillow shows its set bits as white
        return ImageOps.invert(rgba.convert("L")).convert("RGBA")
    return rgba


def _from_array(array: NDArray[Any]) -> Image.Image:
    is_gray = array.ndim == 2
    is_colored = array.ndim == 3 and array.shape[2] in (3, 4)
    if array.dtype.kind not in "biuf" or not (is_gray or is_colored):
        shapes = "(height, width), (height, width, 3) or (height, width, 4)"
        raise ValueError(
            f"an image array must hold numbers in the shape {shapes},"
            f" not {array.dtype} in {array.shape}"
        )
    return Image.fromarray(_as_bytes(array))


def _as_bytes(levels: NDArray[Any]) -> NDArray[np.uint8]:
    """Levels from 0 to 255. White is the first of `_WHITES` to hold them all, or the highest."""
    if not levels.size or (levels.dtype == np.uint8 and levels.max() > 1):
        return levels.astype(np.uint8)
    if not (np.isfinite(levels).all() and levels.min() >= 0):
        raise ValueError("an image's levels must be finite and not negative")
    top = float(levels.max())
    white = min((white for white in _WHITES if top <= white), default=top)
    return np.asarray(np.rint(levels * np.float32(255 / white)), np.uint8)


def _upright(image: Image.Image) -> Image.Image:
    width, height = image.size
    if not 1 <= width * height <= MAX_PIXELS:
        raise ValueError(
            f"an image must have 1 to {MAX_PIXELS:,} pixels, not {width:,} x {height:,}"
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return _as_rgba(image)
    except Exception as error:
        raise ValueError(f"the image cannot be read: {error}") from None


def _as_rgba(image: Image.Image) -> Image.Image:
    tiles = getattr(image, "tile", None)  # how the file stores its pixels, until they are read
    scale = _SCALE_OF_KEY.get(tiles[0][3]) if tiles and image.format == "PNG" else None
    turned = ImageOps.exif_transpose(image)
    key = turned.info.get("transparency")
    if turned.mode[0] in "IF":  # a conversion would clip these
        levels = np.asarray(turned)
        turned = Image.fromarray(_as_bytes(levels))
        if key is not None:
            turned.putalpha(Image.fromarray(levels != key))
    elif turned.mode == "1" and key:  # white, which most releases of Pillow leave as 1
        turned.info["transparency"] = 255
    elif scale and key is not None:
        scaled = (np.array(key) * scale).astype(int).tolist()
        turned.info["transparency"] = tuple(scaled) if turned.mode == "RGB" else scaled
    return turned.convert("RGBA")
