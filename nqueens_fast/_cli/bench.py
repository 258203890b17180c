"""`nqueens-fast bench`: a comparison of counters over sizes."""

import functools
from typing import Annotated

import typer

from _fastcore.comparing import options
from nqueens_fast._cli.options import parse_sizes
from nqueens_fast._comparing.interface import CATALOG, compare
from nqueens_fast._ladder.variants import VARIANTS

_USUAL_SIZES = "8-12"
_QUICK_SECONDS = 1.0  # the simplest variants run out of time, and so decide the wait

_SIZES = typer.Argument(metavar="SIZES", help=f"Such as 8-14 or 8,12,16 ({_USUAL_SIZES}).")
_TIMEOUT = typer.Option(
    metavar="S", help="End a count after so long (10, or 1 if neither sizes nor solvers are named)."
)


def bench(
    sizes: Annotated[list[str] | None, _SIZES] = None,
    solvers: options.SolverOption = None,
    twins: options.TwinsOption = False,
    timeout: Annotated[float | None, _TIMEOUT] = None,
    repeat: options.RepeatOption = options.REPEAT,
    threads: Annotated[int, typer.Option(metavar="T", help="Threads for each count.")] = 1,
    outputs: options.OutputOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Time the variants, their twins and your own counters, and check their answers.

    By itself, this compares all variants. A command gets the size as {n}.
    """
    options.check_outputs(outputs or ())
    usual_timeout = options.TIMEOUT if sizes or solvers else _QUICK_SECONDS
    comparing = functools.partial(
        compare,
        parse_sizes(",".join(sizes or [_USUAL_SIZES])),
        options.parse_solvers(solvers or VARIANTS, twins, CATALOG),
        timeout=usual_timeout if timeout is None else timeout,
        repeat=repeat,
        threads=threads,
        progress=True,
    )
    options.report(comparing, outputs or (), as_json)
