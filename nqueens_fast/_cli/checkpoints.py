"""`nqueens-fast status`, `merge` and `verify`, which read checkpoints."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import nqueens_fast as queens
from _fastcore import command
from _fastcore.text import printable
from nqueens_fast._cli.options import AsJson, Seed, Threads, Timeout
from nqueens_fast._cli.tables import COUNT_COLUMNS, Format, Table
from nqueens_fast._sources import described
from nqueens_fast._verifying.audit import USUAL_PIECES

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...", help="Checkpoints for one size. They may overlap or be in use."
    ),
]


def status(files: Files, as_json: AsJson = False, timeout: Timeout = None) -> None:
    """Say how much of a count is done, the core time spent and left, and the unfinished shards."""
    found = queens.status(files, timeout=timeout)
    print(json.dumps(found.to_dict()) if as_json else found)


def merge(
    files: Files,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Add their records to this checkpoint.")
    ] = None,
    list_missing: Annotated[
        bool, typer.Option("--list-missing", help="Print every missing piece.")
    ] = False,
    as_json: AsJson = False,
    timeout: Timeout = None,
) -> None:
    """Add up checkpoint files, or say what they lack."""
    try:
        counts = queens.merge(files, output=output, timeout=timeout)
    except queens.IncompleteCount as error:
        command.complain(error, command.UNANSWERED)
        if list_missing:
            for name in error.missing():
                print(json.dumps({"missing": name}) if as_json else name)
        return
    Table(COUNT_COLUMNS, Format.jsonl if as_json else Format.text).add(counts.to_dict())
    if not as_json:  # standard output is the table alone
        for line in described(counts.sources):
            print(line, file=sys.stderr)


def verify(
    files: Files,
    pieces: Annotated[
        int | None,
        typer.Option(help=f"Recount this many pieces.  [default: {USUAL_PIECES}]"),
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
        pieces = USUAL_PIECES
    try:
        found = queens.verify(
            files, pieces=pieces, seed=seed, threads=threads, progress=True, timeout=timeout
        )
    except KeyboardInterrupt as interruption:
        for note in getattr(interruption, "__notes__", ()):
            print(printable(note, keep="\n"), file=sys.stderr, flush=True)
        raise
    if found.wrong or not found.checked:
        command.fail()
    print(json.dumps(found.to_dict()) if as_json else found)
