"""`nonogram-fast make`."""

import contextlib
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

from _fastcore.files import check_destination
from nonogram_fast._cli.made import changes_in_words, print_record, rating, series_summary, views_of
from nonogram_fast._cli.outputs import ToOption, file_or_none, write_puzzles
from nonogram_fast._drawing.drawing import picture_suffix, save
from nonogram_fast._drawing.terminal import show
from nonogram_fast._explaining.steps import MAX_STARS
from nonogram_fast._formats.source import MAX_BYTES
from nonogram_fast._formats.writing import check_fit, format_for
from nonogram_fast._making.made import Made, RatedPuzzle
from nonogram_fast._making.makers import make_from_image, make_random, make_series
from nonogram_fast._making.options import (
    MAX_COUNT,
    NO_GUESSING,
    USUAL_DENSITY,
    as_framing,
    as_order,
    as_request,
)
from nonogram_fast._model import MAX_COLORS, MAX_SIDE, Grid, Puzzle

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
    The exit status is 1 if time runs out.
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
    outputs = _Outputs(output, to, changes, as_json)
    outputs.check(image)

    if image is not None:
        request = as_request(max_stars or NO_GUESSING, seed, timeout)
        framing = as_framing(width, height, colors, invert, _edges(crop), trim, threshold)
        made = make_from_image(_source(image), framing, request, vet=outputs.check_format)
        outputs.deliver(made, title, tells_changes=True)
        return
    share = USUAL_DENSITY if density is None else density
    order = as_order(width or height, height, colors, share, min_stars or 1, max_stars, seed)
    outputs.check_format(np.full((1, 1), colors, np.int8), count or 1)
    if count is None:
        outputs.deliver(make_random(order, timeout), title, tells_changes=False)
    else:
        outputs.deliver_series(make_series(order, count, threads, timeout, progress=True), title)


class _Outputs(NamedTuple):
    """The options that say where things go."""

    output: Path | None
    to: str | None
    changes: Path | None
    as_json: bool

    @property
    def file(self) -> Path | None:
        return file_or_none(self.output)

    @property
    def keeps_puzzle(self) -> bool:
        return self.output is not None or self.to is not None

    @property
    def prints_puzzle(self) -> bool:
        return self.keeps_puzzle and self.file is None

    def check(self, image: str | None) -> None:
        """Fail now, and not after the work."""
        file, changes = self.file, self.changes
        if self.prints_puzzle and self.as_json:
            raise ValueError("--json takes standard output; name a file for the puzzle with -o")
        if changes is not None:
            picture_suffix(changes)
        if file is not None and changes is not None and file.resolve() == changes.resolve():
            raise ValueError(f"{file} cannot hold both the puzzle and the changes")
        for path in filter(None, (file, changes)):
            check_destination(path, [image] if image else [])

    def check_format(self, picture: Grid, count: int = 1) -> None:
        """Refuse so many pictures like this one, if the chosen format cannot hold them."""
        if self.file is not None or self.to is not None:
            format = format_for(self.file or "", self.to, count)
            check_fit([Puzzle.from_grid(picture)] * count, format)

    def deliver(self, made: Made, title: str, tells_changes: bool) -> None:
        """The files go first, since the rating may time out."""
        puzzle = made.puzzle.replace(title=title) if title else made.puzzle
        if self.keeps_puzzle:
            write_puzzles([puzzle], self.output, self.to)
        if self.changes is not None:
            save(self.changes, *views_of(puzzle, made))
        if self.as_json:
            print_record(puzzle, made.stars, made)
            return
        size = f"{puzzle.width} x {puzzle.height} cells"
        summary = f"{size}, exactly one solution, {rating(made.stars)}."
        with contextlib.redirect_stdout(sys.stderr if self.prints_puzzle else sys.stdout):
            show(*views_of(puzzle, made))
            print(summary)
            if tells_changes:
                print(changes_in_words(made))
            if not self.keeps_puzzle:
                print("To keep the puzzle, name a file with -o.")

    def deliver_series(self, series: Sequence[RatedPuzzle], title: str) -> None:
        """Each puzzle gets its stars as its description."""
        puzzles = [
            puzzle.replace(title=title and f"{title} {number}", description=rating(stars))
            for number, (puzzle, stars) in enumerate(series, 1)
        ]
        if self.keeps_puzzle:
            write_puzzles(puzzles, self.output, self.to)
        if self.as_json:
            for puzzle, rated in zip(puzzles, series, strict=True):
                print_record(puzzle, rated.stars)
        else:
            print(series_summary(series), file=sys.stderr if self.prints_puzzle else sys.stdout)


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
