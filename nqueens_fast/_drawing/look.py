"""What the drawings share: colors, the shape of a queen, and the most that they hold."""

from typing import Any

from numpy.typing import NDArray

from nqueens_fast._arrays import PartialBoards, padded, read_partial_boards

MAX_DRAWN_SIZE = 1000
MAX_DRAWN_SQUARES = 10_000_000

LIGHT = "#f2e4c9"
DARK = "#b98d63"
INK = "#23201e"
PAPER = "#ffffff"

# A queen on a square of side 1: polygons of (x, y) points, and a pearl on each point of her crown.
PEARLS = ((0.16, 0.31), (0.32, 0.21), (0.5, 0.17), (0.68, 0.21), (0.84, 0.31))
PEARL_RADIUS = 0.055
_NOTCHES = ((0.35, 0.53), (0.44, 0.5), (0.56, 0.5), (0.65, 0.53), (0.72, 0.72))
_ZIGZAG = [point for pair in zip(PEARLS, _NOTCHES, strict=True) for point in pair]
_CROWN = ((0.28, 0.72), *_ZIGZAG)
_BASE = ((0.28, 0.76), (0.72, 0.76), (0.77, 0.87), (0.23, 0.87))
POLYGONS = (_CROWN, _BASE)


def read_drawable(board: PartialBoards, n: object) -> NDArray[Any]:
    """A board or a batch with all its rows, that is small enough to draw square by square."""
    boards, n = read_partial_boards(board, n)
    check_drawable(n, len(boards) if boards.ndim == 2 else 1)
    return padded(boards, n)


def check_drawable(n: int, boards: int) -> None:
    if n > MAX_DRAWN_SIZE:
        raise ValueError(f"boards up to n = {MAX_DRAWN_SIZE:,} can be drawn, not n = {n:,}")
    if boards * n**2 > MAX_DRAWN_SQUARES:
        most = MAX_DRAWN_SQUARES // n**2
        raise ValueError(f"at most {most:,} boards of n = {n} fit a drawing, not {boards:,}")
