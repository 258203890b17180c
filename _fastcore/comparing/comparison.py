"""The result of comparing solvers, and the ways to show and save it."""

import contextlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from _fastcore.comparing.rows import Row, settings, tables, work_keys
from _fastcore.comparing.tables import as_csv, escaped
from _fastcore.extras import require
from _fastcore.files import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_PICTURES = (".svg", ".png")
_SUFFIXES = (".csv", ".json", ".md", *_PICTURES)


class Comparison:
    """How each solver did on each problem. It prints as tables, and shows itself in Jupyter.

    `Comparison(rows)` takes the rows of a saved JSON file, or those of several comparisons.

    >>> rows = queens.compare([6], ["bitmask", "reference:bitmask"]).rows
    >>> [(row["solver"], row["status"], row["nodes"]) for row in rows]
    [('bitmask', 'ok', 152), ('reference:bitmask', 'ok', 152)]
    """

    rows: list[Row]
    """A dict for each solver and problem.

    `solver` is the label, and `problem` the size or the puzzle's name. `status` is ok, wrong,
    timeout, unsupported, undecided or error, and `reason` says more. `seconds` is the best time,
    or None unless the status is ok. `solutions` is the number that the solver gave. Then come
    the work counts, which are None for a solver that reports none. `release`, `cpu`,
    `instruction_set`, `threads` and `date` tell what the time rests on.
    """

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(rows)
        if not self.rows:
            raise ValueError("a comparison needs at least one row")

    def to_frame(self) -> "DataFrame":
        """The rows as a pandas DataFrame. Counts stay whole numbers, also beside missing ones."""
        pandas = require("pandas", "Comparison.to_frame", extra="bench")
        frame = pandas.DataFrame(self.rows, dtype=object)
        counts = dict.fromkeys(["solutions", *work_keys(self.rows)], "Int64")
        return frame.astype({"seconds": float, **counts}).infer_objects()

    def plot(self, column: str = "seconds") -> "Figure":
        """A matplotlib figure of the time, or of a work count, on a logarithmic axis.

        It is drawn against n for sizes. For puzzles it is a cactus plot: a curve passes (k, t) if
        the solver's k easiest puzzles took t together. Marks above the curves show timeouts,
        wrong answers and errors.
        """
        columns = ["seconds", *work_keys(self.rows)]
        if column not in columns:
            raise ValueError(f"column must be one of {', '.join(columns)}, not {column!r}")
        return _plots().plot(self.rows, column)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the rows as .csv or .json, the tables as .md, or the plot as .svg or .png.

        Each says with what release, on what CPU and when the times were taken.
        """
        suffix = checked_suffix(path)
        if suffix in _PICTURES:
            content = _plots().image(self.plot(), suffix.removeprefix("."))
        else:
            content = self._text(suffix).encode()
        write_atomically(path, content)

    def _text(self, suffix: str) -> str:
        if suffix == ".csv":
            keys = dict.fromkeys(key for row in self.rows for key in row)
            return as_csv(list(keys), self.rows)
        if suffix == ".json":
            return "[\n" + ",\n".join(map(json.dumps, self.rows)) + "\n]\n"
        parts = [table.markdown() for table in tables(self.rows)]
        return "\n\n".join([*parts, *map(escaped, settings(self.rows))]) + "\n"

    def __repr__(self) -> str:
        return "\n\n".join(table.text() for table in tables(self.rows))

    def _repr_html_(self) -> str:
        return "\n".join(table.html() for table in tables(self.rows))


@contextlib.contextmanager
def kept_at_ctrl_c(finished: Callable[[], list[Row]]) -> Iterator[None]:
    """Give a `KeyboardInterrupt` the comparison of the `finished` rows as its argument."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        rows = finished()
        interrupt.args = (Comparison(rows),) if rows else ()
        raise


def checked_suffix(path: str | os.PathLike[str]) -> str:
    """The suffix of a name under which a comparison can be saved with what is installed."""
    target = Path(path)
    suffix = target.suffix.lower()
    if suffix not in _SUFFIXES:
        raise ValueError(f"{target}: the name must end in one of {', '.join(_SUFFIXES)}")
    if suffix in _PICTURES:
        _plots()
    return suffix


def _plots() -> ModuleType:
    require("matplotlib", "Plotting a comparison")
    from _fastcore.comparing import plots

    return plots
