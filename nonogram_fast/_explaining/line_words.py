"""The words for the cells, blocks and colors of one line."""

from collections.abc import Iterable, Mapping, Sequence

from nonogram_fast._explaining.color_names import color_names
from nonogram_fast._explaining.phrases import and_list, clause_list, place_list, square_list
from nonogram_fast._model import CROSSED, FILLED, ClueLine, Puzzle, Square

# Beyond these numbers of blocks, a full list hinders more than it helps.
LONGEST_QUOTED_CLUE = 12
_MOST_NAMED_BLOCKS = 4

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)


class LineWords:
    """How sentences speak of a line. A `direction` is 1 from the left or the top, or else -1."""

    def __init__(self, puzzle: Puzzle, line: ClueLine) -> None:
        self.line = line
        self.blocks = line.blocks
        self._is_row = line.kind == "row"
        self._colors: tuple[str, ...] | None = None
        if puzzle.colors > 1:
            self._colors = color_names(puzzle.palette[: puzzle.colors + 1])

    @property
    def name(self) -> str:
        """As in "row 3 (6 2)", or without a clue that is too long to help."""
        if len(self.blocks) > LONGEST_QUOTED_CLUE:
            return self.line.name
        return f"{self.line.name} ({self.clue})"

    @property
    def clue(self) -> str:
        """As in "6 2" or "6 red, 2 blue"."""
        if not self.blocks:
            return "0"
        if self._colors:
            return ", ".join(f"{length} {self._colors[color]}" for length, color in self.blocks)
        return " ".join(str(length) for length, _ in self.blocks)

    @property
    def both_ways(self) -> str:
        """As in "left or right"."""
        return "left or right" if self._is_row else "up or down"

    def color(self, color: int) -> str:
        """As in "red"; "a cross" for the background, and "filled" in black and white."""
        if color < FILLED:
            return "a cross"
        return self._colors[color] if self._colors else "filled"

    def places(self, places: Iterable[int]) -> str:
        """Cells of the line, by the lines that cross it."""
        return place_list("column" if self._is_row else "row", places)

    def end(self, direction: int) -> str:
        """As in "left", "right", "top" or "bottom"."""
        if self._is_row:
            return "left" if direction > 0 else "right"
        return "top" if direction > 0 else "bottom"

    def before(self, direction: int) -> str:
        """As in "to the left of", "above", and so on."""
        if self._is_row:
            return f"to the {self.end(direction)} of"
        return "above" if direction > 0 else "below"

    def block(self, block: int) -> str:
        """As in "the 3", "the second 1" or "the red 2"."""
        length, color = self.blocks[block]
        name = f"{self._colors[color]} {length}" if self._colors else str(length)
        equals = self.blocks.count((length, color))
        if equals == 1:
            return f"the {name}"
        rank = self.blocks[:block].count((length, color))
        if rank == equals - 1:
            return f"the last {name}"
        if rank < len(_ORDINALS):
            return f"the {_ORDINALS[rank]} {name}"
        return f"block number {block + 1}"

    def block_list(self, blocks: Sequence[int]) -> str:
        """Successive blocks, as in "the 3 and the 2", or from the first to the last of many."""
        if len(blocks) > _MOST_NAMED_BLOCKS:
            return f"the blocks from {self.block(blocks[0])} to {self.block(blocks[-1])}"
        return and_list([self.block(block) for block in blocks])

    def coverage(self, overlaps: Mapping[int, range]) -> str:
        """As in "the 6 covers columns 2-6 and the 2 covers column 9", from blocks and places."""
        if len(overlaps) > _MOST_NAMED_BLOCKS:
            return f"{len(overlaps)} of the blocks cover some of the same cells"
        parts = [
            f"{self.block(block)} covers {self.places(overlaps[block])}"
            for block in sorted(overlaps)
        ]
        return and_list(parts)

    def instruction(self, squares: Sequence[Square], values: Sequence[int]) -> str:
        """As in "fill columns 2-3, and cross out column 4"."""
        cells_by_value = self._cells_by_value(squares, values)
        crosses = cells_by_value.pop(CROSSED, None)
        if self._colors:
            parts = [f"{cells} {self._colors[color]}" for color, cells in cells_by_value.items()]
            if parts:
                parts[0] = f"paint {parts[0]}"
        else:
            parts = [f"fill {cells}" for cells in cells_by_value.values()]
        if crosses:
            parts.append(f"cross out {crosses}")
        return clause_list(parts)

    def _cells_by_value(self, squares: Sequence[Square], values: Sequence[int]) -> dict[int, str]:
        """The words for each value's cells: as places if all lie in the line, else as squares."""
        groups: dict[int, list[Square]] = {}
        for square, value in zip(squares, values, strict=True):
            groups.setdefault(value, []).append(square)
        across, along = (0, 1) if self._is_row else (1, 0)
        if any(square[across] != self.line.position for square in squares):
            return {value: square_list(group) for value, group in groups.items()}
        return {
            value: self.places(square[along] for square in group) for value, group in groups.items()
        }
