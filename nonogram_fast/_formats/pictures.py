"""Pictures that are written with one character a cell."""

from collections.abc import Mapping, Sized
from typing import NamedTuple

import numpy as np

from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._model import Grid

TRIANGLES = "◢◣◤◥"
"""Half cells, which belong to another kind of puzzle."""


class NamedPicture(NamedTuple):
    """A grid whose colors have names and no numbers yet."""

    cells: str
    """In row order."""
    width: int
    names: Mapping[str, str]
    """The color name of each character in `cells`."""

    def numbered(self, values: Mapping[str, int]) -> Grid:
        """The grid, given the cell value of each name. On the way, -1 is character 0."""
        codes = {ord(symbol): values[name] + 1 for symbol, name in self.names.items()}
        shifted = np.frombuffer(self.cells.translate(codes).encode(), np.int8)
        return (shifted - 1).reshape(-1, self.width)


def names_of_symbols(cells: str, names: Mapping[str, str], line: int | None) -> dict[str, str]:
    """The color name of each character in `cells`, which may be in either letter case."""
    found = {}
    for symbol in sorted(set(cells)):
        name = names.get(symbol, names.get(symbol.swapcase()))
        if name is None:
            raise FormatError(f"the picture has {quote(symbol)}, which stands for no color", line)
        found[symbol] = name
    return found


def check_row_length(row: Sized, first_row: Sized, line: int | None) -> None:
    if len(row) != len(first_row):
        raise FormatError(f"this row has {len(row)} cells and the first has {len(first_row)}", line)


def row_texts(grid: Grid, symbols: str) -> list[str]:
    """The rows of a grid. `symbols` has the background and then each color; unknown is "?"."""
    background, *inks = list(symbols)
    by_value = np.array(["?", *inks, background])  # UNKNOWN is 0, and CROSSED is -1
    return ["".join(row) for row in by_value[grid].tolist()]
