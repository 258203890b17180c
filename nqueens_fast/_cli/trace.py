"""`nqueens-fast trace`."""

import json
import sys
from typing import Annotated, cast

import typer

import nqueens_fast as queens
from nqueens_fast._cli.options import AsJson, Size, Timeout
from nqueens_fast._tracing.interface import DEFAULT_LIMIT
from nqueens_fast._tracing.recording import TWINS, TracedName


def trace(
    n: Size,
    variant: Annotated[
        str, typer.Option(metavar="NAME", help=f"One of {', '.join(TWINS)}.")
    ] = "backtrack",
    limit: Annotated[int, typer.Option(help="Stop after this many steps.")] = DEFAULT_LIMIT,
    boards: Annotated[
        bool, typer.Option(help="Draw the board and the flags after each step.")
    ] = True,
    as_json: AsJson = False,
    timeout: Timeout = None,
) -> None:
    """Show the search step by step: each queen placed or removed, and each square rejected.

    Q is a queen and x an attacked square. The square at work and its flags stand in brackets.
    """
    search = queens.trace(n, variant=cast(TracedName, variant), limit=limit, timeout=timeout)
    if as_json:
        for number, step in enumerate(search.steps, 1):
            print(json.dumps({"step": number, **step.to_dict()}))
        if not search.complete:
            print(search.conclusion, file=sys.stderr)
        return
    for sentence, step in zip(search._numbered_sentences(), search.steps, strict=True):
        print(f"{sentence.lstrip()}\n{step.to_text()}\n" if boards else sentence)
    print(search.conclusion)
