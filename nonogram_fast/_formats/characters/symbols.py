"""The characters that people draw pictures with."""

import string

from nonogram_fast._formats.colors import BLACK
from nonogram_fast._formats.pictures import TRIANGLES

NUMBERED_INKS = "#23456789"
WRITTEN = "." + NUMBERED_INKS + string.ascii_letters.replace("x", "").replace("X", "")
"""What is written for the background and for each color. An x could be taken for a cross."""

VISIBLE_BACKGROUNDS = ".·・⬜□☐◻░_-0"
BACKGROUNDS = VISIBLE_BACKGROUNDS + " wW"
"""The first of these that a picture has is its background."""
BLACK_SQUARES = "■█◼⬛"
CROSSES = "xX\u00d7"
EMOJI_COLORS = {
    "⬛": BLACK,
    "🟥": "#dd2e44",
    "🟧": "#f4900c",
    "🟨": "#fdcb58",
    "🟩": "#78b159",
    "🟦": "#55acee",
    "🟪": "#aa8ed6",
    "🟫": "#c1694f",
}

_INKS = "#1Xx*@Oo●▓" + BLACK_SQUARES
FAMILIAR = {*VISIBLE_BACKGROUNDS, " ", *_INKS, *CROSSES, *TRIANGLES, *EMOJI_COLORS}
"""A text of only these is a picture, and not prose."""


def symbols_in(rows: list[str]) -> set[str]:
    return set().union(*rows)
