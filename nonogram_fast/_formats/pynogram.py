"""pynogram's INI files: `rows` and `columns` under `[clues]`, and names under `[colors]`.

A comma or a line end separates two clues, and spaces separate blocks. A block's color follows its
length, as in `3r`, and is declared as `r = (red) %`, with a name, hexadecimal digits or three
decimal numbers. A bare length is black. A comment starts with `#` or `;`.

`configparser` would refuse clues that have lost their indentation, and knows no value's line.
"""

import re
import string
from collections.abc import Iterator, Sequence

from nonogram_fast._formats.clues import colored_clue_text, read_declared_blocks, split_clue
from nonogram_fast._formats.colors import BLACK, read_color
from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.parts import NamedClue, NamedParts
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine
from nonogram_fast._model import MAX_SIDE, Puzzle

_SIGNATURE = re.compile(r"^[ \t]*+\[clues]", re.IGNORECASE | re.MULTILINE)
_TOML_VALUE = re.compile(r"""=[ \t]*+(?:"{3}|'{3}|\[)""")
_COMMENT = re.compile(r"(?:^|(?<=\s))[#;].*")
_SECTION = re.compile(r"\[(?P<name>[^]]++)]")
_OPTION = re.compile(r"(?P<name>[^\W\d][\w -]*+)[=:]\s*+")
_COLOR = re.compile(r"\(\s*+(?P<color>[^)]*+)")
_CHANNELS = re.compile(r"([0-9]{1,3})\s*+,\s*+([0-9]{1,3})\s*+,\s*+([0-9]{1,3})")
_LETTERS = string.ascii_lowercase
"""The name and the character that are written for each color."""


def _match(source: Source) -> Match:
    is_ini = _SIGNATURE.search(source.head) and not _TOML_VALUE.search(source.head)
    return Match.SURE if is_ini else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    if found := _TOML_VALUE.search(source.head):
        raise FormatError("this is TOML, and not INI", source.line_at(found.start()))
    options = _read_options(source)
    parts = NamedParts()
    for (section, name), lines in options.items():
        if section == "colors":
            parts.declare(name, _read_display_color(lines[0].text))
    if "black" in parts.colors:
        parts.bare_color = "black"
    if rows := options.get(("clues", "rows")):
        parts.rows = _read_clues(rows, parts)
    if columns := options.get(("clues", "columns")):
        parts.columns = _read_clues(columns, parts)
    yield parts.puzzle()


def _read_options(source: Source) -> dict[tuple[str, str], list[TextLine]]:
    """The lines of each value, by section and name. Lines above the first section are comment."""
    options: dict[tuple[str, str], list[TextLine]] = {}
    section = ""
    value: list[TextLine] | None = None
    for line in source.lines():
        text = _COMMENT.sub("", line.text).strip()
        if header := _SECTION.fullmatch(text):
            section = header["name"].strip().lower()
            value = None
        elif option := _OPTION.match(text):
            name = option["name"].strip().lower()
            if section == "clues" and name in ("rows", "columns") and (section, name) in options:
                raise FormatError(f"the {name} are given twice", line.number)
            value = options.setdefault((section, name), [])
            value.append(line._replace(text=text[option.end() :]))
        elif value is not None:
            value.append(line._replace(text=text))
        elif text and section == "clues":
            raise FormatError(f"expected `rows =` or `columns =`, not {quote(text)}", line.number)
    return options


def _read_display_color(text: str) -> str | None:
    found = _COLOR.match(text)
    word = found["color"].strip() if found else text
    if channels := _CHANNELS.fullmatch(word):
        word = "".join(f"{int(channel):02x}" for channel in channels.groups())
    return read_color(word)


def _read_clues(lines: Sequence[TextLine], parts: NamedParts) -> list[NamedClue]:
    names = {name: name for name in parts.colors} | dict.fromkeys(("", "black"), parts.bare_color)
    clues = []
    for line in lines:
        fields = line.text.strip(", ").split(",", MAX_SIDE) if line.text else []
        for field in fields:
            words = split_clue(field.replace("'", " ").lower(), line.number)
            clues.append(read_declared_blocks(words, names, "under [colors]", line.number))
        if len(clues) > MAX_SIDE:
            raise FormatError(f"a puzzle may have at most {MAX_SIDE:,} lines a side", line.number)
    return clues


def _write(puzzle: Puzzle) -> Iterator[str]:
    inks = puzzle.palette[1:]
    letters = "" if inks == (BLACK,) else _LETTERS
    if letters:
        yield "[colors]"
        for letter, rgb in zip(letters, inks, strict=False):
            yield f"{letter} = ({rgb.removeprefix('#')}) {letter}"
        yield ""
    yield "[clues]"
    for name, clues in (("columns", puzzle.column_blocks), ("rows", puzzle.row_blocks)):
        yield f"{name} ="
        yield from (f"    {colored_clue_text(blocks, letters)}" for blocks in clues)


INI = Format("ini", match=_match, read=_read, write=one_by_one(_write), colors=len(_LETTERS))
