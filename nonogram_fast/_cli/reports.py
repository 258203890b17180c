"""What `solve` prints: a drawing, a line or a JSON object for each puzzle, and then a summary."""

import contextlib
import dataclasses
import sys
import time
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from _fastcore import command
from _fastcore.progress import progress_bar
from _fastcore.text import counted
from nonogram_fast._cli.inputs import Entry
from nonogram_fast._cli.outputs import print_json
from nonogram_fast._drawing.terminal import show
from nonogram_fast._drawing.view import View, result_summary, result_view
from nonogram_fast._model import Puzzle, Result, Status
from nonogram_fast._model.result import heading

if TYPE_CHECKING:
    from nonogram_fast._diagnosing.diagnosis import Diagnosis

Value = TypeVar("Value")

FEW = 10
"""Up to so many puzzles are drawn and diagnosed, and up to so many solutions of each are drawn."""
UNIQUENESS_CHECK = 2
"""The solutions to look for in order to tell whether a puzzle is unique."""
_DIAGNOSIS_SECONDS = 5.0  # nobody asked for it, so it must not keep them waiting


@dataclasses.dataclass(kw_only=True)
class Report:
    """Prints each result as it comes."""

    puzzles: int
    unread: int
    """The files that could not be read."""
    refused: int
    """The puzzles that the variant cannot take."""
    as_json: bool
    drawn: bool
    max_solutions: int | None
    timeout: float | None
    statuses: Counter[Status] = dataclasses.field(default_factory=Counter)
    started: float = dataclasses.field(default_factory=time.monotonic)

    @property
    def _inputs(self) -> int:
        return self.puzzles + self.unread + self.refused

    def add(self, entry: Entry, result: Result) -> None:
        self._tally(result.status)
        if self.as_json:
            print_json(origin(entry) | result.to_dict())
        else:
            self._describe(entry, result)
            sys.stdout.flush()

    def add_count(self, entry: Entry, count: int | TimeoutError) -> None:
        if isinstance(count, TimeoutError):
            self._tally(Status.STOPPED)
            record: dict[str, Any] = {"count": None, "reason": str(count)}
            answer = f"stopped: {count}"
        else:
            self._tally(Status.SOLVED if count else Status.IMPOSSIBLE)
            record = {"count": count, "reason": ""}
            answer = counted(count, "solution")
        if self.as_json:
            print_json(origin(entry) | heading(entry.puzzle) | record)
        else:
            print(self._prefix(entry) + answer, flush=True)

    def _tally(self, status: Status) -> None:
        self.statuses[status] += 1
        fail_unless_answered(status)

    def _prefix(self, entry: Entry) -> str:
        return f"{entry.name}: " if self._inputs > 1 else ""

    def finish(self) -> None:
        if self._inputs > 1 and not self.as_json:
            print(self._totals(), flush=True)

    def _describe(self, entry: Entry, result: Result) -> None:
        complete = self.max_solutions is None or len(result.solutions) < self.max_solutions
        if self.drawn:
            self._draw(entry, result, complete)
        else:
            print(self._prefix(entry) + result_summary(result, complete))
        if result.status == Status.IMPOSSIBLE and self._inputs <= FEW:
            sys.stdout.flush()  # the verdict need not wait
            diagnosis = brief_diagnosis(result.puzzle, self.timeout)
            if diagnosis:
                print(diagnosis)
        if _has_wrong_goal(result):
            print("The goal that the file stores does not meet its clues.")
        if self.drawn and self._inputs > 1:
            print()

    def _draw(self, entry: Entry, result: Result, complete: bool) -> None:
        """The first solution, and the others unless only the uniqueness check sought them."""
        view = result_view(result, complete)
        if self._inputs > 1:
            view = dataclasses.replace(view, title=f"{entry.name}  {view.title}")
        show(view)
        if self.max_solutions == UNIQUENESS_CHECK:
            return
        for number, grid in enumerate(result.solutions[1:FEW], start=2):
            print()
            show(View(result.puzzle, grid, view.marked, title=f"Solution {number}", clues=False))
        if len(result.solutions) > FEW:
            print(f"and {len(result.solutions) - FEW:,} more, which --json lists")

    def _totals(self) -> str:
        elapsed = time.monotonic() - self.started
        found = [status for status in Status if self.statuses[status]]
        tallies = ", ".join(f"{self.statuses[status]:,} {status}" for status in found)
        text = f"{counted(self.statuses.total(), 'puzzle')} in {elapsed:.2f} s: {tallies}"
        if self.unread:
            text += f"; {counted(self.unread, 'file')} could not be read"
        if self.refused:
            text += f"; the variant cannot take {counted(self.refused, 'puzzle')}"
        return text


def report_in_order(
    finished: Generator[tuple[int, Value], None, None],
    entries: Sequence[Entry],
    report: Callable[[Entry, Value], None],
    kept: dict[int, Value] | None = None,
) -> None:
    """Report each value as soon as the earlier ones are known, and at Ctrl-C those that wait.

    Each also goes into `kept` as it comes.
    """
    early: dict[int, Value] = {}
    due = 0
    progress = progress_bar("Solving", len(entries), progress=len(entries) > 1)
    try:
        with progress as advance, contextlib.closing(finished):
            for index, value in finished:
                early[index] = value
                if kept is not None:
                    kept[index] = value
                advance(1)
                while due in early:
                    report(entries[due], early.pop(due))
                    due += 1
    except KeyboardInterrupt:
        for index in sorted(early):
            report(entries[index], early[index])
        raise


def _has_wrong_goal(result: Result) -> bool:
    """The goal is nearly always the solution, which has been checked."""
    goal = result.puzzle.goal
    if goal is None or any(goal.tobytes() == grid.tobytes() for grid in result.solutions):
        return False
    return not result.puzzle.check(goal)


def brief_diagnosis(puzzle: Puzzle, timeout: float | None) -> "Diagnosis | None":
    """The clues that conflict and the typing slips behind that, as far as a few seconds tell."""
    from nonogram_fast._diagnosing.interface import diagnose

    try:
        return diagnose(puzzle, timeout=_DIAGNOSIS_SECONDS if timeout is None else timeout)
    except TimeoutError:
        return None


def fail_unless_answered(status: Status) -> None:
    if status in (Status.IMPOSSIBLE, Status.STOPPED):
        command.fail()


def origin(entry: Entry) -> dict[str, str | int]:
    """The keys of a JSON object that say where its puzzle is from."""
    return {"file": entry.file, "puzzle": entry.number}
