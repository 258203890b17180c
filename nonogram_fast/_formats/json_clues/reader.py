"""From JSON documents to puzzles.

A document is a puzzle's object, a table of cells, or a collection: a list of objects, or a table of
them by name under "puzzles" or "data". An object's *fields* are its members under our own keys.
"""

import contextlib
import itertools
from collections.abc import Iterator
from typing import Any

from nonogram_fast._formats.colors import read_color
from nonogram_fast._formats.errors import FormatError, located, quote, within
from nonogram_fast._formats.json_clues.documents import Document, read_documents
from nonogram_fast._formats.json_clues.keys import (
    OUR_FORMAT,
    OUR_VERSION,
    field_of,
    plain_key,
    with_plain_keys,
)
from nonogram_fast._formats.json_clues.two_lists import is_table, read_two_lists
from nonogram_fast._formats.json_clues.values import (
    JsonClue,
    are_plain,
    as_cells,
    as_clues,
    as_number,
)
from nonogram_fast._formats.numbers import read_size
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
from nonogram_fast._model import Puzzle

_PUZZLEKIT_CELLS = {"x": 1, "X": 1, "-": 0}
_EXPECTED_OBJECT = 'expected an object with "rows" and "columns"'


def read(source: Source) -> Iterator[Puzzle]:
    try:
        yield from _read_documents(read_documents(source))
    except RecursionError:
        raise FormatError("the JSON is nested too deeply") from None


def _read_documents(documents: Iterator[Document]) -> Iterator[Puzzle]:
    first = list(itertools.islice(documents, 3))
    if len(first) == 2 and all(is_table(document.value) for document in first):
        with located(first[0].line):
            puzzle = read_two_lists(first[0].value, first[1].value)
        if puzzle is not None:
            yield puzzle
            return
    for document in itertools.chain(first, documents):
        with located(document.line):
            yield from _read_document(document.value)


def _read_document(value: Any) -> Iterator[Puzzle]:
    if isinstance(value, dict):
        collections = [key for key in value if plain_key(key) in ("puzzles", "data")]
        if collections and "rows" not in map(field_of, value):
            yield from _read_collection(value[collections[0]])
        else:
            yield _read_puzzle(value)
    elif is_table(value):
        if len({len(row) for row in value if isinstance(row, list)}) > 1:
            raise FormatError(
                "one list is a picture, but its rows differ; are the columns missing?"
            )
        yield puzzle_from_picture(as_cells(value, "goal"))
    else:
        yield from _read_collection(value)


def _read_collection(collection: Any) -> Iterator[Puzzle]:
    """An entry's name in a table is its default title."""
    if isinstance(collection, list):
        for number, entry in enumerate(collection, 1):
            with within(f"puzzle {number}"):
                yield _read_puzzle(entry)
    elif isinstance(collection, dict):
        for name, entry in collection.items():
            with within(f"puzzle {quote(name)}"):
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
    details = _read_details(fields)
    if "goal" in fields and "rows" not in fields and "columns" not in fields:
        puzzle = puzzle_from_picture(as_cells(fields["goal"], "goal"), **details)
        unread = ((key, str(value)) for key, value in entry.items() if not field_of(key))
        check_no_clues_dropped(puzzle, unread)
        return puzzle
    rows = _listed_clues(fields, "rows", "height")
    columns = _listed_clues(fields, "columns", "width")
    for field in ("goal", "givens"):
        if fields.get(field):
            details[field] = as_cells(fields[field], field, width=len(columns))
    if are_plain(rows) and are_plain(columns):
        with contextlib.suppress(FormatError):  # then each value is looked at
            return puzzle_from_clues(rows, columns, **details)
    rows = as_clues(rows, "row")
    columns = as_clues(columns, "column")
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
    if size in fields and as_number(fields[size]) != len(values):
        raise FormatError(
            f"the {size} is {quote(fields[size])}, but there are {len(values)} {side}"
        )
    return values


def _with_pairs_reversed(clues: list[JsonClue]) -> list[JsonClue]:
    return [[block[::-1] if isinstance(block, list) else block for block in clue] for clue in clues]
