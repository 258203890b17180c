"""Numbers, clues and grids in the shapes that JSON files give them."""

import itertools
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from nonogram_fast._formats.errors import FormatError, read_each, unsupported
from nonogram_fast._formats.json_clues.keys import with_plain_keys
from nonogram_fast._formats.numbers import read_number, split_clue
from nonogram_fast._formats.text import half_width
from nonogram_fast._model import CROSSED, FILLED, MAX_SIDE

JsonClue: TypeAlias = list[Any]
"""Each block is a length, a (length, color) tuple, or a list: a pair whose order is still open."""

_CELL_WORDS = {
    "-1": CROSSED,
    "-1.0": CROSSED,
    ".": CROSSED,
    "#": FILLED,
    "True": FILLED,
    "False": 0,
    "None": 0,
}


def as_number(value: Any) -> int:
    if value is None:
        raise unsupported("blotted clues", "null stands for an unknown clue")
    if isinstance(value, list | dict | tuple):
        raise FormatError("expected a number, not a list or an object")
    return read_number(half_width(str(value)).strip())


def as_clues(values: list[Any], kind: str) -> list[JsonClue]:
    """The clues of the lines of one `kind`: "row" or "column"."""
    if len(values) > MAX_SIDE:
        raise FormatError(f"a puzzle may have at most {MAX_SIDE:,} {kind}s, not {len(values):,}")
    return read_each(values, _as_clue, kind)


def are_plain(values: Any) -> bool:
    """Whether `Puzzle` may get these clues as they are: lists of ints, or of our own blocks."""
    return _item_types(values) in ({int}, {tuple})


def _item_types(table: Any) -> set[type]:
    """The types in a list of lists. Anything else has none."""
    is_table = set(map(type, table)) == {list}
    return set(map(type, itertools.chain.from_iterable(table))) if is_table else set()


def _as_clue(value: Any) -> JsonClue:
    """A clue from a list of blocks, from a string of numbers, or from a lone block."""
    if isinstance(value, str):
        blocks = split_clue(half_width(value))
    elif isinstance(value, list):
        blocks = value
    else:
        blocks = [value]
    return [_as_block(block) for block in blocks]


def _as_block(value: Any) -> int | tuple[int, int] | list[int]:
    if isinstance(value, dict):
        members = with_plain_keys(value)
        if "length" not in members:
            raise FormatError('expected a block such as {"length": 3, "color": 2}')
        color = members.get("color", members.get("colour", 1))
        return as_number(members["length"]), as_number(color)
    if isinstance(value, tuple):
        return as_number(value[0]), as_number(value[1])
    if isinstance(value, list) and len(value) == 2:
        return [as_number(part) for part in value]
    return as_number(value)


def as_cells(value: Any, field: str, width: int | None = None) -> ArrayLike:
    """A grid from a list of rows or, if `width` is known, from all cells in one list or string."""
    if not isinstance(value, list | str) or len(value) > MAX_SIDE**2:
        raise FormatError(f'expected "{field}" with a list of at most {MAX_SIDE:,} rows')
    if _item_types(value) == {int}:
        return value
    rows: Any = value
    if width and not _is_list_of_rows(value, width):
        rows = [value[start : start + width] for start in range(0, len(value), width)]
    if len(rows) > MAX_SIDE or not all(map(_may_be_row, rows)):
        limit = f"at most {MAX_SIDE:,} cells a side"
        raise FormatError(f'expected "{field}" with a list of rows, and {limit}')
    return [[_as_cell(cell) for cell in row] for row in rows]


def _is_list_of_rows(items: list[Any] | str, width: int) -> bool:
    def is_row(item: Any) -> bool:
        return isinstance(item, list) or (isinstance(item, str) and len(item) == width)

    return len(items) <= MAX_SIDE and all(map(is_row, items))


def _may_be_row(value: Any) -> bool:
    return isinstance(value, list | str) and len(value) <= MAX_SIDE


def _as_cell(value: Any) -> int:
    if not isinstance(value, list | dict) and str(value) in _CELL_WORDS:
        return _CELL_WORDS[str(value)]
    return as_number(value)
