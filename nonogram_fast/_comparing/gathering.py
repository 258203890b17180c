"""From what a user gives as problems to puzzles, each under a name of its own."""

import itertools
import os
import reprlib
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias, cast

from nonogram_fast._comparing.generating import SETS
from nonogram_fast._formats.errors import FormatError
from nonogram_fast._formats.folders import puzzle_files
from nonogram_fast._formats.reading import load_all
from nonogram_fast._formats.registry import FormatName
from nonogram_fast._model import Puzzle

Origin: TypeAlias = Puzzle | str | os.PathLike[str]
"""A puzzle, a file, a folder, or the name of a generated set."""
Named: TypeAlias = tuple[str, Puzzle]


def _warn(error: FormatError) -> None:
    warnings.warn(f"left out {error}", stacklevel=1)


def gather(
    problems: object,
    format: str | None = None,
    encoding: str | None = None,
    leave_out: Callable[[FormatError], None] = _warn,
) -> dict[str, Puzzle]:
    """The puzzles by name. `leave_out` is told of each file in a folder that has no puzzle."""
    if isinstance(problems, Puzzle | str | os.PathLike):
        problems = [problems]
    if isinstance(problems, dict):
        return _with_own_names(_labeled(problems))
    if isinstance(problems, bytes) or not isinstance(problems, Iterable):
        raise TypeError(f"problems must be puzzles or paths, not {reprlib.repr(problems)}")

    def read(file: str) -> list[Named]:
        puzzles = load_all(file, cast(FormatName | None, format), encoding=encoding)
        if len(puzzles) == 1:
            return [(file, puzzles[0])]
        return [(f"{file} #{number}", puzzle) for number, puzzle in enumerate(puzzles, 1)]

    named: list[Named] = []
    for origin in problems:
        if isinstance(origin, Puzzle):
            named.append((origin.title or f"puzzle {len(named) + 1}", origin))
        elif not isinstance(origin, str | os.PathLike):
            raise TypeError(f"a problem must be a Puzzle or a path, not {reprlib.repr(origin)}")
        elif isinstance(origin, str) and origin in SETS and not Path(origin).exists():
            named += [(puzzle.title, puzzle) for puzzle in SETS[origin]()]
        elif Path(origin).is_dir():
            named += _read_all(puzzle_files(origin), read, leave_out)
        else:
            named += read(os.fspath(origin))
    return _with_own_names(named)


def files_in(paths: Iterable[str]) -> Iterator[str]:
    """The files that `gather` would read."""
    for path in paths:
        yield from puzzle_files(path) if Path(path).is_dir() else [path]


def _labeled(puzzles: dict[object, object]) -> Iterator[Named]:
    for name, puzzle in puzzles.items():
        if not isinstance(name, str) or not isinstance(puzzle, Puzzle):
            pair = f"{reprlib.repr(name)} to {reprlib.repr(puzzle)}"
            raise TypeError(f"a dict of problems must map names to Puzzles, not {pair}")
        yield name, puzzle


def _read_all(
    files: Iterable[str],
    read: Callable[[str], list[Named]],
    leave_out: Callable[[FormatError], None],
) -> Iterator[Named]:
    for file in files:
        try:
            yield from read(file)
        except FormatError as error:
            leave_out(error)


def _with_own_names(named: Iterable[Named]) -> dict[str, Puzzle]:
    """A name that is taken gets a number."""
    puzzles: dict[str, Puzzle] = {}
    copies: dict[str, Iterator[int]] = {}
    for name, puzzle in named:
        numbers = copies.setdefault(name, itertools.count(2))
        free = name
        while free in puzzles:
            free = f"{name} ({next(numbers)})"
        puzzles[free] = puzzle
    if not puzzles:
        raise ValueError("there must be at least one puzzle")
    return puzzles
