"""The exact number of a line's placements. Python's integers hold it, and nothing is compiled."""

from collections.abc import Sequence

from nonogram_fast._model import CROSSED, UNKNOWN, Block, room_needed


def placement_count(cells: Sequence[int], blocks: Sequence[Block]) -> int:
    """Lay the blocks from the left, and count the ways to fill each number of cells.

    `ended[n]` has the ways in which the last block so far ends with cell n, counted from 1, and
    `spaced[n]` those in which some background follows it, up to there.
    """
    if room_needed(blocks) > len(cells):
        return 0
    ended = [1] + [0] * len(cells)
    last_color = CROSSED
    for length, color in blocks:
        ready = _spaced(cells, ended)
        if color != last_color:
            ready = [apart + touching for apart, touching in zip(ready, ended, strict=True)]
        ended = [0]
        room = 0  # the cells in a row that may take the color
        for stop, cell in enumerate(cells, 1):
            room = room + 1 if cell in (UNKNOWN, color) else 0
            ended.append(ready[stop - length] if room >= length else 0)
        last_color = color
    return ended[-1] + _spaced(cells, ended)[-1]


def _spaced(cells: Sequence[int], ended: Sequence[int]) -> list[int]:
    spaced = [0]
    for place, cell in enumerate(cells):
        spaced.append(spaced[place] + ended[place] if cell in (UNKNOWN, CROSSED) else 0)
    return spaced
