"""A random puzzle to order: blots of blurred noise, changed until they are fair and hard enough.

The blots are nobody's picture, so it matters little which cells change, or how many. An order
stands for an endless series of puzzles. Each has a random stream and a count of work of its own, so
it depends on nothing but the order and its number.
"""

from collections.abc import Iterator

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._explaining.rating import rate
from nonogram_fast._kernels.probing import new_prober
from nonogram_fast._kernels.repair.climbing import Climb, next_record
from nonogram_fast._kernels.ticks import DONE, SOLVED
from nonogram_fast._making.evaluators import LineEvaluator, board_like
from nonogram_fast._making.options import NO_GUESSING, Order
from nonogram_fast._making.retouching import retouch
from nonogram_fast._making.sketch import Paints, Sketch, blurred
from nonogram_fast._model import Grid, Puzzle

# One puzzle is given up after so many fresh starts, or so many ticks.
_MOST_ATTEMPTS = 1000
_MOST_WORK = 10_000_000_000

_QUICK_TRIES = 5  # at a usual density, most succeed; at a low one, none does

_GRAIN = 0.15  # the share of sharp noise, which frays the blots
_CELLS_PER_RADIUS = 18  # of the blur; on a large grid, line logic finds no foothold in small blots

_MENDING_ROUNDS = 6  # sparse pictures need more, and turn into noise on the way
_MOST_OPEN_CHOICES = 20_000  # fresh blots are quicker than trying paints on more
_WORTHWHILE_GAIN = 4.0  # the cells of the smallest ambiguity; a paint must close half as many

_CLIMB_PAINTS_PER_CELL = 4  # most climbs that succeed do so early
_INK_LEEWAY = 0.05  # of all cells; hard puzzles are commoner among the sparser ones


def make_one(order: Order, number: int, within: Budget) -> tuple[Puzzle, int | None]:
    """One puzzle of the order's series, and its stars if it had to be rated.

    Raises `ValueError` if none is found.
    """
    budget = Budget(within=within)
    rng = np.random.default_rng([order.seed, number])
    for picture in _candidates(order, rng, budget):
        if picture is not None and picture.any():
            puzzle = Puzzle.from_grid(picture)
            if order.min_stars == 1:
                return puzzle, None
            stars = rate(puzzle, budget, order.max_stars)
            if order.min_stars <= stars <= order.max_stars:
                return puzzle, stars
        if budget.work > _MOST_WORK:
            break
    others = "fewer colors, another size" if order.colors > 1 else "another size"
    advice = f"ask for fewer stars, or try {others} or a lower density"
    raise ValueError(f"found no puzzle {order}; {advice}")


def _candidates(order: Order, rng: np.random.Generator, budget: Budget) -> Iterator[Grid | None]:
    """Fair pictures. Each attempt starts within `max_stars`, and then climbs. None is a pause."""
    may_probe = order.min_stars > NO_GUESSING
    for _ in range(_MOST_ATTEMPTS):
        picture = _fair_picture(order, rng, budget)
        if not may_probe:
            yield picture
        if order.min_stars > 1:
            yield from _ever_harder(picture, may_probe, rng, budget)


def _fair_picture(order: Order, rng: np.random.Generator, budget: Budget) -> Grid:
    """A picture within `max_stars` that needs no guessing. The local search is the last resort."""
    if order.max_stars >= NO_GUESSING:
        for _ in range(_QUICK_TRIES):
            picture = _mended(random_blots(order, rng), rng, budget)
            if picture is not None:
                return picture
    sketch = Sketch(random_blots(order, rng))
    stars = min(order.max_stars, NO_GUESSING)
    return retouch(sketch, stars, int(rng.integers(2**63)), budget, improve=False)


def random_blots(order: Order, rng: np.random.Generator) -> Grid:
    """A picture of the order's density, with at least one cell filled. Colors get equal parts."""
    ink_noise, hue_noise = rng.standard_normal((2, order.height, order.width))
    radius = max(1, min(order.height, order.width) // _CELLS_PER_RADIUS)
    ink = blurred(ink_noise) + _GRAIN * ink_noise
    if radius > 1:
        ink = blurred(ink, radius)
    count = max(1, round(order.density * ink.size))
    filled = np.argsort(-ink, axis=None, kind="stable")[:count]
    if order.colors > 1:
        hue = blurred(blurred(hue_noise, radius), radius)
        filled = filled[np.argsort(hue.flat[filled], kind="stable")]
    picture = np.zeros(ink.shape, np.int8)
    picture.flat[filled] = 1 + np.arange(count) * min(order.colors, count) // count
    return picture


def _mended(blots: Grid, rng: np.random.Generator, budget: Budget) -> Grid | None:
    """A copy that line logic solves, if changing the first open cells that help soon gives one."""
    picture = blots.copy()
    evaluator = LineEvaluator(picture, budget)
    for _ in range(_MENDING_ROUNDS):
        choices = evaluator.open_choices(picture)
        if not choices:
            return picture
        if choices > _MOST_OPEN_CHOICES:
            break
        squares = rng.permutation(np.argwhere(evaluator.open_cells()))
        colors = rng.integers(1, 1 + blots.max(), len(squares))
        values = np.where(picture[tuple(squares.T)], 0, colors)
        paints = np.column_stack([squares, values]).astype(np.int32)
        evaluator.paint(picture, paints, np.full(len(paints), _WORTHWHILE_GAIN))
    return None


def _ever_harder(
    fair: Grid, may_probe: bool, rng: np.random.Generator, budget: Budget
) -> Iterator[Grid | None]:
    """The records of one climb, which line logic solves, or else only probing. None is a pause."""
    picture = fair.copy()
    ink = np.count_nonzero(picture)
    leeway = max(1, round(_INK_LEEWAY * picture.size))
    climb = Climb(
        prober=new_prober(board_like(picture)),
        may_probe=may_probe,
        ink=ink,
        least_ink=max(1, ink - leeway),
        most_ink=ink + leeway,
    )
    paints = _random_paints(picture, rng)
    while (outcome := next_record(climb, picture, paints)) != DONE:
        budget.spend(climb.work)
        budget.check()
        yield picture.copy() if outcome == SOLVED else None
    budget.spend(climb.work)


def _random_paints(picture: Grid, rng: np.random.Generator) -> Paints:
    """Half of them erase."""
    count = _CLIMB_PAINTS_PER_CELL * picture.size
    highest = (*picture.shape, 1 + max(1, picture.max()))
    paints = rng.integers((0, 0, 1), highest, (count, 3), np.int32)
    paints[rng.random(count) < 0.5, 2] = 0
    return paints
