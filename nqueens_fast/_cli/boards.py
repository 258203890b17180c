"""`nqueens-fast list`, `find`, `show` and `view`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from _fastcore.checks import whole_number
from _fastcore.command import fail
from _fastcore.files import check_destination, write_atomically
from nqueens_fast._arrays import padded, read_partial_boards
from nqueens_fast._boards.listing import MAX_LISTED_SIZE, first, iter_solutions
from nqueens_fast._boards.positions import count_completions, find
from nqueens_fast._cli.notation import (
    DRAWING_OF_SUFFIX,
    Drawing,
    Lines,
    Notation,
    drawn,
    drawn_position,
    format_for,
    header,
    lines,
)
from nqueens_fast._cli.options import (
    AsJson,
    Output,
    Size,
    Timeout,
    load_position,
    parse_numbers,
    parse_squares,
)
from nqueens_fast._drawing.look import MAX_DRAWN_SQUARES, check_drawable

Unique = Annotated[
    bool,
    typer.Option("--unique/--all", help="Keep one of the boards that turn or mirror each other."),
]
Queens = Annotated[
    list[str] | None, typer.Option(metavar="ROW,COLUMN", help="A placed queen. May repeat.")
]
Blocked = Annotated[
    list[str] | None, typer.Option(metavar="ROW,COLUMN", help="A barred square. May repeat.")
]
PositionFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A drawn board or FEN, or - for standard input. It gives N."),
]
OptionalSize = Annotated[int | None, typer.Argument(metavar="N", help="The size of the board.")]
LineFormat = Annotated[Lines, typer.Option("--format", help="How to write a board.")]

_DEFAULT_SIZE = 8


def list_boards(
    n: OptionalSize = None,
    queen: Queens = None,
    block: Blocked = None,
    position: PositionFile = None,
    unique: Unique = False,
    limit: Annotated[int | None, typer.Option(help="Stop after this many boards.")] = None,
    style: LineFormat = Lines.text,
    as_json: AsJson = False,
    timeout: Timeout = None,
) -> None:
    """Stream the solutions, one on each line: the queen's column in every row, from 0."""
    n, queens, blocked = _given(n, queen, block, position)
    batches = iter_solutions(n, queens=queens, blocked=blocked, unique=unique, timeout=timeout)
    limit = None if limit is None else whole_number(limit, "--limit", 0)
    style = Lines.jsonl if as_json else style
    sys.stdout.write(header(n, style))
    for batch in first(batches, limit):
        print(lines(batch, style), end="", flush=True)


def find_board(
    n: OptionalSize = None,
    queen: Queens = None,
    block: Blocked = None,
    position: PositionFile = None,
    seed: Annotated[
        int | None, typer.Option(help="Find a random board, the same for equal seeds.")
    ] = None,
    timeout: Timeout = None,
    count: Annotated[bool, typer.Option("--count", help="Count all such boards instead.")] = False,
    style: Annotated[
        Notation, typer.Option("--format", help="How to write the board.")
    ] = Notation.text,
    as_json: AsJson = False,
) -> None:
    """Find one solution of any size, with queens already placed or squares blocked.

    Rows and columns count from 0.
    """
    n, queens, blocked = _given(n, queen, block, position)
    if count:
        if seed is not None:
            raise ValueError("--count takes no --seed")
        print(count_completions(n, queens=queens, blocked=blocked, progress=True, timeout=timeout))
        return
    style = Notation.jsonl if as_json else style
    if style in (Notation.grid, Notation.svg):
        check_drawable(n, 1)
    board = find(n, queens=queens, blocked=blocked, seed=seed, timeout=timeout)
    if board is None:
        no_solution(n, " that fits these queens and blocked squares" if queens or blocked else "")
        if style == Notation.jsonl:
            print(json.dumps(None))
    elif style.name in Drawing.__members__:
        print(drawn(board, Drawing(style)))
    else:
        sys.stdout.write(header(n, Lines(style)) + lines(board[None], Lines(style)))


def _given(
    n: int | None, queen: list[str] | None, block: list[str] | None, file: Path | None
) -> tuple[int, Sequence[Sequence[int]], Sequence[Sequence[int]]]:
    """The size, the queens and the blocked squares. The options add to those of a position."""
    queens = parse_squares(queen, "--queen")
    blocked = parse_squares(block, "--block")
    if file is not None:
        position = load_position(file, n)
        return position.n, [*position.queens, *queens], [*position.blocked, *blocked]
    if n is None:
        raise ValueError("give the size N, or a board with --position FILE")
    return n, queens, blocked


def show(
    n: Annotated[
        int | None, typer.Argument(metavar="N", help="The size of the board.  [default: 8]")
    ] = None,
    unique: Unique = False,
    limit: Annotated[int, typer.Option(help="Draw at most this many boards.")] = 12,
    board: Annotated[
        str | None,
        typer.Option(metavar="COLUMNS", help="Draw this board, such as 1,3,0,2. -1 is no queen."),
    ] = None,
    position: PositionFile = None,
    style: Annotated[
        Drawing | None, typer.Option("--format", help="[default: grid, or svg for a .svg file]")
    ] = None,
    output: Output = None,
    timeout: Timeout = None,
) -> None:
    """Draw the first solutions, or a given board or position."""
    style = style or format_for(output, DRAWING_OF_SUFFIX)
    if output:
        check_destination(output, [position] if position else [])
    if position is not None:
        if board is not None:
            raise ValueError("give --board or --position, not both")
        _put_out(drawn_position(load_position(position, n), style), output)
        return
    if board is not None:
        columns = parse_numbers(board, "--board", "1,3,0,2")
        _put_out(drawn(padded(*read_partial_boards(columns, n)), style), output)
        return
    n = whole_number(_DEFAULT_SIZE if n is None else n, "N", 1, MAX_LISTED_SIZE)
    limit = whole_number(limit, "--limit", 1, MAX_DRAWN_SQUARES // n**2)
    batches = []
    try:
        for batch in first(iter_solutions(n, unique=unique, timeout=timeout), limit + 1):
            batches.append(batch)
    finally:  # a stopped search draws what it has found
        if batches:
            boards = np.concatenate(batches)[:limit]
            _put_out(drawn(boards[0] if len(boards) == 1 else boards, style), output)
    if not batches:
        no_solution(n)
    if sum(map(len, batches)) > limit and sys.stderr.isatty():
        print("\nThere are more solutions: raise --limit to see them.", file=sys.stderr)


def _put_out(drawing: str, output: Path | None) -> None:
    if output:
        write_atomically(output, f"{drawing}\n".encode())
    else:
        print(drawing, flush=True)


def view(n: Size = _DEFAULT_SIZE, unique: Unique = True) -> None:
    """Page through the solutions in a window."""
    n = whole_number(n, "N", 1, MAX_LISTED_SIZE)
    instead = f"To draw the boards in the terminal, run: nqueens-fast show {n}"
    try:
        from tkinter import TclError

        from nqueens_fast._cli.viewer import Viewer
    except ImportError as error:
        raise OSError(
            f"the window needs Tk, which this Python lacks ({error}). {instead}"
        ) from error
    try:
        window = Viewer(n, unique)
    except TclError as error:
        raise OSError(f"the window cannot be opened ({error}). {instead}") from error
    window.mainloop()


def no_solution(n: int, condition: str = "") -> None:
    fail()
    print(f"There is no solution for n = {n}{condition}.", file=sys.stderr)
