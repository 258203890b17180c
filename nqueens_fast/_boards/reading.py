"""Reading a position from a drawn board or from FEN."""

import itertools
import re
import reprlib
import unicodedata
from dataclasses import dataclass

from _fastcore.text import counted
from nqueens_fast._drawing.text import GAP

MAX_LENGTH = 2**23
"""Characters. The largest board that we draw fits, with quotes and commas too."""

_QUEENS = "Qq♕♛1"
_OPEN = "._0-·"
_BLOCKED = "xX#\u00d7"
_SIGNS = {*_QUEENS, *_OPEN, *_BLOCKED}
_ADVICE = "write Q for a queen, . for an open square and x for a blocked one"

_DELIMITER = re.compile(r"[,;\t]")
_SPACING = re.compile(r'[\s,;|"\[\]\ufe0e\ufe0f]')
_DECIMALS = re.compile(r'(?<![^\s,;"\[][01])(?<=[01])(?:\.0*+)?(?:[eE]\+00)?(?![^\s,;"\]])')
_WORD = re.compile(r"[^\W\d_qQxX]{2}")
_FENCE = "```"
_FEN = re.compile(r"(?P<ranks>[^\s/]++(?:/[^\s/]++)++)(?: [wb](?: \S++){0,4})?")
_IN_RANK = re.compile(r"[1-9][0-9]{0,7}|.")
_BETWEEN_BOARDS = re.compile(rf"\S{GAP}\S")
_FLAGS_OF_A_STEP = re.compile(r"F[ABC] ")


@dataclass(frozen=True)
class Position:
    """A board with some queens placed and some squares blocked. `read_position` gives one."""

    n: int
    queens: list[tuple[int, int]]
    """(row, column) pairs in reading order. They may attack each other."""
    blocked: list[tuple[int, int]]


def read_position(text: str) -> Position:
    """The position of a drawn board or of FEN, as `to_text` and `to_fen` write them.

    `Q`, a chess queen or 1 is a queen, `.`, `_` or 0 an open square, and `x` or `#` a blocked one.
    Spaces or commas may stand between squares, and a title above them. Raises `ValueError`, with
    the line at fault, for anything but one square board.

    >>> rows = [". Q . .", ". . . .", "x . . .", ". . . ."]
    >>> queens.read_position("\\n".join(rows))
    Position(n=4, queens=[(0, 1)], blocked=[(2, 0)])
    >>> queens.read_position("1Q2/4/Q3/4").queens
    [(0, 1), (2, 0)]
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {reprlib.repr(text)}")
    if len(text) > MAX_LENGTH:
        raise ValueError(f"a position may have at most {MAX_LENGTH:,} characters")
    lines = _board_lines(unicodedata.normalize("NFKC", text).removeprefix("\ufeff"))
    if [line.strip() for line in lines.values()] == ["1"]:  # as `to_fen` writes one open square
        return Position(1, [], [])
    filled = [line.strip(' \t,;"') for line in lines.values() if _SPACING.sub("", line)]
    fens = list(map(_FEN.fullmatch, filled))
    if not fens or None in fens:
        return _read_drawing(lines)
    fen, *others = filter(None, fens)
    if others:
        raise ValueError(f"there are {len(fens):,} boards, not one")
    return _read_fen(fen["ranks"])


def _board_lines(text: str) -> dict[int, str]:
    """The lines that are not blank, by number, without a title or the margins of a traced step."""
    numbered = enumerate(text.splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line.strip(" ") and _FENCE not in line]
    board = dict(itertools.dropwhile(lambda line: _is_title(line[1]), lines))
    if not any(map(_FLAGS_OF_A_STEP.match, board.values())):
        return board
    _, *rows = (number for number, line in board.items() if not _FLAGS_OF_A_STEP.match(line))
    return {number: board[number].lstrip().partition(" ")[2] for number in rows}


def _is_title(line: str) -> bool:
    return _WORD.search(line) is not None and line.count("/") < 3


def _read_fen(placement: str) -> Position:
    ranks = placement.split("/")
    queens = []
    for row, rank in enumerate(ranks):
        column = 0
        for word in _IN_RANK.findall(rank):
            if word in ("Q", "q"):
                queens.append((row, column))
                column += 1
            elif word[0] in "123456789":
                column += int(word)
            else:
                raise ValueError(f"FEN has Q for a queen and numbers from 1, not {word!r}")
        if column != len(ranks):
            found = f"{reprlib.repr(rank)} has {counted(column, 'square')}"
            raise ValueError(f"the FEN has {counted(len(ranks), 'row')}, but {found}")
    return Position(len(ranks), queens, [])


def _read_drawing(lines: dict[int, str]) -> Position:
    rows = _rows(lines)
    if not rows:
        raise ValueError(f"there is no board; {_ADVICE}")
    for number, signs in rows.items():
        if strange := [sign for sign in signs if sign not in _SIGNS]:
            raise ValueError(f"line {number}: {reprlib.repr(strange[0])} is no square; {_ADVICE}")
    has_gap = any(below > above + 1 for above, below in itertools.pairwise(rows))
    if has_gap and any(_BETWEEN_BOARDS.search(lines[number]) for number in rows):
        raise ValueError("this is a gallery of boards; give one board")
    for number, signs in rows.items():
        if len(signs) != len(rows):
            found = f"this one has {counted(len(signs), 'square')}"
            raise ValueError(
                f"line {number}: the board has {counted(len(rows), 'row')}, but {found}"
            )

    def squares(kind: str) -> list[tuple[int, int]]:
        return [
            (row, column)
            for row, signs in enumerate(rows.values())
            for column, sign in enumerate(signs)
            if sign in kind
        ]

    return Position(len(rows), squares(_QUEENS), squares(_BLOCKED))


def _rows(lines: dict[int, str]) -> dict[int, list[str]]:
    """The signs on each line. Empty cells are open squares, or padding if those have a sign."""
    text = "".join(lines.values())
    if _DELIMITER.search(text) and set(text).isdisjoint(_OPEN):
        return {
            number: [_SPACING.sub("", cell) or "." for cell in _DELIMITER.split(line)]
            for number, line in lines.items()
        }
    rows = {number: _SPACING.sub("", _DECIMALS.sub("", line)) for number, line in lines.items()}
    return {number: list(signs) for number, signs in rows.items() if signs}
