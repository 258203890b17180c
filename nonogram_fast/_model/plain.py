"""A puzzle as plain values: the object of our JSON files.

Whatever a released version means must never change: a change that an older reader would misread
takes the next number.
"""

import reprlib
from collections.abc import Mapping
from typing import Any

from nonogram_fast._model.clues import Clue

OUR_FORMAT = "nonogram-fast"
OUR_VERSION = 1
SIGNATURE = {"format": OUR_FORMAT, "version": OUR_VERSION}

TEXTS = ("title", "author", "copyright", "license", "description")

_SIDES = ("rows", "columns")
_KEYS = (*SIGNATURE, *TEXTS, "palette", *_SIDES, "goal", "givens")


def plain_clue(clue: Clue) -> list[int | dict[str, int]]:
    return [
        {"length": block[0], "color": block[1]} if isinstance(block, tuple) else block
        for block in clue
    ]


def arguments_in(values: object) -> dict[str, Any]:
    """The arguments of `Puzzle`, which checks them. A mistyped key is refused, and not dropped."""
    if not isinstance(values, Mapping):
        raise TypeError(f"a puzzle's values must be a dict, not {reprlib.repr(values)}")
    for key, known in SIGNATURE.items():
        if values.get(key, known) != known:
            raise ValueError(f"{key} must be {known!r}, not {reprlib.repr(values[key])}")
    for key in values:
        if key not in _KEYS:
            raise ValueError(f"a puzzle has no {reprlib.repr(key)}; it has {', '.join(_KEYS)}")
    arguments = {key: value for key, value in values.items() if key not in SIGNATURE}
    for side in _SIDES:
        if side not in arguments:
            raise ValueError(f"the puzzle's {side} are missing")
        if isinstance(arguments[side], list | tuple):
            arguments[side] = list(map(_with_pairs, arguments[side]))
    return arguments


def _with_pairs(clue: object) -> object:
    if not isinstance(clue, list | tuple):
        return clue
    return [_as_pair(block) if isinstance(block, dict) else block for block in clue]


def _as_pair(block: dict[str, object]) -> tuple[object, object]:
    if block.keys() != {"length", "color"}:
        raise ValueError(f'a block must have just "length" and "color", not {reprlib.repr(block)}')
    return block["length"], block["color"]
