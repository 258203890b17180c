"""Puzzles, grids and results: the data that all layers share. Nothing here imports Numba."""

from nonogram_fast._model.clues import (
    Block,
    Clue,
    ClueLike,
    PackedClues,
    as_blocks,
    blocks_of,
    room_needed,
)
from nonogram_fast._model.grids import (
    CROSSED,
    FILLED,
    MAX_COLORS,
    MAX_SIDE,
    UNKNOWN,
    Contradiction,
    Grid,
    Square,
    as_grid,
    as_line,
    as_picture,
    squares_where,
)
from nonogram_fast._model.lines import ClueLine, LineKind, color_totals
from nonogram_fast._model.palettes import default_palette
from nonogram_fast._model.puzzle import Puzzle, as_puzzle, lines_of, packed_clues
from nonogram_fast._model.result import Result, Stats, Status, UnsupportedPuzzle

__all__ = [
    "CROSSED",
    "FILLED",
    "MAX_COLORS",
    "MAX_SIDE",
    "UNKNOWN",
    "Block",
    "Clue",
    "ClueLike",
    "ClueLine",
    "Contradiction",
    "Grid",
    "LineKind",
    "PackedClues",
    "Puzzle",
    "Result",
    "Square",
    "Stats",
    "Status",
    "UnsupportedPuzzle",
    "as_blocks",
    "as_grid",
    "as_line",
    "as_picture",
    "as_puzzle",
    "blocks_of",
    "color_totals",
    "default_palette",
    "lines_of",
    "packed_clues",
    "room_needed",
    "squares_where",
]
