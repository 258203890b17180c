"""Puzzles, grids and results: the data that every other layer shares. Nothing here imports Numba."""

from nonogram_fast._model.clues import Block, Clue, ClueLike, PackedClues, as_blocks, blocks_of, room_needed
from nonogram_fast._model.display import svg_of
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
from nonogram_fast._model.palettes import default_palette
from nonogram_fast._model.puzzle import Puzzle, as_puzzle
from nonogram_fast._model.result import Result, Stats, Status

__all__ = [
    "CROSSED",
    "FILLED",
    "MAX_COLORS",
    "MAX_SIDE",
    "UNKNOWN",
    "Block",
    "Clue",
    "ClueLike",
    "Contradiction",
    "Grid",
    "PackedClues",
    "Puzzle",
    "Result",
    "Square",
    "Stats",
    "Status",
    "as_blocks",
    "as_grid",
    "as_line",
    "as_picture",
    "as_puzzle",
    "blocks_of",
    "default_palette",
    "room_needed",
    "squares_where",
    "svg_of",
]
