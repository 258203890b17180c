"""A player's grid as text: a line for each row, with # for a filled cell, x for a cross and . for an unknown cell.

Numbers work too, as in arrays: -1, 0, and colors from 1. Cells may be separated by spaces, commas, semicolons or tabs.
"""

import re
import unicodedata
from pathlib import Path

import numpy as np

from nonogram_fast._formats.encoding import decode
from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.source import MAX_BYTES
from nonogram_fast._model import CROSSED, FILLED, UNKNOWN, Grid, Puzzle

_SYMBOLS = {
    **dict.fromkeys(("", ".", "?", "_", "\u00b7"), UNKNOWN),
    **dict.fromkeys(("x", "X", "\u00d7"), CROSSED),
    **dict.fromkeys(("#", "\u2588", "\u25a0"), FILLED),
}
_DELIMITER = re.compile(r"[,;\t]")


def load_player_grid(path: Path, puzzle: Puzzle) -> Grid:
    """The partly filled grid of `puzzle` that a file holds."""
    with path.open("rb") as file, located(path=str(path)):
        data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise FormatError(f"the file is over the limit of {MAX_BYTES:,} bytes")
        lines = enumerate(unicodedata.normalize("NFKC", decode(data)).splitlines(), 1)
        filled = [(number, line) for number, line in lines if line.strip()]
        if len(filled) != puzzle.height:
            raise FormatError(f"the grid has {len(filled):,} rows, but the puzzle has {puzzle.height:,}")
        return np.array([_row(line, number, puzzle) for number, line in filled], np.int8)


def _row(line: str, number: int, puzzle: Puzzle) -> list[int]:
    cells = line.split()
    if _DELIMITER.search(line.strip()) or len(line.split("\t")) == puzzle.width > len("".join(cells)):
        cells = [cell.strip(' "') for cell in _DELIMITER.split(line)]
    elif len(cells) != puzzle.width:
        cells = list("".join(cells))
    if len(cells) != puzzle.width:
        raise FormatError(f"the row has {len(cells):,} cells, but the puzzle is {puzzle.width:,} wide", number)
    values = _SYMBOLS | {str(value): value for value in range(CROSSED, puzzle.colors + 1)}
    for cell in cells:
        if cell not in values:
            filled = "#" if puzzle.colors == 1 else f"a color from 1 to {puzzle.colors}"
            raise FormatError(
                f"{quote(cell)} is not a cell; use {filled} if filled, x if crossed, . if unknown", number
            )
    return [values[cell] for cell in cells]
