"""Views as SVG."""

import html
import itertools
from collections.abc import Iterable, Iterator

from nonogram_fast._drawing.layout import PAPER, Box, Label, Layout, Shape, Stroke
from nonogram_fast._drawing.view import View


def to_svg(*views: View, cell: int | None = None) -> str:
    """The views side by side, with cells of `cell` pixels or of a size that suits the puzzle."""
    layout = Layout(views, cell)
    width, height = layout.width, layout.height
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="Helvetica, Arial, sans-serif">'
    )
    paper = f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
    return "\n".join((opening, paper, *_elements(layout.shapes()), "</svg>\n"))


def _elements(shapes: Iterable[Shape]) -> Iterator[str]:
    """Successive shapes of one style share an element."""
    for (opening, closing), run in itertools.groupby(shapes, _tags):
        yield opening + "".join(map(_content, run)) + closing


def _tags(shape: Shape) -> tuple[str, str]:
    if isinstance(shape, Label):
        anchor = ' text-anchor="middle"' if shape.centered else ""
        return f'<g font-size="{shape.size}" fill="{shape.color}"{anchor}>', "</g>"
    if isinstance(shape, Stroke):
        return f'<path stroke="{shape.color}" transform="translate(.5 .5)" d="', '"/>'
    return f'<path fill="{shape.color}" d="', '"/>'


def _content(shape: Shape) -> str:
    if isinstance(shape, Box):
        return f"M{shape.x} {shape.y}h{shape.width}v{shape.height}h-{shape.width}z"
    if isinstance(shape, Stroke):
        return f"M{shape.x} {shape.y}L{shape.to_x} {shape.to_y}"
    return f'<text x="{shape.x}" y="{shape.y}">{html.escape(shape.text, quote=False)}</text>'
