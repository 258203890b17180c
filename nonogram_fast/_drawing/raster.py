"""Layouts as images, and as the frames of a GIF. This module imports Pillow."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image, ImageDraw, ImageFont

from nonogram_fast._drawing.layout import PAPER, Layout
from nonogram_fast._drawing.shapes import Box, Label, Stroke
from nonogram_fast._drawing.view import HIGHLIGHT_COLOR, LINE_NUMBER_COLOR, MARK_COLOR

# Pillow's own font has little beyond ASCII. These come with Linux, Windows and macOS.
SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "DroidSansFallbackFull.ttf",
    "arial.ttf",
    "msgothic.ttc",
    "malgun.ttf",
    "Arial Unicode.ttf",
    "Nirmala.ttf",
    "LeelawUI.ttf",
    "FreeSerif.ttf",
)
_NO_CHARACTER = "\uffff"  # a font draws it as it does all that it lacks

_GRAYS = (255, 241, 215, 180, 155, 128, 95, 60, 30, 0)  # paper, dividers and the soft edges of text
_BLUES = (LINE_NUMBER_COLOR, "#6089c4", "#95b0d8", "#cad8eb")  # line numbers, and their soft edges
_TRANSPARENT = 255  # a palette index that no ink has
_KEEP_FRAME = 1  # the disposal method under which a frame shows through the next one
_FOR_EVER = 0  # loops
_END_OF_FILE = b";"


def painted(layout: Layout, size: tuple[int, int] | None = None) -> Image.Image:
    """An RGB image of the layout's own size, or of a larger one."""
    image = Image.new("RGB", size or (layout.width, layout.height), PAPER)
    pen = ImageDraw.Draw(image)
    for shape in layout.shapes():
        match shape:
            case Box(x, y, width, height, color):
                image.paste(color, (x, y, x + width, y + height))
            case Stroke(x, y, to_x, to_y, color):
                pen.line((x, y, to_x, to_y), color)
            case Label(x, y, text, font_size, color, centered):
                stencil = _stencil(text, font_size, centered)
                image.paste(color, (x + stencil.left, y + stencil.top), stencil.mask)
    return image


def gif_parts(
    layouts: Sequence[Layout], delays: Sequence[float], colors: Sequence[str]
) -> Iterator[bytes]:
    """A GIF's bytes, frame by frame. `Image.save` would keep all frames in memory, a gigabyte.

    The frames share one palette, and each is transparent where it equals the one before.
    """
    size = max(layout.width for layout in layouts), max(layout.height for layout in layouts)
    all_colors = (*colors, HIGHLIGHT_COLOR, MARK_COLOR, *_BLUES)
    inks = b"".join(bytes.fromhex(color[1:]) for color in all_colors)
    inks += b"".join(bytes([gray, gray, gray]) for gray in _GRAYS)
    palette = Image.new("P", (1, 1))
    palette.putpalette(inks)
    before = None
    for layout, seconds in zip(layouts, delays, strict=True):
        image = painted(layout, size).quantize(palette=palette, dither=Image.Dither.NONE)
        pixels = np.asarray(image)
        changed = pixels if before is None else np.where(pixels == before, _TRANSPARENT, pixels)
        frame = Image.fromarray(changed)
        frame.putpalette(inks.ljust(3 * (_TRANSPARENT + 1), b"\0"))
        if before is None:
            header, _ = GifImagePlugin.getheader(frame, info={"loop": _FOR_EVER})
            yield b"".join(header)
        body = GifImagePlugin.getdata(
            frame, duration=1000 * seconds, disposal=_KEEP_FRAME, transparency=_TRANSPARENT
        )
        yield b"".join(body)
        before = pixels
    yield _END_OF_FILE


class _Stencil(NamedTuple):
    """A label's mask, and where its corner lies from the label's position."""

    mask: Image.Image
    left: int
    top: int


@functools.lru_cache(1024)  # the same few numbers occur thousands of times
def _stencil(text: str, size: int, centered: bool) -> _Stencil:
    by_font = itertools.groupby(text, lambda char: _font_for(char, size))
    parts = [(font, "".join(chars)) for font, chars in by_font]
    advances = (font.getlength(part) for font, part in parts)
    *starts, length = itertools.accumulate(advances, initial=0)

    padding = size  # on both sides, since glyphs may overhang
    baseline = size * 3 // 2
    mask = Image.new("L", (round(length) + 2 * padding, 2 * size))
    pen = ImageDraw.Draw(mask)
    for (font, part), start in zip(parts, starts, strict=True):
        pen.text((padding + round(start), baseline), part, fill=255, font=font, anchor="ls")

    anchor = round(length / 2) if centered else 0
    return _Stencil(mask, left=-padding - anchor, top=-baseline)


@functools.lru_cache(4096)
def _font_for(char: str, size: int) -> Any:
    """The first font that has `char`, or else Pillow's own."""
    default = _default_font(size)
    if char.isascii() or _has(default, char):
        return default
    for name in SYSTEM_FONTS:
        font = _system_font(name, size)
        if font is not None and _has(font, char):
            return font
    return default


def _has(font: Any, char: str) -> bool:
    return bytes(font.getmask(char)) != bytes(font.getmask(_NO_CHARACTER))


@functools.lru_cache(16)
def _default_font(size: int) -> Any:
    return ImageFont.load_default(size)


@functools.lru_cache(64)
def _system_font(name: str, size: int) -> Any:
    """None if it is not installed."""
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        return None
