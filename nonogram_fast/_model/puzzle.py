"""The puzzle: its clues, and what a file says about it."""

import dataclasses
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _fastcore.once import once
from nonogram_fast._model.clues import (
    Block,
    Clue,
    ClueLike,
    PackedClues,
    as_clue_list,
    blocks_of,
    check_clues,
)
from nonogram_fast._model.displays import display_of
from nonogram_fast._model.grids import FILLED, UNKNOWN, Grid, OneGrid, as_grid, as_grids, as_picture
from nonogram_fast._model.lines import ClueLine
from nonogram_fast._model.palettes import as_palette, default_palette
from nonogram_fast._model.plain import SIGNATURE, TEXTS, arguments_in, plain_clue

_CELLS_PER_STEP = 2**16  # of `check`: more share the steps in Python, fewer stay in the cache

_Stack: TypeAlias = (
    np.ndarray[tuple[int, int, int], Any]
    | Sequence[np.ndarray[tuple[int, int], Any]]
    | Sequence[Sequence[Sequence[int]]]
)


@dataclasses.dataclass(frozen=True, init=False, eq=False, repr=False)
class Puzzle:
    """A nonogram. It is immutable, and equal to another if their clues and givens are.

    A clue is a list of lengths, or of (length, color) pairs with colors from 1; `[]` and `[0]` are
    an empty line. Blocks of one color need a gap between them, and blocks of different colors may
    touch. Clues that contradict each other still make a puzzle: `solve` says why it is impossible.

    >>> puzzle = nonograms.Puzzle(rows=[[2], [1, 1]], columns=[[2], [1], [1]])
    >>> puzzle.check([[1, 1, 0], [1, 0, 1]])
    True
    """

    rows: tuple[Clue, ...]
    """The clues from top to bottom: lengths, or (length, color) pairs if `colors` exceeds 1."""
    columns: tuple[Clue, ...]
    """The clues from left to right."""
    colors: int
    """The highest color in the clues; 1 for black and white."""
    palette: tuple[str, ...]
    """The background and then each color, as "#rrggbb"."""
    goal: OneGrid | None
    """The picture that the author had in mind. It is kept as given, and solving ignores it."""
    givens: OneGrid | None
    """Cells that come with the puzzle, among unknown ones. Every solution keeps them."""
    title: str
    author: str
    copyright: str
    license: str
    description: str
    _packed: PackedClues
    """The clues for kernels, which must not write to it."""

    def __init__(
        self,
        rows: Iterable[ClueLike],
        columns: Iterable[ClueLike],
        *,
        title: str = "",
        author: str = "",
        copyright: str = "",
        license: str = "",
        description: str = "",
        palette: Iterable[str] | None = None,
        goal: ArrayLike | None = None,
        givens: ArrayLike | None = None,
    ) -> None:
        fields = vars(self)  # the class is frozen
        texts = (title, author, copyright, license, description)
        for name, text in zip(TEXTS, texts, strict=True):
            if not isinstance(text, str):
                raise TypeError(f"{name} must be a string, not {reprlib.repr(text)}")
            fields[name] = text

        row_clues = as_clue_list(rows, "row")
        clues = check_clues(row_clues, as_clue_list(columns, "column"))
        fields["rows"] = clues.lines[: len(row_clues)]
        fields["columns"] = clues.lines[len(row_clues) :]
        fields["colors"] = clues.colors
        fields["_packed"] = clues.packed
        fields["palette"] = as_palette(palette, self.colors)

        fields["goal"] = fields["givens"] = None
        if goal is not None:
            fields["goal"] = _read_only(as_picture(goal, self.shape, len(self.palette) - 1, "goal"))
        if givens is not None:
            known = as_grid(givens, self.shape, self.colors, "givens")
            fields["givens"] = _read_only(known) if known.any() else None

    @classmethod
    def from_grid(cls, grid: ArrayLike, **details: Any) -> Self:
        """The puzzle whose goal is `grid`: booleans, or colors from 1 on a background of 0 or -1.

        `details` are the constructor's keywords, such as `title` and `palette`.

        >>> nonograms.Puzzle.from_grid([[1, 1, 0], [1, 0, 1]]).rows
        ((2,), (1, 1))
        """
        goal = as_picture(grid)
        return cls(map(blocks_of, goal), map(blocks_of, goal.T), goal=goal, **details)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`. Only `rows` and `columns` must be there.

        It refuses a key that it does not know. `loads` reads other programs' JSON too.
        """
        return cls(**arguments_in(values))

    def to_dict(self) -> dict[str, Any]:
        """The whole puzzle as plain values: the object that a JSON file holds.

        >>> nonograms.Puzzle([[1]], [[1]]).to_dict()
        {'format': 'nonogram-fast', 'version': 1, 'rows': [[1]], 'columns': [[1]]}
        """
        values: dict[str, Any] = dict(SIGNATURE)
        values |= {name: text for name in TEXTS if (text := getattr(self, name))}
        if self.palette != default_palette(FILLED):
            values["palette"] = list(self.palette)
        values["rows"] = list(map(plain_clue, self.rows))
        values["columns"] = list(map(plain_clue, self.columns))
        if self.goal is not None:
            values["goal"] = self.goal.clip(0).tolist()
        if self.givens is not None:
            values["givens"] = self.givens.tolist()
        return values

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.columns)

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of the puzzle's grids: (height, width)."""
        return len(self.rows), len(self.columns)

    @property
    def row_blocks(self) -> tuple[tuple[Block, ...], ...]:
        """The row clues as (length, color) pairs, even in black and white."""
        return self._blocks[: self.height]

    @property
    def column_blocks(self) -> tuple[tuple[Block, ...], ...]:
        """The column clues as (length, color) pairs, even in black and white."""
        return self._blocks[self.height :]

    def clue_arrays(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The blocks' lengths for `kernels`: a table for the rows and one for the columns.

        Each has a clue in each row, filled up with zeros.
        """
        rows, columns = self._packed_apart
        return rows.padded(rows.lengths), columns.padded(columns.lengths)

    def color_arrays(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The blocks' colors, in two tables like those of `clue_arrays`."""
        rows, columns = self._packed_apart
        return rows.padded(rows.colors), columns.padded(columns.colors)

    @overload
    def check(self, grid: np.ndarray[tuple[int, int], Any]) -> bool: ...
    @overload
    def check(self, grid: _Stack) -> NDArray[np.bool_]: ...  # type: ignore[overload-overlap]
    @overload
    def check(self, grid: ArrayLike) -> bool: ...
    def check(self, grid: ArrayLike) -> bool | NDArray[np.bool_]:
        """Whether `grid` meets every clue and keeps the givens. Unknown cells are background.

        A stack of grids, of shape (m, height, width), gives m booleans.
        """
        cells = as_grids(grid, self.shape)
        if cells.ndim == 3:
            return self._check_stack(cells)
        if self.givens is not None and not _keep(cells, self.givens):
            return False
        return all(blocks_of(line.cells(cells)) == line.blocks for line in self._lines)

    def _check_stack(self, grids: Grid) -> NDArray[np.bool_]:
        rows, columns = self._packed_apart
        painted = (grids > 0).view(np.uint8).sum(axis=(1, 2), dtype=np.uint32)
        verdicts = painted == rows.lengths.sum()  # which rules out most wrong grids cheaply
        likely = np.flatnonzero(verdicts)
        step = max(1, _CELLS_PER_STEP // (self.height * self.width))
        for start in range(0, len(likely), step):
            chosen = likely[start : start + step]
            part = grids[chosen]
            verdicts[chosen] = rows.are_met(part) & columns.are_met(part.swapaxes(1, 2))
        return verdicts if self.givens is None else verdicts & _keep(grids, self.givens)

    def replace(self, **changes: Any) -> Self:
        """A copy with other values for some of the constructor's arguments."""
        return type(self)(**{**self._arguments(), **changes})

    def _arguments(self) -> dict[str, Any]:
        names = ("rows", "columns", *TEXTS, "goal", "givens")
        arguments = {name: getattr(self, name) for name in names}
        if self.palette != default_palette(self.colors):  # the default must follow new clues
            arguments["palette"] = self.palette
        return arguments

    @once
    def _packed_apart(self) -> tuple[PackedClues, PackedClues]:
        """The clues of the rows, and those of the columns."""
        lines = self.height + self.width
        return self._packed.part(0, self.height), self._packed.part(self.height, lines)

    @once
    def _blocks(self) -> tuple[tuple[Block, ...], ...]:
        """The blocks of each row and then of each column. Solving does without them."""
        lines: tuple[Any, ...] = self.rows + self.columns
        if self.colors > 1:
            return lines
        return tuple([tuple([(length, FILLED) for length in clue]) for clue in lines])

    @once
    def _lines(self) -> tuple[ClueLine, ...]:
        rows = (
            ClueLine(row, "row", row, self.width, blocks)
            for row, blocks in enumerate(self.row_blocks)
        )
        columns = (
            ClueLine(self.height + column, "column", column, self.height, blocks)
            for column, blocks in enumerate(self.column_blocks)
        )
        return (*rows, *columns)

    def _identity(self) -> tuple[object, ...]:
        return self.rows, self.columns, None if self.givens is None else self.givens.tobytes()

    def __eq__(self, other: object) -> bool:
        return (
            self._identity() == other._identity() if isinstance(other, Puzzle) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __getstate__(self) -> dict[str, Any]:
        return self._arguments()

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        Puzzle.__init__(self, **arguments)

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        colors = f", {self.colors} colors" if self.colors > 1 else ""
        return f"<Puzzle{title}: {self.width} wide, {self.height} high{colors}>"

    def _repr_svg_(self) -> str:
        return display_of("puzzle", self)


def _keep(grids: Grid, givens: Grid) -> Any:
    """Whether a grid, or each of a stack, has the given cells. Its unknown ones are background."""
    given = givens != UNKNOWN
    return (np.maximum(grids[..., given], 0) == np.maximum(givens[given], 0)).all(axis=-1)


def _read_only(grid: Grid) -> Grid:
    return np.frombuffer(grid.tobytes(), np.int8).reshape(grid.shape)


def lines_of(puzzle: Puzzle) -> tuple[ClueLine, ...]:
    """The rows and then the columns. They are made once for each puzzle."""
    return puzzle._lines


def packed_clues(puzzle: Puzzle) -> PackedClues:
    """The clues for kernels, which must not write to them."""
    return puzzle._packed


def as_puzzle(puzzle: object) -> Puzzle:
    """`puzzle` itself, if it is one."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"puzzle must be a Puzzle, not {reprlib.repr(puzzle)}")
    return puzzle
