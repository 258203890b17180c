"""Boards as characters."""

from collections.abc import Iterable
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from _fastcore.checks import whole_number
from nqueens_fast._arrays import (
    EMPTY,
    ManyBoards,
    OneBoard,
    PartialBoards,
    padded,
    read_partial_boards,
)
from nqueens_fast._drawing.look import read_drawable

GAP = "    "


def to_text(
    board: PartialBoards, *, n: SupportsIndex | None = None, across: SupportsIndex = 1
) -> str:
    """A grid with `Q` for a queen and `.` for an empty square. A batch has rows of `across`.

    A row with -1 or None has no queen. With `n`, the board may lack its last rows.

    >>> print(queens.to_text([1, None, 0], n=4))
    . Q . .
    . . . .
    Q . . .
    . . . .
    """
    boards = np.atleast_2d(read_drawable(board, n))
    across = whole_number(across, "across", 1)
    grids = [list(map(" ".join, table)) for table in cells(boards).tolist()]
    paragraphs = []
    for start in range(0, len(grids), across):
        lines = map(GAP.join, zip(*grids[start : start + across], strict=True))
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def position_text(board: NDArray[Any], blocked: Iterable[tuple[int, int]]) -> str:
    """One board, with `x` on its blocked squares."""
    table = cells(board)
    for square in blocked:
        table[square] = "x"
    return "\n".join(map(" ".join, table.tolist()))


def cells(boards: NDArray[Any]) -> NDArray[np.str_]:
    """[row, column], or [board, row, column] for a batch: the character of each square."""
    return np.where(boards[..., None] == np.arange(boards.shape[-1]), "Q", ".")


@overload
def to_fen(board: OneBoard, *, n: SupportsIndex | None = None) -> str: ...
@overload
def to_fen(board: ManyBoards, *, n: SupportsIndex | None = None) -> list[str]: ...
@overload
def to_fen(board: PartialBoards, *, n: SupportsIndex | None = None) -> str | list[str]: ...
def to_fen(board: PartialBoards, *, n: SupportsIndex | None = None) -> str | list[str]:
    """The placement field of Forsyth-Edwards Notation, row 0 first. A batch gives a list.

    The board may be partial, as for `to_text`.

    >>> queens.to_fen([1, 3, 0, 2])
    '1Q2/3Q/Q3/2Q1'
    """
    boards, n = read_partial_boards(board, n)
    ranks = {column: f"{column or ''}Q{n - 1 - column or ''}" for column in range(n)}  # no "0"
    ranks[EMPTY] = str(n)
    batch = np.atleast_2d(padded(boards, n)).tolist()
    fens = ["/".join([ranks[column] for column in columns]) for columns in batch]
    return fens if boards.ndim == 2 else fens[0]
