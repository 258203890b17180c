"""The search that counts.

Each level counts one region, by guessing the values of its first open cell in turn. It has two
numbers on the stack: the sum over the values that are done and, once line logic has followed a
guess, the product over the regions that are done of those that the guess has left. Level 0 has no
guess and no sum, and its region is the whole board.
"""

from _fastcore.compiler.jit import compact_kernel, helper, inline
from _fastcore.compiler.spans import Int32s
from _fastcore.compiler.structs import Struct
from nonogram_fast._kernels import trail
from nonogram_fast._kernels.backtracking import NO_VALUE, fix_next_value
from nonogram_fast._kernels.counting import numbers, regions
from nonogram_fast._kernels.counting.cache import Cache, recall, remember
from nonogram_fast._kernels.counting.numbers import Numbers, add, digit_count, multiply, push_bit
from nonogram_fast._kernels.counting.regions import END, Segments, first_open_square, split
from nonogram_fast._kernels.propagation import propagate
from nonogram_fast._kernels.ticks import DONE, FULL, PAUSED, TICKS_PER_CALL
from nonogram_fast._kernels.trail import Trail


class Counter(Struct):
    """Made by `_search.counter`."""

    trail: Trail
    segments: Segments
    numbers: Numbers
    cache: Cache
    level: int
    guessed: int  # whether line logic has yet to follow this level's guess
    regions: Int32s  # for each level: the region that it counts
    values: Int32s  # the value that it tried last
    trail_sizes: Int32s  # the sizes of the two stacks before that
    segment_counts: Int32s
    next_segments: Int32s  # and where to look for the next region that its guess has left


@compact_kernel
def count(counter: Counter) -> int:
    """Search until it is `DONE`, with the count as the only number. May pause, or be `FULL`."""
    board = counter.trail.board
    board.ticks = TICKS_PER_CALL
    while _has_room(counter):
        if board.ticks < 0:
            return PAUSED
        if counter.guessed:
            outcome = propagate(board)
            if outcome == DONE:
                _split_region(counter)
            elif outcome != PAUSED:
                _guess_or_leave(counter)
            continue
        region = _next_region(counter)
        if region != END:
            _enter(counter, region)
        elif counter.level:
            add(counter.numbers)
            _guess_or_leave(counter)
        else:
            return DONE
    return FULL


@inline
def _has_room(counter: Counter) -> bool:
    stacks_have_room = trail.has_room(counter.trail) and regions.has_room(counter.segments)
    return stacks_have_room and numbers.has_room(counter.numbers) and not counter.cache.overflowed


@inline
def _split_region(counter: Counter) -> None:
    counter.guessed = False
    trail.record(counter.trail)
    counter.next_segments[counter.level] = counter.segments.size
    split(counter.segments, counter.regions[counter.level])
    push_bit(counter.numbers, 1)


@inline
def _next_region(counter: Counter) -> int:
    """The next that this level's guess has left; `END` if there is none, or the product is 0."""
    segments = counter.segments
    if digit_count(counter.numbers):
        for segment in range(counter.next_segments[counter.level], segments.size):
            if segments.leaders[segment] == segment:
                counter.next_segments[counter.level] = segment + 1
                return segment
    return END


@inline
def _enter(counter: Counter, region: int) -> None:
    """Multiply by a region's count if that is known, or else open a level for it."""
    if recall(counter.cache, counter.segments, region, counter.numbers):
        multiply(counter.numbers)
        return
    counter.level += 1
    level = counter.level
    counter.regions[level] = region
    counter.values[level] = counter.trail.board.values
    counter.trail_sizes[level] = counter.trail.size
    counter.segment_counts[level] = counter.segments.size
    push_bit(counter.numbers, 0)
    _guess_or_leave(counter)


@helper
def _guess_or_leave(counter: Counter) -> None:
    """Try this level's next value. If none is left, hand its sum to the level below."""
    level = counter.level
    region = counter.regions[level]
    trail.unwind(counter.trail, counter.trail_sizes[level])
    counter.segments.size = counter.segment_counts[level]
    row, column = first_open_square(counter.segments, region)
    counter.values[level] = fix_next_value(counter.trail.board, row, column, counter.values[level])
    counter.guessed = counter.values[level] != NO_VALUE
    if not counter.guessed:
        remember(counter.cache, counter.segments, region, counter.numbers)
        multiply(counter.numbers)
        counter.level -= 1
