"""A progress line with a time estimate, on a terminal's standard error or in a notebook cell."""

import contextlib
import math
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from _fastcore.notebook import running_cell

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5  # work that ends sooner shows nothing
_REFRESH_SECONDS = 0.2  # less is smoother, and takes more of the GIL from the workers


def clock(seconds: float) -> str:
    """A duration as hh:mm:ss.mmm."""
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{milliseconds / 1000:06.3f}"


@contextlib.contextmanager
def progress_bar(
    label: str, total: float, enabled: bool, done: float = 0.0
) -> Iterator[Callable[[float], None]]:
    """Give a function that adds finished work, in the units of `total`.

    `done` is the work that an earlier run has finished.
    """
    in_notebook = running_cell() is not None
    if not enabled or not (in_notebook or sys.stderr.isatty()):
        yield lambda _: None
        return
    bar = _new_bar()
    task = bar.add_task(label, total=total, visible=False)
    bar.tasks[0].completed = done  # an update would count toward the speed
    due = time.monotonic() + _QUIET_SECONDS

    def advance(amount: float) -> None:
        nonlocal due
        bar.advance(task, amount)
        if time.monotonic() >= due:
            due = time.monotonic() + _REFRESH_SECONDS
            bar.update(task, visible=True)
            refresh()

    with _in_cell(bar) if in_notebook else _on_terminal(bar) as refresh:
        yield advance


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results for the terminal go above the bar
        speed_estimate_period=math.inf,
    )


@contextlib.contextmanager
def _on_terminal(bar: "Progress") -> Iterator[Callable[[], None]]:
    with bar:
        yield bar.refresh


@contextlib.contextmanager
def _in_cell(bar: "Progress") -> Iterator[Callable[[], None]]:
    """Rich's own display would need ipywidgets."""
    from IPython.display import display

    handle = display({"text/plain": ""}, raw=True, display_id=True)
    try:
        yield lambda: handle.update(bar.make_tasks_table(bar.tasks))
    finally:
        handle.update({"text/plain": ""}, raw=True)
