"""One thread's color-split kernels: their memory, and setting them to some terms."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from _fastcore.compiler.pointers import function_pointer
from _fastcore.compiler.structs import Struct
from _fastcore.compiler.target import CACHE_LINE
from nqueens_fast._counting import costs, pieces
from nqueens_fast._counting.costs import Plan
from nqueens_fast._counting.methods import FRONTIER, Method
from nqueens_fast._counting.sets import BLACK, WHITE
from nqueens_fast._counting.terms import Side, Terms
from nqueens_fast._kernels.split import (
    expansion,
    frontier,
    probing,
    program,
    sliced,
    slicing as slices,
)
from nqueens_fast._kernels.split.buckets import (
    BUCKET,
    Buckets,
    Listing,
    fill_buckets,
    list_placements,
)
from nqueens_fast._kernels.split.driver import HEAVIEST_LANE, Color, Driver, count_terms
from nqueens_fast._kernels.split.join import (
    LARGEST_FACTOR,
    SIDE,
    Join,
    join_tiles,
    panel_size,
)
from nqueens_fast._kernels.split.quarter import PANEL, PANELS, QUARTER, STRIPE, Job

_MOST_LANES = 12_928  # 16 columns have at most 12,870 sets of one size
_FIRST_LISTING = 1 << 13
_SPARE = 3  # arrays start this much larger than the model expects, and double if they are full


class Workspace:
    """Arrays only grow, and their untouched pages cost nothing. A stop leaves them in disorder."""

    def __init__(self) -> None:
        self._colors = light, heavy = _ColorSpace(), _ColorSpace()
        self._join = Join(
            light=light.job,
            heavy=heavy.job,
            weights=(HEAVIEST_LANE + 1) * _MOST_LANES,
            weights_at=_MOST_LANES,
            most_light=SIDE,
            most_heavy=SIDE,
        )
        self._driver = Driver(light=light.color, heavy=heavy.color, join=self._join)
        self._driver.join_tiles = function_pointer(join_tiles)
        self._task: _Task | None = None

    def count(
        self, terms: Terms, places: Sequence[int], budget: Budget, plan: Plan | None = None
    ) -> NDArray[np.int64]:
        """[place, row set]: the weighted values of some terms, by the cheapest plan or this one."""
        values = np.zeros((len(places), terms.row_weights.shape[1]), np.int64)
        if terms.is_empty:
            return values
        done = 0
        while done < len(places):
            task = self._take_on(terms, plan, budget)
            self._driver.places = places
            self._driver.values = values.reshape(-1)
            done = count_terms(self._driver, done)
            budget.check()
            if done == len(places):
                break
            self._task = None
            color = self._overflowing_color(task.plan.heavy)
            if color is None:
                values[done] = 0
                for space in self._colors:
                    space.make_room()
            else:
                halves = terms.single(places[done]).halves(color)
                values[done] = sum(self.count(half, [0], budget, plan)[0] for half in halves)
                done += 1
        return values

    def _take_on(self, terms: Terms, plan: Plan | None, budget: Budget) -> "_Task":
        """Set the kernels to some terms, unless they still are: they keep their programs."""
        task = self._task
        if task and task.terms is terms and task.budget is budget and plan in (None, task.plan):
            return task
        self._task = task = _Task(terms, plan or costs.plan(terms), budget)
        light, heavy = self._colors
        heavy_color = task.plan.heavy
        light.take_on(task, WHITE if heavy_color == BLACK else BLACK)
        heavy.take_on(task, heavy_color)
        light.color.largest_tally = LARGEST_FACTOR
        heavy.color.largest_tally = LARGEST_FACTOR // pieces.heaviest_pair(terms.n)
        driver = self._driver
        driver.multiplies = pieces.multiplies_weights(terms.n)
        driver.row_sets_at_once = task.plan.row_sets_at_once
        driver.stripes_at_once = task.plan.stripes_at_once
        driver.row_sets = terms.row_weights.shape[1]
        driver.row_weights = terms.row_weights.reshape(-1)
        return task

    def _overflowing_color(self, heavy_color: int) -> int | None:
        """The color that had a tally too large for the join, if any. That is then forgotten."""
        light, heavy = self._colors
        is_light = self._join.most_light.max() > light.color.largest_tally
        is_heavy = self._join.most_heavy.max() > heavy.color.largest_tally
        self._join.most_light[:] = self._join.most_heavy[:] = 0
        if is_light:
            return WHITE if heavy_color == BLACK else BLACK
        return heavy_color if is_heavy else None


class _Task(NamedTuple):
    terms: Terms
    plan: Plan
    budget: Budget


class _ColorSpace:
    """The job of the light or the heavy color. Each kernel gets its memory at its first use."""

    def __init__(self) -> None:
        self.job = Job()
        self.color = Color(job=self.job)
        self._sizes: dict[tuple[Struct, str], int] = {}
        self._has_frontier = self._has_sliced = False

    def take_on(self, task: _Task, color: int) -> None:
        side = task.terms.sides[color]
        job = self.job
        job.stop = task.budget.stop
        job.rows = np.concatenate([side.striped_rows, side.probing_rows], axis=None)
        job.striped_queens = side.striped_rows.shape[1]
        job.probing_queens = side.probing_rows.shape[1]
        job.probing_start = side.striped_rows.size
        job.lane_sets = side.lanes
        job.tier_sets = side.tiers
        self._reserve(job, "tier_of", max(PANEL, 1 << ((task.terms.n + 1) // 2)), np.uint16)
        stripes = range(-(-len(side.lanes) // STRIPE))[side.stripes]
        job.first_stripe, job.stripe_step = side.stripes.start or 0, stripes.step
        self.color.weights = side.weights
        self.color.cuts = side.cuts.reshape(-1)

        members = min(task.plan.row_sets_at_once, len(side.probing_rows))
        held = len(stripes)
        if color == task.plan.heavy:
            held = min(task.plan.stripes_at_once, held)
        self._reserve(job, "row_set_of", members + 1, np.int64)
        self._reserve(
            job, "tiles", members * held * PANELS * panel_size(len(side.tiers)), np.uint16
        )

        method = task.plan.methods[color]
        self.color.is_sliced = method.depth != FRONTIER
        if method.depth == FRONTIER:
            self._set_frontier(side)
        else:
            self._set_sliced(side, method, members, len(stripes) if method.keeps_buckets else held)

    def _set_frontier(self, side: Side) -> None:
        if not self._has_frontier:
            self.color.frontier = _new_frontier(self.job)
            self.color.tally_by_frontier = function_pointer(frontier.tally_by_frontier)
            self._has_frontier = True
        levels = side.striped_rows.shape[1] + side.probing_rows.shape[1] + 2
        self._reserve(self.color.frontier, "states", levels * expansion.LEVEL, np.uint32)

    def _set_sliced(self, side: Side, method: Method, members: int, stripes: int) -> None:
        if not self._has_sliced:
            self.color.sliced = _new_sliced(self.job)
            self.color.tally_by_slices = function_pointer(sliced.tally_by_slices)
            self._has_sliced = True
        state = self.color.sliced
        state.keeps_buckets = method.keeps_buckets
        state.keeps_programs = method.keeps_programs
        state.prefixes_at_once = method.prefixes_at_once
        state.listed_term = -1
        state.buckets.depth = method.depth
        self._reserve_buckets(
            _SPARE * method.stripe_buckets * (stripes + method.depth) + 2 * STRIPE
        )

        programs = state.programs
        programs.depth = method.depth
        programs.tiers = len(side.tiers)
        programs.count = 0
        programs.first_of = np.full(len(side.probing_rows), program.NOT_BUILT)
        row_sets = len(side.probing_rows) if method.keeps_programs else members
        count = _SPARE * row_sets * method.programs
        self._reserve_programs(count + 2, count * method.program_size + program.LONGEST_PROGRAM)

    def make_room(self) -> None:
        """Double the arrays that were full."""
        if not self.color.is_sliced:
            return
        buckets, programs = self.color.sliced.buckets, self.color.sliced.programs
        if buckets.is_full:
            self._reserve_buckets(2 * len(buckets.owners))
        if programs.is_full:
            self._reserve_programs(2 * len(programs.starts), 2 * len(programs.code))
        for listing in (buckets.listing, programs.prefixes):
            if listing.is_full:
                self._reserve_listing(listing, 2 * len(listing.free))
            listing.is_full = False
        buckets.is_full = programs.is_full = False

    def _reserve_buckets(self, count: float) -> None:
        self._reserve(self.color.sliced.buckets, "owners", int(count), np.uint8)
        self._reserve(self.color.sliced.buckets, "words", int(count) * BUCKET, np.int64)

    def _reserve_programs(self, count: float, size: float) -> None:
        self._reserve(self.color.sliced.programs, "starts", int(count), np.int64)
        self._reserve(self.color.sliced.programs, "code", int(size), np.uint16)

    def _reserve_listing(self, listing: Listing, size: int) -> None:
        self._reserve(listing, "free", size, np.int64)
        self._reserve(listing, "paths", size, np.int64)

    def _reserve(self, struct: Struct, span: str, size: int, dtype: Any) -> None:
        if self._sizes.get((struct, span), 0) < size:
            self._sizes[struct, span] = size
            setattr(struct, span, _aligned_room(size, dtype))


def _new_frontier(job: Job) -> expansion.Frontier:
    return expansion.Frontier(
        job=job,
        sizes=QUARTER + 1,
        stack=QUARTER * frontier.FRAME_FIELDS,
        expand=function_pointer(expansion.expand),
    )


def _new_sliced(job: Job) -> sliced.Sliced:
    listing, prefixes = (
        Listing(job=job, free=_FIRST_LISTING, paths=_FIRST_LISTING) for _ in range(2)
    )
    buckets = Buckets(
        job=job,
        listing=listing,
        list_placements=function_pointer(list_placements),
        starts=_MOST_LANES // STRIPE + 1,
    )
    made = slices.Slices(
        buckets=buckets,
        block_starts=slices.BLOCKS + 1,
        sources=slices.BYTES,
        planes=sliced.SLICES * slices.SLICE_WORDS,
        picks=sliced.SLICES * slices.SLICE_PICKS,
    )
    programs = program.Programs(job=job, prefixes=prefixes, **program.SCRATCH_SIZES)
    runs = probing.Runs(
        programs=programs,
        slices=made,
        runs=sliced.SLICES * probing.RUN_FIELDS,
        tables=probing.TABLE_WORDS,
    )
    return sliced.Sliced(
        job=job,
        buckets=buckets,
        slices=made,
        programs=programs,
        runs=runs,
        sieves=2 * QUARTER,
        list_placements=function_pointer(list_placements),
        fill_buckets=function_pointer(fill_buckets),
        build_programs=function_pointer(program.build_programs),
        tally_stripe=function_pointer(sliced.tally_stripe),
        sieve=function_pointer(slices.sieve),
        make_slice=function_pointer(slices.make_slice),
        run_programs=function_pointer(probing.run_programs),
    )


def _aligned_room(size: int, dtype: Any) -> NDArray[Any]:
    """An array that starts on a cache line. Only that is cleared: it may be the empty bucket.

    With `aligned_zeros`, a count for n = 12 takes twice as long.
    """
    raw = np.empty(size * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    raw[: 2 * CACHE_LINE] = 0
    return np.frombuffer(raw, dtype, size, offset=-raw.ctypes.data % CACHE_LINE)
