"""The formats, by name and by extension. Reading one format imports no other."""

import functools
import importlib
import os
from collections.abc import Iterator
from typing import NamedTuple

from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.format import Format


class _Entry(NamedTuple):
    place: str
    """The module in this package, and the name of the `Format` in it."""
    extensions: tuple[str, ...]


# In the order in which they are tried: the loosest syntax comes last.
_ENTRIES = {
    "png": _Entry("image.PNG", (".png",)),
    "pbm": _Entry("image.PBM", (".pbm",)),
    "xml": _Entry("webpbn.WEBPBN", (".xml", ".pbn")),
    "dzn": _Entry("minizinc.DZN", (".dzn",)),
    "dzn-benchmarks": _Entry("minizinc.DZN_BENCHMARKS", ()),
    "ini": _Entry("pynogram.INI", (".ini",)),
    "json": _Entry("json_clues.JSON", (".json",)),
    "jsonl": _Entry("json_clues.JSON_LINES", (".jsonl", ".ndjson")),
    "olsak": _Entry("olsak.OLSAK", (".g",)),
    "non": _Entry("non.NON", (".non", ".nonpack", ".ss")),
    "puzzlink": _Entry("puzzlink.PUZZLINK", (".puzzlink",)),
    "pattern": _Entry("pattern.PATTERN", (".pattern",)),
    "answers": _Entry("tournament.ANSWERS", (".ans", ".sol")),
    "mk": _Entry("sized.MK", (".mk",)),
    "nin": _Entry("sized.NIN", (".nin",)),
    "cwd": _Entry("sized.CWD", (".cwd",)),
    "csv": _Entry("clue_sheet.CLUE_SHEET", (".csv", ".tsv")),
    "tournament": _Entry("tournament.TOURNAMENT", (".taai", ".tcga")),
    "grid": _Entry("characters.CHARACTERS", (".grid", ".csv", ".tsv")),
}

FORMATS = tuple(sorted(_ENTRIES))
"""The names that `format=` takes."""
EXTENSIONS = frozenset(extension for entry in _ENTRIES.values() for extension in entry.extensions)


class _Registry:
    def __iter__(self) -> Iterator[Format]:
        return map(_imported, _ENTRIES)


REGISTRY = _Registry()
"""All formats. Each is imported when a loop comes to it."""


@functools.cache
def _imported(name: str) -> Format:
    module, _, constant = _ENTRIES[name].place.partition(".")
    return getattr(importlib.import_module(f"{__package__}.{module}"), constant)


def named(name: str) -> Format:
    """The format with this name, or with this extension."""
    if not isinstance(name, str):
        raise TypeError(f"format must be a name such as 'non', not {type(name).__name__}")
    key = name.lower().removeprefix(".")
    if key in _ENTRIES:
        return _imported(key)
    if formats := with_extension(f".{key}"):
        return formats[0]
    raise FormatError(f"there is no format {quote(name)}; the formats are {', '.join(FORMATS)}")


def extension_of(path: str | os.PathLike[str]) -> str:
    """In lower case, and from before a final .gz."""
    name = os.fspath(path).lower().removesuffix(".gz")
    return os.path.splitext(name)[1]  # noqa: PTH122 (a Path takes longer than a small file's clues)


def with_extension(extension: str) -> list[Format]:
    return [_imported(name) for name, entry in _ENTRIES.items() if extension in entry.extensions]
