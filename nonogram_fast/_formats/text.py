"""Lines of text, and the plain forms of the characters that people type."""

import re
from collections.abc import Iterable
from typing import NamedTuple

PADDING = ' \t,;"'
"""What a spreadsheet puts around its cells."""

_FULL_WIDTH = range(0xFF01, 0xFF5F)
_FULL_WIDTH_OFFSET = 0xFEE0
_JAPANESE_COMMAS = (0x3001, 0xFF64)
_ODD_SPACES = (0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000, 0xFEFF)
_MINUS_SIGN = 0x2212
_ASCII_FORMS = {
    **{code: code - _FULL_WIDTH_OFFSET for code in _FULL_WIDTH},
    **dict.fromkeys(_JAPANESE_COMMAS, ord(",")),
    **dict.fromkeys(_ODD_SPACES, ord(" ")),
    _MINUS_SIGN: ord("-"),
}
_HAS_ASCII_FORM = re.compile(f"[{''.join(map(chr, _ASCII_FORMS))}]")
_SCIENTIFIC = re.compile(r"(?<![\w.])[0-9](?:\.[0-9]{1,20})?[eE]\+0{1,2}[0-3](?![\w.])")
_LETTER = re.compile(r"[^\W\d_]")


class TextLine(NamedTuple):
    """A line of a file."""

    number: int
    """From 1."""
    text: str
    """In half width and stripped: for syntax."""
    raw: str
    """As it was written: for titles."""


def half_width(text: str) -> str:
    """`text` with full-width digits, letters and signs, and all kinds of spaces, in ASCII.

    One character stands for one, so positions are kept. If none changes, it is `text` itself.
    """
    if text.isascii() or not _HAS_ASCII_FORM.search(text):
        return text
    return text.translate(_ASCII_FORMS)


def without_exponents(text: str) -> str:
    """`text` with whole numbers such as 1.2E+01, from spreadsheets and NumPy, in plain digits."""
    return _SCIENTIFIC.sub(_plain_digits, text) if "+" in text else text


def _plain_digits(found: re.Match[str]) -> str:
    value = float(found[0])
    return f"{value:.0f}" if value.is_integer() else found[0]


def has_content(line: TextLine) -> bool:
    """Whether a line is more than what a spreadsheet writes for an empty row."""
    return bool(line.text.strip(PADDING))


def is_comment(line: TextLine) -> bool:
    return line.text.startswith(("#", "//"))


def has_no_letters(line: TextLine) -> bool:
    """Whether a line may belong to a format of bare numbers."""
    return not is_comment(line) and _LETTER.search(without_exponents(line.text)) is None


def title_in(heading: Iterable[TextLine]) -> str:
    """The first line that is no comment, without what a spreadsheet puts around a cell."""
    titles = (line.raw.strip().strip(',;"|') for line in heading if not is_comment(line))
    return next(titles, "")


def file_text(lines: Iterable[str]) -> str:
    """The text of a file with these lines."""
    return "".join(f"{line}\n" for line in lines)
