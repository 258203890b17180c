"""`nqueens-fast verify`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import nqueens_fast as queens
from _fastcore import command
from _fastcore.text import printable
from nqueens_fast._cli.options import AsJson, Seed, Threads, Timeout

_DEFAULT_PIECES = 20


def verify(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Checkpoints for one size. They may be unfinished."),
    ],
    pieces: Annotated[
        int | None,
        typer.Option(help=f"Recount this many pieces.  [default: {_DEFAULT_PIECES}]"),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Recount every recorded piece.")] = False,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
    timeout: Timeout = None,
) -> None:
    """Recount pieces of checkpoint files with an independent search, and name wrong lines."""
    if every and pieces is not None:
        raise ValueError("give --pieces or --all, not both")
    if not every and pieces is None:
        pieces = _DEFAULT_PIECES
    try:
        found = queens.verify(
            files, pieces=pieces, seed=seed, threads=threads, progress=True, timeout=timeout
        )
    except KeyboardInterrupt as interruption:
        for note in getattr(interruption, "__notes__", ()):
            print(printable(note, keep="\n"), file=sys.stderr, flush=True)
        raise
    if as_json:
        print(json.dumps(found.to_dict()))
    else:
        for line in [*map(str, found.wrong), found.summary]:
            print(printable(line))
    if found.wrong or not found.checked:
        raise typer.Exit(command.UNANSWERED)
