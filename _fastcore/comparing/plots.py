"""Plots: time against size, and the cactus plot of a set of puzzles.

A variant and its twin share a color, and the twin is dashed. A failure has no value, so its mark
stands in a strip above the curves. Nothing here touches pyplot, so no window opens and no backend
is chosen.
"""

import collections
import io
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation
from matplotlib.typing import ColorType

from _fastcore.comparing.problems import ERROR, OK, TIMEOUT, WRONG
from _fastcore.comparing.rows import Row, are_sizes, grouped, settings
from _fastcore.comparing.solvers import TWIN
from _fastcore.comparing.tables import duration
from _fastcore.text import printable

_INCHES = (9, 5)
_PIXELS_AN_INCH = 110
_ROOM_FOR_MARKER = 1.03  # an axis runs this far past the last puzzle
_PALETTE = [*matplotlib.color_sequences["tab10"], *matplotlib.color_sequences["Dark2"][::-1]]
_MARKS = {TIMEOUT: "^", WRONG: "X", ERROR: "s"}
_MARK_INCHES = 0.11  # the height of a mark, and so of a line in the strip
_LARGEST_STRIP = 0.5  # of the figure's height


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
        axes.update_datalim([(n, 1) for n in grouped(rows, "problem")], updatey=False)
        axes.autoscale(axis="x")
    else:
        axes.set(xlabel="puzzles solved, the easiest first", ylabel=f"total {measure}")
        axes.set_xlim(0, _ROOM_FOR_MARKER * len(grouped(rows, "problem")))
    _scale(axes, is_time=column == "seconds")
    marked = _mark_failures(figure, by_solver, colors)
    legend = dict(zip(axes.lines, by_solver, strict=True))
    _add_legend(figure, legend | {_sample_mark(status): status for status in marked})
    if caption := "\n".join(map(printable, settings(rows))):
        figure.supxlabel(caption, fontsize="x-small", color="gray", parse_math=False)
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


def _mark_failures(
    figure: Figure, by_solver: Mapping[str, Sequence[Row]], colors: Mapping[str, ColorType]
) -> list[str]:
    """Marks of one place are stacked, and a twin's are hollow. Return the statuses that occur."""
    (axes,) = figure.axes
    stacked: collections.Counter[int] = collections.Counter()
    marked = set()
    for solver, own in by_solver.items():
        color = colors[solver.removeprefix(TWIN)]
        for x, status in _failures(own):
            stacked[x] += 1
            marked.add(status)
            lift = ScaledTranslation(0, _MARK_INCHES * stacked[x], figure.dpi_scale_trans)
            above = axes.get_xaxis_transform() + lift
            face = "none" if solver.startswith(TWIN) else color
            style: dict[str, Any] = {
                "marker": _MARKS[status],
                "edgecolor": color,
                "facecolor": face,
            }
            axes.scatter(x, 1, transform=above, clip_on=False, **style)
    lines = max(stacked.values()) + 0.5 if stacked else 0
    strip = lines * _MARK_INCHES / _INCHES[1]
    figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - min(strip, _LARGEST_STRIP)))
    return [status for status in _MARKS if status in marked]


def _failures(rows: Sequence[Row]) -> list[tuple[int, str]]:
    """One solver's, by size, with only the first of a run of timeouts.

    A cactus has one of each kind, above the end of its curve.
    """
    if not are_sizes(rows):
        by_status = grouped(rows, "status")
        return [(len(by_status.get(OK, ())), status) for status in _MARKS if status in by_status]
    sizes = sorted((row["problem"], row["status"]) for row in rows)
    return [
        (n, status)
        for (_, before), (n, status) in itertools.pairwise([(0, OK), *sizes])
        if status in _MARKS and not status == before == TIMEOUT
    ]


def _sample_mark(status: str) -> Line2D:
    return Line2D([], [], color="black", marker=_MARKS[status], linestyle="none")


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


def _add_legend(figure: Figure, names: Mapping[Line2D, str]) -> None:
    """The names are set afterwards: matplotlib would drop "_mine", and typeset "$x$"."""
    blanks = [" "] * len(names)
    legend = figure.legend(
        list(names), blanks, loc="outside right center", frameon=False, handlelength=3.5
    )
    for text, name in zip(legend.get_texts(), names.values(), strict=True):
        text.set(text=printable(name), parse_math=False)


def image(figure: Figure, format: str) -> bytes:
    """The content of an SVG or PNG file. Equal figures give equal files."""
    buffer = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "fast-puzzles"}):
        figure.savefig(buffer, format=format, metadata={"Date": None})
    return buffer.getvalue()
