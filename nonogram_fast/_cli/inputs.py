"""Where a command's puzzles come from: a file, a folder, standard input, or the argument itself."""

import os
import re
import sys
from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeAlias, cast

import typer

from _fastcore.budget import Budget
from _fastcore.text import printable
from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.folders import puzzle_files
from nonogram_fast._formats.reading import load_all, loads, read
from nonogram_fast._formats.registry import FORMATS, FormatName
from nonogram_fast._formats.source import MAX_BYTES, check_encoding
from nonogram_fast._model import Puzzle

_STANDARD_INPUT = "-"
_OTHER_INPUTS = "a Pattern id, a puzz.link address, or - for standard input"
_LONGEST_SHOWN = 60  # characters of an argument that holds the clues itself, in a message

# How such an argument starts: as a Pattern id, as an address, or as one without its scheme.
_INLINE = re.compile(
    r"[0-9]+(x[0-9]+)?[:#]|https?://|\S*\?\S*nonogram|pzprv3\S*/nonogram/", re.IGNORECASE
)
_ADDRESS_WITH_CLUES = re.compile(r"\?\S*nonogram|/nonogram\S*\?|pattern\.html#", re.IGNORECASE)

_FILE = typer.Argument(metavar="FILE", help=f"A puzzle file, {_OTHER_INPUTS}.")
_FILES = typer.Argument(metavar="FILE", help=f"Each is a puzzle file, a folder, {_OTHER_INPUTS}.")
_FORMAT = typer.Option(
    "--format", metavar="NAME", help=f"Read the input as one of: {', '.join(FORMATS)}."
)
_ENCODING = typer.Option(
    "--encoding", metavar="NAME", help="Read the input in this encoding, such as cp1251 or gbk."
)
_NUMBER = typer.Option(
    "--puzzle", metavar="N", min=1, help="Take only puzzle N, from 1, of a file with several."
)

FileArgument: TypeAlias = Annotated[str | None, _FILE]
FilesArgument: TypeAlias = Annotated[list[str] | None, _FILES]
FormatOption: TypeAlias = Annotated[str | None, _FORMAT]
EncodingOption: TypeAlias = Annotated[str | None, _ENCODING]
NumberOption: TypeAlias = Annotated[int | None, _NUMBER]


class Entry(NamedTuple):
    """A puzzle and where it is from."""

    puzzle: Puzzle
    file: str
    number: int
    """Its position in the file, from 1."""
    alone: bool
    """Whether the file has no other puzzle."""

    @property
    def name(self) -> str:
        return printable(self.file if self.alone else f"{self.file} #{self.number}")


def or_standard_input(files: Sequence[str] | None) -> Sequence[str]:
    """The arguments; without any, a pipe."""
    if files:
        return files
    if sys.stdin is None or sys.stdin.isatty():
        raise ValueError(f"name a puzzle file, {_OTHER_INPUTS}")
    return [_STANDARD_INPUT]


def input_files(files: Sequence[str] | None, encoding: str | None = None) -> list[str]:
    """The arguments, with each folder's puzzle files in its place; without any, a pipe.

    An unknown `encoding` is refused here, so that it is one error and not one for each file.
    """
    check_encoding(encoding)
    inputs = []
    for file in or_standard_input(files):
        is_folder = file != _STANDARD_INPUT and os.path.isdir(file)  # noqa: PTH112 (Path is slow)
        inputs += puzzle_files(file) if is_folder else [file]
    return inputs


def read_entries(
    file: str,
    format: str | None,
    number: int | None = None,
    timeout: float | None = None,
    encoding: str | None = None,
) -> list[Entry]:
    """The puzzles that one argument stands for, or only the one with this `number`."""
    puzzles = _puzzles(file, format, timeout, encoding)
    alone = len(puzzles) == 1
    entries = [Entry(puzzle, file, position, alone) for position, puzzle in enumerate(puzzles, 1)]
    if number is None:
        return entries
    if number > len(entries):
        problem = f"there is no puzzle {number:,}; the last is {len(entries):,}"
        raise ValueError(f"{_shown(file)}: {problem}")
    return [entries[number - 1]]


def read_puzzle(
    file: str,
    format: str | None,
    number: int | None,
    timeout: float | None,
    encoding: str | None,
) -> Puzzle:
    """The puzzle of a command that takes only one."""
    entries = read_entries(file, format, number, timeout, encoding)
    if len(entries) > 1:
        problem = f"there are {len(entries):,} puzzles; choose one with --puzzle N"
        raise ValueError(f"{_shown(file)}: {problem}")
    return entries[0].puzzle


def _puzzles(
    file: str, format: str | None, timeout: float | None, encoding: str | None
) -> Sequence[Puzzle]:
    if file == _STANDARD_INPUT:
        # One byte past the limit is enough for the reader to refuse it.
        content = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        return read(content, format, _shown(file), Budget(timeout), encoding)
    if _INLINE.match(file) and not os.path.lexists(file):
        return [_inline_puzzle(file, format)]
    return load_all(file, cast(FormatName | None, format), encoding=encoding, timeout=timeout)


def _inline_puzzle(text: str, format: str | None) -> Puzzle:
    if text.lower().startswith("http") and not _ADDRESS_WITH_CLUES.search(text):
        problem = "this address does not hold the clues itself; download the file first"
        raise FormatError(problem, path=_shown(text))
    try:
        return loads(text, cast(FormatName | None, format))
    except FormatError as error:
        raise FormatError(error.cause, path=_shown(text)) from None


def _shown(file: str) -> str:
    """What messages call an argument."""
    if file == _STANDARD_INPUT:
        return "standard input"
    if len(file) > _LONGEST_SHOWN and _INLINE.match(file):
        return file[: _LONGEST_SHOWN - len("...")] + "..."
    return file
