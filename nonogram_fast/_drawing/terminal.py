"""Views as text: plain, or in color on a terminal.

Each view has a *panel* of strips: its title, its grid as `table` draws it, and its caption.
"""

import itertools
import sys
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from nonogram_fast._drawing.captions import as_strip
from nonogram_fast._drawing.table import (
    Span,
    Strip,
    Table,
    legend,
    painted_miniature,
    plain_miniature,
)
from nonogram_fast._drawing.view import View

_SIGNS = "█▒░·\u00d7│─┌┬┐├┼┤└┴┘▀"
_TO_ASCII = str.maketrans(_SIGNS, '#%:.x|-+++++++++"')
_GAP = 4  # columns between panels
_ANY_WIDTH = sys.maxsize


def to_text(views: Sequence[View]) -> str:
    """The views side by side as plain text, in which letters stand for colors."""
    strips = _strips(views, painted=False, room=_ANY_WIDTH)
    return "\n".join(_text_of(strip).rstrip() for strip in strips)


def show(*views: View) -> None:
    """Print the views. A terminal gets colors, and a smaller picture if it is too narrow."""
    if sys.stdout.isatty():
        print(_encodable(_for_terminal(views)), end="")
    else:
        print(_encodable(to_text(views)))


def _for_terminal(views: Sequence[View]) -> str:
    """Text with escape codes. Rich itself would print past the guard of a progress line."""
    from rich.console import Console
    from rich.text import Text

    console = Console()
    painted = console.color_system is not None and not console.no_color
    with console.capture() as captured:
        for strip in _strips(views, painted, room=console.width):
            console.print(Text.assemble(*strip), soft_wrap=True)
    return captured.get()


def _encodable(text: str) -> str:
    """`text`, drawn in ASCII if standard output lacks any of the signs."""
    try:
        _SIGNS.encode(sys.stdout.encoding or "utf-8")
    except UnicodeError:
        return text.translate(_TO_ASCII)
    return text


def _strips(views: Sequence[View], painted: bool, room: int) -> Iterable[Strip]:
    """The panels side by side if `room` columns allow it, or else one below the other."""
    if len(views) == 1:
        return _panel(views[0], painted, room)
    panels = [list(_panel(view, painted, room)) for view in views]
    widths = [max(map(_width_of, panel)) for panel in panels]
    if sum(widths) + _GAP * (len(panels) - 1) <= room:
        return _side_by_side(panels, widths)
    return [strip for panel in panels for strip in ([], *panel)][1:]


def _side_by_side(panels: Sequence[list[Strip]], widths: Sequence[int]) -> Iterator[Strip]:
    for *parts, last in itertools.zip_longest(*panels, fillvalue=Strip()):
        strip: Strip = []
        for part, width in zip(parts, widths[:-1], strict=True):
            strip += [*part, Span(" " * (width - _width_of(part) + _GAP))]
        yield strip + last


def _panel(view: View, painted: bool, room: int) -> Iterator[Strip]:
    """The fullest picture that fits: with clues, without them, or a miniature."""
    picture: Iterable[Strip]
    table = Table(view, painted)
    if table.width <= room or view.is_sheet:
        picture = table.strips()
    elif view.puzzle.width <= room:
        view = view.without_clues("the terminal is too narrow")
        picture = _grid_alone(view, painted, room)
    else:
        problem = f"A grid {view.puzzle.width:,} cells wide does not fit the terminal"
        picture = [[Span(f"{problem}; write a picture with -o.")]]

    if view.title.strip():
        yield [Span(as_strip(view.title), "bold")]
    yield from picture
    if not painted:
        yield from legend(view)
    for text in view.caption.splitlines():
        yield [Span(as_strip(text))]


def _grid_alone(view: View, painted: bool, room: int) -> Iterator[Strip]:
    table = Table(view, painted)
    if table.width <= room:
        return table.strips()
    return painted_miniature(view) if painted else plain_miniature(view)


def _text_of(strip: Strip) -> str:
    return "".join(span.text for span in strip)


def _width_of(strip: Strip) -> int:
    return cell_len(_text_of(strip))
