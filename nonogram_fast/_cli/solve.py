"""`nonogram-fast solve`."""

import contextlib
import sys
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from _fastcore import command
from _fastcore.budget import Budget
from _fastcore.checks import random_seed, seconds, thread_count
from _fastcore.extras import MissingExtra
from _fastcore.progress import progress_bar
from _fastcore.threads import run_tasks
from nonogram_fast._cli.inputs import (
    EncodingOption,
    Entry,
    FilesArgument,
    FormatOption,
    NumberOption,
    input_files,
    read_entries,
)
from nonogram_fast._cli.outputs import ToOption, destination, print_json, saving
from nonogram_fast._cli.reports import FEW, UNIQUENESS_CHECK, Report, origin, report_in_order
from nonogram_fast._formats import registry
from nonogram_fast._model import Puzzle
from nonogram_fast._model.result import UnsupportedPuzzle
from nonogram_fast._solving.interface import iter_results
from nonogram_fast._solving.variants import AUTO, VARIANTS, Variant, variant_named

_FIRST = typer.Option("--first", help="Stop at one solution, without the uniqueness check.")
_MAX_SOLUTIONS = typer.Option(
    metavar="N", min=1, help=f"Look for up to N solutions.  [default: {UNIQUENESS_CHECK}]"
)
_ALL = typer.Option("--all", help="Look for all solutions.")
_COUNT = typer.Option("--count", help="Count all solutions exactly, without listing them.")
_TIMEOUT = typer.Option(metavar="S", help="Give up on a puzzle after S seconds.")
_JSON = typer.Option("--json", help="Print one JSON object a line for each puzzle.")
_DRAW = typer.Option(
    "--draw/--no-draw", help=f"Draw the grids.  [default: for up to {FEW}, without -o]"
)
_OUTPUT = typer.Option(
    "--output", "-o", help="Write a picture (.svg, .png), a tournament's answers or a puzzle file."
)
_THREADS = typer.Option(metavar="N", help="Solve N puzzles at a time.  [default: one a core]")
_SEED = typer.Option(metavar="N", help="The seed of the search.")
_VARIANT = typer.Option(metavar="NAME", help=f"How to solve: {', '.join(VARIANTS)}.")


def solve(
    files: FilesArgument = None,
    first: Annotated[bool, _FIRST] = False,
    max_solutions: Annotated[int | None, _MAX_SOLUTIONS] = None,
    every: Annotated[bool, _ALL] = False,
    count: Annotated[bool, _COUNT] = False,
    timeout: Annotated[float | None, _TIMEOUT] = None,
    as_json: Annotated[bool, _JSON] = False,
    draw: Annotated[bool | None, _DRAW] = None,
    output: Annotated[Path | None, _OUTPUT] = None,
    to: ToOption = None,
    format: FormatOption = None,
    number: NumberOption = None,
    encoding: EncodingOption = None,
    threads: Annotated[int | None, _THREADS] = None,
    seed: Annotated[int, _SEED] = 0,
    variant: Annotated[str, _VARIANT] = AUTO,
) -> None:
    """Solve puzzles, and say whether each has one solution, several or none.

    The exit status is 0 if all are answered, 1 if one is impossible or stopped, and 2 if one cannot
    be read or the variant cannot take it.
    """
    wants_answers = output is not None or to is not None
    if count and (first or max_solutions or every or draw or wants_answers or variant != AUTO):
        raise ValueError(
            "--count gives only a number, so it does not go with "
            "--first, --max-solutions, --all, --draw, -o, --to or --variant"
        )
    max_solutions = _solutions_to_seek(first, max_solutions, every)
    seconds(timeout)
    random_seed(seed)
    if threads is not None:
        thread_count(threads)
    chosen = variant_named(variant)
    inputs = input_files(files, encoding)
    for name in filter(None, (format, to)):
        registry.named(name)  # an unknown name is one error, and not one for each file
    target = destination(output, inputs)
    prints_answers = wants_answers and target is None
    if as_json and prints_answers:
        raise ValueError("--json takes standard output; name a file for the answers with -o")

    read, unread = _read(inputs, format, number, encoding, as_json)
    entries = [entry for entry in read if _is_taken(chosen, entry, as_json)]
    if not entries:
        return
    puzzles = [entry.puzzle for entry in entries]
    cores = min(thread_count(threads), len(puzzles)) if len(puzzles) > 1 else 1
    report = Report(
        puzzles=len(entries),
        unread=unread,
        refused=len(read) - len(entries),
        as_json=as_json,
        drawn=len(entries) <= FEW and not wants_answers if draw is None else draw,
        max_solutions=max_solutions,
        timeout=timeout,
    )
    if count:
        report_in_order(_counts(puzzles, timeout, cores), entries, report.add_count)
        return

    keeping: contextlib.AbstractContextManager[None] = contextlib.nullcontext()
    kept = None
    if wants_answers:
        from nonogram_fast._cli.answers import Answers

        answers = Answers(puzzles, target, to)
        keeping = saving(answers.write)
        kept = answers.results
    results = iter_results(
        puzzles,
        threads=cores,
        max_solutions=max_solutions,
        timeout=timeout,
        seed=seed,
        variant=variant,
    )
    verdicts = contextlib.redirect_stdout(sys.stderr if prints_answers else sys.stdout)
    with keeping, verdicts:
        report_in_order(results, entries, report.add, kept)
    with verdicts:
        report.finish()


def _counts(
    puzzles: Sequence[Puzzle], timeout: float | None, threads: int
) -> Generator[tuple[int, int | TimeoutError], None, None]:
    """The index of each puzzle as it finishes, with its number of solutions if time allows."""
    from nonogram_fast._search.counting import count_all

    def count(index: int, within: Budget) -> int | TimeoutError:
        try:
            return count_all(puzzles[index], None, Budget(timeout, within=within))
        except TimeoutError as error:
            return TimeoutError(str(error))  # without the frames, which hold the counter's cache

    sys.set_int_max_str_digits(0)  # a count can have more than Python's 4,300
    return run_tasks(count, range(len(puzzles)), threads)


def _solutions_to_seek(first: bool, max_solutions: int | None, every: bool) -> int | None:
    """None means all."""
    given = [first, every, max_solutions is not None]
    if given.count(True) > 1:
        raise ValueError("give only one of --first, --max-solutions and --all")
    if first:
        return 1
    if every:
        return None
    return max_solutions or UNIQUENESS_CHECK


def _read(
    files: Sequence[str],
    format: str | None,
    number: int | None,
    encoding: str | None,
    as_json: bool,
) -> tuple[list[Entry], int]:
    """The puzzles, and the number of files that could not be read. Those have been reported."""
    entries: list[Entry] = []
    unread = 0
    with progress_bar("Reading", len(files), progress=len(files) > 1) as advance:
        for file in files:
            try:
                entries += read_entries(file, format, number, encoding=encoding)
            except (ValueError, OSError, MissingExtra) as error:
                unread += 1
                _report_unread(file, error, as_json)
            advance(1)
    return entries, unread


def _report_unread(file: str, error: Exception, as_json: bool) -> None:
    command.complain(error)
    if as_json:
        message = f"{file}: {error.strerror}" if isinstance(error, OSError) else str(error)
        print_json({"file": file, "error": message})


def _is_taken(variant: Variant, entry: Entry, as_json: bool) -> bool:
    """Whether the variant can take a puzzle. If not, that is reported."""
    try:
        variant.check(entry.puzzle)
    except UnsupportedPuzzle as error:
        command.complain(f"{entry.name}: {error}")
        if as_json:
            print_json(origin(entry) | {"error": str(error)})
        return False
    return True
