"""The cost model: the ways to tally one color, and how long each takes.

`sizes` gives the size of each level of the search. Each method turns those into amounts of a few
kinds of work, and `PRICES` turns the amounts into time. All are means for one row set.
"""

import math
import operator
from typing import NamedTuple

from _fastcore.compiler.lanes import PICK_LANES
from _fastcore.compiler.target import has_feature
from nqueens_fast._counting.sizes import SIZES
from nqueens_fast._kernels.split.buckets import BUCKET, MOST_LISTED
from nqueens_fast._kernels.split.probing import WIDEST_RUN
from nqueens_fast._kernels.split.program import (
    HEADER,
    MOST_FREE_COLUMNS,
    SUFFIXES,
    WIDEST_RECORD,
)
from nqueens_fast._kernels.split.quarter import PANEL, STRIPE
from nqueens_fast._kernels.split.slicing import BYTES, OWNER_BYTES

FRONTIER = -1  # in place of a depth of the sliced kernel
FIRST_SLICED_N = 15  # a smaller board takes less time than loading the sliced kernel

# A thread's bytes for each color. More share more work, and less stays in the caches.
_KEPT_PROGRAMS = 64 << 20
_PASSING_PROGRAMS = 8 << 20
_KEPT_BUCKETS = 64 << 20
_PREFIXES = 64 << 20

_MOST_SLICED_QUEENS = 10  # striped ones: a stripe of more has too many placements to list

_ROUNDING = 0.5  # what rounding up adds to a number, on average
_PREFIX_BYTES = 32  # two words, in both halves of a listing
_CODE_BYTES = 2
_HALVES = 2  # of a probe
_PLACEMENT_BYTES = 8


class Work(NamedTuple):
    """An amount of each kind of work, or the price of each in nanoseconds."""

    nodes: float = 0.0  # states that a frontier reads or writes
    leaves: float = 0.0  # states that are added to a tile one by one
    listed: float = 0.0  # placements that are put in buckets
    sieved: float = 0.0  # buckets that are tested against a queen of a prefix
    slices: float = 0.0  # that are made
    runs: float = 0.0  # of a program on a few slices
    records: float = 0.0  # that those runs add to a tile
    entries: float = 0.0  # that they write to a slice's tables
    probes: float = 0.0  # that they make of a slice
    emitted: float = 0.0  # probes that are written into programs
    cells: float = 0.0  # of tiles, each cleared and then read by the join

    @property
    def nanoseconds(self) -> float:
        return float(sum(map(operator.mul, self, PRICES)))


# Rounded from `python -m benchmarks.fit_costs`. Ratios are what matter: without a population count
# for vectors, probes are dear.
_AVX512_PRICES = Work(
    nodes=0.2,
    leaves=2.0,
    listed=6,
    sieved=1.5,
    slices=130,
    runs=90,
    records=1.5,
    entries=0.35,
    probes=0.5,
    emitted=4,
    cells=0.07,
)
_AVX2_PRICES = Work(
    nodes=0.38,
    leaves=2.0,
    listed=6,
    sieved=4.0,
    slices=350,
    runs=120,
    records=3.0,
    entries=0.7,
    probes=1.4,
    emitted=4,
    cells=0.15,
)
PRICES = _AVX512_PRICES if has_feature("avx512bitalg") else _AVX2_PRICES


class Shape(NamedTuple):
    """What the model needs to know about one color of some terms."""

    n: int
    striped_rows: tuple[int, ...]  # of a typical term, counted from the middle of the board
    probing_rows: tuple[int, ...]  # of a typical row set
    probing_columns: int
    openness: float  # the share of the squares that are not blocked
    lanes: int  # that a typical term wants
    tiers: int
    all_tiers: int
    terms: int
    row_sets: int

    @property
    def queens(self) -> int:
        return len(self.striped_rows) + len(self.probing_rows)

    @property
    def stripes(self) -> int:
        return -(-self.lanes // STRIPE)


class Method(NamedTuple):
    """One way to tally a color. Sizes are guesses, from which the kernel's arrays start."""

    depth: int
    work: Work
    keeps_buckets: bool = False
    keeps_programs: bool = False
    prefixes_at_once: int = 0  # that have programs
    programs: float = 0.0  # that one row set then has
    program_size: float = 0.0
    stripe_buckets: float = 0.0
    rounds: int = 1  # that the stripes take; programs that are not kept are built for each


class ColorModel:
    """The search for one color of a typical term. Lists go by the number of probing queens."""

    def __init__(self, shape: Shape, members: int, rounds: int) -> None:
        self._shape = shape
        self._members = members
        self._rounds = rounds
        self._queens = queens = len(shape.probing_rows)
        lane_levels = self._level_sizes(shape.striped_rows, len(shape.striped_rows))
        self._striped_nodes = shape.lanes * sum(lane_levels)
        self._probing = self._level_sizes(shape.probing_rows, shape.probing_columns)
        beside = self._level_sizes(shape.probing_rows, shape.probing_columns, shape.striped_rows)
        # The placements of a lane that a prefix spares.
        self._spared = [
            lane_levels[-1] * some / each for some, each in zip(beside, self._probing, strict=True)
        ]
        self._tier_share = min(1.0, shape.tiers / math.comb(shape.probing_columns, queens))
        self._cells = (shape.lanes + _ROUNDING * PANEL) * shape.tiers

    def _level_sizes(
        self, rows: tuple[int, ...], columns: int, others: tuple[int, ...] = ()
    ) -> list[float]:
        """The ways to place a queen on 0, 1, 2, ... of `rows`, beside queens on the `others`."""
        sizes = [1.0]
        for placed, row in enumerate(rows):
            survival = SIZES.survival(self._shape.n, row, others + rows[:placed])
            choices = (columns - placed) * self._shape.openness * survival
            sizes.append(sizes[-1] * choices)
        return sizes

    def _unshared(self, queens: int) -> float:
        """The share of the members whose first rows differ from those of the one before."""
        spare_rows = max(0, self._shape.n // 2 - self._queens)
        starts = math.comb(spare_rows + queens, queens)
        row_sets = math.comb(spare_rows + self._queens, spare_rows)
        return (1 + (self._members - 1) * (starts - 1) / max(1, row_sets - 1)) / self._members

    def methods(self) -> list[Method]:
        depths = (self._queens - suffix for suffix in SUFFIXES)
        return [self._by_frontier(), *map(self._by_slices, filter(self._can_slice, depths))]

    def _by_frontier(self) -> Method:
        pairs = zip(self._probing, self._spared, strict=True)
        states = [self._shape.lanes * probing * spared for probing, spared in pairs]
        # Each step reads one level and writes the next.
        steps = (
            (states[level - 1] + states[level]) * self._unshared(level)
            for level in range(1, len(states))
        )
        nodes = self._striped_nodes / self._members + sum(steps)
        return Method(FRONTIER, Work(nodes=nodes, leaves=states[-1], cells=self._cells))

    def _can_slice(self, depth: int) -> bool:
        shape = self._shape
        return (
            shape.n >= FIRST_SLICED_N
            and max(0, shape.probing_columns - MOST_FREE_COLUMNS) <= depth <= MOST_LISTED
            and len(shape.striped_rows) <= _MOST_SLICED_QUEENS
            and _PREFIX_BYTES * self._probing[depth] < _PREFIXES
        )

    def _by_slices(self, depth: int) -> Method:
        shape = self._shape
        suffix = self._queens - depth
        prefixes = self._probing[depth]
        probes = self._probing[-1] / prefixes  # these three are for one program
        tiers = math.comb(shape.probing_columns - depth, suffix)
        records = SIZES.records(probes, tiers)
        squares = self._probing[depth + 1] / prefixes
        outer_rows = suffix - _HALVES
        entries = _HALVES * squares + outer_rows * squares**2

        program_size = HEADER + WIDEST_RECORD + records + probes
        programs_bytes = _CODE_BYTES * program_size * prefixes
        keeps_programs = shape.terms > 1 and shape.row_sets * programs_bytes < _KEPT_PROGRAMS
        passes = 1 if keeps_programs else self._members * programs_bytes / _PASSING_PROGRAMS
        stripe_buckets = min(STRIPE, shape.lanes) * SIZES.buckets(self._spared[0])
        keeps_buckets = _PLACEMENT_BYTES * BUCKET * stripe_buckets * shape.stripes < _KEPT_BUCKETS

        visits = prefixes * shape.stripes
        height = self._slices_per_stripe(depth)
        runs = visits * min(height, max(1, (height + 1) / WIDEST_RUN))
        sieved = (self._probing[at + 1] * SIZES.buckets(self._spared[at]) for at in range(depth))
        work = Work(
            listed=shape.lanes
            * self._spared[0]
            / (shape.row_sets if keeps_buckets else self._members),
            sieved=shape.lanes * sum(sieved) * self._unshared(depth),
            slices=visits * height * self._unshared(depth),
            runs=runs,
            records=runs * records * self._tier_share,
            entries=visits * height * entries,
            probes=visits * height * probes * self._tier_share,
            emitted=self._probing[-1] * (1 / shape.terms if keeps_programs else self._rounds),
            cells=self._cells,
        )
        all_prefixes = math.perm(shape.probing_columns, depth)
        prefixes_at_once = all_prefixes if passes <= 1 else int(prefixes / passes)
        return Method(
            depth=depth,
            work=work,
            keeps_buckets=keeps_buckets,
            keeps_programs=keeps_programs,
            prefixes_at_once=max(1, prefixes_at_once),
            programs=min(prefixes_at_once, prefixes),
            program_size=program_size,
            stripe_buckets=stripe_buckets,
            rounds=self._rounds,
        )

    def _slices_per_stripe(self, depth: int) -> float:
        """For one prefix: as many as hold the buckets, and give the fullest lane enough picks."""
        spared = self._spared[depth]
        lanes = self._shape.lanes / self._shape.stripes
        by_room = SIZES.crowding(PICK_LANES) * lanes * SIZES.buckets(spared) / BYTES
        by_picks = SIZES.most_placements(spared) / (OWNER_BYTES * BUCKET)
        whole_slices = max(1.0, max(by_room, by_picks) + _ROUNDING)
        return min(whole_slices, lanes * spared)  # none is empty
