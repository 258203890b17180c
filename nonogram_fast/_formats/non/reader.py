"""From the statements of a .non file to clues and pictures."""

import re
import string
from collections.abc import Iterator, Sequence

from nonogram_fast._formats.colors import read_color
from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.format import Match
from nonogram_fast._formats.non.statements import (
    DETAIL_OF,
    KEYWORDS,
    PICTURES,
    SIZE_OF,
    Statement,
    is_statement,
    read_statements,
)
from nonogram_fast._formats.non.strings import unquoted
from nonogram_fast._formats.numbers import (
    is_number,
    read_number,
    read_size,
    split_clue,
    total,
    without_padding,
)
from nonogram_fast._formats.parts import (
    BACKGROUND,
    NOT_GIVEN,
    PLAIN,
    NamedClue,
    NamedParts,
    check_no_clues_dropped,
    distinct_blocks,
)
from nonogram_fast._formats.pictures import NamedPicture, names_of_symbols
from nonogram_fast._formats.sections import Section, check_no_clue_lost, read_section
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, is_comment
from nonogram_fast._formats.titles import split_title
from nonogram_fast._model import Puzzle

_SECTION_WITH_CLUE = re.compile(
    r"""\n [ \t"]*+ (?:rows|columns|cols) "? [ \t:=,;.0-9]*+ \n
        (?: [ \t,;]*+ (?:(?:\#|//).*+)? \n )*+          # blank lines and comments
        [ \t"]*+ (?:[a-z]++[ \t]++)? [0-9]              # a number, perhaps after its color
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SIZE = r'(?i)\n[ \t"]*+(?:width|height)"?[ \t:=,;]*+[0-9.]++[ \t,;"]*+\n'
_LIST_ITEM = r"\n[ \t]*+(?:- |\[)"  # as in YAML
_NEXT_PUZZLE = re.compile(r"\n[ \t]*+={4,}+[ \t]*+$", re.MULTILINE)
_PADDING = ' \t,;"'  # of a spreadsheet's cells


def match(source: Source) -> Match:
    head = "\n" + source.head
    if _SECTION_WITH_CLUE.search(head):
        return Match.SURE
    return Match.SURE if re.search(_SIZE, head) and not re.search(_LIST_ITEM, head) else Match.NO


def read(source: Source) -> Iterator[Puzzle]:
    for separator, part in source.split(_NEXT_PUZZLE):
        if part.text.strip():
            with located(part.first_line if separator else None):
                yield _PuzzleReader(part).read()


class _PuzzleReader:
    """One puzzle of a file."""

    def __init__(self, source: Source) -> None:
        title, self.source = split_title(source, is_statement)
        self.parts = NamedParts({"title": title})
        self.color_words: set[str] = set()
        """The names that Nonny's dialect puts before numbers."""
        self.symbols = dict.fromkeys("0.-", BACKGROUND)
        """The color name of each character of a picture."""
        self.has_letters = False
        """Whether a block is written as in `3a`."""
        self.sizes: dict[str, int] = {}
        self.sections: dict[str, list[Statement]] = {}
        """`rows` and `columns`, each with the statements of unknown meaning that follow it."""
        self.pictures: dict[str, Statement] = {}

    def read(self) -> Puzzle:
        unknown: list[Statement] = []
        statements = read_statements(self.source)
        for statement in statements:
            if statement.keyword not in KEYWORDS:
                unknown.append(statement)
            elif statement.keyword in SIZE_OF:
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
            unread = [each for each in statements if each.keyword not in KEYWORDS]
            check_no_clues_dropped(puzzle, [(each.keyword, each.body.text) for each in unread])
        return puzzle

    def _open_section(self, statement: Statement) -> list[Statement]:
        """`rows` may come twice: first as a size, `rows 10`, and then above its clues."""
        keyword = statement.keyword
        if keyword in self.sections and _first_clue(self.sections[keyword][0]):
            raise _repeated(statement)
        if statement.value.strip(_PADDING):
            self._set_size(SIZE_OF[keyword], statement)
        self.sections[keyword] = [statement]
        return self.sections[keyword]

    def _apply(self, statement: Statement) -> None:
        keyword, value, line, _ = statement
        if keyword in PICTURES:
            first = self.pictures.setdefault(keyword, statement)
            if keyword == "givens" and _cells(first) != _cells(statement):
                raise _repeated(statement)
            return
        if stray := _first_clue(statement):
            cause = f"the clue {quote(stray.text)} is not under `rows` or `columns`"
            raise FormatError(cause, stray.number)
        if keyword in DETAIL_OF:
            self.parts.details[DETAIL_OF[keyword]] = unquoted(value)
        elif keyword == "color":
            self._declare(value.split(), line)
        elif keyword == "background":
            self.parts.background = read_color(value)
        else:
            self._set_size(keyword, statement)

    def _set_size(self, name: str, statement: Statement) -> None:
        size = read_size(statement.value.strip(_PADDING), name, statement.line)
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
        check_no_clue_lost(rows.followed_by(columns), len(rows.clues))
        for keyword, (_, *unknown) in self.sections.items():
            is_uncounted = unknown and SIZE_OF[keyword] not in self.sizes
            if is_uncounted and total(rows.clues) != total(columns.clues):
                _refuse_slips(unknown)
        if self.has_letters:
            self._refuse_stray_letters(rows, columns)

    def _read_section(self, keyword: str) -> Section | None:
        """A line for each clue. They go on below an unknown keyword, unless they are complete."""
        if keyword not in self.sections:
            return None
        opening, *unknown = self.sections[keyword]
        size = self.sizes.get(SIZE_OF[keyword])
        section = read_section(opening.body, self._read_clue)
        for statement in unknown:
            if section.written != size and _first_clue(statement):
                section = section.followed_by(read_section(statement.body, self._read_clue))
        if size is None:
            return _uncounted(section, keyword)
        try:
            return section.with_count(size, keyword.removesuffix("s"), opening.line)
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
        return list(without_padding(blocks, line.number))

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


def _first_clue(statement: Statement) -> TextLine | None:
    """The first line below a statement that starts with a number."""
    if not statement.body.text or statement.body.text.isspace():
        return None
    lines = statement.body.lines()
    return next((line for line in lines if line.text.lstrip('"')[:1].isdigit()), None)


def _repeated(statement: Statement) -> FormatError:
    cause = f"a second `{statement.keyword}`; put a line of ==== between puzzles"
    return FormatError(cause, statement.line)


def _uncounted(section: Section, keyword: str) -> Section:
    """The clues of a section without a size, which only it could tell from blank lines."""
    section = section.first(section.extent)
    if not all(section.clues):
        cause = f"is this blank line an empty clue? Write 0, or give the {SIZE_OF[keyword]}"
        raise FormatError(cause, section.line_numbers[section.clues.index([])])
    return section


def _refuse_slips(unknown: Sequence[Statement]) -> None:
    """Where a clue is missing, an unknown keyword may have been meant for it: "ll" for 11."""
    for keyword, value, line, _ in unknown:
        if keyword not in ("end", "maxrule") and (not value or value[0].isdigit()):
            raise FormatError(f"expected a clue, not {quote(f'{keyword} {value}'.strip())}", line)


def _cells(picture: Statement) -> str:
    """All cells in row order, from any number of lines. Comments may follow the picture's end."""
    rows = [picture.value]
    has_ended = picture.value[1:].endswith('"')
    for line in picture.body.lines():
        if not (has_ended and is_comment(line)):
            rows.append(line.text)
            has_ended = not line.text or line.text.endswith('"')
    return "".join("".join(rows).split()).rstrip(",;").strip('"')
