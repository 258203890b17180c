"""Mirek and Petr Olšák's .g: a comment, an optional palette after `#d`, the rows and the columns.

A palette entry is `suffix:character color comment`. The suffix `0` declares the background, and `1`
the color of bare numbers. A line that starts with `:` opens or closes a section. Every line of a
section is a clue, so a blank one is an empty clue.
"""

import functools
import re
import string
from collections.abc import Iterator, Sequence

from nonogram_fast._formats.clues import (
    colored_clue_text,
    read_declared_blocks,
    read_lines,
    split_clue,
)
from nonogram_fast._formats.colors import BLACK, WHITE, read_color
from nonogram_fast._formats.errors import FormatError, quote, unsupported
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.parts import DETAILS, PLAIN, NamedClue, NamedParts
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, half_width
from nonogram_fast._model import Puzzle

_SECTION = re.compile(
    r"^[ \t]*+:.*+\n"  # the opening line
    r"(?:[ \t]*+(?:[0-9].*+)?\n)++"  # clues
    r"[ \t]*+(?P<closing>:)?",
    re.MULTILINE,
)
_OPENING = re.compile(r"\n[^\S\n]*+:.*+")
_CLUE = re.compile(r"(?:[0-9]{1,3}+[^\s0-9]?+(?![0-9])\s*+)++")
_PALETTE_ENTRY = re.compile(r"\s*+(\S):.\s*+(\S++)\s*+(.*)")
_DETAIL = re.compile(rf"\s*+(?P<name>{'|'.join(DETAILS)}): ?(?P<text>.*)", re.IGNORECASE)

# What is written for the background, for color 1, and for each further color.
_SUFFIXES = "01" + string.ascii_letters
_SYMBOLS = ".#" + string.ascii_letters


def _match(source: Source) -> Match:
    """A section may stay open, since the rows of a large puzzle end beyond the head."""
    sections = list(_SECTION.finditer(source.head))
    if any(section["closing"] for section in sections):
        return Match.SURE
    return Match.MAYBE if sections else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    source.check_line_count()
    heading, *sections = (part.lines() for _, part in source.split(_OPENING))
    parts = _read_heading(heading)
    if len(sections) < 2:
        raise FormatError("expected a line that starts with : before the rows, and the columns")
    third = [line for line in sections[2] if line.text] if len(sections) > 3 else []
    if third and all(_CLUE.fullmatch(line.text) for line in third):  # anything else is a note
        evidence = "there are more than two sections of clues"
        raise unsupported("triddlers", evidence, sections[2][0].number - 1)
    names = {name.removeprefix(PLAIN): name for name in parts.colors or [PLAIN]}
    read_clue = functools.partial(_read_clue, names=names)
    rows, columns = (read_lines(section, read_clue) for section in sections[:2])
    parts.rows = rows.clues
    is_closed = len(sections) > 2
    parts.columns = columns.clues if is_closed else columns.clues[: columns.extent]
    yield parts.puzzle()


def _read_heading(lines: Sequence[TextLine]) -> NamedParts:
    """All above the palette is comment, in which we write lines such as `Title: Hook`."""
    parts = NamedParts()
    in_palette = False
    for line in lines:
        marker = line.text[:2].lower()
        if marker == "#t":
            raise unsupported("triddlers", "#t declares one", line.number)
        if marker == "#d":
            in_palette = True
        elif in_palette and line.text:
            _declare(line, parts)
        elif detail := _DETAIL.fullmatch(line.raw):
            parts.details[detail["name"].casefold()] = detail["text"].strip()
    return parts


def _declare(line: TextLine, parts: NamedParts) -> None:
    entry = _PALETTE_ENTRY.fullmatch(half_width(line.raw))
    if entry is None:
        cause = f"expected a color such as `r:* red`, not {quote(line.text)}"
        raise FormatError(cause, line.number)
    suffix, color, comment = entry.groups()
    if "/" in color or "\\" in color or comment.startswith(("<", ">")):
        raise unsupported("triangles", f"the color {quote(suffix)} is one", line.number)
    rgb = read_color(color)
    if suffix == "0":
        parts.background = rgb
    else:
        parts.declare(PLAIN if suffix == "1" else suffix, rgb)


def _read_clue(line: TextLine, names: dict[str, str]) -> NamedClue:
    has_separator_as_color = any(sign in names for sign in ',;"')
    words = line.text.split() if has_separator_as_color else split_clue(line.text, line.number)
    return read_declared_blocks(words, names, "after #d", line.number)


def _write(puzzle: Puzzle) -> Iterator[str]:
    for name in DETAILS:
        if words := getattr(puzzle, name).replace("\0", " ").split():
            yield f"{name.capitalize()}: {' '.join(words)}"
    if puzzle.palette != (WHITE, BLACK):
        yield "#d"
        for suffix, symbol, rgb in zip(_SUFFIXES, _SYMBOLS, puzzle.palette, strict=False):
            yield f"   {suffix}:{symbol}  {rgb}"
    suffixes = ["", *_SUFFIXES[2:]]
    for name, clues in (("rows", puzzle.row_blocks), ("columns", puzzle.column_blocks)):
        yield f": {name}"
        yield from (colored_clue_text(blocks, suffixes, empty="") for blocks in clues)
    yield ": end"


OLSAK = Format("olsak", _match, _read, one_by_one(_write), colors=len(_SUFFIXES) - 1)
