"""Plots: time against size, and the cactus plot of a set of puzzles.

A variant, its twin and its builds for other CPUs share a color, and differ in their dashes. Nothing
here touches pyplot, so no window opens and no backend is chosen.
"""

import io
import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator

from _fastcore.comparing.problems import OK
from _fastcore.comparing.rows import Row, are_sizes, grouped
from _fastcore.comparing.solvers import TWIN
from _fastcore.comparing.tables import quantity
from _fastcore.text import printable

Point: TypeAlias = tuple[int, float]

_INCHES = (9, 5)
_PIXELS_AN_INCH = 110
_ROOM_FOR_MARKER = 1.03  # an axis runs this far past the last puzzle
_PALETTE = [*matplotlib.color_sequences["tab10"], *matplotlib.color_sequences["Dark2"][::-1]]


class Look(NamedTuple):
    color: Any
    dashes: str


class Plot(Figure):
    """A figure that shows itself in Jupyter, even if pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        return image(self, "png")


def plot(rows: Sequence[Row], column: str) -> Plot:
    """One curve for each solver, through the values in `column` of its right answers."""
    figure = Plot(_INCHES, dpi=_PIXELS_AN_INCH, layout="constrained")
    axes = figure.subplots()
    by_solver = grouped(rows, "solver")
    styles = looks({name: _family(name) for name in by_solver})
    curves = {}
    for solver, own in by_solver.items():
        right = [row for row in own if row["status"] == OK and row[column] is not None]
        if are_sizes(rows):
            points = [(row["problem"], row[column]) for row in right]
            curves[solver] = size_curve(axes, points, styles[solver])
        else:
            values = [row[column] for row in right]
            curves[solver] = cactus_curve(axes, values, len(own), styles[solver])
    measure = "time" if column == "seconds" else column
    if are_sizes(rows):
        label(axes, "", "n", measure)
    else:
        label(axes, "", "puzzles solved, the easiest first", f"total {measure}")
    legend(figure, curves, loc="outside right center")
    return figure


def _family(solver: str) -> tuple[str, str]:
    return solver.removeprefix(TWIN), "--" if solver.startswith(TWIN) else "-"


def looks(families: Mapping[str, tuple[str, str]]) -> dict[str, Look]:
    """A look for each solver, from the name of its family and its dashes."""
    names = dict.fromkeys(family for family, _ in families.values())
    colors = dict(zip(names, itertools.cycle(_PALETTE)))
    return {solver: Look(colors[family], dashes) for solver, (family, dashes) in families.items()}


def size_curve(axes: Axes, points: Iterable[Point], look: Look) -> Line2D:
    return _curve(axes, sorted(points), look, markersize=3)


def cactus_curve(axes: Axes, values: Iterable[float], puzzles: int, look: Look) -> Line2D:
    """It passes (k, t) if the k least of the values add up to t."""
    totals = itertools.accumulate(sorted(values))
    axes.set_xlim(0, _ROOM_FOR_MARKER * puzzles)
    return _curve(axes, list(enumerate(totals, start=1)), look, markevery=[-1])


def _curve(axes: Axes, points: Sequence[Point], look: Look, **marker_style: Any) -> Line2D:
    """A logarithmic axis has no place for 0. A curve without points is still in the legend."""
    xs = [x for x, y in points if y > 0]
    ys = [y for _, y in points if y > 0]
    markers = {"marker": "o", **marker_style} if xs else {}
    (curve,) = axes.plot(xs, ys, look.dashes, color=look.color, **markers)
    return curve


def label(axes: Axes, title: str, x: str, y: str) -> None:
    """Give the axes their titles and their scales, once the curves are drawn."""
    if not any(len(curve.get_xydata()) for curve in axes.lines):  # type: ignore[arg-type]
        axes.set_ylim(1, 10)
    axes.set(xlabel=x, ylabel=y, yscale="log")
    axes.set_title(printable(title), fontsize="medium", parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_formatter(_as_time if y.endswith("time") else EngFormatter())
    low, high = axes.get_ylim()
    if high > 20 * low:  # a shorter axis may not reach two powers of ten
        axes.yaxis.set_minor_locator(NullLocator())
    else:
        axes.yaxis.set_minor_formatter(axes.yaxis.get_major_formatter())


def _as_time(seconds: float, _position: float) -> str:
    return quantity(seconds)


def legend(figure: Figure, curves: Mapping[str, Line2D], **placing: Any) -> Legend:
    """The names are set afterwards: matplotlib would drop "_mine", and typeset "$x$"."""
    blanks = [" "] * len(curves)
    key = figure.legend(curves.values(), blanks, frameon=False, handlelength=3.5, **placing)
    for text, solver in zip(key.get_texts(), curves, strict=True):
        text.set(text=printable(solver), parse_math=False)
    return key


def image(figure: Figure, format: str) -> bytes:
    """The content of an SVG or PNG file. Equal figures give equal files."""
    buffer = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "fast-puzzles"}):
        figure.savefig(buffer, format=format, metadata={"Date": None})
    return buffer.getvalue()
