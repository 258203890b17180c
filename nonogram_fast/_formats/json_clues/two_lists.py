"""Documents that are bare lists of lists. One is a picture, and two are rows and columns.

Two may also be two pictures, as JSON Lines. Those are rectangles with background cells, and seldom
make clues whose totals agree.
"""

from typing import Any

from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.json_clues.values import as_clues
from nonogram_fast._formats.parts import is_balanced, puzzle_from_clues
from nonogram_fast._model import Puzzle, lines_of

_BACKGROUNDS = (0, -1, None, ".")


def is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list)


def read_two_lists(rows: list[Any], columns: list[Any]) -> Puzzle | None:
    """The puzzle with these clues, or None if they are pictures."""
    tables = (rows, columns)
    may_be_pictures = all(map(_is_rectangle, tables)) and any(map(_has_background, tables))
    try:
        clues = as_clues(rows, "row"), as_clues(columns, "column")
        puzzle = puzzle_from_clues(*clues)
    except FormatError:
        if may_be_pictures:
            return None
        raise
    if not may_be_pictures:
        return puzzle
    if not is_balanced(puzzle) or any(line.slack < 0 for line in lines_of(puzzle)):
        return None
    if all(length == 1 for line in lines_of(puzzle) for length, _ in line.blocks):
        advice = 'Put them in objects, as "rows" and "columns" or each as a "goal"'
        raise FormatError(f"are these two lists of 0 and 1 clues, or two pictures? {advice}")
    return puzzle


def _is_rectangle(table: list[Any]) -> bool:
    return all(isinstance(row, list) and len(row) == len(table[0]) for row in table)


def _has_background(table: list[Any]) -> bool:
    """A row that is only `[0]` is an empty clue."""
    return any(len(row) > 1 and cell in _BACKGROUNDS for row in table for cell in row)
