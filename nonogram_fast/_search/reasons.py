"""Why a puzzle is impossible, in words. Rows and columns are numbered from 1."""

from collections.abc import Sequence

from nonogram_fast._model import Block, Puzzle, color_totals, lines_of, room_needed

_MAX_BLOCKS_SHOWN = 12
_MAX_LINES_SHOWN = 6


def too_long(name: str, blocks: Sequence[Block], length: int) -> str:
    """For a clue that does not fit its line."""
    clue = f"the clue of {name} ({_spelled(blocks)})"
    return f"{clue} needs {room_needed(blocks):,} cells, but the line has {length:,}"


def first_too_long(puzzle: Puzzle) -> str:
    """For a puzzle with such a clue."""
    line = next(line for line in lines_of(puzzle) if line.slack < 0)
    return too_long(line.name, line.blocks, line.length)


def unequal_totals(puzzle: Puzzle) -> str:
    """For a puzzle whose rows and columns have different numbers of cells of some color."""
    across = color_totals(puzzle.row_blocks)
    down = color_totals(puzzle.column_blocks)
    color = min(color for color in across | down if across[color] != down[color])
    which = f"for color {color}, " if puzzle.colors > 1 else ""
    return f"{which}the rows total {across[color]:,} and the columns total {down[color]:,}"


def against_givens(row: int, column: int) -> str:
    """For a grid that overwrites a given cell."""
    return f"the grid differs from the given cell in row {row + 1}, column {column + 1}"


def no_placement(name: str, blocks: Sequence[Block], crossing: Sequence[str]) -> str:
    """For a line whose cells on the `crossing` lines rule out its clue."""
    names = list(crossing[:_MAX_LINES_SHOWN])
    if len(crossing) > len(names):
        names.append(f"{len(crossing) - len(names):,} more")
    cells = f"what is known of {_listed(names)}" if crossing else "its known cells"
    return f"the clue of {name} ({_spelled(blocks)}) cannot be met, given {cells}"


def exhausted(from_grid: bool) -> str:
    """For a puzzle that only trial and error shows to be impossible."""
    start = " from the cells in the grid" if from_grid else ""
    return f"no single line is at fault, but every way to go on{start} ends in a contradiction"


def _listed(names: Sequence[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _spelled(blocks: Sequence[Block]) -> str:
    colored = any(color > 1 for _, color in blocks)
    shown = [
        f"{length} of color {color}" if colored else str(length)
        for length, color in blocks[:_MAX_BLOCKS_SHOWN]
    ]
    if len(blocks) > len(shown):
        shown.append("...")
    separator = ", " if colored else " "
    return separator.join(shown) or "empty"
