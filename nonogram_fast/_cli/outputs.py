"""Where a command's work goes, and how it is kept.

A command checks its `destination`, and that the format will do, before the work. It works inside
`saving`, and prints what it has made only after that.
"""

import contextlib
import json
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, TextIO, TypeAlias

import typer

from _fastcore.command import is_closed_pipe
from _fastcore.files import check_destination
from _fastcore.text import printable
from nonogram_fast._formats import registry
from nonogram_fast._formats.format import Format
from nonogram_fast._formats.writing import format_for, save, text_of
from nonogram_fast._model import Puzzle

_TO = typer.Option(
    "--to", metavar="NAME", help="Write this format, whatever the extension; without -o, print it."
)
ToOption: TypeAlias = Annotated[str | None, _TO]


def destination(output: Path | None, inputs: Iterable[str]) -> Path | None:
    """The checked file that -o names; None stands for standard output.

    With a file to write, the command goes on when the reader of what it prints has left.
    """
    if output is None or str(output) == "-":
        return None
    check_destination(output, inputs)
    sys.stdout = _Dispensable(sys.stdout)
    sys.stderr = _Dispensable(sys.stderr)
    return output


class _Dispensable:
    """A stream that drops its text once its reader, such as `head`, has left."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
        return len(text)


@contextlib.contextmanager
def saving(save_what_is_finished: Callable[[], None]) -> Iterator[None]:
    """Save at the end of the block, however it ends."""
    try:
        yield
    finally:
        with one_ctrl_c_postponed():
            save_what_is_finished()


@contextlib.contextmanager
def one_ctrl_c_postponed() -> Iterator[None]:
    """Ctrl-C takes effect after the block, unless it is pressed twice."""

    def postpone(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)

    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, postpone)
    try:
        yield
    finally:
        was_pressed = signal.signal(signal.SIGINT, usual) is not postpone
    if was_pressed:
        signal.raise_signal(signal.SIGINT)


def chosen_format(file: Path | None, to: str | None, count: int) -> Format:
    """The format in which `write_puzzles` would write so many, if it can."""
    if file is not None:
        return format_for(file, to, count)
    format = registry.named(to or "non")
    text_of([Puzzle.from_grid([[1, 0], [1, 1]])], format.name)  # this refuses one that is not text
    return format


def write_puzzles(
    puzzles: Sequence[Puzzle], file: Path | None, to: str | None, unsolved: bool = False
) -> None:
    """Write to `file`, or without one to standard output, by default as .non."""
    if file is not None:
        save(puzzles, file, to, unsolved=unsolved)
        return
    text = text_of(puzzles, to or "non", unsolved=unsolved)
    if sys.stdout.isatty():
        print(printable(text, keep="\t\n"), end="")
    else:  # the same bytes as in a file, whatever the locale
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))


def print_json(record: dict[str, Any]) -> None:
    """Print an object on one line, without spaces."""
    print(json.dumps(record, separators=(",", ":")), flush=True)
