"""From JSON documents to puzzles.

A document is a puzzle's object, a table of cells, or a collection: a list of objects, or a table of
them by name under "puzzles" or "data". An object's *fields* are its members under our own keys,
and those of an object in it that holds the clues.

Two bare tables are the rows and the columns. They may also be two pictures, as JSON Lines: those
are rectangles with background cells, and seldom make clues whose totals agree.
"""

import contextlib
import itertools
from collections.abc import Iterator
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from nonogram_fast._formats.clues import read_number, read_size, split_clue
from nonogram_fast._formats.colors import read_color
from nonogram_fast._formats.errors import FormatError, located, quote, read_each, unsupported
from nonogram_fast._formats.format import Format
from nonogram_fast._formats.json_clues.documents import (
    field_of,
    match,
    plain_key,
    read_documents,
    with_plain_keys,
)
from nonogram_fast._formats.json_clues.writer import write, write_lines
from nonogram_fast._formats.parts import (
    DETAILS,
    check_no_clues_dropped,
    is_balanced,
    palette_of,
    puzzle_from_clues,
    puzzle_from_picture,
)
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import half_width
from nonogram_fast._model import CROSSED, FILLED, MAX_COLORS, MAX_SIDE, Puzzle, lines_of
from nonogram_fast._model.plain import OUR_FORMAT, OUR_VERSION

_PUZZLEKIT_CELLS = {"x": 1, "X": 1, "-": 0}
_EXPECTED_OBJECT = 'expected an object with "rows" and "columns"'

_BACKGROUNDS = (0, -1, None, ".")

_JsonClue: TypeAlias = list[Any]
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


def _read(source: Source) -> Iterator[Puzzle]:
    try:
        yield from _read_documents(source)
    except RecursionError:
        raise FormatError("the JSON is nested too deeply") from None


def _read_documents(source: Source) -> Iterator[Puzzle]:
    documents = read_documents(source)
    first = list(itertools.islice(documents, 3))
    if len(first) == 2 and all(_is_table(value) for value, _ in first):
        (rows, line), (columns, _) = first
        with located(line):
            puzzle = _read_two_lists(rows, columns)
        if puzzle is not None:
            yield puzzle
            return
    for value, line in itertools.chain(first, documents):
        with located(line):
            yield from _read_document(value)


def _read_document(value: Any) -> Iterator[Puzzle]:
    if isinstance(value, dict):
        collections = [key for key in value if plain_key(key) in ("puzzles", "data")]
        if collections and "rows" not in map(field_of, value) and not _holders(value):
            yield from _read_collection(value[collections[0]])
        else:
            yield _read_puzzle(value)
    elif _is_table(value):
        if len({len(row) for row in value if isinstance(row, list)}) > 1:
            raise FormatError(
                "one list is a picture, but its rows differ; are the columns missing?"
            )
        yield puzzle_from_picture(_as_cells(value, "goal"))
    else:
        yield from _read_collection(value)


def _read_collection(collection: Any) -> Iterator[Puzzle]:
    """An entry's name in a table is its default title."""
    if isinstance(collection, list):
        for number, entry in enumerate(collection, 1):
            with located(part=f"puzzle {number}"):
                yield _read_puzzle(entry)
    elif isinstance(collection, dict):
        for name, entry in collection.items():
            with located(part=f"puzzle {quote(name)}"):
                yield _read_puzzle({"name": name, **entry} if isinstance(entry, dict) else entry)
    else:
        raise FormatError(f"{_EXPECTED_OBJECT}, or a list of such objects")


def _read_puzzle(entry: Any) -> Puzzle:
    if not isinstance(entry, dict):
        raise FormatError(_EXPECTED_OBJECT)
    members = with_plain_keys(entry)
    is_ours = str(members.get("format")).lower() == OUR_FORMAT
    if is_ours:  # other programs' version numbers mean nothing here
        _check_version(members.get("version", OUR_VERSION))
    fields = _fields(entry)
    if not isinstance(fields.get("rows"), list) and (holders := _holders(entry)):
        if len(holders) > 1:
            raise FormatError(f"both {quote(holders[0])} and {quote(holders[1])} hold clues")
        try:
            return _read_puzzle(entry | entry[holders[0]])
        except FormatError:
            if "goal" not in fields:  # or else the picture counts, if these are its clues
                raise
    details = _read_details(fields)
    if "goal" in fields and "rows" not in fields and "columns" not in fields:
        goal = _as_cells(fields["goal"], "goal")
        puzzle = puzzle_from_picture(goal, **details)
        if fields.get("givens"):
            givens = _as_cells(fields["givens"], "givens", puzzle.width)
            puzzle = puzzle_from_picture(goal, givens=givens, **details)
        unread = ((key, str(value)) for key, value in entry.items() if not field_of(key))
        check_no_clues_dropped(puzzle, unread)
        return puzzle
    rows = _listed_clues(fields, "rows", "height")
    columns = _listed_clues(fields, "columns", "width")
    for field in ("goal", "givens"):
        if fields.get(field):
            details[field] = _as_cells(fields[field], field, width=len(columns))
    if _are_plain(rows) and _are_plain(columns):
        with contextlib.suppress(FormatError):  # then each value is looked at
            return puzzle_from_clues(rows, columns, **details)
    rows = _as_clues(rows, "row")
    columns = _as_clues(columns, "column")
    if is_ours or list not in map(type, itertools.chain(*rows, *columns)):
        return puzzle_from_clues(rows, columns, **details)
    # A bare pair is [length, color] as in Python, but nonogram-rs, with "cols", has it backward.
    orders = [(rows, columns), (_with_pairs_reversed(rows), _with_pairs_reversed(columns))]
    if "cols" in members:
        orders.reverse()
    for clues in orders:
        with contextlib.suppress(FormatError):
            if is_balanced(puzzle := puzzle_from_clues(*clues, **details)):
                return puzzle
    return puzzle_from_clues(*orders[0], **details)


def _holders(entry: dict[str, Any]) -> list[str]:
    """The keys of the objects that hold the clues one level down."""
    holders = []
    for key, members in entry.items():
        if isinstance(members, dict):
            lists = {field_of(name) for name, value in members.items() if isinstance(value, list)}
            if lists >= {"rows", "columns"}:
                holders.append(key)
    return holders


def _check_version(version: Any) -> None:
    if str(version).removesuffix(".0") != str(OUR_VERSION):
        raise FormatError(
            f"this release reads version {OUR_VERSION} of its JSON, not {quote(version)}; "
            "upgrade fast-puzzles"
        )


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in entry.items():
        field = field_of(key)
        if field in ("rows", "columns") and field in fields:
            raise FormatError(f"the {field} are given twice, the second time as {quote(key)}")
        if field and value is not None:
            fields[field] = value
    if isinstance(entry.get("problem"), str) and "rows" not in fields:
        fields |= _puzzlekit_fields(entry["problem"], fields.get("goal"))
    return fields


def _puzzlekit_fields(problem: str, solution: Any) -> dict[str, Any]:
    """puzzlekit's texts start with `height width`. The columns and the rows follow, or x and -."""
    size, *clues = problem.removesuffix("\n").split("\n")
    height, _, width_text = size.strip().partition(" ")
    width = read_size(width_text, "width")
    picture = solution.strip().split("\n")[1:] if isinstance(solution, str) else []
    goal = [[_PUZZLEKIT_CELLS.get(cell, cell) for cell in row.split()] for row in picture]
    return {"height": height, "columns": clues[:width], "rows": clues[width:], "goal": goal}


def _read_details(fields: dict[str, Any]) -> dict[str, Any]:
    """The texts and the palette, as keywords for `Puzzle`."""
    details: dict[str, Any] = {}
    for name in DETAILS:
        if isinstance(fields.get(name), str | int | float):
            details[name] = str(fields[name])
    if "palette" in fields:
        if not isinstance(fields["palette"], list) or not fields["palette"]:
            raise FormatError('expected "palette" with a list of colors, the background first')
        colors = [read_color(half_width(str(color))) for color in fields["palette"]]
        details["palette"] = palette_of(colors)
    return details


def _listed_clues(fields: dict[str, Any], side: str, size: str) -> list[Any]:
    """The list in the field `side`, which the field `size` may count."""
    values = fields.get(side)
    if not isinstance(values, list):
        raise FormatError(f'expected "{side}" with a list of clues')
    if size in fields and _as_number(fields[size]) != len(values):
        raise FormatError(
            f"the {size} is {quote(fields[size])}, but there are {len(values)} {side}"
        )
    return values


def _with_pairs_reversed(clues: list[_JsonClue]) -> list[_JsonClue]:
    return [[block[::-1] if isinstance(block, list) else block for block in clue] for clue in clues]


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list)


def _read_two_lists(rows: list[Any], columns: list[Any]) -> Puzzle | None:
    """The puzzle with these clues, or None if they are pictures."""
    tables = (rows, columns)
    may_be_pictures = all(map(_is_rectangle, tables)) and any(map(_has_background, tables))
    try:
        clues = _as_clues(rows, "row"), _as_clues(columns, "column")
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


def _as_number(value: Any) -> int:
    if value is None:
        raise unsupported("blotted clues", "null stands for an unknown clue")
    if isinstance(value, list | dict | tuple):
        raise FormatError("expected a number, not a list or an object")
    return read_number(half_width(str(value)).strip())


def _as_clues(values: list[Any], kind: str) -> list[_JsonClue]:
    """The clues of the lines of one `kind`: "row" or "column"."""
    if len(values) > MAX_SIDE:
        raise FormatError(f"a puzzle may have at most {MAX_SIDE:,} {kind}s, not {len(values):,}")
    return read_each(values, _as_clue, kind)


def _are_plain(values: Any) -> bool:
    """Whether `Puzzle` may get these clues as they are: lists of ints, or of our own blocks."""
    return _item_types(values) in ({int}, {tuple})


def _item_types(table: Any) -> set[type]:
    """The types in a list of lists. Anything else has none."""
    _is_table = set(map(type, table)) == {list}
    return set(map(type, itertools.chain.from_iterable(table))) if _is_table else set()


def _as_clue(value: Any) -> _JsonClue:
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
        return _as_number(members["length"]), _as_number(color)
    if isinstance(value, tuple):
        return _as_number(value[0]), _as_number(value[1])
    if isinstance(value, list) and len(value) == 2:
        return [_as_number(part) for part in value]
    return _as_number(value)


def _as_cells(value: Any, field: str, width: int | None = None) -> ArrayLike:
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
    return _as_number(value)


JSON = Format("json", match, _read, write, colors=MAX_COLORS, givens=True, goal=True, many=True)
JSON_LINES = JSON._replace(name="jsonl", write=write_lines)
