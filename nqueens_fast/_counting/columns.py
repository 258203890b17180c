"""Where the kernels keep the tallies of each column set.

Black's even columns are black's lanes and, as their complements, white's lines. Black's odd columns are black's lines
and, as their complements, white's lanes.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nqueens_fast._counting.pieces import keys
from nqueens_fast._counting.sets import ODD, half, spacings

STRIPE = 32  # lanes
NO_LINE = 0xFFFF


class Catalog(NamedTuple):
    """Black's column sets of one parity, in the order of lines. Those that a piece counts always come first."""

    sets: NDArray[np.int64]
    moments: NDArray[np.int64]
    line_of: NDArray[np.uint16]  # indexed by the sets of the color that has them as lines
    lanes: NDArray[np.int64]  # the sets of the color that has them as lanes
    spacings: NDArray[np.float32]  # of `lanes`


@functools.lru_cache(maxsize=64)
def catalog(n: int, k: int, parity: int, symmetric: bool) -> Catalog:
    """The sets that go with k black queens on even rows. If `symmetric`, those that never count are left out."""
    side = half(n, parity)
    sets = side.of_size(k - parity * (n % 2))
    if symmetric and n % 2 and parity == ODD:
        sets = sets[sets <= side.mirrored[sets]]
    sets = sets[np.argsort(-keys(n, parity)[sets], kind="stable")]
    lines, lanes = (sets, side.full ^ sets) if parity == ODD else (side.full ^ sets, sets)
    line_of = np.full(side.full + 1, NO_LINE, np.uint16)
    line_of[lines] = np.arange(len(sets))
    return Catalog(sets, side.moments[sets], line_of, lanes, spacings(lanes))


class Lanes(NamedTuple):
    """The lanes of one color, padded to whole stripes."""

    sets: NDArray[np.int64]  # the color's columns, or -1
    lines: NDArray[np.int64]  # the other color's line for the remaining columns

    def stripes(self, chosen: slice) -> "Lanes":
        return Lanes(*(values.reshape(-1, STRIPE)[chosen].flatten() for values in self))


def arrange(sets: Catalog, lines: NDArray[np.int64], rows: int) -> Lanes:
    """Give each of `lines` a lane. `rows` is the mask of the rows that these columns will serve.

    A stripe costs as much as its fullest lane, so lanes with equally many placements should stand together. Queens
    clash when two rows are as far apart as two columns, so the number of such pairs predicts the placements.
    """
    clashes = (sets.spacings[lines] * spacings(np.array([rows]))).sum(axis=1)
    padded = np.zeros(-(-len(lines) // STRIPE) * STRIPE, np.int64)
    padded[: len(lines)] = lines[clashes.argsort(kind="stable")]
    columns = sets.lanes[padded]
    columns[len(lines) :] = -1
    return Lanes(columns, padded)
