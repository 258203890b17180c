"""Complete line logic.

    domain      the set of values that a cell may still take
    placement   a finished line that meets its clue; it is laid down from the left, in pieces
    piece       a single cross, or the next block with the cross that must follow it, if any
    state       how far a placement has come: (cells laid, blocks laid)
    move        a piece that can be laid next, with the state that it leads to

A placement is a path of moves from `START` to the state in which everything is laid. A value is
*supported* at a place if some placement has it there. Long functions call `check_time` now and
then, which may raise `TimeoutError`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from nonogram_fast._model import (
    CROSSED,
    UNKNOWN,
    Block,
    ClueLike,
    Contradiction,
    Grid,
    as_blocks,
    as_line,
)

Domain: TypeAlias = frozenset[int]
Piece: TypeAlias = tuple[int, ...]
State: TypeAlias = tuple[int, int]
CheckTime: TypeAlias = Callable[[], None]

START: State = (0, 0)


def solve_line(line: ArrayLike, clue: ClueLike, *, timeout: SupportsFloat | None = None) -> Grid:
    """`line` with every cell on which all its placements agree.

    Raises `Contradiction` if it has none, and `TimeoutError` after `timeout` seconds.
    """
    budget = Budget(timeout)
    blocks = as_blocks(clue)
    cells = [domain_of(value, blocks) for value in as_line(line).tolist()]
    domains = supported_values(cells, blocks, budget.check)
    return np.array([value_of(domain) for domain in domains], np.int8)


def domain_of(value: int, blocks: Sequence[Block]) -> Domain:
    """The domain of a cell that shows `value`, in a line with these blocks."""
    if value == UNKNOWN:
        return frozenset({CROSSED} | {color for _, color in blocks})
    return frozenset({value})


def value_of(domain: Domain) -> int:
    """What a grid shows for a cell with this domain."""
    return min(domain) if len(domain) == 1 else UNKNOWN


def supported_values(
    cells: Sequence[Domain], blocks: Sequence[Block], check_time: CheckTime
) -> list[Domain]:
    """What each cell has in some placement: follow the moves from `START` that can be finished."""
    ways = completions(cells, blocks, check_time)
    if START not in ways:
        raise Contradiction("the clue does not fit the line")
    supported: list[set[int]] = [set() for _ in cells]
    reached = {START}
    unexplored = [START]
    while unexplored:
        check_time()
        state = unexplored.pop()
        cells_laid, _ = state
        for piece, after in moves(cells, blocks, state):
            if after not in ways:
                continue
            for place, value in enumerate(piece, cells_laid):
                supported[place].add(value)
            if after not in reached:
                reached.add(after)
                unexplored.append(after)
    return [frozenset(values) for values in supported]


def completions(
    cells: Sequence[Domain], blocks: Sequence[Block], check_time: CheckTime = lambda: None
) -> dict[State, int]:
    """The number of ways to finish the line, for each state that has any."""
    ways = {(len(cells), len(blocks)): 1}
    for cells_laid in reversed(range(len(cells))):
        check_time()
        for blocks_laid in range(len(blocks) + 1):
            state = (cells_laid, blocks_laid)
            count = sum(ways.get(after, 0) for _, after in moves(cells, blocks, state))
            if count:
                ways[state] = count
    return ways


def moves(
    cells: Sequence[Domain], blocks: Sequence[Block], state: State
) -> Iterator[tuple[Piece, State]]:
    """The pieces that can be laid next, each with the state that it leads to."""
    cells_laid, blocks_laid = state
    if blocks_laid < len(blocks):
        length, color = blocks[blocks_laid]
        if cells_laid + length <= len(cells):  # a clue may ask for billions
            piece = (color,) * length + gap_after(blocks, blocks_laid)
            if fits(piece, cells, cells_laid):
                yield piece, (cells_laid + len(piece), blocks_laid + 1)
    if fits((CROSSED,), cells, cells_laid):
        yield (CROSSED,), (cells_laid + 1, blocks_laid)


def gap_after(blocks: Sequence[Block], number: int) -> Piece:
    """The cross that must follow a block if the next one has the same color, or else nothing."""
    if number + 1 == len(blocks):
        return ()
    (_, color), (_, next_color) = blocks[number : number + 2]
    return (CROSSED,) if color == next_color else ()


def fits(piece: Piece, cells: Sequence[Domain], start: int) -> bool:
    """Whether the cells from `start` on may take the values of `piece`."""
    if start + len(piece) > len(cells):
        return False
    return all(value in cells[place] for place, value in enumerate(piece, start))
