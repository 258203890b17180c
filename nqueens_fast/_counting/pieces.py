"""A count as a sum of independent pieces, with the board's symmetry folded into weights.

A solution has four sets: the even rows and the odd rows of its black queens (those with row +
column even), and their even and odd columns. The mirrors and the transposition permute these sets
but keep their *keys*, so only solutions whose even rows have the least key are counted, with a
weight for those left out. docs/queens-method.md has the rules. Throughout, k is the number of black
queens on even rows.

Checkpoints store the values of pieces. So everything here, down to the batch sizes, is part of
their format.
"""

import functools
import itertools
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._counting.sets import EVEN, ODD, Sets, black_set_size, parity_class

MAX_N = 32  # one color's diagonals of each direction fit 32 bits
SYMMETRIC = -1  # in place of k, for the symmetric searches

# A turn is named by the number of queens that it carries into each other.
HALF_TURN = 2
QUARTER_TURN = 4

# Sets of odd rows in a batch: enough to share set-up, and few enough to take well under a minute.
_USUAL_BATCH_SIZE = 64
_BATCH_SIZES = {26: 32, 27: 16, 28: 8, 29: 2, 30: 1, 31: 1, 32: 1}

Weights: TypeAlias = NDArray[np.int64]


class SplitPiece(NamedTuple):
    """The weighted solutions with one set of even rows and one batch of sets of odd rows."""

    even_rows: int
    batch: int


class SymmetricPiece(NamedTuple):
    """The solutions with given queens that a turn leaves unchanged, and their mirror images.

    `columns` places the queens of the rows just above the middle, going up. The first of them is in
    the left half, so the piece counts each such solution twice.
    """

    turn: int
    columns: tuple[int, ...]


Piece: TypeAlias = SplitPiece | SymmetricPiece


class Stretch(NamedTuple):
    """Pieces of one batch, by the places of their even rows. Or symmetric pieces, by theirs."""

    k: int
    batch: int
    places: list[int]


@functools.lru_cache(maxsize=4)
def symmetric_pieces(n: int) -> tuple[SymmetricPiece, ...]:
    """The pieces of the two searches that give UNIQUE. There are none below n = 2."""
    left_half = range(n // 2)
    half_turn_columns = itertools.product(left_half, *[range(n)] * (_half_turn_rows(n) - 1))
    return (
        *(SymmetricPiece(QUARTER_TURN, (column,)) for column in left_half),
        *(SymmetricPiece(HALF_TURN, columns) for columns in half_turn_columns),
    )


def _half_turn_rows(n: int) -> int:
    """The rows whose queens a piece fixes: more on larger boards, so that pieces stay short."""
    if n < 26:
        return 1
    return 2 if n < 30 else 3


def batch_size(n: int) -> int:
    return _BATCH_SIZES.get(n, _USUAL_BATCH_SIZE)


def k_values(n: int) -> range:
    """The numbers of black queens that the even rows can hold."""
    return range(n % 2, (n + 1) // 2 + 1)


@functools.lru_cache(maxsize=4)
def keys(n: int, parity: int) -> NDArray[np.int64]:
    """For each set, the lesser code of it and its mirror image (odd n) or complement (even n)."""
    indexes = parity_class(n, parity)
    partner_codes = indexes.codes[indexes.mirrored] if n % 2 else indexes.full - indexes.codes
    return np.minimum(indexes.codes, partner_codes)


@functools.lru_cache(maxsize=64)
def even_row_sets(n: int, k: int) -> Sets:
    """The sets of k even rows that are their own key, in order of code."""
    evens = parity_class(n, EVEN)
    sets = evens.of_size(k)
    return sets[evens.codes[sets] == keys(n, EVEN)[sets]]


@functools.lru_cache(maxsize=64)
def odd_row_sets(n: int, k: int) -> Sets:
    """The sets of odd rows that can go with k even rows, in order of code."""
    return parity_class(n, ODD).of_size(black_set_size(n, k, ODD))


def batch_count(n: int, k: int) -> int:
    return -(-len(odd_row_sets(n, k)) // batch_size(n))


def batch_rows(n: int, piece: SplitPiece) -> Sets:
    """The sets of odd rows in a piece."""
    start = piece.batch * batch_size(n)
    return odd_row_sets(n, piece.even_rows.bit_count())[start : start + batch_size(n)]


def row_weights(n: int, even_rows: int | Sets, odd_rows: Sets) -> Weights:
    """The weight of each set of odd rows that goes with `even_rows`, which may be a column."""
    if n % 2 == 0:
        return 2 * _compared(keys(n, ODD)[odd_rows], keys(n, EVEN)[even_rows])
    is_own_mirror = parity_class(n, EVEN).mirrored[even_rows] == even_rows
    return np.where(is_own_mirror, 1, 2) * np.ones_like(odd_rows)


def is_keyed(n: int, parity: int) -> bool:
    """Whether a symmetry can turn sets of this parity into the even rows."""
    return parity == EVEN or n % 2 == 0


def is_halved(n: int, k: int, parity: int) -> bool:
    """For odd n, whether the column mirror's saving is taken from the columns of this parity.

    A piece has the same value either way. It saves most where those columns are the lanes of the
    color with more queens.
    """
    black_queens = k + black_set_size(n, k, ODD)
    lanes_of_heavier_color = EVEN if 2 * black_queens > n else ODD
    return n % 2 == 1 and parity == lanes_of_heavier_color


def _mirror_weights(n: int, k: int, parity: int, sets: Sets) -> Weights:
    if is_halved(n, k, parity):
        return _compared(parity_class(n, parity).mirrored[sets], sets)
    return np.ones_like(sets)


class Columns(NamedTuple):
    """Black's column sets of one parity that can count, in order of falling keys."""

    sets: Sets
    weights: Weights  # from the column mirror
    cuts: Weights  # [even rows, 2]: how many first sets have twice that, and how many count


@functools.lru_cache(maxsize=64)
def weighted_columns(n: int, k: int, parity: int) -> Columns:
    """The weights of the column sets, for all of `even_row_sets(n, k)` at once."""
    sets = parity_class(n, parity).of_size(black_set_size(n, k, parity))
    sets = sets[np.argsort(-keys(n, parity)[sets], kind="stable")]
    weights = _mirror_weights(n, k, parity, sets)
    sets, weights = sets[weights > 0], weights[weights > 0]
    pivots = keys(n, EVEN)[even_row_sets(n, k)]
    if not is_keyed(n, parity):
        return Columns(sets, weights, np.tile([0, len(sets)], (len(pivots), 1)))
    above_and_equal = np.searchsorted(-keys(n, parity)[sets], [0, 1] - pivots[:, None])
    return Columns(sets, weights, above_and_equal)


def multiplies_weights(n: int) -> bool:
    """Whether even and odd columns together have the product of their weights, or the lesser."""
    return n % 2 == 1


def heaviest_pair(n: int) -> int:
    """The most weight that even and odd columns can have together."""
    return 4 if multiplies_weights(n) else 2


def _compared(values: NDArray[np.int64], pivot: NDArray[np.int64]) -> Weights:
    """0, 1 or 2 for each value that is below, equal to or above the pivot."""
    return 1 + np.sign(values - pivot)
