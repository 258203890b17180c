"""The marginals of belief propagation, by enumeration and by the kernels."""

import numpy as np

from nonogram_fast._kernels.beliefs.state import MAX_MESSAGE, Profile
from nonogram_fast._search.episodes import Episode

PLAIN = Profile(first_exponent=1, last_exponent=1, period=1000)
"""No damping, no field and no decimation."""


def placements(blocks, length):
    """Every way to fill a line, with 0 for the background."""
    if not blocks:
        yield [0] * length
        return
    (size, color), *rest = blocks
    gap = [0] if rest and rest[0][1] == color else []
    for start in range(length - size - len(gap) + 1):
        head = [0] * start + [color] * size + gap
        for tail in placements(rest, length - len(head)):
            yield head + tail


def messages(clues, weights):
    """By line, place and value: the weight of the placements that have it, without its own."""
    _, length, values = weights.shape
    sums = []
    for blocks, line in zip(clues, weights, strict=True):
        has_value = np.eye(values)[list(placements(blocks, length))]
        products = (has_value * line).sum(axis=2).prod(axis=1)
        sums.append(np.tensordot(products, has_value, 1))
    odds = np.array(sums) / np.where(weights > 0, weights, 1)
    return np.maximum(odds / odds.max(axis=2, keepdims=True), 2**-MAX_MESSAGE)


def enumerated_marginals(puzzle, allowed, sweeps):
    from_columns = np.ones(allowed.shape)
    for _ in range(sweeps):
        from_rows = messages(puzzle.row_blocks, allowed * from_columns)
        to_columns = (allowed * from_rows).swapaxes(0, 1)
        from_columns = messages(puzzle.column_blocks, to_columns).swapaxes(0, 1)
    return normalized(allowed * from_rows * from_columns)


def computed_marginals(stages, sweeps):
    stages.beliefs.find(Episode(PLAIN, sweeps, 0.0))
    log_odds = stages.beliefs.log_odds().astype(float)
    return normalized(2 ** np.minimum(log_odds, 0))


def normalized(weights):
    return weights / weights.sum(axis=2, keepdims=True)


def domains(board):
    """By row, column and value: whether the board allows it."""
    masks = board.domains.reshape(board.lines, board.values, board.words)[: board.height]
    bits = np.unpackbits(masks.view(np.uint8), axis=2, bitorder="little")
    return bits[:, :, 1 : board.width + 1].swapaxes(1, 2)
