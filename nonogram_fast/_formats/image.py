"""Images with one pixel a cell, through Pillow. White and transparent pixels are background."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _fastcore.extras import require
from nonogram_fast._formats.colors import WHITE
from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.parts import puzzle_from_picture, row_texts
from nonogram_fast._formats.source import Source
from nonogram_fast._model import MAX_COLORS, MAX_SIDE, Puzzle

_JPEG_SIGNATURE = b"\xff\xd8\xff"
_CHANNEL_WEIGHTS = np.array([1 << 16, 1 << 8, 1])
_NEARLY_WHITE = 240
"""The least red, green and blue of a background: ivory is one, and light gray is a color."""
_ADVICE = (
    "an image is read as one pixel a cell; "
    "to turn any picture into a puzzle, use `make` or from_image"
)


def _match(source: Source) -> Match:
    return Match.SURE if source.image else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    pixels, declared = _decode(source.image)
    codes, code_indices = np.unique(pixels @ _CHANNEL_WEIGHTS, return_inverse=True)
    too_many = f"the image has {len(codes):,} colors and a puzzle at most {MAX_COLORS}; {_ADVICE}"
    if len(codes) > MAX_COLORS + 1:
        raise FormatError(too_many)
    colors = [f"#{code:06x}" for code in codes.tolist()]
    palette = _palette(colors, declared)
    if len(palette) > MAX_COLORS + 1:  # none of them was the background
        raise FormatError(too_many)
    values = np.array([palette.index(color) for color in colors])
    goal = values[code_indices].reshape(pixels.shape[:2])
    yield puzzle_from_picture(goal, palette=palette if len(palette) > 1 else None)


def _palette(colors: list[str], declared: list[str]) -> list[str]:
    """The background, then the other colors in the image's own order, or else darkest first."""

    def rank(color: str) -> tuple[int, int]:
        position = declared.index(color) if color in declared else 0
        return position, _brightness(color)

    lightest = max(colors, key=_brightness)
    background = lightest if _is_nearly_white(lightest) else WHITE
    inks = [color for color in colors if color != background]
    return [background, *sorted(inks, key=rank)]


def _channels(color: str) -> bytes:
    return bytes.fromhex(color.removeprefix("#"))


def _brightness(color: str) -> int:
    return sum(_channels(color))


def _is_nearly_white(color: str) -> bool:
    return min(_channels(color)) >= _NEARLY_WHITE


def _decode(data: bytes) -> tuple[NDArray[np.uint8], list[str]]:
    """The RGB pixels, and the colors of the image's own palette if it has one."""
    if data.startswith(_JPEG_SIGNATURE):
        raise FormatError(f"JPEG blurs the cells: {_ADVICE}")
    pillow = require("PIL.Image", "Reading an image")
    from nonogram_fast._making.images import read_header, read_pixels

    try:
        with read_header(data) as image:
            if max(image.size) > MAX_SIDE:
                raise ValueError(f"the image has more than {MAX_SIDE:,} pixels a side; {_ADVICE}")
            rgba = read_pixels(image)
            declared = _declared_colors(image)
    except ValueError as error:
        raise FormatError(str(error)) from None
    on_white = pillow.alpha_composite(pillow.new("RGBA", rgba.size, WHITE), rgba)
    return np.asarray(on_white)[..., :3], declared


def _declared_colors(image: Any) -> list[str]:
    if image.mode != "P":
        return []
    channels = bytes(image.getpalette() or b"")
    return [f"#{channels[start : start + 3].hex()}" for start in range(0, len(channels), 3)]


def _write_png(puzzles: Sequence[Puzzle]) -> bytes:
    (puzzle,) = puzzles
    assert puzzle.goal is not None
    colors_differ = len(set(puzzle.palette)) == len(puzzle.palette)
    if not colors_differ or not _is_nearly_white(puzzle.palette[0]):
        raise FormatError(
            "an image holds a puzzle only if its background is white and its colors differ"
        )
    pillow = require("PIL.Image", "Writing an image")
    image = pillow.fromarray(puzzle.goal.clip(0).astype(np.uint8))
    image.putpalette(b"".join(map(_channels, puzzle.palette)))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _write_pbm(puzzle: Puzzle) -> list[str]:
    assert puzzle.goal is not None
    rows = [" ".join(row) for row in row_texts(puzzle.goal, "01")]
    return ["P1", f"{puzzle.width} {puzzle.height}", *rows]


PNG = Format("png", _match, _read, _write_png, colors=MAX_COLORS, picture=True, binary=True)
PBM = PNG._replace(name="pbm", write=one_by_one(_write_pbm), colors=1)
