"""Puzzle files. `registry` lists the formats, each of which is a small module; `source` and `numbers` take care of the
ways in which people save and type them, and `draft` turns what a reader has found into a puzzle.
"""

from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.reading import load, load_all, loads
from nonogram_fast._formats.registry import FORMATS
from nonogram_fast._formats.writing import dump, dumps

__all__ = ["FORMATS", "FormatError", "dump", "dumps", "load", "load_all", "loads"]
