"""Where a command's puzzles go: a file, a device or standard output."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from _fastcore.command import is_closed_pipe
from _fastcore.text import printable
from nonogram_fast._formats.writing import dump, dumps
from nonogram_fast._model import Puzzle

_TO = typer.Option(
    "--to", metavar="NAME", help="Write this format, whatever the extension; without -o, print it."
)
ToOption: TypeAlias = Annotated[str | None, _TO]

_ALL_BUT_LAYOUT = re.compile(r"[^\t\n]+")


def file_or_none(output: Path | None) -> Path | None:
    """The file that -o names. None stands for standard output."""
    return None if str(output) == "-" else output


@contextlib.contextmanager
def surviving_the_reader(enabled: bool) -> Iterator[None]:
    """Go on without printing once a reader such as `head` has left: a file is yet to be written."""
    try:
        yield
    except OSError as error:
        if not (enabled and is_closed_pipe(error)):
            raise
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, sys.stdout.fileno())


def write_puzzles(puzzles: Sequence[Puzzle], output: Path | None, to: str | None) -> None:
    """Write to `output`, or without one to standard output, by default as .non."""
    file = file_or_none(output)
    if file is not None:
        dump(puzzles, file, to)
        return
    text = dumps(puzzles, to or "non")
    if sys.stdout.isatty():
        print(_ALL_BUT_LAYOUT.sub(lambda part: printable(part[0]), text), end="")
    else:  # the same bytes as in a file, whatever the locale
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
