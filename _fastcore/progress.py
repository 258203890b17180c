"""Progress: a bar on a terminal or in a notebook, lines in a log, or calls of a user's function."""

import contextlib
import datetime
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from _fastcore.notebook import running_cell

if TYPE_CHECKING:
    import rich.progress

Report: TypeAlias = Callable[[float, float], object]  # takes the work that is done, and all of it
Progress: TypeAlias = bool | Report

_QUIET_SECONDS = 0.5  # work that ends sooner shows nothing
_REFRESH_SECONDS = 0.2  # less is smoother, and takes more of the GIL from the workers
_LOG_SECONDS = 60.0
_ROUNDING = 1e-10  # the share of a total that adding up floats may lose

_SECONDS_IN = {"years": 365.25 * 86400, "days": 86400, "hours": 3600, "min": 60}


def clock(seconds: float) -> str:
    """A duration as hh:mm:ss.mmm."""
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    hours, minutes = divmod(minutes, 60)
    return f"{hours:02}:{minutes:02}:{milliseconds / 1000:06.3f}"


def time_unit(seconds: float) -> tuple[str, float]:
    """The largest unit of which a time has at least two, with its length in seconds."""
    for unit, size in _SECONDS_IN.items():
        if seconds >= 2 * size:
            return unit, size
    return "s", 1


def rough_time(seconds: float) -> str:
    """A duration to three digits, as in "4.12 hours"."""
    unit, size = time_unit(seconds)
    return f"{round(seconds / size, 3):.3g} {unit}"


@contextlib.contextmanager
def progress_bar(
    label: str, total: float, progress: Progress, done: float = 0
) -> Iterator[Callable[[float], None]]:
    """Give a function that adds finished work, in the units of `total`.

    `done` is the work that an earlier run has finished.
    """
    if not progress:
        yield lambda _: None
        return

    def advance(amount: float) -> None:
        nonlocal done
        done += amount
        if done >= total * (1 - _ROUNDING):
            done = total
        report(done, total)

    shown: contextlib.AbstractContextManager[Report]
    if callable(progress):
        progress(done, total)
        shown = contextlib.nullcontext(progress)
    elif running_cell() is not None or sys.stderr.isatty():
        shown = _bar(label, done, total)
    else:
        shown = _log(label, done, total)
    with shown as report:
        yield advance


@contextlib.contextmanager
def _log(label: str, before: float, total: float) -> Iterator[Report]:
    done = before

    def note(so_far: float, _: float) -> None:
        nonlocal done
        done = so_far

    def line(elapsed: float) -> str:
        percent = math.floor(1000 * done / total) / 10 if total else 100
        text = f"{label}: {percent:.1f}% after {_whole_seconds(elapsed)}"
        if done > before:
            text += f", about {rough_time(elapsed * (total - done) / (done - before))} left"
        return text

    with _logging(line):
        yield note


def signs_of_life(name: str) -> contextlib.AbstractContextManager[None]:
    """Have a command without a terminal log a line a minute, also for work of unknown size."""
    if sys.stderr.isatty():
        return contextlib.nullcontext()
    return _logging(lambda elapsed: f"{name}: still running after {_whole_seconds(elapsed)}")


def _whole_seconds(seconds: float) -> datetime.timedelta:
    return datetime.timedelta(seconds=round(seconds))


class _Thread(threading.local):
    def __init__(self) -> None:
        self.lines: list[Callable[[], str]] = []  # of the work that it logs, the innermost last


_THREAD = _Thread()


@contextlib.contextmanager
def _logging(line: Callable[[float], str]) -> Iterator[None]:
    """Another thread writes the innermost work's line, so it comes even if nothing is finished."""
    lines = _THREAD.lines
    started = time.monotonic()
    ended = threading.Event()

    def write() -> None:
        while not ended.wait(_LOG_SECONDS):
            for innermost in lines[-1:]:
                print(innermost(), file=sys.stderr, flush=True)

    depth = len(lines)
    try:
        lines.append(lambda: line(time.monotonic() - started))
        if not depth:
            threading.Thread(target=write, daemon=True).start()
        yield
    finally:
        ended.set()
        del lines[depth:]


@contextlib.contextmanager
def _bar(label: str, before: float, total: float) -> Iterator[Report]:
    bar = _new_bar()
    task = bar.add_task(label, total=total, visible=False)
    bar.tasks[0].completed = before  # an update would count toward the speed
    due = time.monotonic() + _QUIET_SECONDS

    def update(done: float, _: float) -> None:
        nonlocal due
        bar.advance(task, done - bar.tasks[0].completed)
        if time.monotonic() >= due:
            due = time.monotonic() + _REFRESH_SECONDS
            bar.update(task, visible=True)
            refresh()

    with _in_cell(bar) if running_cell() is not None else _on_terminal(bar) as refresh:
        yield update


def _new_bar() -> "rich.progress.Progress":
    import rich.console
    import rich.progress

    return rich.progress.Progress(
        console=rich.console.Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results for the terminal go above the bar
        speed_estimate_period=math.inf,
    )


@contextlib.contextmanager
def _on_terminal(bar: "rich.progress.Progress") -> Iterator[Callable[[], None]]:
    with bar:
        yield bar.refresh


@contextlib.contextmanager
def _in_cell(bar: "rich.progress.Progress") -> Iterator[Callable[[], None]]:
    """Rich's own display would need ipywidgets."""
    from IPython.display import display

    handle = display({"text/plain": ""}, raw=True, display_id=True)
    try:
        yield lambda: handle.update(bar.make_tasks_table(bar.tasks))
    finally:
        handle.update({"text/plain": ""}, raw=True)
