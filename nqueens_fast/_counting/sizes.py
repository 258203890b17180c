"""How large the parts of a color's search are, on average, without running it.

The formulas have fitted constants, which depend on no machine. `python -m benchmarks.fit_sizes`
lists real placements, and fits them again.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from nqueens_fast._kernels.split.buckets import BUCKET
from nqueens_fast._kernels.split.program import WIDEST_RECORD


class Formulas(NamedTuple):
    clash: float = 4.2
    """Scales the chance that two queens attack each other. At random places it would be 4."""
    crowded_clash: float = 13.5
    """What that gains on a full board, whose queens have taken the short diagonals first."""
    last_bucket: float = 0.44
    """The empty share of a lane's last bucket."""
    half_empty_lanes: float = 0.5
    """The mean number of placements at which half of the lanes have none."""
    fullest_lane: float = 1.6
    """The placements of a stripe's fullest lane, as a multiple of the mean."""
    fullest_lane_luck: float = 2.5
    """And the standard deviations that chance adds to them."""
    evenness: float = 0.75
    """The power of a block's size by which the excess of a slice's fullest block falls."""
    tier_spread: float = 0.6
    """How evenly a program's probes fall on its tiers. At random it would be 1."""
    further_records: float = 0.7
    """The share of the probes that overflow into further records."""

    def survival(self, n: int, row: int, earlier: Sequence[int]) -> float:
        """The share of a row's squares that queens on the `earlier` rows leave free.

        A queen attacks two squares of another row, unless they lie off the board.
        """
        attacks = sum(n - abs(row - other) for other in earlier) / n**2
        clash = self.clash + self.crowded_clash * (len(earlier) / n) ** 2
        return math.exp(-clash * attacks)

    def buckets(self, placements: float) -> float:
        """For a lane with so many on average."""
        has_any = placements / (placements + self.half_empty_lanes)
        return placements / BUCKET + self.last_bucket * has_any

    def most_placements(self, placements: float) -> float:
        """In one lane of a stripe whose lanes have so many on average."""
        return self.fullest_lane * placements + self.fullest_lane_luck * math.sqrt(placements)

    def crowding(self, block_size: float) -> float:
        """The buckets of a slice's fullest block, as a multiple of the mean."""
        return float(1 + block_size**-self.evenness)

    def records(self, probes: float, tiers: float) -> float:
        """Of a program with so many probes, which can reach so many tiers."""
        tiers_used = tiers * -math.expm1(-self.tier_spread * probes / tiers)
        return tiers_used + self.further_records * probes / WIDEST_RECORD


SIZES = Formulas()
