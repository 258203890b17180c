"""Game ids of Simon Tatham's Pattern.

`3x2:2/1/1/2/1.1` has the width and the height, the column clues, and the row clues. Given cells may
follow a comma, in row order. A letter skips cells (a none, b one, ...) and sets the next: filled if
it is a capital, else crossed. `z` skips 25 and sets none.
"""

import re
import string
from collections.abc import Iterator

import numpy as np

from nonogram_fast._formats.clues import clue_text, read_number, read_size
from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.links import read_links
from nonogram_fast._formats.parts import puzzle_from_clues
from nonogram_fast._formats.source import Source
from nonogram_fast._model import CROSSED, FILLED, MAX_SIDE, Grid, Puzzle

_EXAMPLE = "3x2:2/1/1/2/1.1"
_START = re.compile(
    r"""(?: ^[ \t"']*+ | pattern\.html\# )
        (?= [0-9]++
            (?: [x\u00d7] [0-9]++ (?:[:\#]|%3a|%23)     # a height, then clues or a random seed
              | (?::|%3a) [0-9.]*+ (?:/|%2f) ) )        # the first clue of a square puzzle
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_TIMES = re.compile("[xX\u00d7]")
_LONGEST_SKIP = 25


def _match(source: Source) -> Match:
    return Match.SURE if _START.search(source.head) else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    return read_links(source, _START, _read_id, _EXAMPLE)


def _read_id(game_id: str) -> Puzzle:
    size, colon, description = game_id.partition(":")
    if not colon:
        advice = f"copy the game id, such as {_EXAMPLE}"
        raise FormatError(f"{quote(game_id)} is a random seed, without clues; {advice}")
    sides = _TIMES.split(size)  # a square has one
    width = read_size(sides[0], "width")
    height = read_size(sides[-1], "height")
    fields, comma, letters = description.partition(",")
    count = fields.count("/") + 1
    if count != width + height:
        expected = f"expected {width} column clues and {height} row clues"
        raise FormatError(f"{expected}, found {count} in all")
    clues = [_read_clue(field.strip()) for field in fields.split("/")]
    givens = _read_givens(letters, width * height).reshape(height, width) if comma else None
    return puzzle_from_clues(rows=clues[width:], columns=clues[:width], givens=givens)


def _read_clue(field: str) -> list[int]:
    if not field:
        return []
    lengths = [read_number(word) for word in field.split(".", MAX_SIDE)]
    if 0 in lengths:
        raise FormatError(f"the clue {quote(field)} has a 0; an empty clue is an empty field")
    return lengths


def _read_givens(letters: str, area: int) -> Grid:
    """The cells in row order. The last letter may skip to the very end, and then sets none."""
    cells = np.zeros(area, np.int8)
    covered = 0
    for letter in letters[: area + 2]:  # each but a last `a` covers a cell
        if letter not in string.ascii_letters:
            raise FormatError(f"given cells are written in letters, not with {quote(letter)}")
        skip = string.ascii_lowercase.index(letter.lower())
        covered += skip
        if covered > area or (covered == area and letter == "A"):
            raise FormatError(f"the given cells cover more than the {area:,} cells of the grid")
        if skip < _LONGEST_SKIP and covered < area:
            cells[covered] = FILLED if letter.isupper() else CROSSED
            covered += 1
    if covered < area:
        raise FormatError(f"the given cells cover {covered:,} of the {area:,} cells of the grid")
    return cells


def _write(puzzle: Puzzle) -> list[str]:
    fields = [clue_text(clue, ".", empty="") for clue in (*puzzle.columns, *puzzle.rows)]
    game_id = f"{puzzle.width}x{puzzle.height}:{'/'.join(fields)}"
    if puzzle.givens is not None:
        game_id += "," + _givens_text(puzzle.givens.ravel())
    return [game_id]


def _givens_text(cells: Grid) -> str:
    pieces = []
    covered = 0
    for index in np.flatnonzero(cells).tolist():
        long_skips, letter = _skip_letters(index - covered)
        pieces += [long_skips, letter.upper() if cells[index] == FILLED else letter]
        covered = index + 1
    long_skips, letter = _skip_letters(cells.size - covered)
    pieces += [long_skips, "" if letter == "a" else letter]
    return "".join(pieces)


def _skip_letters(cells: int) -> tuple[str, str]:
    """The run of `z` and the one other letter that skip so many cells."""
    long_skips, rest = divmod(cells, _LONGEST_SKIP)
    return "z" * long_skips, string.ascii_lowercase[rest]


PATTERN = Format("pattern", _match, _read, one_by_one(_write), givens=True, many=True)
