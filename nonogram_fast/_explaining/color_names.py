"""Everyday names for the colors of a palette, from their hue, lightness and saturation."""

import colorsys
import functools
from typing import NamedTuple

_HUES = {
    15: "red",
    42: "orange",
    70: "yellow",
    165: "green",
    195: "cyan",
    255: "blue",
    310: "purple",
    345: "pink",
    360: "red",
}
"""Each name reaches up to this many degrees."""

_GRAY_BELOW = 0.12  # chroma

# Lightness, from 0 to 1.
_BLACK_BELOW = 0.18
_BROWN_BELOW = 0.42
_PINK_ABOVE = 0.75
_WHITE_ABOVE = 0.92
_VISIBLE_STEP = 0.1


class _Shade(NamedTuple):
    code: str
    family: str
    lightness: float


@functools.lru_cache(maxsize=16)
def color_names(palette: tuple[str, ...]) -> tuple[str, ...]:
    """A name for each value. Two of a family are dark and light, and more go by their codes."""
    shades = [_shade_of(code) for code in palette[1:]]
    return ("background", *(_name_among(shade, shades) for shade in shades))


def _name_among(shade: _Shade, shades: list[_Shade]) -> str:
    alike = [other.lightness for other in shades if other.family == shade.family]
    if len(alike) == 1:
        return shade.family
    is_clear_pair = len(alike) == 2 and max(alike) - min(alike) > _VISIBLE_STEP
    if not is_clear_pair or shade.family in ("black", "white"):
        return shade.code
    return f"dark {shade.family}" if shade.lightness == min(alike) else f"light {shade.family}"


def _shade_of(code: str) -> _Shade:
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code[1:]))
    hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)
    chroma = saturation * (1 - abs(2 * lightness - 1))
    family = _gray_family(lightness) if chroma < _GRAY_BELOW else _hue_family(hue, lightness)
    return _Shade(code, family, lightness)


def _gray_family(lightness: float) -> str:
    if lightness < _BLACK_BELOW:
        return "black"
    return "white" if lightness > _WHITE_ABOVE else "gray"


def _hue_family(hue: float, lightness: float) -> str:
    name = next(name for limit, name in _HUES.items() if 360 * hue < limit)
    if name == "orange" and lightness < _BROWN_BELOW:
        return "brown"
    if name == "red" and lightness > _PINK_ABOVE:
        return "pink"
    return name
