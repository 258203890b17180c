"""Which puzzles each stage can take. The others leave it out, and their verdicts stay exact."""

import math
from typing import NamedTuple

from nonogram_fast._model import MAX_COLORS, MAX_SIDE


class Reach(NamedTuple):
    colors: int = MAX_COLORS
    side: int = MAX_SIDE
    size: float = math.inf
    """Cells times values, which are the colors and the background."""

    def takes(self, height: int, width: int, colors: int) -> bool:
        return (
            colors <= self.colors
            and max(height, width) <= self.side
            and height * width * (colors + 1) <= self.size
        )


RULES = Reach(colors=1)
BATCHES = Reach(side=126)  # beyond two words a line, Python's share of a puzzle is small anyway
BELIEFS = Reach(size=2**23)  # each value takes 36 bytes
FRUSTRATION = Reach(colors=1)
RELAXATION = Reach(colors=1, side=300)  # a round cannot pause, and a longer one is too slow
LEARNING = Reach(size=2_000_000)  # for certain; a larger puzzle fits if enough cells are known
