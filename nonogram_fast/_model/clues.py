"""Clues: checking them, reading them off a picture, and packing them for kernels."""

import functools
import itertools
import operator
import reprlib
import struct
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _fastcore.checks import whole_number
from nonogram_fast._model.grids import FILLED, MAX_COLORS, MAX_SIDE, Grid

Block: TypeAlias = tuple[int, int]
"""A run of cells of one color: (length, color)."""
Clue: TypeAlias = tuple[int, ...] | tuple[Block, ...]
ClueLike: TypeAlias = Iterable[SupportsIndex | Sequence[SupportsIndex]]

# A block that is too long for its line makes a puzzle impossible, not invalid.
_MAX_LENGTH = 2**31 - 1
_SEQUENCES = {list, tuple}
_ALL_FILLED = np.full(2**12, FILLED, np.int32)
"""The packed colors of all small black-and-white puzzles, which so take a sixth less memory."""
_LENGTH = operator.itemgetter(0)


class PackedClues(NamedTuple):
    """All clues of a puzzle, for kernels. Lines are numbered through the rows and then the columns.

    Line i has the blocks `first[i]` to `first[i + 1] - 1`. Nothing says that a clue fits its line.
    """

    first: NDArray[np.int32]
    lengths: NDArray[np.int32]
    colors: NDArray[np.int32]

    def part(self, start: int, stop: int) -> "PackedClues":
        """The clues of the lines from `start` to `stop` - 1."""
        blocks = slice(self.first[start], self.first[stop])
        first = self.first[start : stop + 1] - self.first[start]
        return PackedClues(first, self.lengths[blocks], self.colors[blocks])

    def padded(self, numbers: NDArray[np.int32]) -> NDArray[np.int64]:
        """The lengths or the colors, with a row for each line that is filled up with zeros."""
        blocks = np.diff(self.first)
        table = np.zeros((len(blocks), max(1, blocks.max())), np.int64)
        table[np.arange(table.shape[1]) < blocks[:, np.newaxis]] = numbers
        return table

    def are_met(self, grids: Grid) -> NDArray[np.bool_]:
        """For each of a stack of grids, whether its rows have just these blocks.

        All rows are laid end to end, with background between them, and their blocks found at once.
        """
        count, height, width = grids.shape
        grid_size = height * (width + 1)
        cells = np.zeros(count * grid_size + 1, np.int8)
        cells[1:].reshape(count, height, width + 1)[:, :, :width] = grids
        changes = cells[1:] != cells[:-1]
        painted = cells > 0
        starts = np.flatnonzero(changes & painted[1:])
        ends = np.flatnonzero(changes & painted[:-1])

        row_starts = np.arange(count * height + 1) * (width + 1)
        first = starts.searchsorted(row_starts)
        verdicts = (np.diff(first).reshape(count, height) == np.diff(self.first)).all(axis=1)
        blocks = first[:-1:height][verdicts, np.newaxis] + np.arange(len(self.lengths))
        starts = starts[blocks]
        are_right = (ends[blocks] - starts == self.lengths) & (cells[1:][starts] == self.colors)
        verdicts[verdicts] = are_right.all(axis=1)
        return verdicts


class CheckedClues(NamedTuple):
    """The clues of the rows and then of the columns."""

    lines: tuple[Clue, ...]
    """Lengths, or (length, color) pairs if `colors` exceeds 1."""
    packed: PackedClues
    colors: int


def pack(lines: Sequence[Sequence[Block]]) -> PackedClues:
    """The checked blocks of some `lines` as arrays."""
    numbers = _joined(_joined(lines))
    return PackedClues(_first_blocks(lines), _int32(numbers[::2]), _int32(numbers[1::2]))


def as_clue_list(clues: Iterable[ClueLike], kind: str) -> list[ClueLike]:
    """The clues of every line of one `kind`, "row" or "column". Only their number is checked."""
    if not _is_ordered(clues):
        raise TypeError(f"{kind}s must be a list of clues, not {reprlib.repr(clues)}")
    listed = list(itertools.islice(clues, MAX_SIDE + 1))
    if not listed:
        raise ValueError(f"a puzzle must have 1 to {MAX_SIDE:,} {kind}s, not 0")
    if len(listed) > MAX_SIDE:
        count = f"{len(clues):,}" if isinstance(clues, Sequence) else "more"
        raise ValueError(f"a puzzle must have 1 to {MAX_SIDE:,} {kind}s, not {count}")
    return listed


def check_clues(rows: list[ClueLike], columns: list[ClueLike]) -> CheckedClues:
    """Usual clues are checked all at once, and others block by block, to name any fault."""
    checked = _check_at_once(rows + columns)
    if checked is None:
        checked = _check_at_once(_check_each(rows, "row") + _check_each(columns, "column"))
        assert checked is not None
    return checked


def _check_each(clues: list[ClueLike], kind: str) -> list[ClueLike]:
    return [as_blocks(clue, f"the clue of {kind} {number}") for number, clue in enumerate(clues, 1)]


def _check_at_once(clues: list[Any]) -> CheckedClues | None:
    """None unless the clues are lists of valid ints, or of valid pairs, with no 0 but in `[0]`.

    No loop here runs in Python, which would take ten times as long.
    """
    if not _types(clues) <= _SEQUENCES:
        return None
    lines = tuple(map(tuple, clues))
    blocks = _joined(lines)
    kinds = _types(blocks)
    if (0,) in lines and kinds <= {int, tuple, list}:  # and so no False or 0.0
        return _check_at_once([() if line == (0,) else line for line in lines])
    if kinds <= {int}:
        return _monochrome(lines, blocks)
    if not kinds <= _SEQUENCES or set(map(len, blocks)) != {2}:
        return None
    if list in kinds:
        lines = tuple([tuple(map(tuple, line)) for line in lines])
    return _colored(lines, _joined(blocks))


def _monochrome(lines: tuple[Any, ...], lengths: list[int]) -> CheckedClues | None:
    if not _are_within(lengths, _MAX_LENGTH):
        return None
    count = len(lengths)
    colors = _ALL_FILLED[:count] if count <= len(_ALL_FILLED) else np.full(count, FILLED, np.int32)
    return CheckedClues(lines, PackedClues(_first_blocks(lines), _int32(lengths), colors), FILLED)


def _colored(lines: tuple[Any, ...], numbers: list[Any]) -> CheckedClues | None:
    """`numbers` has each block's length and then its color."""
    if _types(numbers) != {int}:
        return None
    lengths = numbers[::2]
    colors = numbers[1::2]
    if not _are_within(lengths, _MAX_LENGTH) or not _are_within(colors, MAX_COLORS):
        return None
    highest = max(colors)
    if highest == FILLED:
        lines = tuple([tuple(map(_LENGTH, line)) for line in lines])
    packed = PackedClues(_first_blocks(lines), _int32(lengths), _int32(colors))
    return CheckedClues(lines, packed, highest)


def _types(values: Iterable[object]) -> set[type]:
    return set(map(type, values))


def _joined(sequences: Iterable[Sequence[Any]]) -> list[Any]:
    return functools.reduce(operator.iadd, sequences, [])  # twice as fast as itertools.chain


def _are_within(numbers: list[int], highest: int) -> bool:
    distinct = set(numbers)
    return not distinct or (min(distinct) >= 1 and max(distinct) <= highest)


def _first_blocks(lines: Iterable[Sequence[Any]]) -> NDArray[np.int32]:
    return _int32(list(itertools.accumulate(map(len, lines), initial=0)))


def _int32(numbers: list[int]) -> NDArray[np.int32]:
    """Three times as fast as `np.array`."""
    array = np.empty(len(numbers), np.int32)
    struct.pack_into(f"{len(numbers)}i", array.data, 0, *numbers)
    return array


def as_clue_table(clues: ArrayLike, lines: int, name: str) -> NDArray[Any]:
    """One clue's numbers, or those of a padded clue for each line, as a row for each line."""
    wanted = f"whole numbers for one clue, or for {lines:,} clues that are padded with zeros"
    try:
        table = np.asarray(clues)
    except ValueError:
        raise ValueError(f"{name} must be {wanted}, not clues of different lengths") from None
    if table.size and table.dtype.kind not in "iu":
        raise TypeError(f"{name} must be {wanted}, not {reprlib.repr(clues)}")
    if table.ndim == 0 or table.shape[:-1] not in [(), (lines,)]:
        raise ValueError(f"{name} must be {wanted}, not an array of shape {table.shape}")
    return np.broadcast_to(table.astype(np.int64, copy=False), (lines, table.shape[-1]))


def as_blocks(clue: ClueLike, name: str = "the clue") -> tuple[Block, ...]:
    """The checked blocks of a clue of lengths or pairs. Zeros at either end are padding."""
    if not _is_ordered(clue):
        wanted = "a list of lengths or of (length, color) pairs"
        raise TypeError(f"{name} must be {wanted}, not {reprlib.repr(clue)}")
    blocks = [_as_block(entry, name) for entry in clue]
    nonzero = [index for index, (length, _) in enumerate(blocks) if length]
    unpadded = blocks[nonzero[0] : nonzero[-1] + 1] if nonzero else []
    if len(unpadded) > len(nonzero):
        raise ValueError(f"{name} has a length of 0 between two blocks")
    return tuple(unpadded)


def _as_block(entry: Any, name: str) -> Block:
    if type(entry) is int and 0 <= entry <= _MAX_LENGTH:
        return entry, FILLED
    pair = tuple(entry) if _is_ordered(entry) else (entry, FILLED)
    if len(pair) != 2:
        wanted = "a length or a (length, color) pair"
        raise ValueError(f"a block in {name} must be {wanted}, not {reprlib.repr(entry)}")
    length = whole_number(pair[0], f"a length in {name}", low=0)
    length = whole_number(length, f"a length in {name}", high=_MAX_LENGTH)
    lowest_color = 1 if length else 0
    return length, whole_number(pair[1], f"a color in {name}", lowest_color, MAX_COLORS)


def _is_ordered(value: object) -> bool:
    return type(value) in _SEQUENCES or (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping)
    )


def blocks_of(line: Grid | Sequence[int]) -> tuple[Block, ...]:
    """The blocks of a finished line. Unknown cells count as background."""
    cells = line.tolist() if isinstance(line, np.ndarray) else line
    return tuple((len(list(run)), color) for color, run in itertools.groupby(cells) if color > 0)


def room_needed(blocks: Sequence[Block]) -> int:
    """The length of the shortest line that holds `blocks`."""
    gaps = sum(left[1] == right[1] for left, right in itertools.pairwise(blocks))
    return sum(length for length, _ in blocks) + gaps
