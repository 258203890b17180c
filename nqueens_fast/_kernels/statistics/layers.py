"""A *layer* of striped placements, transposed, so that a probe is tested against all at once.

A layer has 32 *slots* in each lane of a stripe, and each vector here has a bit for every slot. The
*plane* of a probing square has the placements that spare it. Planes are ANDed in advance for each
two queens of a probe, which halves its loads.
"""

from _fastcore.compiler.jit import helper, inline
from _fastcore.compiler.lanes import UInt32s, read, write
from _fastcore.compiler.spans import Span
from _fastcore.compiler.structs import Struct
from _fastcore.compiler.vector import Vector, to_bits
from nqueens_fast._kernels.statistics.placements import (
    FALLING,
    SIDE,
    X_BITS,
    Placements,
    diagonal_shifts,
    rows_of,
    starts_of,
    width,
)

LANES = 32  # in a stripe: more share the work on a probe, fewer are filled more evenly
SLOTS = 32

_PAIR_BITS = 2 * X_BITS
_PAIRS = 1 << _PAIR_BITS  # of columns, for two queens
_PAIR_STEP = LANES + 16  # a cache line of slack spreads the pairs in use over the L1 cache
_LEAST_QUEENS = 4  # so many are read of every probe


class Layer(Struct):
    """Each span is a list of vectors."""

    present: UInt32s  # one: the slots that have a placement
    attackers: UInt32s  # by diagonal
    planes: UInt32s  # by queen, and then by x
    pairs: UInt32s  # by two queens, and then by their byte of a word


def new_layer() -> Layer:
    return Layer(
        present=LANES,
        attackers=2 * SLOTS * LANES,
        planes=SIDE**2 * LANES,
        pairs=(SIDE // 2) * _PAIRS * _PAIR_STEP,
    )


@inline
def has_any(vector: Vector) -> bool:
    return bool(to_bits(vector != 0) != 0)


@inline
def spared_by(layer: Layer, word: int) -> Vector:
    """The placements that a probe leaves in peace."""
    spared = _pair(layer, word, 0) & _pair(layer, word, 1)
    if (word >> (2 * _PAIR_BITS)) > 1:  # LLVM would not unroll a loop here
        spared &= _pair(layer, word, 2)
        pair = 3
        while (word >> (pair * _PAIR_BITS)) > 1:
            spared &= _pair(layer, word, pair)
            pair += 1
    return spared


@inline
def _pair(layer: Layer, word: int, pair: int) -> Vector:
    columns = (word >> (pair * _PAIR_BITS)) & (_PAIRS - 1)
    return read(layer.pairs, (pair * _PAIRS + columns) * _PAIR_STEP, LANES)


@helper
def fill_layer(layer: Layer, striped: Placements, row_set: int, lanes: Span, first: int) -> bool:
    """Take each lane's placements from its `first` on. Return whether there are any."""
    starts = starts_of(striped, row_set)
    attackers = layer.attackers
    for lane in range(LANES):
        start = starts[lanes[lane]] + first
        slots = min(SLOTS, max(0, starts[lanes[lane] + 1] - start))
        layer.present[lane] = (1 << slots) - 1
        for slot in range(slots):
            diagonals = striped.diagonals[start + slot]
            attackers[slot * LANES + lane] = diagonals  # its low half
            attackers[(FALLING + slot) * LANES + lane] = diagonals >> FALLING
    if not has_any(read(layer.present, 0, LANES)):
        return False
    _transpose(attackers)
    return True


@inline
def _transpose(vectors: Span) -> None:
    """In each lane, transpose two squares of 32 x 32 bits, by trading ever smaller blocks."""
    size = SLOTS // 2
    low_blocks = (1 << size) - 1
    while size:
        for upper in range(2 * SLOTS):
            if not upper & size:
                one = read(vectors, upper * LANES, LANES)
                other = read(vectors, (upper + size) * LANES, LANES)
                difference = ((one >> size) ^ other) & low_blocks
                write(vectors, upper * LANES, one ^ (difference << size))
                write(vectors, (upper + size) * LANES, other ^ difference)
        size //= 2
        low_blocks ^= low_blocks << size


@helper
def make_pairs(layer: Layer, probing: Placements, row_set: int) -> None:
    """Prepare a filled layer for the probes of a row set."""
    attackers, planes, pairs = layer.attackers, layer.planes, layer.pairs
    present = read(layer.present, 0, LANES)
    queens = probing.queens
    rows = rows_of(probing, row_set)
    columns = width(probing.n, probing.parity)
    for queen in range(queens):
        up, down = diagonal_shifts(probing, rows[queen])
        for x in range(columns):
            rising = read(attackers, (x + up) * LANES, LANES)
            falling = read(attackers, (x + down) * LANES, LANES)
            write(planes, (SIDE * queen + x) * LANES, present & ~(rising | falling))
    # Past its last queen, a word has a 1 and then zeros. These attack nothing.
    for queen in range(queens, max(queens + 1, _LEAST_QUEENS)):
        for x in range(2):
            write(planes, (SIDE * queen + x) * LANES, present)

    for queen in range(0, max(queens, _LEAST_QUEENS), 2):
        for y in range(columns if queen + 1 < queens else 2):
            second = read(planes, (SIDE * (queen + 1) + y) * LANES, LANES)
            for x in range(columns if queen < queens else 2):
                first = read(planes, (SIDE * queen + x) * LANES, LANES)
                pair = (queen // 2) * _PAIRS + SIDE * y + x
                write(pairs, pair * _PAIR_STEP, first & second)
