"""From text to JSON documents, and the keys of their objects.

Several documents may follow each other, as in JSON Lines.
"""

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.format import Match
from nonogram_fast._formats.source import Source, check_puzzle_count, split_title
from nonogram_fast._formats.text import TextLine, half_width

_SIGNATURE = re.compile(r"""\s*+(?:\{\s*+["'}]|\[\s*+[\[{])""")
_CODE = re.compile(r"^[{\[]|=\s*+(?:$|[{\[0-9])")
_HEADING_BELOW_LIST = re.compile(r"]\s*?\n *+(?:row|col|across|down)", re.IGNORECASE)
_DOCUMENT_START = re.compile(r"(?!(?<=]),)\S")  # in a program, a comma stands between two lists
_STRING_OR_WIDE = re.compile(r'(?P<string>"(?:[^"\\\n]++|\\.)*+"?)|[^\0-\x7f]++')
_NEEDED_KEYS = {"rows", "columns", "givens", "puzzles", "data", "problem", "length", "color"}

_KEYS_OF_FIELD = {
    "rows": "rows rowclues rowhints rowconstraints ver",
    "columns": "columns cols columnclues colclues columnhints colhints columnconstraints hor",
    "height": "height rowcount",
    "width": "width columncount",
    "goal": "goal solution",
    "givens": "givens content",
    "title": "title name",
    "author": "author by",
    **{field: field for field in ("palette", "copyright", "license", "description")},
}
_FIELD_OF_KEY = {key: field for field, keys in _KEYS_OF_FIELD.items() for key in keys.split()}
_WORD_BREAK = re.compile(r"[\s_-]")


def match(source: Source) -> Match:
    if "[" not in source.head and "{" not in source.head:
        return Match.NO
    title, body = split_title(source, _is_code)
    is_json = _SIGNATURE.match(body.head) and not (title and _HEADING_BELOW_LIST.search(body.head))
    return Match.SURE if is_json else Match.NO


def _is_code(line: TextLine) -> bool:
    """An assignment is no title, but a sign of another language."""
    return _CODE.search(line.text) is not None


def read_documents(source: Source) -> Iterator[tuple[Any, int | None]]:
    """Each value, with its line if it has only one."""
    _, source = split_title(source, _is_code)
    text = source.raw
    check_puzzle_count(text.count("\n{"))
    if text is not source.text:  # full-width signs are syntax, except in strings
        text = _STRING_OR_WIDE.sub(lambda found: found["string"] or half_width(found[0]), text)
    line = source.first_line
    start = end = 0
    while found := _DOCUMENT_START.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        with located(line):
            value, end = _parse(text, start, source)
        yield value, (line if text.find("\n", start, end) < 0 else None)


def _parse(text: str, start: int, source: Source) -> tuple[Any, int]:
    """The value at `start`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        before = text[: error.pos].rstrip()
        if before.endswith(",") and text.startswith(("]", "}"), error.pos):
            cause = "broken JSON: a trailing comma after the last item"
            raise FormatError(cause, source.line_at(len(before))) from None
        cause = f"broken JSON: {error.msg.lower()} (column {error.colno})"
        raise FormatError(cause, source.line_at(error.pos)) from None
    except FormatError:
        raise
    except ValueError:
        raise FormatError("the JSON has a number with thousands of digits") from None


def _make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | tuple[Any, Any]:
    """A colored block as we write it becomes a tuple, which `Puzzle` takes as it is."""
    members = dict(pairs)
    if len(members) < len(pairs):
        _refuse_repeated_keys(pairs)
    if len(members) == 2 and "length" in members and "color" in members:
        return members["length"], members["color"]
    return members


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> None:
    """Of a repeated detail the last counts, but no clue, given cell or puzzle may get lost."""
    members: dict[str, Any] = {}
    for key, value in pairs:
        is_needed = isinstance(value, dict) or key in _NEEDED_KEYS or field_of(key) in _NEEDED_KEYS
        if members.setdefault(key, value) != value and is_needed:
            raise FormatError(f"the key {quote(key)} is there twice")


_DECODER = json.JSONDecoder(object_pairs_hook=_make_object)


@functools.lru_cache(maxsize=64)
def plain_key(key: str) -> str:
    """Keys are compared in lower case, without spaces, hyphens and underscores."""
    return _WORD_BREAK.sub("", half_width(key).lower())


def with_plain_keys(members: dict[str, Any]) -> dict[str, Any]:
    return {plain_key(key): value for key, value in members.items()}


def field_of(key: str) -> str | None:
    """Our name for what a key holds, if we know it."""
    return _FIELD_OF_KEY.get(plain_key(key))
