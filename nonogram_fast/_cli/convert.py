"""`nonogram-fast convert`."""

from pathlib import Path
from typing import Annotated

import typer

from _fastcore.checks import seconds
from nonogram_fast._cli.inputs import (
    EncodingOption,
    FilesArgument,
    FormatOption,
    NumberOption,
    input_files,
    read_entries,
)
from nonogram_fast._cli.outputs import ToOption, chosen_format, destination, write_puzzles

_OUTPUT = typer.Option("--output", "-o", help="The file to write. Its extension names the format.")
_TIMEOUT = typer.Option(metavar="S", help="Give up after S seconds of reading one input.")


def convert(
    files: FilesArgument = None,
    output: Annotated[Path | None, _OUTPUT] = None,
    to: ToOption = None,
    timeout: Annotated[float | None, _TIMEOUT] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    number: NumberOption = None,
) -> None:
    """Write puzzles in another format.

    Several inputs make one collection. Nothing is written unless all can be read and the format
    can hold them.
    """
    seconds(timeout)
    if output is None and to is None:
        raise ValueError("name the file to write with -o, or a format to print with --to")
    inputs = input_files(files, encoding)
    target = destination(output, inputs)
    if target is not None and to is None and target.suffix.lower() == ".svg":
        raise ValueError(
            "SVG is no puzzle file; `render` draws the clues, and `solve -o` the solution"
        )
    chosen_format(target, to, 1)
    entries = []
    for file in inputs:
        entries += read_entries(file, format, number, timeout, encoding)
    write_puzzles([entry.puzzle for entry in entries], target, to)
