"""Boards as SVG, which needs no chess font: one board, or a gallery with each board's index.

A board is a stack of *layers*, such as `checkers` and `queens`, in which a square has side 1 and
(x, y) is (column, row). `stacked` puts them on the page, and other pictures can add their own.
"""

import html
import math
from collections.abc import Iterable
from typing import Any, SupportsIndex

from numpy.typing import NDArray

from _fastcore.checks import whole_number
from nqueens_fast._arrays import EMPTY, PartialBoards
from nqueens_fast._drawing.look import (
    DARK,
    INK,
    LIGHT,
    PAPER,
    PEARL_RADIUS,
    PEARLS,
    POLYGONS,
    read_drawable,
)

# Lengths are in pixels. Squares shrink to fit a board's usual side, but only down to a least size.
_SQUARE = 40
_SIDE = 640
_GALLERY_SQUARE = 15
_GALLERY_SIDE = 396  # two fit the gallery's width
_LEAST_GALLERY_SIDE = 60  # leaves room for the caption
_LEAST_SQUARE = 2
_GALLERY_WIDTH = 840
_MARGIN = 12
_CAPTION = 16
_DESCENDER = 2


def to_svg(
    board: PartialBoards, *, n: SupportsIndex | None = None, across: SupportsIndex | None = None
) -> str:
    """An SVG document. A batch gives a gallery in rows of `across`, or of what fits a page.

    A row with -1 or None has no queen. With `n`, the board may lack its last rows.

    >>> queens.to_svg([0, 4, 7], n=8).count("<use")
    3
    """
    boards = read_drawable(board, n)
    across = None if across is None else whole_number(across, "across", 1)
    if boards.ndim == 2:
        return gallery(boards, across)
    n = len(boards)
    side = board_side(n)
    return document(side, side, f"{n} queens", [_board(boards, 0, 0, side)])


def position_svg(board: NDArray[Any], blocked: Iterable[tuple[int, int]]) -> str:
    """One board, with a cross on each blocked square."""
    n = len(board)
    side = board_side(n)
    strokes = "".join(f"M{column}.3 {row}.3l.4 .4m0 -.4l-.4 .4" for row, column in blocked)
    crosses = f'<path d="{strokes}" stroke="{INK}" stroke-width="0.06"/>'
    picture = stacked(n, [checkers(n), crosses, queens(board)], 0, 0, side)
    return document(side, side, f"{n} queens", [picture])


def board_side(n: int) -> int:
    """The pixels along a board that is drawn alone."""
    return max(min(_SQUARE * n, _SIDE), _LEAST_SQUARE * n, 1)


def gallery(boards: NDArray[Any], across: int | None, footer: str = "") -> str:
    count, n = boards.shape
    side = max(min(_GALLERY_SQUARE * n, _GALLERY_SIDE), _LEAST_SQUARE * n, _LEAST_GALLERY_SIDE)
    step_x = side + _MARGIN
    step_y = side + _CAPTION + _MARGIN
    if across is None:
        across = (_GALLERY_WIDTH - _MARGIN) // step_x
    across = max(1, min(count, across))
    width = _MARGIN + across * step_x
    height = _MARGIN + math.ceil(count / across) * step_y + (_CAPTION if footer else 0)

    parts = [f'<rect width="{width}" height="{height}" fill="{PAPER}"/>']
    for index, board in enumerate(boards):
        row, column = divmod(index, across)
        x = _MARGIN + column * step_x
        y = _MARGIN + row * step_y
        parts.append(_board(board, x, y, side))
        parts.append(caption(x + side / 2, y + side + _CAPTION - _DESCENDER, str(index)))
    if footer:
        parts.append(caption(width / 2, height - _MARGIN, footer))
    return document(width, height, f"{count:,} boards of {n} queens", parts)


def _board(board: NDArray[Any], x: int, y: int, side: int) -> str:
    n = len(board)
    return stacked(n, [checkers(n), queens(board)], x, y, side)


def stacked(n: int, layers: list[str], x: int, y: int, side: int) -> str:
    """The layers of a board, lowest first, with their corner at (x, y) and `side` pixels wide."""
    return f'<g transform="translate({x} {y}) scale({side / max(n, 1):g})">{"".join(layers)}</g>'


def checkers(n: int) -> str:
    """The layer of the squares. The dark ones lie in an odd row or an odd column, but not both."""
    stripes = "".join(f"M0 {line}h{n}v1H0zM{line} 0v{n}h1V0z" for line in range(1, n, 2))
    return (
        f'<rect width="{n}" height="{n}" fill="{LIGHT}"/>'
        f'<path d="{stripes}" fill="{DARK}" fill-rule="evenodd"/>'
    )


def queens(board: NDArray[Any]) -> str:
    """The layer of a board's queens."""
    return "".join(
        f'<use href="#nqueens-queen" x="{column}" y="{row}"/>'
        for row, column in enumerate(board.tolist())
        if column != EMPTY
    )


def caption(x: float, y: int, text: str) -> str:
    """A line of text that is centered on x and stands on y, in pixels."""
    style = f'font-family="sans-serif" font-size="12" text-anchor="middle" fill="{INK}"'
    return f'<text x="{x}" y="{y}" {style}>{html.escape(text)}</text>'


def _queen() -> str:
    outlines = [" ".join(f"{x},{y}" for x, y in points) for points in POLYGONS]
    polygons = "".join(f'<polygon points="{outline}"/>' for outline in outlines)
    pearls = "".join(f'<circle cx="{x}" cy="{y}" r="{PEARL_RADIUS}"/>' for x, y in PEARLS)
    return f'<g id="nqueens-queen" fill="{INK}">{polygons}{pearls}</g>'


def document(width: int, height: int, title: str, parts: list[str]) -> str:
    """A whole file, which defines the shape of a queen."""
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>',
        f"<title>{html.escape(title)}</title>",
        f"<defs>{_queen()}</defs>",
        *parts,
        "</svg>",
    ]
    return "\n".join(lines)
