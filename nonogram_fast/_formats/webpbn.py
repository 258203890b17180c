"""Jan Wolter's XML for webpbn.com: a set of puzzles with named colors, and clues, a goal or both.

Given cells are a `saved` solution with the id `givens`. Any other saved grid is a player's, and is
passed over. The license is a `note` that starts with "License: ". No DTD or other file is loaded,
and HTML's entities are known without one. Color 1 is written as the default.
"""

import functools
import html
import html.entities
import re
import string
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from nonogram_fast._formats.clues import read_number
from nonogram_fast._formats.colors import BLACK, read_color
from nonogram_fast._formats.errors import FormatError, located, quote, read_each, unsupported
from nonogram_fast._formats.format import Format, Match
from nonogram_fast._formats.parts import (
    BACKGROUND,
    DETAILS,
    NOT_GIVEN,
    TRIANGLES,
    NamedBlock,
    NamedClue,
    NamedParts,
    NamedPicture,
    check_no_clues_dropped,
    check_row_length,
    distinct_blocks,
    names_of_symbols,
    row_texts,
)
from nonogram_fast._formats.source import Source, check_puzzle_count
from nonogram_fast._formats.text import file_text, half_width
from nonogram_fast._model import MAX_COLORS, MAX_SIDE, Block, Grid, Puzzle

_MAX_DEPTH = 64
_TOO_DEEP = re.compile(rf"<\w[^<>]*+(?<!/)>(?:[^<]*+<\w[^<>]*+(?<!/)>){{{_MAX_DEPTH}}}")
_START = re.compile(r"\A[^<]*+(?=<)(?:<\?xml\s[^>]*+>)?", re.IGNORECASE)
"""Any title, and the declaration, whose encoding no longer holds once the text is decoded."""
_EXPANDING_DECLARATION = re.compile(
    r"""<!(?:ATTLIST|ENTITY(?!\s++[^%\s]++\s++(?:"[^"&]{0,4}"|'[^'&]{0,4}')))"""
)
"""An entity of four characters is enough to declare a sign, and too little to multiply the text."""
_CDATA_OR_ENTITY = re.compile(
    r"<!\[CDATA\[.*?(?:]]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(?P<name>\w{1,32};)", re.DOTALL
)

_SIGNATURE = re.compile(r"^[ \t]*+<(?:\?xml|!doctype|puzzle)", re.IGNORECASE | re.MULTILINE)
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype\s++)?html", re.IGNORECASE)
_BRACKETED_CELL = re.compile(r"\[(.)]")  # the colors that a cell may have, here only one
_MAX_BARS = 2 * MAX_SIDE + 2  # enough for a row too many
_BUILT_IN_SYMBOLS = {"black": "X", "white": "."}
"""These colors need no declaration."""

_SYMBOLS = ".X" + string.ascii_letters.replace("X", "") + string.digits + "*+"
"""The character of the background and of each color."""
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _parse(source: Source) -> Element:
    """The root."""
    text = _START.sub(lambda start: "\n" * start[0].count("\n"), source.raw, count=1)
    if found := _EXPANDING_DECLARATION.search(source.raw):
        cause = "entities and attributes that could load a file or exhaust memory are refused"
        raise FormatError(cause, source.line_at(found.start()))
    if found := _TOO_DEEP.search(source.raw):
        cause = f"elements are nested more than {_MAX_DEPTH} deep"
        raise FormatError(cause, source.line_at(found.start()))
    if "&" in text:
        text = _CDATA_OR_ENTITY.sub(_numeric_entity, text)
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        line = source.first_line + error.position[0] - 1
        raise FormatError(f"broken XML: {expat.ErrorString(error.code)}", line) from None
    except UnicodeError:
        raise FormatError("broken XML: the text is not valid Unicode") from None


def _numeric_entity(found: re.Match[str]) -> str:
    characters = html.entities.html5.get(found["name"])
    return "".join(f"&#{ord(each)};" for each in characters) if characters else found[0]


def _name_of(tag: str) -> str:
    """In lower case, and without a namespace."""
    return tag.rpartition("}")[2].lower()


def _children(element: Element, name: str) -> list[Element]:
    return [child for child in element if _name_of(child.tag) == name]


def _attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.items() if key.lower() == name), default)


def _keyword(element: Element, name: str, default: str = "") -> str:
    """An attribute whose letter case does not matter."""
    return _attribute(element, name, default).strip().lower()


def _text_of(element: Element) -> str:
    """With the words of the elements inside it, such as <b>...</b> in a title."""
    return "".join(element.itertext())


def _match(source: Source) -> Match:
    return Match.SURE if _SIGNATURE.search(source.head) else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    if _WEB_PAGE.match(source.text):
        raise FormatError(
            "this is a web page; download the puzzle's own file, such as webpbn's XML export"
        )
    root = _parse(source)
    is_puzzle = _name_of(root.tag) == "puzzle"
    elements = [root] if is_puzzle else _children(root, "puzzle")
    if not elements:
        name = quote(_name_of(root.tag))
        raise FormatError(f"expected a <puzzleset> with a <puzzle>, but {name} has none")
    check_puzzle_count(len(elements))
    inherited = _read_details(root)
    if len(elements) > 1:
        inherited.pop("title", None)
    for number, element in enumerate(elements, 1):
        with located(part=f"puzzle {number}" if len(elements) > 1 else ""):
            yield _PuzzleReader(element, inherited).read()
        element.clear()


def _read_details(parent: Element) -> dict[str, str]:
    details = {}
    for element in parent:
        name = _name_of(element.tag)
        if name in DETAILS:
            details[name] = _text_of(element).strip()
        elif name == "note" and _text_of(element).startswith("License: "):
            details.setdefault("license", _text_of(element).removeprefix("License: ").strip())
    return {name: text for name, text in details.items() if text}


def _unread(puzzle: Element) -> Iterator[tuple[str, str]]:
    """Each name of an element that we do not know, with the text of all such elements."""
    known = {*DETAILS, "note", "color", "solution"}
    for name in sorted({_name_of(child.tag) for child in puzzle} - known):
        yield name, " ".join(text for each in _children(puzzle, name) for text in each.itertext())


@functools.lru_cache(maxsize=2**12)  # a file has few different ones
def _read_count(
    tag: str, text: str | None, tail: str | None, inside: int, *attributes: tuple[str, str]
) -> NamedBlock:
    """The block of a <count>, from all that there is to the element."""
    if _name_of(tag) != "count" or inside:
        raise FormatError(f"expected <count> with a number in <line>, not {quote(_name_of(tag))}")
    if tail and tail.strip():
        raise FormatError(f"expected <count> in <line>, not the text {quote(tail.strip())}")
    length = read_number(half_width(text or "").strip())
    if length == 0:
        raise unsupported("blotted clues", "a count of 0 hides a block's length")
    colors = [value.strip().lower() for name, value in attributes if name.lower() == "color"]
    return (length, colors[0]) if colors else length


def _read_clue(line: Element) -> NamedClue:
    if _name_of(line.tag) != "line":
        raise FormatError(f"expected <line> in <clues>, not {quote(_name_of(line.tag))}")
    _refuse_text(line.text, "<count> in <line>")
    _refuse_text(line.tail, "<line> in <clues>")
    return [_read_count(each.tag, each.text, each.tail, len(each), *each.items()) for each in line]


class _PuzzleReader:
    """One <puzzle>."""

    def __init__(self, element: Element, inherited: dict[str, str]) -> None:
        self.element = element
        self.parts = NamedParts(inherited | _read_details(element))
        self.parts.bare_color = _keyword(element, "defaultcolor", "black")
        self.background = _keyword(element, "backgroundcolor", "white")
        self.built_in = set(_BUILT_IN_SYMBOLS)
        self.symbols: dict[str, str] = {}
        """The color name of each declared character."""

    def read(self) -> Puzzle:
        shape = _keyword(self.element, "type", "grid")
        if shape != "grid":
            kind = "triddlers" if shape == "triddler" else "other shapes"
            raise unsupported(kind, f"the type is {quote(shape)}")
        for color in _children(self.element, "color"):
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
        name = _keyword(color, "name")
        symbol = _attribute(color, "char")
        if symbol and symbol in TRIANGLES:
            raise unsupported("triangles", f"the color {quote(name)} is one")
        rgb = read_color(half_width(_text_of(color).strip())) or read_color(name)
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
        for clues in _children(self.element, "clues"):
            side = _keyword(clues, "type")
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
        for solution in _children(self.element, "solution"):
            kind = _keyword(solution, "type", "goal")
            if kind == "goal" and self.parts.goal is None:
                self.parts.goal = self._read_picture(solution, names)
            elif kind == "saved" and _keyword(solution, "id") == "givens":
                self.parts.givens = self._read_picture(solution, names | {"?": NOT_GIVEN})

    def _cell_names(self) -> dict[str, str]:
        """What each character of an image stands for."""
        names = {_BUILT_IN_SYMBOLS[name]: name for name in self.built_in} | self.symbols
        for symbol, name in names.items():
            if name == self.background:
                names[symbol] = BACKGROUND
        return names

    def _read_picture(self, solution: Element, names: dict[str, str]) -> NamedPicture:
        image = (_children(solution, "image") or [solution])[0]
        spaces = dict.fromkeys(ord(space) for space in " \t\n\xa0\u3000" if space not in names)
        pieces = _text_of(image).split("|", _MAX_BARS)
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


def _write(puzzles: Sequence[Puzzle]) -> str:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<puzzleset>"]
    for puzzle in puzzles:
        lines += _puzzle_lines(puzzle)
    lines.append("</puzzleset>")
    return file_text(lines)


def _puzzle_lines(puzzle: Puzzle) -> Iterator[str]:
    names = _color_names(puzzle.palette)
    yield f'<puzzle type="grid" defaultcolor="{names[1]}">'
    yield from _detail_lines(puzzle)
    for name, symbol, rgb in zip(names, _SYMBOLS, puzzle.palette, strict=False):
        yield f'<color name="{name}" char="{symbol}">{rgb.removeprefix("#")}</color>'
    for side, clues in (("columns", puzzle.column_blocks), ("rows", puzzle.row_blocks)):
        yield f'<clues type="{side}">'
        yield from (_clue_line(blocks, names) for blocks in clues)
        yield "</clues>"
    if puzzle.goal is not None:
        yield from _solution_lines(puzzle.goal, 'type="goal"')
    if puzzle.givens is not None:
        yield from _solution_lines(puzzle.givens, 'type="saved" id="givens"')
    yield "</puzzle>"


def _color_names(palette: Sequence[str]) -> list[str]:
    names = [f"color{number}" for number in range(len(palette))]
    names[0] = "white"
    if palette[1] == BLACK:
        names[1] = "black"
    return names


def _detail_lines(puzzle: Puzzle) -> Iterator[str]:
    for name in DETAILS:
        text = _escaped(getattr(puzzle, name))
        if text and name == "license":
            yield f"<note>License: {text}</note>"
        elif text:
            yield f"<{name}>{text}</{name}>"


def _escaped(text: str) -> str:
    """`text` as the content of an element. XML has no way to spell most control characters."""
    text = _NOT_IN_XML.sub("\ufffd", text)
    return html.escape(text).replace("\r", "&#13;")


def _clue_line(blocks: Sequence[Block], names: Sequence[str]) -> str:
    counts = []
    for length, color in blocks:
        attribute = f' color="{names[color]}"' if color > 1 else ""
        counts.append(f"<count{attribute}>{length}</count>")
    return f"<line>{''.join(counts)}</line>"


def _solution_lines(grid: Grid, attributes: str) -> Iterator[str]:
    yield f"<solution {attributes}><image>"
    yield from (f"|{row}|" for row in row_texts(grid, _SYMBOLS))
    yield "</image></solution>"


WEBPBN = Format("xml", _match, _read, _write, colors=MAX_COLORS, givens=True, goal=True, many=True)
