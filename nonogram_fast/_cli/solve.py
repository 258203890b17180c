"""`nonogram-fast solve`."""

import contextlib
import json
import sys
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from _fastcore import command
from _fastcore.checks import MissingExtra, random_seed, seconds, thread_count
from _fastcore.progress import progress_bar
from nonogram_fast._cli.answers import Answers
from nonogram_fast._cli.inputs import Entry, FilesArgument, FormatOption, NumberOption, or_standard_input, read_entries
from nonogram_fast._cli.outputs import ToOption
from nonogram_fast._cli.reports import Report
from nonogram_fast._formats import registry
from nonogram_fast._model import Result
from nonogram_fast._solving.interface import iter_results

_MOST_DRAWN = 10


def solve(
    files: FilesArgument = None,
    first: Annotated[bool, typer.Option("--first", help="Stop at one solution, without the uniqueness check.")] = False,
    max_solutions: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Look for up to N solutions.  [default: 2]")
    ] = None,
    timeout: Annotated[float | None, typer.Option(metavar="S", help="Give up on a puzzle after S seconds.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line for each puzzle.")] = False,
    draw: Annotated[
        bool | None,
        typer.Option("--draw/--no-draw", help=f"Draw the grids.  [default: for up to {_MOST_DRAWN}, without -o]"),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write a picture (.svg, .png), a tournament's answers or a puzzle file."),
    ] = None,
    to: ToOption = None,
    format: FormatOption = None,
    number: NumberOption = None,
    threads: Annotated[
        int | None, typer.Option(metavar="N", help="Solve N puzzles at a time.  [default: one a core]")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the search.")] = 0,
) -> None:
    """Solve puzzles, and say whether each has one solution, several or none.

    The exit status is 0 if all are answered, 1 if one is impossible or stopped, and 2 if one cannot be read.
    """
    if first and max_solutions not in (None, 1):
        raise ValueError("give --first or --max-solutions, not both")
    options = {
        "max_solutions": max_solutions or (1 if first else 2),
        "timeout": seconds(timeout),
        "threads": thread_count(threads),
        "seed": random_seed(seed),
    }
    if format is not None:
        registry.named(format)
    entries, unread = _read(or_standard_input(files), format, number, as_json)
    if not entries:
        raise typer.Exit(command.BAD_INPUT)

    answers = None if output is None and to is None else Answers(entries, output, to)
    drawn = not answers and len(entries) <= _MOST_DRAWN if draw is None else draw
    report = Report(len(entries) + unread, unread, as_json, drawn, timeout)
    with (
        contextlib.redirect_stdout(sys.stderr if answers and answers.printed else sys.stdout),
        contextlib.closing(_results(entries, options)) as results,
    ):
        for entry, result in zip(entries, results, strict=True):
            report.add(entry, result)
            if answers:
                answers.add(result)
        report.finish()
    if answers:
        answers.write()
    raise typer.Exit(report.status)


def _read(files: Sequence[str], format: str | None, number: int | None, as_json: bool) -> tuple[list[Entry], int]:
    """The puzzles, and the number of files that could not be read, each of which has been reported."""
    entries, unread = [], 0
    with progress_bar("Reading", len(files), len(files) > 1) as advance:
        for file in files:
            try:
                entries += read_entries(file, format, number)
            except (ValueError, OSError, MissingExtra) as error:
                command.complain(error)
                unread += 1
                if as_json:
                    print(json.dumps({"file": file, "error": str(error)}))
            advance(1)
    return entries, unread


def _results(entries: Sequence[Entry], options: dict[str, Any]) -> Generator[Result, None, None]:
    """The results in order, each as soon as those before it are known."""
    finished = iter_results([entry.puzzle for entry in entries], **options)
    early: dict[int, Result] = {}
    due = 0
    with progress_bar("Solving", len(entries), len(entries) > 1) as advance, contextlib.closing(finished):
        for place, result in finished:
            early[place] = result
            advance(1)
            while due in early:
                yield early.pop(due)
                due += 1


COMMANDS = {"solve": solve}
