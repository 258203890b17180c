"""The flags FA, FB and FC of squares and of partial boards.

A board here is a tuple with a column for each of its n rows, or `EMPTY` where there is no queen.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from nqueens_fast._arrays import EMPTY

Board: TypeAlias = tuple[int, ...]
Square: TypeAlias = tuple[int, int]

ARRAYS = ("FA", "FB", "FC")
LINES = {"FA": "column", "FB": "falling diagonal", "FC": "rising diagonal"}
KEPT_BY = {"brute-force": (), "flags": ("FA",), "backtrack": ARRAYS, "bitmask": ARRAYS}
"""The arrays that each variant looks at before it places a queen."""


class Flag(NamedTuple):
    """One entry of one array, which stands for one line of the board."""

    array: str
    entry: int

    def __str__(self) -> str:
        return f"{self.array}[{self.entry}]"


class Attack(NamedTuple):
    """A queen, and the flag that she shares with some square."""

    queen: Square
    flag: Flag


def flags_of(square: Square, n: int) -> tuple[Flag, Flag, Flag]:
    """The flags of the three lines through a square."""
    row, column = square
    return Flag("FA", column), Flag("FB", row - column + n - 1), Flag("FC", row + column)


def queens_of(board: Board) -> Iterator[Square]:
    return ((row, column) for row, column in enumerate(board) if column != EMPTY)


def flag_arrays(board: Board) -> dict[str, tuple[bool, ...]]:
    """FA, FB and FC as the queens of a board set them."""
    n = len(board)
    arrays = {"FA": [False] * n, "FB": [False] * (2 * n - 1), "FC": [False] * (2 * n - 1)}
    for queen in queens_of(board):
        for array, entry in flags_of(queen, n):
            arrays[array][entry] = True
    return {name: tuple(array) for name, array in arrays.items()}


def attacks_on(square: Square, board: Board) -> list[Attack]:
    """The attacks on a square from the rows above it, in the order of `ARRAYS`."""
    row, column = square
    fa, fb, fc = flags_of(square, len(board))
    attacks = []
    for queen_row, queen_column in queens_of(board[:row]):
        distance = row - queen_row
        by_shift = {0: fa, distance: fb, -distance: fc}
        if flag := by_shift.get(column - queen_column):
            attacks.append(Attack((queen_row, queen_column), flag))
    return sorted(attacks, key=lambda attack: attack.flag)


def attacked_squares(board: Board) -> list[Square]:
    """The empty squares that share a row or a flag with a queen, in reading order."""
    n = len(board)
    fa, fb, fc = flag_arrays(board).values()
    return [
        (row, column)
        for row, queen in enumerate(board)
        for column in range(n)
        if column != queen
        and (queen != EMPTY or fa[column] or fb[row - column + n - 1] or fc[row + column])
    ]
