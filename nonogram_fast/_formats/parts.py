"""From what a reader has found to a puzzle.

Formats that number their colors call one of the `puzzle_from_` functions. Those that name them
collect `NamedParts`, which numbers the names once all are known. Pictures have one
character a cell.
"""

import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from _fastcore.text import counted
from nonogram_fast._formats.colors import BLACK, WHITE
from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._model import (
    CROSSED,
    FILLED,
    MAX_COLORS,
    UNKNOWN,
    Grid,
    Puzzle,
    color_totals,
    default_palette,
)

TRIANGLES = "◢◣◤◥"
"""Half cells, which belong to another kind of puzzle."""

DETAILS = ("title", "author", "copyright", "license", "description")

# These stand in place of a color's name. No file can spell them, since a zero byte is refused.
PLAIN = "\0plain"
BACKGROUND = "\0background"
NOT_GIVEN = "\0not given"

_LONE_NUMBER = re.compile(r"(?<![\w#.:-])-?(?:0|[1-9][0-9]{0,3})(?=(?:\.0)?(?![\w.:-]))")
"""Not a part of a word, a color, a date or a version."""
_FEWEST_CLUES = 3  # two numbers are a size

NamedBlock: TypeAlias = int | tuple[int, str]
"""A bare length, or a length and the name of its color."""
NamedClue: TypeAlias = list[NamedBlock]


class NamedPicture(NamedTuple):
    """A grid whose colors have names and no numbers yet."""

    cells: str
    """In row order."""
    width: int
    names: Mapping[str, str]
    """The color name of each character in `cells`."""

    def numbered(self, values: Mapping[str, int]) -> Grid:
        """The grid, given the cell value of each name. On the way, -1 is character 0."""
        codes = {ord(symbol): values[name] + 1 for symbol, name in self.names.items()}
        shifted = np.frombuffer(self.cells.translate(codes).encode(), np.int8)
        return (shifted - 1).reshape(-1, self.width)


def names_of_symbols(cells: str, names: Mapping[str, str], line: int | None) -> dict[str, str]:
    """The color name of each character in `cells`, which may be in either letter case."""
    found = {}
    for symbol in sorted(set(cells)):
        name = names.get(symbol, names.get(symbol.swapcase()))
        if name is None:
            raise FormatError(f"the picture has {quote(symbol)}, which stands for no color", line)
        found[symbol] = name
    return found


def check_row_length(row: Sized, first_row: Sized, line: int | None) -> None:
    if len(row) != len(first_row):
        raise FormatError(f"this row has {len(row)} cells and the first has {len(first_row)}", line)


def row_texts(grid: Grid, symbols: str) -> list[str]:
    """The rows of a grid. `symbols` has the background and then each color; unknown is "?"."""
    background, *inks = list(symbols)
    by_value = np.array(["?", *inks, background])  # UNKNOWN is 0, and CROSSED is -1
    return ["".join(row) for row in by_value[grid].tolist()]


def puzzle_from_clues(rows: Iterable[Any], columns: Iterable[Any], **details: Any) -> Puzzle:
    """`Puzzle`, with its objections as the readers' own error."""
    try:
        return Puzzle(rows, columns, **details)
    except (ValueError, TypeError) as error:
        raise FormatError(str(error)) from None


def puzzle_from_picture(goal: ArrayLike, **details: Any) -> Puzzle:
    """The puzzle whose clues are those of `goal`."""
    try:
        return Puzzle.from_grid(goal, **details)
    except (ValueError, TypeError) as error:
        raise FormatError(str(error)) from None


def check_no_clues_dropped(puzzle: Puzzle, unread: Iterable[tuple[str, str]]) -> None:
    """Refuse a picture beside clues that are not its own: it may be a player's half-done grid.

    `unread` has the name and the text of each part of the file that the reader does not know.
    """
    rows = sorted(length for clue in puzzle.row_blocks for length, _ in clue)
    columns = sorted(length for clue in puzzle.column_blocks for length, _ in clue)
    for name, text in unread:
        numbers = list(map(int, _LONE_NUMBER.findall(text)))
        lengths = sorted(number for number in numbers if 0 < number <= max(puzzle.shape))
        is_grid = len(numbers) == puzzle.width * puzzle.height and min(numbers) <= 0
        may_be_clues = len(lengths) >= max(_FEWEST_CLUES, min(puzzle.shape)) and not is_grid
        if may_be_clues and lengths not in (rows, columns, sorted(rows + columns)):
            raise FormatError(
                f"{quote(name)} may hold clues, which are not those of the picture; "
                "write them as the rows and the columns, or remove it"
            )


def is_balanced(puzzle: Puzzle) -> bool:
    """Whether the rows and the columns have the same total in each color."""
    if puzzle.colors > 1:
        return color_totals(puzzle.row_blocks) == color_totals(puzzle.column_blocks)
    rows: Any = puzzle.rows
    columns: Any = puzzle.columns
    return sum(map(sum, rows)) == sum(map(sum, columns))


def fits(rows: Sequence[Any], columns: Sequence[Any]) -> bool:
    """Whether each black-and-white clue has room in its line."""
    sides = ((rows, len(columns)), (columns, len(rows)))
    return all(sum(clue) + len(clue) <= room + 1 for clues, room in sides for clue in clues)


def size_of(rows: Sized, columns: Sized) -> str:
    return f"{counted(len(rows), 'row')} by {counted(len(columns), 'column')}"


def plausibility(puzzle: Puzzle) -> int:
    """0 if the totals differ, 1 if they agree but a clue is too long, and otherwise 2."""
    return is_balanced(puzzle) and 1 + (puzzle.colors > 1 or fits(puzzle.rows, puzzle.columns))


def palette_of(colors: Sequence[str | None]) -> list[str]:
    """The background and the inks, with a default color that no other has for each unknown one."""
    background, *inks = colors
    defaults = default_palette(2 * MAX_COLORS)[1:] if None in inks else ()
    spare = (rgb for rgb in defaults if rgb not in inks)
    return [background or WHITE, *(rgb or next(spare, BLACK) for rgb in inks)]


class NamedParts:
    """The parts of a puzzle, with colors under the file's own names."""

    def __init__(self, details: dict[str, str] | None = None) -> None:
        self.details = details or {}
        self.rows: list[NamedClue] | None = None
        self.columns: list[NamedClue] | None = None
        self.goal: NamedPicture | None = None
        self.givens: NamedPicture | None = None
        self.colors: dict[str, str | None] = {}
        """The "#rrggbb" of each declared name, or None if we do not know its display color."""
        self.background: str | None = None
        self.bare_color = PLAIN
        """The name of the color of a bare length."""

    def declare(self, name: str, rgb: str | None) -> None:
        """Of several declarations of one name, the first counts."""
        self.colors.setdefault(name, rgb)

    def names_in(self, blocks: Iterable[NamedBlock]) -> set[str]:
        """The names of the colors of some blocks. A bare 0 is no block."""
        bare = self.bare_color
        return {bare if isinstance(block, int) else block[1] for block in blocks if block}

    def puzzle(self) -> Puzzle:
        """The puzzle with these clues, or else with those of the goal."""
        if self.rows is None and (self.columns is not None or self.goal is None):
            raise FormatError("the puzzle has no row clues")
        if self.rows is not None and self.columns is None:
            raise FormatError("the puzzle has no column clues")
        blocks = distinct_blocks(self.rows) | distinct_blocks(self.columns)
        names = self._ordered_names(blocks)
        values = {name: color for color, name in enumerate(names, 1)}
        values |= {BACKGROUND: CROSSED, NOT_GIVEN: UNKNOWN}
        rgbs = {PLAIN: BLACK} | self.colors
        arguments: dict[str, Any] = {
            "palette": palette_of([self.background, *map(rgbs.get, names)]),
            "goal": self.goal and self.goal.numbered(values),
            "givens": self.givens and self.givens.numbered(values),
            **self.details,
        }
        if self.rows is None or self.columns is None:
            return puzzle_from_picture(**arguments)
        if set(map(type, blocks)) <= {int} and values.get(self.bare_color) == FILLED:
            return puzzle_from_clues(self.rows, self.columns, **arguments)
        numbered = {block: self._numbered(block, values) for block in blocks}.__getitem__
        rows = [list(map(numbered, clue)) for clue in self.rows]
        columns = [list(map(numbered, clue)) for clue in self.columns]
        return puzzle_from_clues(rows, columns, **arguments)

    def _numbered(self, block: NamedBlock, values: Mapping[str, int]) -> int | tuple[int, int]:
        length, name = (block, self.bare_color) if isinstance(block, int) else block
        return (length, values[name]) if length else 0

    def _ordered_names(self, blocks: Iterable[NamedBlock]) -> list[str]:
        """The names of colors 1, 2, ...: `PLAIN` if in use, the declared ones, then the others."""
        used = self.names_in(blocks)
        for picture in filter(None, (self.goal, self.givens)):
            used.update(picture.names.values())
        used -= {BACKGROUND, NOT_GIVEN}
        if len(used) > MAX_COLORS:
            raise FormatError(f"a puzzle may have at most {MAX_COLORS} colors, not {len(used):,}")
        is_black_and_white = len(used) == 1 and self.colors.get(min(used)) == BLACK
        first = used if is_black_and_white else used & {PLAIN}
        names = list(dict.fromkeys([*first, *self.colors, *sorted(used)]))
        if len(names) > MAX_COLORS:
            names = [name for name in names if name in used]
        return names or [PLAIN]


def distinct_blocks(clues: Iterable[NamedClue] | None) -> set[NamedBlock]:
    return set().union(*clues or ())
