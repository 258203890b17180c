"""Text in any script on a ReportLab canvas.

A *piece* has characters of one font and one direction. Western text is set in
Helvetica, which every viewer has. Other characters take the first system font that has them, which
is embedded, and which HarfBuzz shapes. Failing that, Chinese, Japanese and Korean name one of PDF's
standard Asian fonts, for the viewer to supply. Whatever is drawn, the text stays attached to it,
for searching and copying.

The pieces are put in order here: ReportLab does that only with rlbidi, which is not on PyPI.
"""

import functools
import importlib.util
import itertools
import re
import unicodedata
from collections.abc import Iterator

from PIL import ImageFont
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont, shapeStr
from reportlab.pdfgen.canvas import Canvas

from _fastcore.extras import MissingExtra
from nonogram_fast._drawing.raster import SYSTEM_FONTS

_HELVETICA = "Helvetica"
_WESTERN = "cp1252"
_ASIAN_FONTS = {  # by an encoding with the characters that each has
    "shift_jis": "HeiseiKakuGo-W5",
    "gbk": "STSong-Light",
    "cp949": "HYGothic-Medium",
}

# Unicode's bidirectional classes, as letters: right to left, left to right, and digits.
_DIRECTIONS = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D"}
_RIGHT_TO_LEFT = re.compile(r"R([^L]*[RD])?")
_DIGITS_OR_NOT = re.compile(r"D+|[^D]+")


def check_text(text: str) -> None:
    """Fail now if drawing `text` takes a library that is missing."""
    if not (_can_encode(text, _WESTERN) or importlib.util.find_spec("uharfbuzz")):
        raise MissingExtra(
            "A PDF with text beyond Western letters needs uharfbuzz, from the extra "
            "fast-puzzles[pdf]. Install it with: pip install uharfbuzz"
        )


def draw_text(canvas: Canvas, x: float, y: float, text: str, size: int, centered: bool) -> None:
    """Draw one strip from (x, y) on, or centered on it."""
    if _can_encode(text, _WESTERN):
        canvas.setFont(_HELVETICA, size)
        (canvas.drawCentredString if centered else canvas.drawString)(x, y, text)
        return
    pieces = [(font, shapeStr(part, font, size)) for font, part in _pieces(text)]
    widths = [canvas.stringWidth(glyphs, font, size) for font, glyphs in pieces]
    strip = canvas.beginText(x - sum(widths) / 2 if centered else x, y)
    for font, glyphs in pieces:
        strip.setFont(font, size)
        strip.textOut(glyphs)
    canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
    canvas.drawText(strip)
    canvas.addLiteral("EMC")


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """The font and the characters of each piece, from left to right. HarfBuzz turns each."""
    directions = "".join(_DIRECTIONS.get(unicodedata.bidirectional(char), " ") for char in text)
    done = 0
    for stretch in _RIGHT_TO_LEFT.finditer(directions):
        yield from _by_font(text[done : stretch.start()])
        parts = _DIGITS_OR_NOT.finditer(directions, *stretch.span())
        pieces = [piece for part in parts for piece in _by_font(text[part.start() : part.end()])]
        yield from reversed(pieces)
        done = stretch.end()
    yield from _by_font(text[done:])


def _by_font(text: str) -> list[tuple[str, str]]:
    """Spaces, signs and marks keep the font of the letter before them, if it has them."""
    pieces: list[tuple[str, str]] = []
    for char in text:
        font = _font_for(char)
        if pieces and (font == pieces[-1][0] or (not char.isalnum() and _has(pieces[-1][0], char))):
            font, before = pieces.pop()
            pieces.append((font, before + char))
        else:
            pieces.append((font, char))
    return pieces


@functools.lru_cache(4096)
def _font_for(char: str) -> str:
    """The name of a registered font. If none has the character, Helvetica draws a box."""
    for name in itertools.chain([_HELVETICA], filter(_register, SYSTEM_FONTS)):
        if _has(name, char):
            return name
    for encoding, name in _ASIAN_FONTS.items():
        if _can_encode(char, encoding):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return _HELVETICA


def _has(name: str, char: str) -> bool:
    font = pdfmetrics.getFont(name)
    if isinstance(font, TTFont):
        return ord(char) in font.face.charToGlyph
    return name == _HELVETICA and _can_encode(char, _WESTERN)


@functools.cache
def _register(file_name: str) -> bool:
    """Whether a system font, which Pillow finds, is there and can be embedded."""
    try:
        pdfmetrics.registerFont(TTFont(file_name, ImageFont.truetype(file_name).path))
    except (OSError, TTFError):
        return False
    return True


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text
