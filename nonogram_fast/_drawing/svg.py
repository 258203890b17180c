"""Views as SVG. Successive shapes of one style share an element, which keeps the file small."""

import html
import itertools
from collections.abc import Iterable, Iterator, Sequence

from nonogram_fast._drawing.layout import PAPER, Layout
from nonogram_fast._drawing.shapes import Box, Label, Shape, Stroke
from nonogram_fast._drawing.view import View


def to_svg(views: Sequence[View], cell: int | None) -> str:
    """The views side by side, with cells of `cell` pixels or of a size that suits the puzzle."""
    layout = Layout(views, cell)
    size = f'width="{layout.width}" height="{layout.height}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
        f' viewBox="0 0 {layout.width} {layout.height}"'
        ' font-family="Helvetica, Arial, sans-serif">'
    )
    paper = f'<rect {size} fill="{PAPER}"/>'
    return "\n".join((opening, paper, *_elements(layout.shapes()), "</svg>\n"))


def _elements(shapes: Iterable[Shape]) -> Iterator[str]:
    for (opening, closing), alike in itertools.groupby(shapes, _tags):
        yield opening + "".join(map(_content, alike)) + closing


def _tags(shape: Shape) -> tuple[str, str]:
    """What stands before and after the content of shapes in this one's style."""
    if isinstance(shape, Label):
        anchor = ' text-anchor="middle"' if shape.centered else ""
        return f'<g font-size="{shape.size}" fill="{shape.color}"{anchor}>', "</g>"
    if isinstance(shape, Stroke):  # moved to the middle of its pixels
        return f'<path stroke="{shape.color}" transform="translate(.5 .5)" d="', '"/>'
    return f'<path fill="{shape.color}" d="', '"/>'


def _content(shape: Shape) -> str:
    if isinstance(shape, Box):
        return f"M{shape.x} {shape.y}h{shape.width}v{shape.height}h-{shape.width}z"
    if isinstance(shape, Stroke):
        return f"M{shape.x} {shape.y}L{shape.to_x} {shape.to_y}"
    return f'<text x="{shape.x}" y="{shape.y}">{html.escape(shape.text, quote=False)}</text>'
