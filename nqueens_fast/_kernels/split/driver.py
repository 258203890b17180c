"""Counting some terms in one call: tally both colors for a few row sets, and join their tiles.

The light color is tallied first, for all its stripes. The heavy one follows a few stripes at a
time, each joined at once, so its tiles take little room.
"""

from collections.abc import Callable

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.lanes import read
from _fastcore.compiler.scalar import stopped
from _fastcore.compiler.spans import Int64s
from _fastcore.compiler.structs import Fixed, Struct
from _fastcore.compiler.vector import to_bits
from nqueens_fast._kernels.split.expansion import Frontier
from nqueens_fast._kernels.split.join import SIDE, Join, panel_size
from nqueens_fast._kernels.split.quarter import FAILED, Job, first_lane
from nqueens_fast._kernels.split.sliced import Sliced

HEAVIEST_LANE = 4

_CUT_FIELDS = 2
_DOUBLED, _WANTED = range(_CUT_FIELDS)


class Color(Struct):
    """A job, what each term wants of it, and the state of the kernel that does it."""

    job: Job
    weights: Int64s  # of each lane
    cuts: Int64s  # flat: [term, 2], how many first lanes have twice that, and how many count
    largest_tally: Fixed  # that the join can take
    tally_by_frontier: Callable[[Frontier], int]
    tally_by_slices: Callable[[Sliced], int]
    is_sliced: Fixed
    sliced: Sliced
    frontier: Frontier


class Driver(Struct):
    light: Color
    heavy: Color
    join: Join
    join_tiles: Callable[[Join, int, int], int]
    multiplies: Fixed  # whether a pair of lanes has the product of their weights, or the lesser
    row_sets_at_once: Fixed
    stripes_at_once: Fixed
    row_sets: Fixed
    row_weights: Int64s  # flat: [term, row set]
    places: Int64s  # the terms to count
    values: Int64s  # flat: [place, row set], zeros at first


@compact_kernel
def count_terms(driver: Driver, first: int) -> int:
    """Fill in `values` from place `first` on, and return the place at which that ended.

    It ends early at a stop, at a full array, and at a tally that is too large.
    """
    light, heavy = driver.light.job, driver.heavy.job
    for place in range(first, len(driver.places)):
        term = driver.places[place]
        _start_term(driver.light, driver.heavy, term)
        heavy_stripes = _start_term(driver.heavy, driver.light, term)
        _weigh_lanes(driver)
        weights = driver.row_weights[term * driver.row_sets :]
        values = driver.values[place * driver.row_sets :]
        row_set = 0
        while True:
            members = 0
            while row_set < driver.row_sets and members < driver.row_sets_at_once:
                light.row_set_of[members] = heavy.row_set_of[members] = row_set
                members += weights[row_set] != 0
                row_set += 1
            if not members:
                break
            light.members = heavy.members = members
            if _tally(driver.light) == FAILED:
                return place
            for start in range(0, heavy_stripes, driver.stripes_at_once):
                heavy.first = start
                heavy.end = min(start + driver.stripes_at_once, heavy_stripes)
                if _tally(driver.heavy) == FAILED:
                    return place
                for member in range(members):
                    joined = heavy.row_set_of[member]
                    for stripe in range(heavy.first, heavy.end):
                        value = driver.join_tiles(driver.join, member, stripe)
                        values[joined] += weights[joined] * value
                        if _must_end(driver):
                            return place
    return len(driver.places)


@inline
def _start_term(color: Color, other: Color, term: int) -> int:
    """Set a job to all the stripes that a term wants, and return their number."""
    job = color.job
    job.term = term
    job.lanes = color.cuts[term * _CUT_FIELDS + _WANTED]
    job.tiers = other.cuts[term * _CUT_FIELDS + _WANTED]
    job.panel_size = panel_size(job.tiers)
    job.first = job.end = 0
    while first_lane(job, job.end) < job.lanes:
        job.end += 1
    return job.end


@inline
def _weigh_lanes(driver: Driver) -> None:
    """Give the join its weights. Lanes that are not wanted tally 0, so theirs do not matter."""
    light, heavy, join = driver.light, driver.heavy, driver.join
    room = len(join.weights) // (HEAVIEST_LANE + 1)
    lane = 0
    while lane < light.job.lanes:
        join.weights_at[lane] = _lane_weight(light, lane) * room
        lane += 1
    lane = 0
    while lane < heavy.job.lanes:
        own = _lane_weight(heavy, lane)
        for other in (1, 2, HEAVIEST_LANE):
            together = own * other if driver.multiplies else min(own, other)
            join.weights[other * room + lane] = together
        lane += 1


@inline
def _lane_weight(color: Color, lane: int) -> int:
    counts_twice = lane < color.cuts[color.job.term * _CUT_FIELDS + _DOUBLED]
    return color.weights[lane] << counts_twice


@inline
def _tally(color: Color) -> int:
    if color.is_sliced:
        return color.tally_by_slices(color.sliced)
    return color.tally_by_frontier(color.frontier)


@inline
def _must_end(driver: Driver) -> bool:
    too_light = read(driver.join.most_light, 0, SIDE) > driver.light.largest_tally
    too_heavy = read(driver.join.most_heavy, 0, SIDE) > driver.heavy.largest_tally
    return bool(to_bits(too_light | too_heavy) != 0 or stopped(driver.light.job.stop))
