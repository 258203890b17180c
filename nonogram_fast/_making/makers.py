"""From an image, a grid or a seed to a fair puzzle, for the public functions and the command.

Pillow and the kernels are imported only when they are needed.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from _fastcore.budget import Budget
from _fastcore.checks import seconds, thread_count, whole_number
from _fastcore.extras import require
from _fastcore.threads import run_one
from nonogram_fast._making.made import Made, RatedPuzzle
from nonogram_fast._making.options import MAX_COUNT, Framing, Order, Request
from nonogram_fast._making.sketch import Sketch, to_grid
from nonogram_fast._model import Grid, as_picture

if TYPE_CHECKING:
    from nonogram_fast._making.images import ImageLike


def make_from_image(
    image: "ImageLike",
    framing: Framing,
    request: Request,
    unique: bool = True,
    vet: Callable[[Grid], None] | None = None,
) -> Made:
    """See `from_image`. `vet` may refuse the traced grid before the search, which can be long."""
    require("PIL.Image", "Making a puzzle from an image")
    from nonogram_fast._making.images import open_image
    from nonogram_fast._making.tracing import trace

    budget = Budget(request.timeout)
    # On a worker, because Pillow cannot be stopped within a step, and a large image takes seconds.
    sketch = run_one(lambda shared: trace(open_image(image, framing.crop), framing, shared), budget)
    traced = to_grid(sketch.picture)
    if vet is not None:
        vet(traced)
    if not unique:
        return Made(traced, traced, sketch.palette, request.max_stars, budget)
    return _make_fair(sketch, request, budget)


def make_from_grid(grid: ArrayLike, request: Request) -> Made:
    """See `make_unique`."""
    sketch = Sketch(as_picture(grid).clip(0))
    return _make_fair(sketch, request, Budget(request.timeout))


def make_random(order: Order, timeout: object) -> Made:
    """See `random_puzzle`. The blots are nobody's picture, so nothing counts as changed."""
    limit = seconds(timeout)
    from nonogram_fast._making.ordering import make_one

    return make_one(order, 0, Budget(limit))


def make_series(
    order: Order, count: object, threads: object, timeout: object, progress: bool
) -> list[RatedPuzzle]:
    """See `random_puzzles`."""
    wanted = whole_number(count, "count", 0, MAX_COUNT)
    cores = thread_count(threads)
    limit = seconds(timeout)
    from nonogram_fast._making.series import make_many

    return make_many(order, wanted, cores, Budget(limit), progress)


def _make_fair(sketch: Sketch, request: Request, budget: Budget) -> Made:
    from nonogram_fast._making.retouching import retouch

    after = retouch(sketch, request.max_stars, request.seed, budget)
    return Made(to_grid(sketch.picture), after, sketch.palette, request.max_stars, budget)
