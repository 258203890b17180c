"""`nqueens-fast count`, `merge` and `estimate`."""

import json
import time
from pathlib import Path
from typing import Annotated, Any, cast

import typer

import nqueens_fast as queens
from _fastcore import checks, command
from _fastcore.progress import clock
from nqueens_fast._cli.cluster import connect
from nqueens_fast._cli.options import AsJson, Seed, Threads, Timeout, parse_shard, parse_sizes
from nqueens_fast._counts import Counts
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

_SECONDS_IN = {"years": 365.25 * 86400, "days": 86400, "hours": 3600, "min": 60}


def count(
    sizes: Sizes,
    variant: Annotated[str, typer.Option(help=f"auto, or one of: {', '.join(VARIANTS)}.")] = "auto",
    threads: Threads = None,
    as_json: AsJson = False,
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
    with connect(scheduler, threads) as (executor, workers):
        options: dict[str, Any] = {
            "threads": workers,
            "progress": True,
            "checkpoint": checkpoint,
            "executor": executor,
            "timeout": timeout,
        }
        for row, n in enumerate(numbers):
            started = time.perf_counter()
            if share:
                queens.count_shard(n, share.number, share.of, **options)
                _print_shard(n, share, time.perf_counter() - started, as_json)
            else:
                counts = queens.count(n, variant=cast(VariantName, variant), **options)
                _print_counts(counts, time.perf_counter() - started, as_json, header=row == 0)


def merge(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Checkpoints for one size. They may overlap."),
    ],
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
        command.complain(error)
        if list_missing:
            for name in error.missing():
                print(json.dumps({"missing": name}) if as_json else name)
        raise typer.Exit(command.UNANSWERED) from None
    _print_counts(counts, None, as_json, header=True)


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
    """Predict the total and the core time on this machine, each with its standard error."""
    for row, n in enumerate(parse_sizes(sizes)):
        found = queens.estimate(
            n, samples=samples, seed=seed, threads=threads, progress=True, timeout=timeout
        )
        _print_estimate(found, as_json, header=row == 0)


def _print_counts(counts: Counts, seconds: float | None, as_json: bool, header: bool) -> None:
    fields: dict[str, float] = {**counts.to_dict()}
    titles = f"{'N':>2} {'Total':>23} {'Unique':>22}"
    line = f"{counts.n:>2} {counts.total:>23} {counts.unique:>22}"
    if seconds is not None:
        fields["seconds"] = seconds
        titles += "   hh:mm:ss.ms"
        line += f"  {clock(seconds)}"
    if header and not as_json:
        print(titles)
    print(json.dumps(fields) if as_json else line, flush=True)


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
        print(f"{'N':>2}  {'Estimated total':<24}Estimated core time")
    unit, size = _time_unit(found.seconds)
    total = f"{found.total:.3g} +- {found.total_error:.2g}"
    core_time = f"{found.seconds / size:.3g} +- {found.seconds_error / size:.2g} {unit}"
    print(f"{found.n:>2}  {total:<24}{core_time}", flush=True)


def _time_unit(seconds: float) -> tuple[str, float]:
    """The largest unit of which a time has at least two, with its length in seconds."""
    for unit, size in _SECONDS_IN.items():
        if seconds >= 2 * size:
            return unit, size
    return "s", 1
