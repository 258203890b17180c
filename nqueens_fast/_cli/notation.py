"""How the commands write boards: a line for each, or a drawing."""

import enum
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._arrays import EMPTY
from nqueens_fast._boards.reading import Position
from nqueens_fast._drawing.look import check_drawable
from nqueens_fast._drawing.svg import position_svg, to_svg
from nqueens_fast._drawing.text import GAP, position_text, to_fen, to_text


class Lines(enum.StrEnum):
    """The formats with one line for each board."""

    text = "text"
    csv = "csv"
    jsonl = "jsonl"
    fen = "fen"


class Drawing(enum.StrEnum):
    """The formats for looking at."""

    grid = "grid"
    fen = "fen"
    svg = "svg"


class Notation(enum.StrEnum):
    """The formats for a single board: all of the above."""

    text = "text"
    csv = "csv"
    jsonl = "jsonl"
    fen = "fen"
    grid = "grid"
    svg = "svg"


Format = TypeVar("Format")

DRAWING_OF_SUFFIX = {".txt": Drawing.grid, ".fen": Drawing.fen, ".svg": Drawing.svg}


def format_for(output: Path | None, by_suffix: Mapping[str, Format]) -> Format:
    """The format that a file's name asks for. Without a suffix, or a file, it is that of text."""
    suffix = (output.suffix.lower() if output else "") or ".txt"
    if suffix not in by_suffix:
        *others, last = by_suffix
        raise ValueError(
            f"the output is a {', '.join(others)} or {last} file, not {suffix}; "
            "for another name, give --format"
        )
    return by_suffix[suffix]


def drawn(boards: NDArray[Any], style: Drawing) -> str:
    if style == Drawing.svg:
        return to_svg(boards)
    if style == Drawing.fen:
        return "\n".join(to_fen(np.atleast_2d(boards)))
    board_width = 2 * boards.shape[-1] - 1
    across = (shutil.get_terminal_size().columns + len(GAP)) // (board_width + len(GAP))
    return to_text(boards, across=max(1, across))


def drawn_position(position: Position, style: Drawing) -> str:
    board = np.full(position.n, EMPTY)
    for row, column in position.queens:
        if board[row] != EMPTY:
            raise ValueError(f"row {row} has two queens, and a drawing holds one a row")
        board[row] = column
    if not position.blocked:
        return drawn(board, style)
    if style == Drawing.fen:
        raise ValueError("FEN has no sign for a blocked square; use --format grid or svg")
    check_drawable(position.n, 1)
    draw = position_svg if style == Drawing.svg else position_text
    return draw(board, position.blocked)


def header(n: int, style: Lines) -> str:
    if style != Lines.csv:
        return ""
    return ",".join(f"row{row}" for row in range(n)) + "\n"


def lines(boards: NDArray[Any], style: Lines) -> str:
    """A line for each board. NumPy lays them out, as Python would fall far behind the search."""
    count, n = boards.shape
    if style == Lines.fen:
        return "\n".join(to_fen(boards)) + "\n"
    separator = " " if style == Lines.text else ","
    opening, closing = ("[", "]\n") if style == Lines.jsonl else ("", "\n")
    # Every word is padded to one width with zero bytes, which are then dropped.
    numbers = np.arange(n).astype(f"S{len(str(n))}")
    words = np.empty((count, n + 2), f"S{numbers.itemsize + 1}")
    words[:, 0] = opening
    words[:, 1:-1] = np.strings.add(separator.encode(), numbers)[boards]
    if n:
        words[:, 1] = numbers[boards[:, 0]]  # the first has no separator
    words[:, -1] = closing
    return words.tobytes().replace(b"\0", b"").decode()
