"""From webpbn's elements to puzzles."""

import contextlib
import functools
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from nonogram_fast._formats.colors import read_color
from nonogram_fast._formats.errors import FormatError, quote, read_each, unsupported, within
from nonogram_fast._formats.format import Match
from nonogram_fast._formats.numbers import read_number
from nonogram_fast._formats.parts import (
    BACKGROUND,
    DETAILS,
    NOT_GIVEN,
    NamedBlock,
    NamedClue,
    NamedParts,
    check_no_clues_dropped,
    distinct_blocks,
)
from nonogram_fast._formats.pictures import (
    TRIANGLES,
    NamedPicture,
    check_row_length,
    names_of_symbols,
)
from nonogram_fast._formats.source import Source, check_puzzle_count
from nonogram_fast._formats.text import half_width
from nonogram_fast._formats.webpbn.markup import (
    attribute,
    children,
    keyword,
    name_of,
    parse,
    text_of,
)
from nonogram_fast._model import MAX_SIDE, Puzzle

_SIGNATURE = re.compile(r"^[ \t]*+<(?:\?xml|!doctype|puzzle)", re.IGNORECASE | re.MULTILINE)
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype\s++)?html", re.IGNORECASE)
_BRACKETED_CELL = re.compile(r"\[(.)]")  # the colors that a cell may have, here only one
_MAX_BARS = 2 * MAX_SIDE + 2  # enough for a row too many
_BUILT_IN_SYMBOLS = {"black": "X", "white": "."}
"""These colors need no declaration."""


def match(source: Source) -> Match:
    return Match.SURE if _SIGNATURE.search(source.head) else Match.NO


def read(source: Source) -> Iterator[Puzzle]:
    if _WEB_PAGE.match(source.text):
        raise FormatError(
            "this is a web page; download the puzzle's own file, such as webpbn's XML export"
        )
    root = parse(source)
    is_puzzle = name_of(root.tag) == "puzzle"
    elements = [root] if is_puzzle else children(root, "puzzle")
    if not elements:
        name = quote(name_of(root.tag))
        raise FormatError(f"expected a <puzzleset> with a <puzzle>, but {name} has none")
    check_puzzle_count(len(elements))
    inherited = _read_details(root)
    if len(elements) > 1:
        inherited.pop("title", None)
    for number, element in enumerate(elements, 1):
        with within(f"puzzle {number}") if len(elements) > 1 else contextlib.nullcontext():
            yield _PuzzleReader(element, inherited).read()
        element.clear()


def _read_details(parent: Element) -> dict[str, str]:
    details = {}
    for element in parent:
        name = name_of(element.tag)
        if name in DETAILS:
            details[name] = text_of(element).strip()
        elif name == "note" and text_of(element).startswith("License: "):
            details.setdefault("license", text_of(element).removeprefix("License: ").strip())
    return {name: text for name, text in details.items() if text}


def _unread(puzzle: Element) -> Iterator[tuple[str, str]]:
    """Each name of an element that we do not know, with the text of all such elements."""
    known = {*DETAILS, "note", "color", "solution"}
    for name in sorted({name_of(child.tag) for child in puzzle} - known):
        yield name, " ".join(text for each in children(puzzle, name) for text in each.itertext())


@functools.lru_cache(maxsize=2**12)  # a file has few different ones
def _read_count(
    tag: str, text: str | None, tail: str | None, inside: int, *attributes: tuple[str, str]
) -> NamedBlock:
    """The block of a <count>, from all that there is to the element."""
    if name_of(tag) != "count" or inside:
        raise FormatError(f"expected <count> with a number in <line>, not {quote(name_of(tag))}")
    if tail and tail.strip():
        raise FormatError(f"expected <count> in <line>, not the text {quote(tail.strip())}")
    length = read_number(half_width(text or "").strip())
    if length == 0:
        raise unsupported("blotted clues", "a count of 0 hides a block's length")
    colors = [value.strip().lower() for name, value in attributes if name.lower() == "color"]
    return (length, colors[0]) if colors else length


def _read_clue(line: Element) -> NamedClue:
    if name_of(line.tag) != "line":
        raise FormatError(f"expected <line> in <clues>, not {quote(name_of(line.tag))}")
    _refuse_text(line.text, "<count> in <line>")
    _refuse_text(line.tail, "<line> in <clues>")
    return [_read_count(each.tag, each.text, each.tail, len(each), *each.items()) for each in line]


class _PuzzleReader:
    """One <puzzle>."""

    def __init__(self, element: Element, inherited: dict[str, str]) -> None:
        self.element = element
        self.parts = NamedParts(inherited | _read_details(element))
        self.parts.bare_color = keyword(element, "defaultcolor", "black")
        self.background = keyword(element, "backgroundcolor", "white")
        self.built_in = set(_BUILT_IN_SYMBOLS)
        self.symbols: dict[str, str] = {}
        """The color name of each declared character."""

    def read(self) -> Puzzle:
        shape = keyword(self.element, "type", "grid")
        if shape != "grid":
            kind = "triddlers" if shape == "triddler" else "other shapes"
            raise unsupported(kind, f"the type is {quote(shape)}")
        for color in children(self.element, "color"):
            self._declare(color)
        if self.background in self.built_in:
            self.parts.background = read_color(self.background)
        self._read_clues()
        self._read_solutions()
        puzzle = self.parts.puzzle()
        if self.parts.rows is None:
            check_no_clues_dropped(puzzle, _unread(self.element))
        return puzzle

    def _declare(self, color: Element) -> None:
        name = keyword(color, "name")
        symbol = attribute(color, "char")
        if symbol and symbol in TRIANGLES:
            raise unsupported("triangles", f"the color {quote(name)} is one")
        rgb = read_color(half_width(text_of(color).strip())) or read_color(name)
        if name == self.background:
            self.parts.background = rgb
        else:
            self.parts.declare(name, rgb)
        self.built_in.discard(name)
        if symbol and self.symbols.setdefault(symbol, name) != name:
            raise FormatError(f"two colors have the character {quote(symbol)}")

    def _use_colors(self, names: set[str]) -> None:
        """Check the colors of some blocks. A built-in one joins the palette, at its front."""
        if self.background in names:
            cause = f"a block has the background's color, {quote(self.background)}"
            raise FormatError(cause)
        for name in sorted(names - self.parts.colors.keys()):
            if name not in self.built_in:
                raise FormatError(f"the color {quote(name)} is not declared")
            self.parts.colors = {name: read_color(name), **self.parts.colors}

    def _read_clues(self) -> None:
        sides: dict[str, list[NamedClue]] = {}
        for clues in children(self.element, "clues"):
            side = keyword(clues, "type")
            if side not in ("rows", "columns") or side in sides:
                cause = f"expected clues of the types rows and columns, once each: {quote(side)}"
                raise FormatError(cause)
            _refuse_text(clues.text, "<line> in <clues>")
            sides[side] = read_each(clues, _read_clue, side.removesuffix("s"))
            self._use_colors(self.parts.names_in(distinct_blocks(sides[side])))
        self.parts.rows = sides.get("rows")
        self.parts.columns = sides.get("columns")

    def _read_solutions(self) -> None:
        names = self._cell_names()
        for solution in children(self.element, "solution"):
            kind = keyword(solution, "type", "goal")
            if kind == "goal" and self.parts.goal is None:
                self.parts.goal = self._read_picture(solution, names)
            elif kind == "saved" and keyword(solution, "id") == "givens":
                self.parts.givens = self._read_picture(solution, names | {"?": NOT_GIVEN})

    def _cell_names(self) -> dict[str, str]:
        """What each character of an image stands for."""
        names = {_BUILT_IN_SYMBOLS[name]: name for name in self.built_in} | self.symbols
        for symbol, name in names.items():
            if name == self.background:
                names[symbol] = BACKGROUND
        return names

    def _read_picture(self, solution: Element, names: dict[str, str]) -> NamedPicture:
        image = (children(solution, "image") or [solution])[0]
        spaces = dict.fromkeys(ord(space) for space in " \t\n\xa0\u3000" if space not in names)
        pieces = text_of(image).split("|", _MAX_BARS)
        _refuse_text("".join(pieces[::2]), "each row of an image between two |")
        rows = [_BRACKETED_CELL.sub(r"\1", row.translate(spaces)) for row in pieces[1::2]]
        if not any(rows):
            raise FormatError("the image is empty")
        read_each(rows, lambda row: check_row_length(row, rows[0], None), "the image's row")
        cells = "".join(rows)
        picture = NamedPicture(cells, len(rows[0]), names_of_symbols(cells, names, None))
        self._use_colors(set(picture.names.values()) - {BACKGROUND, NOT_GIVEN})
        return picture


def _refuse_text(text: str | None, expected: str) -> None:
    if text and not text.isspace():
        raise FormatError(f"expected {expected}, not the text {quote(text.strip())}")
