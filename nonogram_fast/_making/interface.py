"""The public functions. They check their arguments, and only then import Pillow and the kernels."""

from typing import TYPE_CHECKING, SupportsFloat, SupportsIndex

from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from _fastcore.checks import random_seed, thread_count, whole_number
from _fastcore.extras import require
from _fastcore.progress import Progress
from nonogram_fast._making.options import (
    MAX_COUNT,
    NO_GUESSING,
    USUAL_DENSITY,
    Framing,
    RatedPuzzle,
    as_framing,
    as_order,
    as_stars,
)
from nonogram_fast._making.sketch import Sketch
from nonogram_fast._model import Grid, Puzzle, as_picture
from nonogram_fast._model.grids import OneGrid

if TYPE_CHECKING:
    from nonogram_fast._making.images import ImageLike


def from_image(
    image: "ImageLike",
    *,
    width: SupportsIndex | None = None,
    height: SupportsIndex | None = None,
    colors: SupportsIndex = 1,
    invert: bool = False,
    crop: tuple[SupportsIndex, SupportsIndex, SupportsIndex, SupportsIndex] | None = None,
    trim: bool = False,
    threshold: SupportsFloat | None = None,
    max_stars: SupportsIndex = NO_GUESSING,
    unique: bool = True,
    seed: SupportsIndex = 0,
    timeout: SupportsFloat | None = None,
) -> Puzzle:
    """A puzzle with exactly one solution, its `goal`, as near to an image as it can be.

    `image` is a photo, a drawing or pixel art: a path, bytes, a binary file, a Pillow image or an
    array. It keeps its shape: one side in cells gives the other, and with both, background fills
    the rest. `colors` is the most that the puzzle may have, beside the background. In black and
    white the dark parts are filled, or with `invert` the light ones. `threshold` is the gray level,
    from 1 to 255, below which a cell is dark; by default it follows from the image.

    `crop` takes only the pixels within (left, top, right, bottom), without the column `right` and
    the row `bottom`. `trim` then cuts off the blank margin, so that the picture fills the grid.

    `explain` gives the puzzle at most `max_stars` stars; up to 3, it needs no guessing. With
    `unique=False`, no cell is changed and neither promise holds: compare the two goals to see the
    changes. Raises `ValueError` if the image is unreadable, too large or blank, and `TimeoutError`
    after `timeout` seconds.

    >>> nonograms.from_image("examples/cat.png", width=20, trim=True).width
    20
    """
    framing = as_framing(width, height, colors, invert, crop, trim, threshold)
    stars = as_stars(max_stars)
    seed = random_seed(seed)
    budget = Budget(timeout)
    sketch = sketch_of(image, framing)
    budget.check()
    goal = fair_grid(sketch, stars, seed, budget) if unique else sketch.picture
    return Puzzle.from_grid(goal, palette=sketch.palette)


def make_unique(
    grid: ArrayLike,
    *,
    max_stars: SupportsIndex = NO_GUESSING,
    seed: SupportsIndex = 0,
    timeout: SupportsFloat | None = None,
) -> OneGrid:
    """A copy of a finished grid, with the fewest changes found that make it the only solution.

    `grid` holds booleans, or colors from 1 on a background of 0 or -1; the result's background is
    `CROSSED`. With `max_stars=5` the puzzle may need any amount of search. See `from_image` for
    that and for `timeout`.

    >>> nonograms.make_unique([[1, 0], [0, 1]]).tolist()
    [[1, -1], [-1, -1]]
    """
    sketch = Sketch(as_picture(grid).clip(0))
    return fair_grid(sketch, as_stars(max_stars), random_seed(seed), Budget(timeout))


def random_puzzle(
    width: SupportsIndex,
    height: SupportsIndex | None = None,
    *,
    colors: SupportsIndex = 1,
    density: SupportsFloat = USUAL_DENSITY,
    min_stars: SupportsIndex = 1,
    max_stars: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    timeout: SupportsFloat | None = None,
) -> Puzzle:
    """A puzzle of random blots with exactly one solution, its `goal`. Each seed gives another one.

    It is square unless `height` is given. About the share `density` of its cells are filled.
    `explain` gives it from `min_stars` to `max_stars` stars; by default the most is 3, which needs
    no guessing, or `min_stars` if that is more. Raises `ValueError` if no such puzzle is found. See
    `from_image` for `colors` and `timeout`.

    >>> nonograms.explain(nonograms.random_puzzle(15, min_stars=4)).stars
    4
    """
    order = as_order(width, height, colors, density, min_stars, max_stars, seed)
    from nonogram_fast._making.blots import make_one

    puzzle, _ = make_one(order, 0, Budget(timeout))
    return puzzle


def random_puzzles(
    count: SupportsIndex,
    width: SupportsIndex,
    height: SupportsIndex | None = None,
    *,
    colors: SupportsIndex = 1,
    density: SupportsFloat = USUAL_DENSITY,
    min_stars: SupportsIndex = 1,
    max_stars: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    timeout: SupportsFloat | None = None,
    progress: Progress = False,
) -> list[RatedPuzzle]:
    """`count` distinct puzzles like that of `random_puzzle`, each as a pair with its stars.

    Long work goes to worker processes: one for each core, or `threads` of them. The list does not
    depend on that, and a longer one starts with a shorter one. Raises `ValueError` if so many are
    not found.

    >>> [stars for puzzle, stars in nonograms.random_puzzles(4, 10, min_stars=3)]
    [3, 3, 3, 3]
    """
    order = as_order(width, height, colors, density, min_stars, max_stars, seed)
    wanted = whole_number(count, "count", 0, MAX_COUNT)
    cores = thread_count(threads)
    from nonogram_fast._making.series import add_puzzles

    series: list[RatedPuzzle] = []
    add_puzzles(series, order, wanted, cores, Budget(timeout), progress)
    return series


def sketch_of(image: "ImageLike", framing: Framing) -> Sketch:
    """An image on the grid, before any cell is changed."""
    require("PIL.Image", "Making a puzzle from an image")
    from nonogram_fast._making.images import open_image
    from nonogram_fast._making.tracing import trace

    return trace(open_image(image, framing.crop), framing)


def fair_grid(sketch: Sketch, max_stars: int, seed: int, budget: Budget) -> Grid:
    """The sketch's grid after the fewest changes found."""
    from nonogram_fast._making.retouching import retouch

    return as_picture(retouch(sketch, max_stars, seed, budget))
