"""`nqueens-fast count`, `symmetric` and `estimate`."""

import json
from pathlib import Path
from typing import Annotated, Any, cast

import typer

import nqueens_fast as queens
from _fastcore import checks
from _fastcore.budget import Budget
from _fastcore.progress import clock, rough_time, time_unit
from nqueens_fast._cli.cluster import connect
from nqueens_fast._cli.options import AsJson, Output, Seed, Threads, parse_shard, parse_sizes
from nqueens_fast._cli.tables import COUNT_COLUMNS, SYMMETRIC_COLUMNS, Format, planned_table
from nqueens_fast._ladder.variants import COLOR_SPLIT, VARIANTS, VariantName, checked
from nqueens_fast._runs.piece_index import Shard

Sizes = Annotated[
    str,
    typer.Argument(
        metavar="SIZES", help="A size such as 18, a range such as 4-18, or a list: 8,12-14."
    ),
]
TimeoutEach = Annotated[
    float | None, typer.Option(help="Give up when one size has taken this many seconds.")
]
TableFormat = Annotated[
    Format | None, typer.Option("--format", help="[default: text, or by the file's name]")
]


def count(
    sizes: Sizes,
    variant: Annotated[str, typer.Option(help=f"auto, or one of: {', '.join(VARIANTS)}.")] = "auto",
    threads: Threads = None,
    as_json: AsJson = False,
    style: TableFormat = None,
    output: Output = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="total|unique", help="What a b-file lists.  [default: total]"),
    ] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(help="Record finished work here, and resume from it.")
    ] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/K", help="Do only share I of K, counted from 1.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Count on a Dask cluster.")
    ] = None,
    timeout: TimeoutEach = None,
) -> None:
    """Count the solutions, in all and up to rotation and reflection."""
    numbers = parse_sizes(sizes)
    _, name = checked(max(numbers), variant)
    share = None if shard is None else parse_shard(shard)
    checks.seconds(timeout)  # all is checked before a cluster is asked
    if checkpoint and len(numbers) > 1:
        raise ValueError(f"a checkpoint holds one size, not {sizes}")
    if share and not checkpoint:
        raise ValueError(
            "--shard needs --checkpoint FILE, where the shard's work is kept for merge"
        )
    if name != COLOR_SPLIT and (checkpoint or scheduler is not None):
        raise ValueError(
            f"--checkpoint, --shard and --scheduler need the variant color-split, not {name}"
        )
    if share and (output or style or column):
        raise ValueError(
            "a shard has no counts for --output, --format or --column: merge gives them"
        )
    if output and checkpoint and output.resolve() == checkpoint.resolve():
        raise ValueError(f"{output} is the checkpoint; write the table to another file")
    table = planned_table(
        COUNT_COLUMNS, numbers, Format.jsonl if as_json else style, output, column
    )
    with connect(scheduler, threads) as (executor, workers):
        options: dict[str, Any] = {
            "threads": workers,
            "progress": True,
            "checkpoint": checkpoint,
            "executor": executor,
            "timeout": timeout,
        }
        for n in numbers:
            watch = Budget()  # its time leaves compiling out
            if share:
                queens.count_shard(n, share.number, share.of, **options)
                _print_shard(n, share, watch.elapsed(), as_json)
            else:
                counts = queens.count(n, variant=cast(VariantName, variant), **options)
                table.add({**counts.to_dict(), "seconds": watch.elapsed()})


def symmetric(
    sizes: Sizes,
    threads: Threads = None,
    as_json: AsJson = False,
    style: TableFormat = None,
    output: Output = None,
    column: Annotated[
        str | None,
        typer.Option(
            metavar="half_turn|quarter_turn", help="What a b-file lists.  [default: half_turn]"
        ),
    ] = None,
    timeout: TimeoutEach = None,
) -> None:
    """Count the solutions that a half turn, and a quarter turn, leave unchanged."""
    numbers = parse_sizes(sizes)
    style = Format.jsonl if as_json else style
    table = planned_table(SYMMETRIC_COLUMNS, numbers, style, output, column)
    for n in numbers:
        watch = Budget()
        counts = queens.count_symmetric(n, threads=threads, progress=True, timeout=timeout)
        table.add({**counts.to_dict(), "seconds": watch.elapsed()})


def estimate(
    sizes: Sizes,
    samples: Annotated[
        int, typer.Option(help="Tasks to sample. Four times as many halve the errors.")
    ] = 200,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
    timeout: TimeoutEach = None,
) -> None:
    """Predict the total, and the core times to count and to verify on this machine."""
    for row, n in enumerate(parse_sizes(sizes)):
        found = queens.estimate(
            n, samples=samples, seed=seed, threads=threads, progress=True, timeout=timeout
        )
        _print_estimate(found, as_json, header=row == 0)


def _print_shard(n: int, shard: Shard, seconds: float, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"n": n, "shard": shard.number, "shards": shard.of, "seconds": seconds}))
    else:
        finished = f"Shard {shard} of n = {n} is finished, after {clock(seconds)}."
        print(finished, "Add up the shards with merge.")


def _print_estimate(found: queens.Estimate, as_json: bool, header: bool) -> None:
    if as_json:
        print(json.dumps(found.to_dict()), flush=True)
        return
    if header:
        titles = f"{'Estimated total':<24}{'Estimated core time':<24}{'To verify':<14}With --all"
        print(f"{'N':>2}  {titles}")
    total = f"{found.total:.3g} +- {found.total_error:.2g}"
    counting = _with_error(found.seconds, found.seconds_error)
    verifying = rough_time(found.verify_seconds)
    verifying_all = _with_error(found.verify_all_seconds, found.verify_all_seconds_error)
    print(f"{found.n:>2}  {total:<24}{counting:<24}{verifying:<14}{verifying_all}", flush=True)


def _with_error(seconds: float, error: float) -> str:
    unit, size = time_unit(seconds)
    return f"{seconds / size:.3g} +- {error / size:.2g} {unit}"
