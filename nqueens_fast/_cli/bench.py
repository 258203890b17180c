"""`nqueens-fast bench`: how far each variant gets in a second, or a comparison over sizes."""

import contextlib
import json
import math
from typing import Annotated

import typer

from _fastcore.comparing import options
from _fastcore.comparing.bench import Bench
from _fastcore.comparing.comparison import Comparison, check_destination
from _fastcore.comparing.problems import OK
from _fastcore.comparing.rows import Row, as_row
from nqueens_fast._cli.options import parse_sizes
from nqueens_fast._comparing.interface import CATALOG, compare
from nqueens_fast._comparing.sizes import WORK, Size
from nqueens_fast._ladder.variants import VARIANTS, Variant

_USUAL_SIZES = "8-12"
_FIRST_SIZE = 8
_LEAST_GROWTH = 3.0  # no variant takes much less than this many times as long for the next n
_REPEAT_SECONDS = 0.05  # a quicker count is repeated, and its best time is taken
_MOST_ROUNDS = 20

_SIZES = typer.Argument(metavar="SIZES", help="Compare at these sizes, such as 8-14 or 8,12,16.")
_SECONDS = typer.Option(
    metavar="S", help="The time that one count of the quick table should take at most (1)."
)
_TIMEOUT = typer.Option(metavar="S", help="End a count of a comparison after so long (10).")


def bench(
    sizes: Annotated[list[str] | None, _SIZES] = None,
    solvers: options.SolverOption = None,
    twins: options.TwinsOption = False,
    timeout: Annotated[float | None, _TIMEOUT] = None,
    repeat: options.RepeatOption = None,
    seconds: Annotated[float | None, _SECONDS] = None,
    threads: Annotated[int, typer.Option(metavar="T", help="Threads for each count.")] = 1,
    outputs: options.OutputOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Time the variants, their twins and your own counters, and check their answers.

    By itself, this prints a quick table of the largest n that each variant counts in about a
    second. With SIZES, --solver, --twins, --timeout or --repeat, it compares solvers size by size,
    from 8 to 12 unless SIZES says otherwise. A command gets the size as {n}.
    """
    for path in outputs or ():
        check_destination(path)
    if not (sizes or solvers or twins) and timeout is None and repeat is None:
        comparison = _quick_table(1.0 if seconds is None else seconds, threads, as_json)
    elif seconds is not None:
        raise ValueError("--seconds is for the quick table; a comparison takes --timeout")
    else:
        comparison = compare(
            parse_sizes(",".join(sizes or [_USUAL_SIZES])),
            options.parse_solvers(solvers or VARIANTS, twins, CATALOG),
            timeout=options.TIMEOUT if timeout is None else timeout,
            repeat=options.REPEAT if repeat is None else repeat,
            threads=threads,
            progress=True,
        )
        options.show(comparison, as_json)
    options.finish(comparison, outputs or ())


def _quick_table(seconds: float, threads: int, as_json: bool) -> Comparison:
    """Print how far each variant gets, and its gain at the largest n of the one before it."""
    if not 0 < seconds < math.inf:
        raise ValueError(f"--seconds must be a number above 0, not {seconds}")
    patience = min(_REPEAT_SECONDS, seconds)
    bench = Bench(repeat=_MOST_ROUNDS, threads=threads, progress=True, patience=patience)
    if not as_json:
        titles = f"{'Variant':<12}{'N':>3}{'Total':>20}{'Seconds':>10}  Speed against the row above"
        print(titles, flush=True)
    rows: list[Row] = []
    with contextlib.closing(bench):
        for variant in VARIANTS.values():
            above = rows[-1] if rows else None
            least_n = above["problem"] if above else _FIRST_SIZE
            climbed = _climb(bench, variant, least_n, seconds)
            gain = above["seconds"] / climbed[least_n]["seconds"] if above else None
            rows += climbed.values()
            print(_json(rows[-1], gain) if as_json else _line(rows[-1], gain, least_n), flush=True)
    return Comparison(rows)


def _climb(bench: Bench, variant: Variant, least_n: int, seconds: float) -> dict[int, Row]:
    """The row for each n, up to `least_n` and on to the last that seems to fit `seconds`."""
    solver = CATALOG.solver(variant.name)
    rows: dict[int, Row] = {}
    for n in range(_FIRST_SIZE, variant.max_n + 1):
        outcome = bench.measure(solver, Size(n))
        if outcome.status != OK:
            raise ArithmeticError(f"{variant.name} fails at n = {n}: {outcome.reason}")
        rows[n] = as_row(variant.name, n, outcome, WORK)
        time = rows[n]["seconds"]
        growth = max(_LEAST_GROWTH, time / rows[n - 1]["seconds"]) if n > _FIRST_SIZE else n
        if n >= least_n and time * growth > seconds:
            break
    return rows


def _json(row: Row, gain: float | None) -> str:
    names = {"variant": "solver", "n": "problem", "total": "solutions", "seconds": "seconds"}
    fields = {name: row[key] for name, key in names.items()}
    return json.dumps({**fields, "gain": gain, "nodes": row["nodes"]})


def _line(row: Row, gain: float | None, compared_at: int) -> str:
    line = f"{row['solver']:<12}{row['problem']:>3}{row['solutions']:>20,}{row['seconds']:>10.3f}"
    return f"{line}  {gain:,.1f} times at n = {compared_at}" if gain else line
