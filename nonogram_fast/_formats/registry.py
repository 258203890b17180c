"""The formats, by name and by extension. Reading one format imports no other."""

import functools
import importlib
import os
from collections.abc import Iterator
from typing import Literal, TypeAlias, get_args

from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.format import Format

# The module in this package with the name of the `Format` in it, and then the extensions.
# In the order in which they are tried: the loosest syntax comes last.
_ENTRIES: dict[str, tuple[str, ...]] = {
    "png": ("image.PNG", ".png"),
    "pbm": ("image.PBM", ".pbm"),
    "xml": ("webpbn.WEBPBN", ".xml", ".pbn"),
    "dzn": ("minizinc.DZN", ".dzn"),
    "dzn-benchmarks": ("minizinc.DZN_BENCHMARKS",),
    "ini": ("pynogram.INI", ".ini"),
    "json": ("json_clues.reader.JSON", ".json"),
    "jsonl": ("json_clues.reader.JSON_LINES", ".jsonl", ".ndjson"),
    "olsak": ("olsak.OLSAK", ".g"),
    "non": ("non.NON", ".non", ".nonpack", ".ss"),
    "puzzlink": ("puzzlink.PUZZLINK", ".puzzlink"),
    "pattern": ("pattern.PATTERN", ".pattern"),
    "answers": ("tournament.ANSWERS", ".ans", ".sol"),
    "mk": ("lists.MK", ".mk"),
    "nin": ("lists.NIN", ".nin"),
    "cwd": ("lists.CWD", ".cwd"),
    "lists": ("lists.LISTS",),
    "csv": ("clue_sheet.CLUE_SHEET", ".csv", ".tsv"),
    "tournament": ("tournament.TOURNAMENT", ".taai", ".tcga"),
    "grid": ("characters.CHARACTERS", ".grid", ".csv", ".tsv"),
}

FormatName: TypeAlias = Literal[
    "answers",
    "csv",
    "cwd",
    "dzn",
    "dzn-benchmarks",
    "grid",
    "ini",
    "json",
    "jsonl",
    "lists",
    "mk",
    "nin",
    "non",
    "olsak",
    "pattern",
    "pbm",
    "png",
    "puzzlink",
    "tournament",
    "xml",
]

FORMATS: tuple[FormatName, ...] = get_args(FormatName)
"""The names that `format=` takes."""
EXTENSIONS = frozenset(extension for entry in _ENTRIES.values() for extension in entry[1:])


class _Registry:
    def __iter__(self) -> Iterator[Format]:
        return map(_imported, _ENTRIES)


REGISTRY = _Registry()
"""All formats. Each is imported when a loop comes to it."""


@functools.cache
def _imported(name: str) -> Format:
    module, _, constant = _ENTRIES[name][0].rpartition(".")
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
    return [_imported(name) for name, entry in _ENTRIES.items() if extension in entry[1:]]
