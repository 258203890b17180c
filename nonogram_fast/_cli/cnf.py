"""`nonogram-fast cnf`."""

from pathlib import Path
from typing import Annotated

import typer

import nonogram_fast as nonograms
from _fastcore.checks import seconds
from _fastcore.files import write_atomically
from nonogram_fast._cli.inputs import (
    EncodingOption,
    FileArgument,
    FormatOption,
    NumberOption,
    or_standard_input,
    read_puzzle,
)
from nonogram_fast._cli.outputs import destination
from nonogram_fast._cnf import check_size, to_cnf
from nonogram_fast._model import Grid, Puzzle, Status

_EXCLUDE = typer.Option("--exclude-solution", help="Find a solution, if any, and rule it out.")
_OUTPUT = typer.Option("--output", "-o", help="The file to write.  [default: standard output]")
_TIMEOUT = typer.Option(metavar="S", help="Give up the search for a solution after S seconds.")


def cnf(
    file: FileArgument = None,
    exclude_solution: Annotated[bool, _EXCLUDE] = False,
    output: Annotated[Path | None, _OUTPUT] = None,
    timeout: Annotated[float | None, _TIMEOUT] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    number: NumberOption = None,
) -> None:
    """Write a puzzle as DIMACS, so that a SAT solver can check a verdict."""
    seconds(timeout)
    inputs = or_standard_input([file] if file else None)
    target = destination(output, inputs)
    puzzle = read_puzzle(inputs[0], format, number, None, encoding)
    check_size(puzzle)
    text = to_cnf(puzzle, exclude=_a_solution(puzzle, timeout) if exclude_solution else ())
    if target is None:
        print(text, end="")
    else:
        write_atomically(target, text.encode())


def _a_solution(puzzle: Puzzle, timeout: float | None) -> tuple[Grid, ...]:
    result = nonograms.solve(puzzle, max_solutions=1, timeout=timeout)
    if result.status == Status.STOPPED:
        raise TimeoutError(f"no solution was found to rule out: {result.reason}")
    return result.solutions
