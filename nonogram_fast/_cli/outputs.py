"""Where a command's puzzles go: a file or standard output."""

import errno
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from _fastcore.command import printable
from nonogram_fast._formats import dump, dumps
from nonogram_fast._model import Puzzle

ToOption: TypeAlias = Annotated[
    str | None,
    typer.Option("--to", metavar="NAME", help="Write this format, whatever the extension; without -o, print it."),
]


def check_writable(output: Path) -> None:
    """Fail now, and not after the work, if there is no place for `output`."""
    folder = output.resolve().parent
    if output.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(output))
    if not folder.is_dir():
        raise OSError(errno.ENOENT, "its folder does not exist", str(output))
    if not os.access(output if output.exists() else folder, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(output))


def write_puzzles(puzzles: Sequence[Puzzle], output: Path | None, to: str | None) -> None:
    """Write to `output`, or without one to standard output, by default as .non."""
    if output is not None and str(output) != "-":
        dump(puzzles, output, to)
        return
    text = dumps(puzzles, to or "non")
    if sys.stdout.isatty():
        print(re.sub(r"[^\t\n]+", lambda found: printable(found[0]), text), end="")
    else:  # the same bytes as in a file, whatever the locale
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
