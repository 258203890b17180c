"""Steve Simpson's .non: keyword lines, with the clues after `rows` and `columns`.

Two dialects add color. In nonogram-db's, `color a #ff0000` declares the letter of `3a`. In Nonny's,
`color red FF0000 *` declares the name of `red 3`. The keywords `background` and `givens` are our
own; other programs pass over them as they do over any that they do not know.

A *statement* is a keyword, its value, and the lines up to the next keyword. Statements may come in
any order, and any word that starts a line is a keyword. There are two exceptions: a declared
color's name starts a clue, and letters go on with an unfinished picture. In quoted strings, HTML's
entities stand for awkward characters. We write nonogram-db's dialect.
"""

import html.entities
import re
import string
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonogram_fast._formats.clues import (
    Section,
    check_no_clue_lost,
    colored_clue_text,
    is_number,
    read_number,
    read_section,
    read_size,
    split_clue,
    total,
    unnumbered,
    without_padding,
)
from nonogram_fast._formats.colors import BLACK, WHITE, read_color
from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.parts import (
    BACKGROUND,
    DETAILS,
    NOT_GIVEN,
    PLAIN,
    NamedClue,
    NamedParts,
    NamedPicture,
    check_no_clues_dropped,
    distinct_blocks,
    names_of_symbols,
    row_texts,
)
from nonogram_fast._formats.source import Source, split_title
from nonogram_fast._formats.text import PADDING, TextLine, is_comment
from nonogram_fast._model import Puzzle

_DETAIL_OF = {"by" if detail == "author" else detail: detail for detail in DETAILS}
_SIZE_OF = {"rows": "height", "columns": "width"}
_PICTURES = {"goal", "givens", "saved"}
_KEYWORDS = {*_DETAIL_OF, *_SIZE_OF, *_SIZE_OF.values(), *_PICTURES, "color", "background"}

_SYNONYMS = {"author": "by", "cols": "columns", "colour": "color", "licence": "license"}
_KEYWORD_LINE = re.compile(
    r'\n[ \t"]*+(?P<word>[A-Za-z]'
    r'(?:[A-Za-z_-]++|[\w.-]++(?="?[ \t:=]++\S)))"?'  # without a value, "a0a" is a picture's row
    r'(?:[ \t]*+(?P<colon>[:=])|(?![^\s",;]))[ \t]*+(?P<value>.*+)'
)

_SECTION_WITH_CLUE = re.compile(
    r"""\n [ \t"]*+ (?:rows|columns|cols) "? [ \t:=,;.0-9]*+ \n
        (?: [ \t,;]*+ (?:(?:\#|//).*+)? \n )*+          # blank lines and comments
        [ \t"]*+ (?!row\b|col(?:umn)?\b)                # no label, which `lists` reads
        (?:[a-z]++[ \t]++)? [0-9]++ (?![ "]?[:)]|\.\D)  # a number, perhaps after its color
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SIZE = r'(?i)\n[ \t"]*+(?:width|height)"?[ \t:=,;]*+[0-9.]++[ \t,;"]*+\n'
_AS_IN_LISTS = r"(?i)\n[ \t]*+(?:- |\[|across\b|row |1[:.)]\s)|[:=] *+\["
_PARTING_OF_LISTS = re.compile(
    r"(?i)\n(?:[-&*%].*+\s*+(?:rows|columns|cols)|across|down|(?:row|column) clues)\W*?\n"
)
_NEXT_PUZZLE = re.compile(r"\n[ \t]*+={4,}+[ \t]*+$", re.MULTILINE)

_QUOTE_PAIRS = ('""', "\u201c\u201d")
_ENTITY = re.compile(
    r"&(?:#(?P<decimal>[0-9]{1,7})|#[xX](?P<hex>[0-9a-fA-F]{1,6})|(?P<name>\w{1,32}));"
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")
_SURROGATES = range(0xD800, 0xE000)

_LETTERS = string.ascii_lowercase
"""The name of each color, from 1."""


class _Statement(NamedTuple):
    keyword: str
    value: str
    """As it was written, if it is a detail."""
    line: int
    body: Source


def _read_statements(source: Source) -> list[_Statement]:
    source.check_line_count()
    openings = list(_openings(source))
    stops = [found.start() for _, found in openings[1:]] + [len(source.text)]
    statements = []
    line = source.first_line
    counted = 0
    # Positions in `found` are one too high, so its end is where the next line starts.
    for (keyword, found), stop in zip(openings, stops, strict=False):
        line += source.text.count("\n", counted, found.start())
        counted = found.start()
        text = source.raw if keyword in _DETAIL_OF else source.text
        value = text[found.start("value") - 1 : found.end() - 1].strip()
        body = source.part(found.end(), stop, line + 1)
        statements.append(_Statement(keyword, value, line, body))
    return statements


def _openings(source: Source) -> Iterator[tuple[str, re.Match[str]]]:
    """Each keyword, and its line. A pattern that starts with a line end is twice as fast."""
    color_words = {"black"}
    in_picture = False
    previous_end = 0
    for found in _KEYWORD_LINE.finditer("\n" + source.text):
        keyword = _keyword(found)
        if in_picture and keyword not in _KEYWORDS:
            since = found.string[previous_end : found.start() + 1]
            previous_end = found.start()
            in_picture = "\n\n" not in since and '"\n' not in since and not found["value"].strip()
            if in_picture:
                continue
        if keyword in color_words:
            continue
        if keyword == "color":
            color_words.update(set(found["value"].lower().split()[:1]) - _KEYWORDS)
        in_picture = keyword in _PICTURES
        previous_end = found.start("value") + 1  # after any opening quote
        yield keyword, found


def _keyword(found: re.Match[str]) -> str:
    word = found["word"].lower()
    return _SYNONYMS.get(word, word)


def _is_statement(line: TextLine) -> bool:
    """Whether a line at the top is more than a heading, even one such as "Rows of tulips".

    Keywords are in lower case. A word with capitals is one only if its value has the right form.
    """
    found = _KEYWORD_LINE.match("\n" + line.text)
    if found is None or is_comment(line):
        return False
    keyword = _keyword(found)
    value = found["value"].strip(" \t,;")
    words = value.split()
    if keyword in _SIZE_OF or keyword in _SIZE_OF.values():
        return len(words) < 2 or any(map(str.isdigit, value))
    if found["word"].islower() or keyword in _DETAIL_OF or keyword in ("catalogue", "maxrule"):
        return True
    if keyword in ("color", "background"):
        return len(words) < 2 or len(words[0]) == 1 or read_color(words[1]) is not None
    if keyword in _PICTURES:
        return not value.replace(" ", "").isalpha()
    return bool(found["colon"]) or value.startswith('"')


def _match(source: Source) -> Match:
    head = "\n" + source.head
    if found := _SECTION_WITH_CLUE.search(head):
        return Match.NO if _PARTING_OF_LISTS.search(head, found.end()) else Match.SURE
    return Match.SURE if re.search(_SIZE, head) and not re.search(_AS_IN_LISTS, head) else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    for separator, part in source.split(_NEXT_PUZZLE):
        if part.text.strip():
            with located(part.first_line if separator else None):
                yield _PuzzleReader(part).read()


class _PuzzleReader:
    """One puzzle of a file."""

    def __init__(self, source: Source) -> None:
        title, self.source = split_title(source, _is_statement)
        self.parts = NamedParts({"title": title})
        self.color_words: set[str] = set()
        """The names that Nonny's dialect puts before numbers."""
        self.symbols = dict.fromkeys("0.-", BACKGROUND)
        """The color name of each character of a picture."""
        self.has_letters = False
        """Whether a block is written as in `3a`."""
        self.sizes: dict[str, int] = {}
        self.sections: dict[str, list[_Statement]] = {}
        """`rows` and `columns`, each with the statements of unknown meaning that follow it."""
        self.pictures: dict[str, _Statement] = {}

    def read(self) -> Puzzle:
        unknown: list[_Statement] = []
        statements = _read_statements(self.source)
        for statement in statements:
            if statement.keyword not in _KEYWORDS:
                unknown.append(statement)
            elif statement.keyword in _SIZE_OF:
                unknown = self._open_section(statement)
            else:
                unknown = []
                self._apply(statement)
        if "black" in self.color_words:
            self.parts.bare_color = "black"
        self._read_clues()
        self.parts.goal = self._read_picture("goal")
        self.parts.givens = self._read_picture("givens")
        puzzle = self.parts.puzzle()
        if not self.sections:
            unread = [each for each in statements if each.keyword not in _KEYWORDS]
            check_no_clues_dropped(puzzle, [(each.keyword, each.body.text) for each in unread])
        return puzzle

    def _open_section(self, statement: _Statement) -> list[_Statement]:
        """`rows` may come twice: first as a size, `rows 10`, and then above its clues."""
        keyword = statement.keyword
        if keyword in self.sections and _first_clue(self.sections[keyword][0]):
            raise _repeated(statement)
        if statement.value.strip(PADDING):
            self._set_size(_SIZE_OF[keyword], statement)
        self.sections[keyword] = [statement]
        return self.sections[keyword]

    def _apply(self, statement: _Statement) -> None:
        keyword, value, line, _ = statement
        if keyword in _PICTURES:
            first = self.pictures.setdefault(keyword, statement)
            if keyword == "givens" and _cells(first) != _cells(statement):
                raise _repeated(statement)
            return
        if stray := _first_clue(statement):
            cause = f"the clue {quote(stray.text)} is not under `rows` or `columns`"
            raise FormatError(cause, stray.number)
        if keyword in _DETAIL_OF:
            self.parts.details[_DETAIL_OF[keyword]] = _unquoted(value)
        elif keyword == "color":
            self._declare(value.split(), line)
        elif keyword == "background":
            self.parts.background = read_color(value)
        else:
            self._set_size(keyword, statement)

    def _set_size(self, name: str, statement: _Statement) -> None:
        size = read_size(statement.value.strip(PADDING), name, statement.line)
        if self.sizes.setdefault(name, size) != size:
            cause = f"the {name} was {self.sizes[name]} before; put a line of ==== between puzzles"
            raise FormatError(cause, statement.line)

    def _declare(self, words: Sequence[str], line: int) -> None:
        if len(words) < 2:
            raise FormatError("expected `color a #ff0000` or `color red FF0000`", line)
        name, color, *extras = words
        name = name.lower()
        if name == "background":
            self.parts.background = read_color(color)
            return
        self.parts.declare(name, read_color(color))
        is_letter_dialect = len(name) == 1 and color.startswith("#") and not extras
        if not is_letter_dialect:
            self.color_words.add(name)
        if extras:
            self.symbols[extras[0]] = name

    def _read_clues(self) -> None:
        rows = self._read_section("rows")
        columns = self._read_section("columns")
        self.parts.rows = None if rows is None else rows.clues
        self.parts.columns = None if columns is None else columns.clues
        if rows is None or columns is None:
            return
        if not self.sizes:
            self.parts.rows, self.parts.columns = unnumbered(rows.clues, columns.clues)
        check_no_clue_lost(rows, columns)
        for keyword, (_, *unknown) in self.sections.items():
            is_uncounted = unknown and _SIZE_OF[keyword] not in self.sizes
            if is_uncounted and total(rows.clues) != total(columns.clues):
                _refuse_slips(unknown)
        if self.has_letters:
            self._refuse_stray_letters(rows, columns)

    def _read_section(self, keyword: str) -> Section | None:
        """A line for each clue. They go on below an unknown keyword, unless they are complete."""
        if keyword not in self.sections:
            return None
        opening, *unknown = self.sections[keyword]
        size = self.sizes.get(_SIZE_OF[keyword])
        section = read_section(opening.body, self._read_clue)
        for statement in unknown:
            if section.written != size and _first_clue(statement):
                section = section.followed_by(read_section(statement.body, self._read_clue))
        if size is None:
            return section.part(0, len(section.uncounted()))
        try:
            with located(opening.line):
                return section.with_count(size, keyword.removesuffix("s"))
        except FormatError:
            _refuse_slips(unknown)
            raise

    def _read_clue(self, line: TextLine) -> NamedClue:
        color = self.parts.bare_color
        blocks = []
        for word in split_clue(line.text.lower(), line.number):
            if word in self.color_words:
                color = word
            elif word == "black":
                color = PLAIN
            elif self.color_words and word.isalpha():
                raise FormatError(f"the color {quote(word)} is not declared", line.number)
            elif word[-1] in string.ascii_lowercase and is_number(word[:-1]):
                blocks.append((read_number(word[:-1], line.number), word[-1]))
                self.has_letters = True
            else:
                blocks.append((read_number(word, line.number), color))
        return without_padding(blocks, line.number)

    def _refuse_stray_letters(self, rows: Section, columns: Section) -> None:
        """A letter needs no declaration, but one that only one section has is a slip: "1o"."""
        names_in = self.parts.names_in
        strays = names_in(distinct_blocks(rows.clues)) ^ names_in(distinct_blocks(columns.clues))
        strays -= {PLAIN, *self.parts.colors}
        for keyword, section in (("rows", rows), ("columns", columns)):
            for line, clue in zip(section.line_numbers, section.clues, strict=True):
                if letters := names_in(clue) & strays:
                    doubt = f"It is not declared, and only the {keyword} have it"
                    raise FormatError(f"is {quote(min(letters))} a color? {doubt}", line)

    def _read_picture(self, keyword: str) -> NamedPicture | None:
        """The `goal` or the `givens`. Of several goals, the first counts."""
        statement = self.pictures.get(keyword)
        if statement is None:
            return None
        cells = _cells(statement)
        height = len(self.parts.rows or ()) or self.sizes.get("height")
        width = len(self.parts.columns or ()) or self.sizes.get("width")
        if not height or not width or len(cells) != width * height:
            size = f"{width} x {height} make {width * height:,}" if height and width else None
            cause = f"`{keyword}` has {len(cells):,} cells, but {size or 'the size is not given'}"
            raise FormatError(cause, statement.line)
        names = self._cell_names(cells)
        if keyword == "givens":
            names["?"] = NOT_GIVEN
        return NamedPicture(cells, width, names_of_symbols(cells, names, statement.line))

    def _cell_names(self, cells: str) -> dict[str, str]:
        """The color name of each character. With one color, all but the background's are that."""
        parts = self.parts
        used = parts.names_in(distinct_blocks(parts.rows)) or set(parts.colors)
        ink = min(used) if len(used) == 1 else parts.bare_color
        names = dict.fromkeys(set(cells.lower()) if len(used) <= 1 else "1", ink)
        names |= {name: name for name in (*parts.colors, *used) if len(name) == 1}
        names |= self.symbols
        names.pop("?", None)
        return names


def _first_clue(statement: _Statement) -> TextLine | None:
    """The first line below a statement that starts with a number."""
    if not statement.body.text or statement.body.text.isspace():
        return None
    lines = statement.body.lines()
    return next((line for line in lines if line.text.lstrip('"')[:1].isdigit()), None)


def _repeated(statement: _Statement) -> FormatError:
    cause = f"a second `{statement.keyword}`; put a line of ==== between puzzles"
    return FormatError(cause, statement.line)


def _refuse_slips(unknown: Sequence[_Statement]) -> None:
    """Where a clue is missing, an unknown keyword may have been meant for it: "ll" for 11."""
    for keyword, value, line, _ in unknown:
        if keyword not in ("end", "maxrule") and (not value or value[0].isdigit()):
            raise FormatError(f"expected a clue, not {quote(f'{keyword} {value}'.strip())}", line)


def _cells(picture: _Statement) -> str:
    """All cells in row order, from any number of lines. Comments may follow the picture's end."""
    rows = [picture.value]
    has_ended = picture.value[1:].endswith('"')
    for line in picture.body.lines():
        if not (has_ended and is_comment(line)):
            rows.append(line.text)
            has_ended = not line.text or line.text.endswith('"')
    return "".join("".join(rows).split()).rstrip(",;").strip('"')


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] + value[-1] in _QUOTE_PAIRS:
        value = value[1:-1]
    return _ENTITY.sub(_character, value)


def _character(entity: re.Match[str]) -> str:
    """Unlike `html.unescape`, this keeps control characters, and any `&` that is no entity."""
    if entity["name"]:
        return html.entities.html5.get(entity["name"] + ";", entity[0])
    code = int(entity["decimal"]) if entity["decimal"] else int(entity["hex"], 16)
    if code > sys.maxunicode or code in _SURROGATES:
        return entity[0]
    return chr(code)


def _quoted(text: str) -> str:
    text = text.replace("&", "&amp;").replace('"', "&quot;")
    text = _CONTROL.sub(lambda control: f"&#{ord(control[0])};", text)
    return f'"{text}"'


def _write(puzzle: Puzzle) -> Iterator[str]:
    is_black_and_white = puzzle.palette[1:] == (BLACK,)
    letters = "" if is_black_and_white else _LETTERS
    yield from _heading(puzzle, letters)
    for keyword, clues in (("rows", puzzle.row_blocks), ("columns", puzzle.column_blocks)):
        yield from ["", keyword]
        yield from (colored_clue_text(blocks, letters, ",") for blocks in clues)
    symbols = "0" + (letters or "1")
    for keyword, grid in (("goal", puzzle.goal), ("givens", puzzle.givens)):
        if grid is not None:
            yield from ["", f'{keyword} "{"".join(row_texts(grid, symbols))}"']


def _heading(puzzle: Puzzle, letters: str) -> Iterator[str]:
    for keyword, detail in _DETAIL_OF.items():
        if text := getattr(puzzle, detail):
            yield f"{keyword} {_quoted(text)}"
    yield f"width {puzzle.width}"
    yield f"height {puzzle.height}"
    background, *inks = puzzle.palette
    if background != WHITE:
        yield f"background {background}"
    for letter, ink in zip(letters, inks, strict=False):
        yield f"color {letter} {ink}"


_write_all = one_by_one(_write, separator="====\n")
NON = Format("non", _match, _read, _write_all, len(_LETTERS), givens=True, goal=True, many=True)
