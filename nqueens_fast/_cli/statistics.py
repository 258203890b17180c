"""`nqueens-fast by-square` and `sample`."""

import enum
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from numpy.typing import NDArray

import nqueens_fast as queens
from _fastcore.files import check_destination, write_atomically
from nqueens_fast._arrays import parts
from nqueens_fast._cli.boards import LineFormat, no_solution
from nqueens_fast._cli.notation import Lines, format_for, header, lines
from nqueens_fast._cli.options import AsJson, Output, Seed, Size, Threads, Timeout
from nqueens_fast._drawing.heat import colors, heats, to_heat_map


class Table(enum.StrEnum):
    """The formats for a number on each square."""

    text = "text"
    csv = "csv"
    json = "json"
    svg = "svg"


_TABLE_OF_SUFFIX = {".txt": Table.text, ".csv": Table.csv, ".json": Table.json, ".svg": Table.svg}
_SIZES_WITHOUT_SOLUTION = (2, 3)


def by_square(
    n: Size,
    style: Annotated[
        Table | None, typer.Option("--format", help="[default: text, or by the file's name]")
    ] = None,
    as_json: AsJson = False,
    output: Output = None,
    threads: Threads = None,
    timeout: Timeout = None,
) -> None:
    """Count the solutions with a queen on each square, and show them as a heat map."""
    style = Table.json if as_json else style or format_for(output, _TABLE_OF_SUFFIX)
    if output:
        check_destination(output)
    counts = queens.count_by_square(n, threads=threads, progress=True, timeout=timeout)
    if output:
        write_atomically(output, f"{_written(counts, style)}\n".encode())
    elif style == Table.text and sys.stdout.isatty():
        _print_in_color(counts)
    else:
        print(_written(counts, style))


def sample(
    n: Size,
    size: Annotated[int, typer.Argument(metavar="[SIZE]", help="How many boards to draw.")] = 1,
    seed: Seed = 0,
    style: LineFormat = Lines.text,
    as_json: AsJson = False,
    checkpoint: Annotated[
        Path | None, typer.Option(help="Take the count from this file, or record it there.")
    ] = None,
    threads: Threads = None,
    timeout: Timeout = None,
) -> None:
    """Draw random solutions, each exactly as likely as any other, and print one on each line."""
    if n in _SIZES_WITHOUT_SOLUTION:
        no_solution(n)
        return
    boards = queens.sample(
        n, size, seed=seed, threads=threads, progress=True, checkpoint=checkpoint, timeout=timeout
    )
    style = Lines.jsonl if as_json else style
    sys.stdout.write(header(n, style))
    for part in parts(boards):
        sys.stdout.write(lines(boards[part], style))


def _written(counts: NDArray[Any], style: Table) -> str:
    if style == Table.svg:
        return to_heat_map(counts)
    if style == Table.json:
        return json.dumps({"n": len(counts), "counts": counts.tolist()})
    if style == Table.csv:
        return "\n".join(",".join(map(str, row)) for row in counts.tolist())
    return "\n".join(" ".join(row) for row in _aligned(counts))


def _aligned(counts: NDArray[Any]) -> list[list[str]]:
    width = len(str(counts.max(initial=0)))
    return [[f"{count:>{width}}" for count in row] for row in counts.tolist()]


def _print_in_color(counts: NDArray[Any]) -> None:
    """Where the numbers are too wide for the terminal, they follow a map of plain squares."""
    from rich.console import Console
    from rich.text import Text

    console = Console()
    numbers = [[f"{number} " for number in row] for row in _aligned(counts)]
    do_fit = all(len("".join(row)) <= console.width for row in numbers)
    for row, row_heats in zip(numbers, heats(counts), strict=True):
        line = Text()
        for number, heat in zip(row, row_heats, strict=True):
            paint, ink = colors(heat)
            line.append(number if do_fit else "  ", f"{ink} on {paint}")
        console.print(line)
    if not do_fit:
        print(_written(counts, Table.text))
