"""One grammar for two lists of clues, as people type them.

    a note      Sunday paper    5x4    width 5        only above the lists; the first is the title
    a heading   Rows    Down:    Column clues (left to right)
    a sign      &    #    ----
    a comment   # note    // note    * note    % note
    a clue      3 1    3,1    [3, 1]    - 3 1
    a label     3: 3 1    3. 3 1    Row 3: 3 1        before a clue
    a list      rows = [[3, 1], [2]]                  a heading with its clues, on any lines

A *side* is "rows" or "columns". A *place* is the number of clues above something.

A heading, a sign or new labels part them for certain. Sizes may, and without sizes so may a comment
or a blank line. Every such way is tried, and the puzzle is the only one whose totals agree. Rows
come first, unless a list is named. `nin`, `mk` and `cwd` are each one way to write the sizes.
"""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nonogram_fast._formats.clues import (
    Clues,
    Section,
    balanced_cuts,
    check_no_clue_lost,
    clue_text,
    read_lengths,
    read_section,
    read_size,
    total,
    unnumbered,
)
from nonogram_fast._formats.errors import FormatError, Unclear, located
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.parts import fits, plausibility, puzzle_from_clues, size_of
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import PADDING, TextLine, has_no_letters, title_in
from nonogram_fast._model import MAX_SIDE, Puzzle

_NAME = (
    r"(?:clues (?:for|of) (?:the )?)?(?:(?P<rows>rows?|across)|col(?:umn)?s?|down)"
    r"(?:[ _]?(?:clues?|hints?|rules|constraints))?"
)
HEADING = re.compile(rf'[-=\[ ]*+{_NAME}(?: *+\([^()\n]*+\))?[-=:\] "]*+', re.IGNORECASE)
_ASSIGNMENT = (
    rf'(?:const |let |var )?{_NAME}"? *+[:=](?: *+(?=\[)|\s*+(?=[\[(]\s*+[\[(]))'
    r"[\[(](?P<items>(?:[^][()#]++|#.*+|[\[(][^][()]*+[])])*+)[])][ \t,;]*+(?:(?:#|//).*+)?$"
)

_NOT_PLAIN = re.compile(rf'(?im)\n(?:[ \t"]*+(?=[acdlrv]){_ASSIGNMENT}|[0-9, \t]*+.++)')
_ITEM = r"""(?:#|//).*+|(\[[^]]*+]|\([^)]*+\)|"[^"]*+"|'[^']*+'|[^\s,][^,\n#]*+)"""
_SIGN = re.compile(r"(?!-$)[-#&*=_~+/|%@]++")  # a lone dash may be meant as an empty clue
_COMMENT_SIGNS = ("#", "//", "*", "%")
_NAME_IN_COMMENT = rf"(?i)\W*+{_NAME}(?:\W*+|\s*+[,(].*+)"
_LABELED = (
    r"(?i)(?:[-*] )?(?P<word>(?:row|col(?:umn)?)[ #]*+|[rc](?=[0-9]++:))?(?P<number>[0-9]{1,4}+)"
    r'"?(?: ?[:)]|\.(?![0-9])|(?(word)=?|(?!)))(?P<clue>[\W0-9]*+)'
)
_AROUND_CLUE = r"(?s)^(?:- ++)?(?:\[(.*)]|\((.*)\))$|^- ++"
_SHAPE = r"(?i)(?:size\W*+)?([0-9]{1,4}) *+[x\u00d7] *+([0-9]{1,4})"
_SIZE = r"(?i)\b(?:(height|rows)|width|columns|cols)[ :=]++([0-9]{1,4})\b(?!\W*+[0-9])"

_NAMED_LINE = (
    rf'(?i)\n[-*=\[ \t,;"]*+(?:const |let |var )?{_NAME}'
    r'(?: [0-9]++:|(?: *+\([^()\n]*+\))?[-=:\] \t,;"]*+\n|"? *+[:=] *+[\[(])'
)
"""A label, a heading or an assignment."""


def side_in(found: re.Match[str]) -> str:
    """The side that a match of `_NAME` names."""
    return "rows" if found["rows"] else "columns"


class _Outline:
    """The clues of a file, and what stands between them."""

    def __init__(self, source: Source) -> None:
        self.title = ""
        self.section = Section([], [])
        """All clues and blank lines below the notes."""
        self.written = 0
        """The clues."""
        self.signs: dict[int, int] = {}
        """The line at each place where a heading, a sign or the labels start a list."""
        self.comments: dict[int, int] = {}
        """The line at each place with a comment, which may start a list."""
        self.sides: list[tuple[int, str]] = []
        """Each place at which a list is named, with its side."""
        self.is_headed = False
        """Whether a heading or a label names a list, and not only a comment."""
        self.shapes: list[tuple[int, int]] = []
        """The (height, width) that the notes state. `5x4` may be either way round."""
        self._sizes: dict[bool, int] = {}
        self._label: tuple[str, int] | None = None
        """The side and the number of the last clue, while its list goes on."""
        self._source = source
        source.check_line_count()
        for text, below in source.split(_NOT_PLAIN):
            if text:
                number = below.first_line - 1 - text.count("\n")
                self._read(TextLine(number, text.strip(PADDING), text))
            self._add(read_section(below))
        self.clues, self.lines = self.section.without_blanks()

    def _read(self, line: TextLine) -> None:
        text = line.text
        if not text:
            self._add(Section([[]], [line.number]))
        elif _SIGN.fullmatch(text):
            if self.written or self.signs:  # otherwise it underlines the title
                self._start_list(line.number)
        elif labeled := re.fullmatch(_LABELED, text):
            self._read_labeled(labeled, line)
        elif text.startswith(_COMMENT_SIGNS):
            self.comments[self.written] = line.number
            if name := re.fullmatch(_NAME_IN_COMMENT, text):
                self.sides.append((self.written, side_in(name)))
        elif heading := HEADING.fullmatch(text):
            self._start_list(line.number, side_in(heading))
        elif assignment := re.fullmatch(_ASSIGNMENT, text, re.IGNORECASE):
            self._start_list(line.number, side_in(assignment))
            for item in filter(None, re.findall(_ITEM, assignment["items"])):
                self._add(_clue_on(line._replace(text=item.strip("' "))))
        elif self.written or self.signs or not _is_note(line):
            self._add(_clue_on(line))
        else:
            self._read_note(line)

    def _add(self, more: Section) -> None:
        if self._label and more.written:
            line = more.without_blanks().line_numbers[0]
            raise FormatError("this clue has no number, as those above it have", line)
        if self.written + more.written > 2 * MAX_SIDE + 2:
            raise FormatError(f"a puzzle may have at most {MAX_SIDE:,} rows and as many columns")
        self.section.clues.extend(more.clues)
        self.section.line_numbers.extend(more.line_numbers)
        self.written += more.written

    def _start_list(self, line: int, side: str = "") -> None:
        self.signs[self.written] = line
        self._label = None
        if side:
            self.sides.append((self.written, side))
            self.is_headed = True

    def _read_labeled(self, labeled: re.Match[str], line: TextLine) -> None:
        """The numbers count from 0 or 1, and so tell a skipped line. Blank ones are mere space."""
        word = labeled["word"] or ""
        side = word and ("rows" if word[0] in "Rr" else "columns")
        number = int(labeled["number"])
        if self._label != (side, number - 1):
            if number > 1:
                expected = self._label[1] + 1 if self._label else 1
                cause = f"expected clue {expected}, not {number}; was a line skipped?"
                raise FormatError(cause, line.number)
            self._start_list(line.number, side)
        self.section = self.section.part(0, self.section.extent)
        self._label = None
        clue = labeled["clue"].strip(PADDING)
        self._add(_clue_on(line._replace(text="" if clue == "-" else clue)))
        self._label = side, number

    def _read_note(self, line: TextLine) -> None:
        self.section = Section([], [])
        if shape := re.fullmatch(_SHAPE, line.text):
            first, second = map(int, shape.groups())
            self.shapes = [(first, second), (second, first)]
        elif sizes := re.findall(_SIZE, line.text):
            self._sizes |= {bool(is_height): int(size) for is_height, size in sizes}
            if len(self._sizes) == 2:
                self.shapes = [(self._sizes[True], self._sizes[False])]
        elif not self.title:
            index = line.number - self._source.first_line
            self.title = title_in([line._replace(raw=self._source.raw.split("\n")[index])])


def _is_note(line: TextLine) -> bool:
    """Another list, such as one of given cells, must not pass for a title."""
    has_words = not has_no_letters(line) or "\u00d7" in line.text
    return has_words and not re.search(r"[:=] *+\[", line.text)


def _clue_on(line: TextLine) -> Section:
    bare = line._replace(text=re.sub(_AROUND_CLUE, r"\1\2", line.text))
    return Section([read_lengths(bare) or [0]], [line.number])


class _Dialect(NamedTuple):
    sizes: tuple[tuple[str, ...], ...]
    """What the first lines hold."""
    separator: str
    """What stands between the lists."""


_NIN = _Dialect((("width", "height"),), "")
_MK = _Dialect((("height", "width"),), "#\n")
_CWD = _Dialect((("height",), ("width",)), "\n")
_SIZES = (_NIN.sizes, _MK.sizes, _CWD.sizes, _CWD.sizes[::-1])
_SEPARATORS = (_NIN.separator, _CWD.separator)


def _match_numbers(source: Source) -> Match:
    return Match.MAYBE if re.search("[0-9]", source.head) else Match.NO


def _match(source: Source) -> Match:
    """It is sure if both lists are named."""
    sides = set(map(side_in, re.finditer(_NAMED_LINE, "\n" + source.head)))
    return Match.SURE if len(sides) == 2 else _match_numbers(source)


def _read(source: Source) -> Iterator[Puzzle]:
    outline = _Outline(source)
    readings = []
    for way in _ways(outline):
        try:
            if (reading := way()) not in readings:
                readings.append(reading)
        except FormatError as error:
            objection = error  # the last way is the plainest
    if not readings:
        raise objection
    puzzles = (puzzle_from_clues(*reading, title=outline.title) for reading in readings)
    ranks = {puzzle: len(readings) > 1 and plausibility(puzzle) for puzzle in puzzles}
    highest = max(ranks.values())
    best, *others = (puzzle for puzzle in ranks if ranks[puzzle] == highest)
    if others:
        sizes = " and as ".join(size_of(each.rows, each.columns) for each in (best, others[0]))
        if not highest:
            raise FormatError(f"the totals differ as {sizes}")
        raise Unclear(f"this reads as {sizes}, with different puzzles; name the format")
    yield best


def _ways(outline: _Outline) -> Iterator[Callable[[], tuple[Clues, Clues]]]:
    """Each raises `FormatError` if the lists are not written so."""
    if 0 not in outline.signs:
        for dialect in itertools.starmap(_Dialect, itertools.product(_SIZES, _SEPARATORS)):
            yield functools.partial(_by_dialect, outline, dialect)
    for shape, separator in itertools.product(outline.shapes, _SEPARATORS):
        yield functools.partial(_by_sizes, outline, *shape, _Dialect((), separator))
    if not outline.shapes:
        gaps = _gaps(outline, 0)
        halfway = balanced_cuts(outline.clues) & gaps.keys()
        for place, are_counted in itertools.product(
            halfway or [min(gaps, default=0)], (True, False)
        ):
            yield functools.partial(_at_line, outline, gaps.get(place), are_counted)


def _sign_below(outline: _Outline, start: int) -> int | None:
    """The line of the one sign among the clues from the place `start` on."""
    lines = [line for place, line in outline.signs.items() if start < place < outline.written]
    if len(lines) > 1:
        raise FormatError("a third list starts here, or the sizes above are wrong", lines[1])
    return lines[0] if lines else None


def _gaps(outline: _Outline, start: int) -> dict[int, int]:
    """Each place among those clues with a comment or a blank line, and where a list would start."""
    pairs = enumerate(itertools.pairwise(outline.lines[start:]), start + 1)
    gaps = {place: above for place, (above, below) in pairs if below > above + 1}
    return {place: outline.comments.get(place, above + 2) for place, above in gaps.items()}


def _at_line(outline: _Outline, gap: int | None, are_counted: bool) -> tuple[Clues, Clues]:
    """The lists part at a sign, or else at `gap`. If they `are_counted`, lengths open them."""
    line = _sign_below(outline, 0) or gap
    if line is None:
        cause = f"no heading, sign, blank line or matching size parts the {outline.written} clues"
        raise FormatError(cause if outline.written else "there are no clues")
    top = outline.signs.get(0) or outline.lines[0]
    lists = [section.uncounted() for section in outline.section.cut(top)[1].cut(line)]
    if are_counted:
        if outline.is_headed or not all(rest and top == [len(rest)] for top, *rest in lists):
            raise FormatError("the lists do not start with their lengths")
        lists = [clues[1:] for clues in lists]
    rows, columns = unnumbered(*(lists[::-1] if _has_columns_first(outline, 0) else lists))
    may_be_mistyped = outline.is_headed and total(rows) != total(columns)
    if not fits(rows, columns) and not may_be_mistyped:
        raise FormatError(f"as {size_of(rows, columns)}, a clue is too long for its line")
    return rows, columns


def _has_columns_first(outline: _Outline, start: int) -> bool:
    """What the names say, of two lists of which the first starts at the place `start`."""
    sides = [(place, side) for place, side in outline.sides if start <= place < outline.written]
    answers = {(place == start) == (side == "columns") for place, side in sides}
    if len(answers) > 1:
        raise FormatError("the headings do not name one list of rows and one of columns")
    return True in answers


def _by_dialect(outline: _Outline, dialect: _Dialect) -> tuple[Clues, Clues]:
    clues, lines = outline.clues, outline.lines
    sizes = {}
    for place, names in enumerate(dialect.sizes):
        with located(lines[place] if place < len(lines) else None):
            if place >= len(clues) or len(clues[place]) != len(names):
                raise FormatError(f"expected the {' and the '.join(names)}")
            for name, size in zip(names, clues[place], strict=True):
                sizes[name] = read_size(str(size), name)
    with located(lines[0]):
        if dialect.separator.strip() and not _sign_below(outline, len(dialect.sizes)):
            raise FormatError("expected a line with # between the rows and the columns")
        return _by_sizes(outline, sizes["height"], sizes["width"], dialect)


def _by_sizes(outline: _Outline, height: int, width: int, dialect: _Dialect) -> tuple[Clues, Clues]:
    """A blank line is a clue if the sizes need it. In `nin` and `cwd`, gaps may be anywhere."""
    start = len(dialect.sizes)
    below_sizes = outline.lines[start - 1] + 1 if start else 0
    _, body = outline.section.cut(outline.signs.get(start, below_sizes))
    step = -1 if _has_columns_first(outline, start) else 1
    counts = [(height, "row"), (width, "column")][::step]
    sign = _sign_below(outline, start)
    if not sign and body.writes_zeros and dialect.sizes not in (_NIN.sizes, _CWD.sizes):
        gaps = _gaps(outline, start)
        sign = max(gaps.values()) if len(gaps) == 1 else None
    if sign:
        above, below = body.cut(sign)
        lists = [above.with_count(*counts[0]), below.with_count(*counts[1])]
    else:
        first = counts[0][0]
        if dialect.separator and body.clues[first : first + 1] == [[]]:
            body = body.part(0, first).followed_by(body.part(first + 1))
        body = body.with_count(height + width, "row and column")
        lists = [body.part(0, first), body.part(first)]
    rows, columns = lists[::step]
    check_no_clue_lost(rows, columns)
    return rows.clues, columns.clues


def _read_case(source: Source, dialect: _Dialect) -> Iterator[Puzzle]:
    outline = _Outline(source)
    puzzle = puzzle_from_clues(*_by_dialect(outline, dialect), title=outline.title)
    clues = puzzle.rows + puzzle.columns
    width = puzzle.width
    if total(puzzle.rows) != total(puzzle.columns) and total(clues[:width]) == total(clues[width:]):
        line = outline.lines[0]
        raise Unclear(f"the totals match only with {width} rows; are the sizes swapped?", line)
    yield puzzle


def _write(puzzle: Puzzle, above: list[str], separator: list[str]) -> list[str]:
    return [*above, *map(clue_text, puzzle.rows), *separator, *map(clue_text, puzzle.columns)]


def _case(name: str, dialect: _Dialect) -> Format:
    def write(puzzle: Puzzle) -> list[str]:
        sizes = [" ".join(str(getattr(puzzle, size)) for size in line) for line in dialect.sizes]
        return _write(puzzle, sizes, dialect.separator.splitlines())

    read = functools.partial(_read_case, dialect=dialect)
    return Format(name, _match_numbers, read, one_by_one(write), is_case=True)


NIN = _case("nin", _NIN)
MK = _case("mk", _MK)
CWD = _case("cwd", _CWD)
LISTS = Format("lists", _match, _read, one_by_one(lambda one: _write(one, ["rows"], ["columns"])))
