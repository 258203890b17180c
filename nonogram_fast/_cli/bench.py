"""`nonogram-fast bench`: a comparison of solvers on files, folders and generated sets."""

import functools
import sys
from typing import Annotated, cast

import typer

from _fastcore.comparing import options
from _fastcore.extras import MissingExtra
from _fastcore.text import printable
from nonogram_fast._cli.inputs import EncodingOption, FormatOption
from nonogram_fast._comparing.gathering import Origin, files_in, gather
from nonogram_fast._comparing.generating import SETS, SetName, puzzle_set
from nonogram_fast._comparing.interface import CATALOG, SAT, compare, require_sat
from nonogram_fast._solving.variants import VARIANTS

_SAMPLE_SECONDS = 1.0  # the simple variants run out of time on some, and so decide the wait

_PATHS = typer.Argument(metavar="PATH", help="Puzzle files, or folders of them.")
_SETS = typer.Option(
    "--set", metavar="NAME", help=f"Add a generated set: {', '.join(SETS)}. May be repeated."
)
_EVERY = typer.Option(metavar="K", min=1, help="Take every K-th of the puzzles.")
_FIRST = typer.Option("--first", help="Stop at the first solution, without checking uniqueness.")
_TIMEOUT = typer.Option(
    metavar="S", help="End a solver after so long on one puzzle (10, or 1 if no puzzles are named)."
)
_SEED = typer.Option(metavar="N", help="The seed for each solver that takes one.")
_THREADS = typer.Option(metavar="T", help="Threads for those of your solvers that take them.")


def bench(
    paths: Annotated[list[str] | None, _PATHS] = None,
    sets: Annotated[list[str] | None, _SETS] = None,
    solvers: options.SolverOption = None,
    twins: options.TwinsOption = False,
    every: Annotated[int, _EVERY] = 1,
    first: Annotated[bool, _FIRST] = False,
    timeout: Annotated[float | None, _TIMEOUT] = None,
    repeat: options.RepeatOption = options.REPEAT,
    seed: Annotated[int, _SEED] = 0,
    threads: Annotated[int, _THREADS] = 1,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    outputs: options.OutputOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Time the variants, their twins and your own solvers, and check their answers.

    By itself, this compares all variants and the SAT baseline, sat, on the generated set sample.
    A command gets the puzzle as a file: {non}, {nin}, {mk}, {cwd}, {xml} or {json}.
    """
    options.check_outputs(outputs or (), list(files_in(paths or ())))
    chosen = options.parse_solvers(solvers or _usual_solvers(), twins, CATALOG)
    origins: list[Origin] = list(paths or ())
    for name in sets or ([] if paths else ["sample"]):
        origins += puzzle_set(cast(SetName, name))
    puzzles = list(gather(origins, format, encoding, _left_out).items())
    if len(puzzles) < every:
        raise ValueError(f"--every must be at most {len(puzzles):,}, the number of puzzles")
    usual_timeout = options.TIMEOUT if paths or sets else _SAMPLE_SECONDS
    comparing = functools.partial(
        compare,
        dict(puzzles[every - 1 :: every]),
        chosen,
        timeout=usual_timeout if timeout is None else timeout,
        repeat=repeat,
        threads=threads,
        progress=True,
        max_solutions=1 if first else 2,
        seed=seed,
    )
    options.report(comparing, outputs or (), as_json)


def _usual_solvers() -> list[str]:
    try:
        require_sat()
    except MissingExtra as error:
        _left_out(error)
        return list(VARIANTS)
    return [*VARIANTS, SAT]


def _left_out(error: Exception) -> None:
    print(f"left out: {printable(str(error))}", file=sys.stderr)
