"""Views as Pillow images."""

import contextlib
import functools
import io
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from _fastcore.checks import require
from nonogram_fast._drawing.layout import PAPER, Box, Label, Layout, Stroke
from nonogram_fast._drawing.view import View

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_PIXELS = 80_000_000  # Pillow warns when it opens a little more

# Pillow's own font has little beyond ASCII. These come with Linux, Windows and macOS.
_SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "arial.ttf",
    "msgothic.ttc",
    "malgun.ttf",
    "Arial Unicode.ttf",
)


def to_image(*views: View, cell: int | None = None) -> "Image":
    """The views side by side as an RGB image. A grid whose clues would make it too large is drawn without them."""
    layout = _layout(views, cell)
    return _painted(layout, layout.width, layout.height)


def to_png(*views: View, cell: int | None = None) -> bytes:
    """The same as a file's content."""
    buffer = io.BytesIO()
    to_image(*views, cell=cell).save(buffer, "PNG")
    return buffer.getvalue()


def frames(views: Sequence[View], cell: int | None = None) -> Iterator["Image"]:
    """An image for each view, all of one size, for an animation. Each is painted when it is asked for."""
    layouts = [_layout([view], cell) for view in views]
    width, height = max(layout.width for layout in layouts), max(layout.height for layout in layouts)
    return (_painted(layout, width, height) for layout in layouts)


def _layout(views: Sequence[View], cell: int | None) -> Layout:
    layout = Layout(views, cell)
    if layout.width * layout.height > _MAX_PIXELS and cell is None and all(view.grid is not None for view in views):
        layout = Layout([view.without_clues("only SVG has room for them") for view in views])
    if layout.width * layout.height > _MAX_PIXELS:
        raise ValueError(
            f"the image would have {layout.width:,} x {layout.height:,} pixels, over the limit of {_MAX_PIXELS:,}; "
            "draw it as SVG, or with smaller cells"
        )
    return layout


def _pillow(module: str) -> Any:
    return require(f"PIL.{module}", "Drawing an image")


def _painted(layout: Layout, width: int, height: int) -> "Image":
    image: Image = _pillow("Image").new("RGB", (width, height), PAPER)
    pen = _pillow("ImageDraw").Draw(image)
    for shape in layout.shapes():
        match shape:
            case Box(x, y, across, down, color):
                image.paste(color, (x, y, x + across, y + down))
            case Stroke(x, y, to_x, to_y, color):
                pen.line((x, y, to_x, to_y), color)
            case Label(x, y, text, size, color, centered):
                stencil, left, top = _stencil(text, size, centered)
                image.paste(color, (x + left, y + top), stencil)
    return image


@functools.lru_cache(1024)
def _stencil(text: str, size: int, centered: bool) -> tuple["Image", int, int]:
    """A label's mask and its offset. The same few numbers occur thousands of times."""
    fonts, anchor = _fonts(size, text.isascii()), "ms" if centered else "ls"
    font = min(fonts, key=lambda font: _missing(font, text)) if len(fonts) > 1 else fonts[0]
    left, top, right, bottom = font.getbbox(text, anchor=anchor)
    stencil = _pillow("Image").new("L", (right - left, bottom - top))
    _pillow("ImageDraw").Draw(stencil).text((-left, -top), text, 255, font, anchor)
    return stencil, left, top


@functools.lru_cache(32)
def _fonts(size: int, only_ascii: bool) -> list[Any]:
    fonts = [_pillow("ImageFont").load_default(size)]
    for name in () if only_ascii else _SYSTEM_FONTS:
        with contextlib.suppress(OSError):
            fonts.append(_pillow("ImageFont").truetype(name, size))
    return fonts


def _missing(font: Any, text: str) -> int:
    """How many characters of `text` the font draws as it does one that does not exist."""
    placeholder = bytes(font.getmask("\uffff"))
    return sum(bytes(font.getmask(char)) == placeholder for char in set(text) if not char.isascii())
