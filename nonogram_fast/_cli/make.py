"""`nonogram-fast make`."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from _fastcore.budget import Budget
from _fastcore.checks import random_seed, thread_count
from nonogram_fast._cli.made import Delivery, Made
from nonogram_fast._cli.outputs import ToOption, saving
from nonogram_fast._explaining.steps import MAX_STARS
from nonogram_fast._formats.source import MAX_BYTES
from nonogram_fast._making.interface import fair_grid, sketch_of
from nonogram_fast._making.options import (
    MAX_COUNT,
    NO_GUESSING,
    USUAL_DENSITY,
    Order,
    RatedPuzzle,
    as_framing,
    as_order,
)
from nonogram_fast._model import MAX_COLORS, MAX_SIDE, Grid, Puzzle, as_picture

_IMAGE = typer.Argument(
    metavar="IMAGE", help="A photo, a drawing or pixel art, or - for standard input."
)
_WIDTH = typer.Option(metavar="W", min=1, max=MAX_SIDE, help="Cells across.")
_HEIGHT = typer.Option(metavar="H", min=1, max=MAX_SIDE, help="Cells down.")
_COLORS = typer.Option(
    metavar="K", min=1, max=MAX_COLORS, help="The most colors, beside the background."
)
_CROP = typer.Option(metavar="L,T,R,B", help="Take the pixels within left, top, right and bottom.")
_TRIM = typer.Option("--trim", help="Cut off the blank margin.")
_THRESHOLD = typer.Option(
    metavar="LEVEL", help="In black and white, cells below this gray level (1 to 255) are dark."
)
_INVERT = typer.Option("--invert", help="In black and white, fill the light parts.")
_RANDOM = typer.Option("--random", help="Invent a picture in place of IMAGE.")
_DENSITY = typer.Option(
    metavar="SHARE", help=f"With --random, the share of filled cells; {USUAL_DENSITY} by default."
)
_MIN_STARS = typer.Option(
    metavar="S", min=1, max=MAX_STARS, help="With --random, the lowest difficulty."
)
_MAX_STARS = typer.Option(
    metavar="S",
    min=1,
    max=MAX_STARS,
    help="The highest difficulty: by default 3, which needs no guessing, or --min-stars if more.",
)
_COUNT = typer.Option(
    metavar="N", min=1, max=MAX_COUNT, help="With --random, write N distinct puzzles."
)
_THREADS = typer.Option(metavar="N", help="With --count, the cores to use; by default all.")
_SEED = typer.Option(metavar="N", help="Another seed gives other changes or another picture.")
_TITLE = typer.Option(metavar="TEXT", help="The puzzle's title. With --count, a number follows it.")
_OUTPUT = typer.Option(
    "--output", "-o", help="The puzzle file to write. Its extension names the format."
)
_CHANGES = typer.Option(metavar="FILE", help="Draw before and after in an .svg, .png or .txt file.")
_JSON = typer.Option("--json", help="Print a line of JSON for each puzzle.")
_TIMEOUT = typer.Option(metavar="S", help="Give up after S seconds.")


def make(
    image: Annotated[str | None, _IMAGE] = None,
    width: Annotated[int | None, _WIDTH] = None,
    height: Annotated[int | None, _HEIGHT] = None,
    colors: Annotated[int, _COLORS] = 1,
    crop: Annotated[str | None, _CROP] = None,
    trim: Annotated[bool, _TRIM] = False,
    threshold: Annotated[float | None, _THRESHOLD] = None,
    invert: Annotated[bool, _INVERT] = False,
    random: Annotated[bool, _RANDOM] = False,
    density: Annotated[float | None, _DENSITY] = None,
    min_stars: Annotated[int | None, _MIN_STARS] = None,
    max_stars: Annotated[int | None, _MAX_STARS] = None,
    count: Annotated[int | None, _COUNT] = None,
    threads: Annotated[int | None, _THREADS] = None,
    seed: Annotated[int, _SEED] = 0,
    title: Annotated[str, _TITLE] = "",
    output: Annotated[Path | None, _OUTPUT] = None,
    to: ToOption = None,
    changes: Annotated[Path | None, _CHANGES] = None,
    as_json: Annotated[bool, _JSON] = False,
    timeout: Annotated[float | None, _TIMEOUT] = None,
) -> None:
    """Turn a picture into a puzzle with exactly one solution, or invent puzzles to order.

    The picture keeps its shape: one side gives the other, and with both, background fills the rest.
    The exit status is 1 if time runs out. With --count, the puzzles that are finished are written
    however the command ends.
    """
    _check_source(image, random, has_size=bool(width or height))
    if random:
        for_images = {"--crop": crop, "--trim": trim, "--threshold": threshold, "--invert": invert}
        _refuse(for_images, "needs an image")
    else:
        for_blots = {"--density": density, "--min-stars": min_stars, "--count": count}
        _refuse(for_blots, "needs --random")
    if count is None:
        _refuse({"--threads": threads}, "needs --count")
    else:
        _refuse({"--changes": changes}, "draws one puzzle, so it cannot go with --count")
        if output is None and not as_json:
            output = Path("-")
    delivery = Delivery(image, output, to, changes, as_json)

    if image is not None:
        framing = as_framing(width, height, colors, invert, _edges(crop), trim, threshold)
        stars = max_stars or NO_GUESSING
        seed = random_seed(seed)
        budget = Budget(timeout)
        sketch = sketch_of(_source(image), framing)
        delivery.check_format(sketch.picture)
        after = fair_grid(sketch, stars, seed, budget)
        puzzle = Puzzle.from_grid(after, palette=sketch.palette, title=title)
        delivery.deliver(Made(puzzle, as_picture(sketch.picture)), stars, budget)
        return

    share = USUAL_DENSITY if density is None else density
    order = as_order(width or height, height, colors, share, min_stars or 1, max_stars, seed)
    delivery.check_format(_noise_like(order), count or 1, title)
    if count is None:
        from nonogram_fast._making.blots import make_one

        budget = Budget(timeout)
        puzzle, _ = make_one(order, 0, budget)
        delivery.deliver(Made(puzzle.replace(title=title)), order.max_stars, budget)
    else:
        from nonogram_fast._making.series import add_puzzles

        series: list[RatedPuzzle] = []
        with saving(lambda: delivery.deliver_series(series, title)):
            add_puzzles(series, order, count, thread_count(threads), Budget(timeout), progress=True)


def _noise_like(order: Order) -> Grid:
    """A picture whose puzzle takes no less room in a file than those of the order."""
    rng = np.random.default_rng(0)
    shape = order.height, order.width
    is_filled = rng.random(shape) < order.density
    picture = is_filled * rng.integers(1, order.colors + 1, shape, np.int8)
    picture[0, 0] = order.colors
    return picture


def _check_source(image: str | None, random: bool, has_size: bool) -> None:
    if not random:
        if image is None:
            raise ValueError("name an image or give --random")
    elif image is not None:
        raise ValueError("name an image or give --random, not both")
    elif not has_size:
        raise ValueError("--random needs --width or --height")


def _refuse(options: Mapping[str, object], reason: str) -> None:
    """Raise `ValueError` if one of these options was given."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise ValueError(f"{name} {reason}")


def _edges(crop: str | None) -> tuple[int, ...] | None:
    if crop is None:
        return None
    try:
        left, top, right, bottom = map(int, crop.replace(",", " ").split())
    except ValueError:
        wanted = "four whole numbers of pixels, as in 10,20,110,90"
        raise ValueError(f"--crop must be {wanted}, not {crop!r}") from None
    return left, top, right, bottom


def _source(image: str) -> str | bytes:
    """The image's path, or for "-" the content of standard input."""
    if image != "-":
        return image
    return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
