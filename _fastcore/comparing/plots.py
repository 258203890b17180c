"""Plots: time against size, and the cactus plot of a set of puzzles.

A variant and its twin share a color, and the twin is dashed. Nothing here touches pyplot, so no
window opens and no backend is chosen.
"""

import io
import itertools
from collections.abc import Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator

from _fastcore.comparing.problems import OK
from _fastcore.comparing.rows import Row, are_sizes, grouped
from _fastcore.comparing.solvers import TWIN
from _fastcore.comparing.tables import duration
from _fastcore.text import printable

_INCHES = (9, 5)
_PIXELS_AN_INCH = 110
_ROOM_FOR_MARKER = 1.03  # an axis runs this far past the last puzzle
_PALETTE = [*matplotlib.color_sequences["tab10"], *matplotlib.color_sequences["Dark2"][::-1]]


class Plot(Figure):
    """A figure that shows itself in Jupyter, even if pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        return image(self, "png")


def plot(rows: Sequence[Row], column: str) -> Plot:
    """One curve for each solver, through the values in `column` of its right answers."""
    figure = Plot(_INCHES, dpi=_PIXELS_AN_INCH, layout="constrained")
    axes = figure.subplots()
    by_solver = grouped(rows, "solver")
    families = dict.fromkeys(solver.removeprefix(TWIN) for solver in by_solver)
    colors = dict(zip(families, itertools.cycle(_PALETTE)))
    markers: dict[str, Any] = {"markersize": 3} if are_sizes(rows) else {"markevery": [-1]}
    for solver, own in by_solver.items():
        points = _points(own, column)
        axes.plot(
            [x for x, _ in points],
            [y for _, y in points],
            "o--" if solver.startswith(TWIN) else "o-",
            color=colors[solver.removeprefix(TWIN)],
            **(markers if points else {}),
        )
    measure = "time" if column == "seconds" else column
    if are_sizes(rows):
        axes.set(xlabel="n", ylabel=measure)
    else:
        axes.set(xlabel="puzzles solved, the easiest first", ylabel=f"total {measure}")
        axes.set_xlim(0, _ROOM_FOR_MARKER * len(grouped(rows, "problem")))
    _scale(axes, is_time=column == "seconds")
    _add_legend(figure, axes, list(by_solver))
    return figure


def _points(rows: Sequence[Row], column: str) -> list[tuple[int, float]]:
    """A cactus passes (k, t) if the k least values add up to t. A logarithmic axis has no 0."""
    right = [row for row in rows if row["status"] == OK and row[column] is not None]
    if are_sizes(rows):
        points = sorted((row["problem"], row[column]) for row in right)
    else:
        totals = itertools.accumulate(sorted(row[column] for row in right))
        points = list(enumerate(totals, start=1))
    return [(x, y) for x, y in points if y > 0]


def _scale(axes: Axes, is_time: bool) -> None:
    if not any(len(curve.get_xydata()) for curve in axes.lines):  # type: ignore[arg-type]
        axes.set_ylim(1, 10)
    axes.set_yscale("log")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_formatter(_as_time if is_time else EngFormatter())
    low, high = axes.get_ylim()
    if high > 20 * low:  # a shorter axis may not reach two powers of ten
        axes.yaxis.set_minor_locator(NullLocator())
    else:
        axes.yaxis.set_minor_formatter(axes.yaxis.get_major_formatter())


def _as_time(seconds: float, _position: float) -> str:
    return duration(seconds)


def _add_legend(figure: Figure, axes: Axes, solvers: Sequence[str]) -> None:
    """The names are set afterwards: matplotlib would drop "_mine", and typeset "$x$"."""
    blanks = [" "] * len(solvers)
    legend = figure.legend(
        axes.lines, blanks, loc="outside right center", frameon=False, handlelength=3.5
    )
    for text, solver in zip(legend.get_texts(), solvers, strict=True):
        text.set(text=printable(solver), parse_math=False)


def image(figure: Figure, format: str) -> bytes:
    """The content of an SVG or PNG file. Equal figures give equal files."""
    buffer = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "fast-puzzles"}):
        figure.savefig(buffer, format=format, metadata={"Date": None})
    return buffer.getvalue()
