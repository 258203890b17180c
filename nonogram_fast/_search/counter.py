"""The wrapper of the kernel that counts solutions."""

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._kernels import trail
from nonogram_fast._kernels.board import Board
from nonogram_fast._kernels.counting import numbers, regions
from nonogram_fast._kernels.counting.cache import Cache
from nonogram_fast._kernels.counting.numbers import DIGIT_BITS, Numbers
from nonogram_fast._kernels.counting.regions import END, Segments
from nonogram_fast._kernels.counting.search import Counter, count
from nonogram_fast._kernels.ticks import FULL, run_to_end

MAX_CACHE_WORDS = 2**25
"""A cache of this size, 256 MB, is emptied when it is full. More would spare some recounting."""

_FIRST_CACHE_WORDS = 2**12
_CACHE_GROWTH = 4  # a larger cache starts empty, so it should not grow often
_WORDS_PER_SLOT = 8  # an entry has more, so most slots stay free
_FIRST_NUMBER_WORDS = 2**8


class ModelCounter:
    """A count on `board`, which must be at the fixed point of line logic, and is used up."""

    def __init__(self, board: Board) -> None:
        levels = board.height * board.width + 1
        self._state = Counter(
            trail=trail.new_trail(board),
            segments=_whole_lines(board),
            numbers=Numbers(words=_FIRST_NUMBER_WORDS),
            cache=_empty_cache(_FIRST_CACHE_WORDS),
            guessed=True,
            regions=levels,
            values=levels,
            trail_sizes=levels,
            segment_counts=levels,
            next_segments=levels,
        )
        self._state.regions[0] = END + 1

    def finish(self, budget: Budget) -> int:
        """The number of solutions. After a `TimeoutError`, another call carries on."""
        while run_to_end(budget, count, self._state) == FULL:
            self._make_room()
            budget.check()
        stack = self._state.numbers
        digits = stack.words[: stack.size - 1].astype("<i8").view(np.uint8).reshape(-1, 8)
        return int.from_bytes(digits[:, : DIGIT_BITS // 8].tobytes(), "little")

    def _make_room(self) -> None:
        state = self._state
        if not trail.has_room(state.trail):
            trail.grow(state.trail)
        if not regions.has_room(state.segments):
            for span in regions.SPANS:
                setattr(state.segments, span, np.tile(getattr(state.segments, span), 2))
        if not numbers.has_room(state.numbers):
            state.numbers.words = np.tile(state.numbers.words, 2)
        if state.cache.overflowed:
            state.cache = _empty_cache(min(_CACHE_GROWTH * len(state.cache.words), MAX_CACHE_WORDS))


def _whole_lines(board: Board) -> Segments:
    """One region, with a segment for each line. Only `regions.split` may look at it."""
    size = END + 1 + board.lines
    room = dict.fromkeys(regions.SPANS, size + 2 * len(board.lengths))
    segments = Segments(board=board, size=size, visitors=board.height * board.width, **room)
    whole = slice(END + 1, size)
    segments.lines[whole] = range(board.lines)
    segments.first_blocks[whole] = board.first[:-1]
    segments.end_blocks[whole] = board.first[1:]
    segments.links[whole] = [*range(END + 2, size), END]
    return segments


def _empty_cache(words: int) -> Cache:
    return Cache(slots=words // _WORDS_PER_SLOT, words=words, size=1)
