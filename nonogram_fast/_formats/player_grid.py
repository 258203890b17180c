"""A player's grid as text: a line for each row, with # if filled, x if crossed and . if unknown.

Numbers work too, as in arrays: -1, 0, and colors from 1. Cells may be separated by spaces, commas,
semicolons or tabs, and a spreadsheet's empty cell is unknown. A title above the grid is skipped.
"""

import contextlib
import re
from pathlib import Path

import numpy as np

from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.source import MAX_BYTES, Source, tidied
from nonogram_fast._formats.text import TextLine, half_width, has_content
from nonogram_fast._model import CROSSED, FILLED, UNKNOWN, Grid, Puzzle

_VALUES = {
    **dict.fromkeys(("", ".", "?", "_", "\u00b7"), UNKNOWN),
    **dict.fromkeys(("x", "X", "\u00d7"), CROSSED),
    **dict.fromkeys(("#", "\u2588", "\u25a0"), FILLED),
}
_DELIMITER = re.compile(r"[,;\t]")
_WORD = re.compile(r"[^\W\d_xX]{2}")


def load_player_grid(path: Path, puzzle: Puzzle, encoding: str | None = None) -> Grid:
    """The partly filled grid of `puzzle` that a file holds."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    with located(path=str(path)):
        lines = _grid_lines(tidied(content, encoding), puzzle.height)
        may_be_indented = all(_DELIMITER.match(half_width(line.raw)) for line in lines)
        rows = [_read_row(line, puzzle, may_be_indented) for line in lines]
    return np.array(rows, np.int8)


def _grid_lines(source: Source, height: int) -> list[TextLine]:
    """A spreadsheet's empty row is padding if there are enough others, and otherwise unknown."""
    lines = [line for line in source.lines() if line.text or "\t" in line.raw]
    while len(lines) > height and _WORD.search(lines[0].text):
        del lines[0]
    if len(lines) == height:
        return lines
    with_content = list(filter(has_content, lines))
    if len(with_content) == height:
        return with_content
    raise FormatError(f"the grid needs {height:,} rows, as the puzzle has, not {len(lines):,}")


def _read_row(line: TextLine, puzzle: Puzzle, may_be_indented: bool) -> list[int]:
    cells = _split_row(line, puzzle.width, may_be_indented)
    if len(cells) != puzzle.width:
        cause = f"the row needs {puzzle.width:,} cells, as the puzzle has, not {len(cells):,}"
        raise FormatError(cause, line.number)
    return [_read_cell(cell, puzzle.colors, line.number) for cell in cells]


def _split_row(line: TextLine, width: int, may_be_indented: bool) -> list[str]:
    """The cells of a row, by the reading that gives `width` of them if there is one."""
    fields = [field.strip(' "') for field in _DELIMITER.split(half_width(line.raw))]
    words = " ".join(fields).split()
    if len(words) == width:  # any empty fields are padding
        return words
    characters = list("".join(words))
    if len(fields) == 1:
        return characters
    if len(fields) == width:
        return fields
    used_fields = [field for field in fields if field]
    if len(used_fields) == 1 and len(characters) == width:
        return characters
    # A delimiter too many at the end is harmless, unless it may be one too many at the start.
    if not may_be_indented and not any(fields[width:]):
        return fields[:width]
    return fields


def _read_cell(cell: str, colors: int, line: int) -> int:
    if cell in _VALUES:
        return _VALUES[cell]
    with contextlib.suppress(ValueError):
        value = float(cell)  # `numpy.savetxt` writes 1 as 1.000000000000000000e+00
        if value.is_integer() and CROSSED <= value <= colors:
            return int(value)
    filled = "#" if colors == 1 else f"a color from 1 to {colors}"
    advice = f"use {filled} if filled, x if crossed, . if unknown"
    raise FormatError(f"{quote(cell)} is not a cell; {advice}", line)
