"""The frontier kernel: go on from each placement of the striped quarter through the probing rows.

The job's members are sorted, so they form a trie, and those that start with the same rows share
those levels of the search. A node of the trie is a range of members, and a branch is named by its
first member. The cost follows the number of states, which is small when a color has so many queens
that most of them die.
"""

from _fastcore.compiler.jit import compact_kernel, inline
from _fastcore.compiler.lanes import read, write
from _fastcore.compiler.scalar import stopped
from _fastcore.compiler.shuffles import COMPRESS_LANES
from _fastcore.compiler.spans import Span
from nqueens_fast._kernels.split.expansion import (
    BATCH,
    FB,
    FC,
    LANE_BIT,
    LAST_ROW,
    LEVEL,
    TAG,
    Frontier,
    seal,
)
from nqueens_fast._kernels.split.quarter import (
    ALL_COLUMNS,
    DONE,
    FAILED,
    FULL_TALLY,
    PANEL,
    STRIPE,
    Job,
    clear_tile,
    common_rows,
    first_lane,
    map_tiers,
    probing_rows,
    tile_of,
)

# A frame of the stack: the states that are left, the node of the trie, and its next branch.
FRAME_FIELDS = 5
_START, _END, _LOW, _HIGH, _BRANCH = range(FRAME_FIELDS)

_NO_LEVEL = -1


@compact_kernel
def tally_by_frontier(frontier: Frontier) -> int:
    """Fill the job's tiles. No row set may come twice."""
    job = frontier.job
    states = frontier.states
    root = job.striped_queens * LEVEL
    map_tiers(job, job.tiers, job.panel_size // PANEL - 1)
    for stripe in range(job.first, job.end):
        for member in range(job.members):
            clear_tile(job, member, stripe)
        lanes = min(STRIPE, job.lanes - first_lane(job, stripe))
        for panel in range((lanes + PANEL - 1) // PANEL):  # whole tiles would not stay in the cache
            _start_panel(frontier, first_lane(job, stripe) + panel * PANEL)
            while True:
                found = _advance(frontier)
                if not found:
                    break
                for at in range(root + TAG, root + found + TAG, COMPRESS_LANES):
                    # The probing quarter has columns of its own.
                    write(states, at, read(states, at, COMPRESS_LANES) | ALL_COLUMNS)
                _descend(frontier, stripe, panel, root, root + found)
        if stopped(job.stop):
            return FAILED
    return DONE


@inline
def _start_panel(frontier: Frontier, first: int) -> None:
    """Start with an empty board for each lane, which may use that lane's columns."""
    job = frontier.job
    lanes = min(PANEL, job.lanes - first)
    for lane in range(lanes):
        frontier.states[FC + lane] = 0
        frontier.states[FB + lane] = 0
        frontier.states[TAG + lane] = (lane << LANE_BIT) | job.lane_sets[first + lane]
    frontier.sizes[0] = lanes


@inline
def _advance(frontier: Frontier) -> int:
    """Search on until a batch of states has all the striped queens, and return their number.

    They stand at the start of their level, until the next call. The number is 0 at the end.
    """
    job = frontier.job
    sizes = frontier.sizes
    goal = job.striped_queens
    while sizes[goal] < BATCH and not stopped(job.stop):
        # The deepest level with a whole batch, else the first with any states: vectors stay full.
        level = _NO_LEVEL
        for other in range(goal):
            if sizes[other] >= BATCH or (level == _NO_LEVEL and sizes[other]):
                level = other
        if level == _NO_LEVEL:
            break
        end = level * LEVEL + sizes[level]
        seal(frontier.states, end)
        sizes[level] = max(0, sizes[level] - BATCH)
        start = level * LEVEL + sizes[level]

        children = (level + 1) * LEVEL
        out = children + sizes[level + 1]
        row_at = job.term * goal + level
        out = frontier.expand(frontier, start, end, out, row_at, goal - level - 1)
        sizes[level + 1] = out - children
    found: int = sizes[goal]
    sizes[goal] = 0
    return found


@inline
def _descend(frontier: Frontier, stripe: int, panel: int, root: int, end: int) -> None:
    """Tally the states from `root` to `end`. At each node, each batch goes down each branch."""
    job = frontier.job
    states = frontier.states
    placed = low = branch = 0
    high = job.members
    start = root
    seal(states, end)
    while not stopped(job.stop):
        if placed == job.probing_queens:
            tile = tile_of(job, low, stripe)
            _tally_leaves(job, tile[panel * job.panel_size :], states, start, end)
            start = end
        if start >= end:  # back to the parent
            if not placed:
                return
            placed -= 1
            frame = frontier.stack[placed * FRAME_FIELDS :]
            start, end = frame[_START], frame[_END]
            low, high, branch = frame[_LOW], frame[_HIGH], frame[_BRANCH]
        elif branch == high:  # on to the next batch
            start += BATCH
            branch = low
        else:  # down a branch
            row_at = probing_rows(job, branch) + placed
            after = branch + 1
            while after < high and job.rows[probing_rows(job, after) + placed] == job.rows[row_at]:
                after += 1
            frame = frontier.stack[placed * FRAME_FIELDS :]
            frame[_START], frame[_END] = start, end
            frame[_LOW], frame[_HIGH], frame[_BRANCH] = low, high, after
            placed += 1
            low, high = branch, after

            children = root + placed * LEVEL
            known_rows = common_rows(job, low, high - 1) - placed
            if placed == job.probing_queens:
                known_rows = LAST_ROW
            batch_end = min(end, start + BATCH)
            end = frontier.expand(frontier, start, batch_end, children, row_at, known_rows)
            start = children
            seal(states, end)


@inline
def _tally_leaves(job: Job, panel: Span, states: Span, start: int, end: int) -> None:
    """The tiers that are not wanted go to the spare one."""
    tier_of = job.tier_of
    for at in range(start + TAG, end + TAG):
        tag = states[at]
        tier = tier_of[~tag & ALL_COLUMNS]
        cell = tier * PANEL + (tag >> LANE_BIT)
        panel[cell] += panel[cell] != FULL_TALLY
