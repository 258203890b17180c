"""`trace`, and what it gives."""

import dataclasses
import reprlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, SupportsFloat, SupportsIndex

from _fastcore.budget import Budget
from _fastcore.checks import whole_number
from _fastcore.extras import require
from _fastcore.stepper import Frame, Stepper
from _fastcore.text import counted
from nqueens_fast._arrays import EMPTY
from nqueens_fast._tracing import svg
from nqueens_fast._tracing.flags import Board
from nqueens_fast._tracing.recording import TWINS, TracedName, record
from nqueens_fast._tracing.steps import FIELDS, Action, Step

if TYPE_CHECKING:
    from pandas import DataFrame

DEFAULT_LIMIT = 20_000  # holds the whole of `backtrack` on 8 x 8
MAX_STEPS = 1_000_000  # these take seconds, and up to some 250 MB
MAX_TRACED_SIZE = 32

_SECONDS_A_STEP = 0.8


@dataclasses.dataclass(frozen=True, repr=False)
class Trace:
    """A search, step by step. It prints as numbered sentences, and Jupyter shows a stepper."""

    n: int
    variant: TracedName
    steps: tuple[Step, ...]
    complete: bool
    """False if the search goes on beyond the limit."""

    @property
    def nodes(self) -> int:
        """The queens that were placed. For a complete trace, this equals `Counts.nodes`."""
        return sum(step.action == Action.PLACE for step in self.steps)

    @property
    def solutions(self) -> list[Board]:
        """The solutions that were found, in that order."""
        return [step.board for step in self.steps if step.action == Action.SOLUTION]

    @property
    def conclusion(self) -> str:
        """How the steps end, in words."""
        ending = "The search ends after" if self.complete else "The trace stops at its limit of"
        placed = counted(self.nodes, "queen")
        found = counted(len(self.solutions), "solution")
        return f"{ending} {counted(len(self.steps), 'step')}: {placed} placed, {found} found."

    def to_frame(self, *, timeout: SupportsFloat | None = None) -> "DataFrame":
        """The steps as a pandas DataFrame, numbered from 1, with the columns of `Step.to_dict`.

        The longest traces take many seconds. Raises `TimeoutError` after `timeout` of them.

        >>> queens.trace(4).to_frame()["action"].value_counts().to_dict()
        {'reject': 44, 'place': 16, 'remove': 16, 'solution': 2}
        """
        pandas = require("pandas", "Trace.to_frame")
        budget = Budget(timeout)
        rows = []
        for step in self.steps:
            budget.check()
            rows.append(step.to_dict())
        index = pandas.RangeIndex(1, len(rows) + 1, name="step")
        return pandas.DataFrame(rows, index=index, columns=FIELDS)

    def _numbered_sentences(self) -> Iterator[str]:
        width = len(str(len(self.steps)))
        return (f"{number:{width}}. {step}" for number, step in enumerate(self.steps, 1))

    def __str__(self) -> str:
        return "\n".join((*self._numbered_sentences(), self.conclusion))

    def __repr__(self) -> str:
        steps = ("" if self.complete else "the first ") + counted(len(self.steps), "step")
        found = counted(len(self.solutions), "solution")
        return f"<Trace: {self.variant} for n = {self.n}, {steps}, {found}>"

    def _ipython_display_(self) -> None:
        self._stepper().display()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self._stepper().still()

    def _stepper(self) -> Stepper:
        """A saved notebook keeps the first solution, or else the first of the fullest boards."""
        last = len(self.steps)

        def merit(number: int) -> tuple[bool, int]:
            step = self.steps[number - 1]
            return step.action == Action.SOLUTION, -step.board.count(EMPTY)

        kept = max(range(1, last + 1), key=merit, default=0)
        return Stepper(self._frame, last, kept, _SECONDS_A_STEP, repr(self))

    def _frame(self, number: int) -> Frame:
        """The state after step `number`, or for 0 the empty board."""
        if number == 0:
            heading = f"{counted(self.n, 'queen')} by {self.variant}"
            empty = svg.picture((EMPTY,) * self.n, None, self.variant, heading)
            return Frame(heading, self.conclusion, empty)
        step = self.steps[number - 1]
        heading = f"Step {number:,} of {len(self.steps):,}: {step.action}"
        text = step.sentence if number < len(self.steps) else f"{step} {self.conclusion}"
        return Frame(heading, text, step.to_svg())


def trace(
    n: SupportsIndex,
    *,
    variant: TracedName = "backtrack",
    limit: SupportsIndex | None = DEFAULT_LIMIT,
    timeout: SupportsFloat | None = None,
) -> Trace:
    """Record the search for all solutions, as the plain-Python twin of a variant makes it.

    `variant` is brute-force, flags, backtrack or bitmask, and n is from 1 to 32. The trace ends
    after `limit` steps; None means the most that it can hold, a million. Raises `TimeoutError`
    after `timeout` seconds.

    >>> search = queens.trace(4)
    >>> search
    <Trace: backtrack for n = 4, 78 steps, 2 solutions>
    >>> print(search.steps[2])
    Reject (1, 1): FB[3] is set by the queen on (0, 0).
    """
    n = whole_number(n, "n", 1, MAX_TRACED_SIZE)
    if not isinstance(variant, str) or variant not in TWINS:
        error = ValueError if isinstance(variant, str) else TypeError
        names = ", ".join(TWINS)
        raise error(f"the variant to trace must be one of {names}, not {reprlib.repr(variant)}")
    most = MAX_STEPS if limit is None else whole_number(limit, "limit", 0, MAX_STEPS)
    steps, complete = record(n, variant, most, Budget(timeout))
    return Trace(n, variant, steps, complete)
