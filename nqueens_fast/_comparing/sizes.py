"""Counting the solutions for one n, as a problem for counters."""

import dataclasses
import numbers
import reprlib
from typing import Any

from _fastcore.checks import shown
from _fastcore.comparing.problems import OK, UNDECIDED, WRONG, Outcome, Problem
from nqueens_fast._comparing.outputs import totals_in
from nqueens_fast._counting.published import COUNTS
from nqueens_fast._counts import Counts

WORK = ("nodes",)
PLACEHOLDERS = ("n", "threads")


@dataclasses.dataclass(frozen=True)
class Size(Problem):
    """An answer is `Counts`, TOTAL, or a text that leaves no doubt about TOTAL."""

    n: int

    def facts(self) -> dict[str, Any]:
        return {"n": self.n}

    def judge(self, answer: object) -> Outcome:
        if self.n not in COUNTS:
            return Outcome(UNDECIDED, f"no count is published to check {reprlib.repr(answer)} by")
        total, unique = COUNTS[self.n]
        if isinstance(answer, Counts):
            if answer.total == total and answer.unique != unique:
                return Outcome(WRONG, f"it gave UNIQUE as {answer.unique}, not {unique}")
            return dataclasses.replace(self.judge(answer.total), work={"nodes": answer.nodes})
        if isinstance(answer, str):
            totals = totals_in(answer, self.n)
            if len(totals) == 1:
                return self.judge(*totals)
            end = answer.strip()[-80:]
            return Outcome(WRONG, f"TOTAL is unclear from {end!r}; print one line `total: K`")
        if isinstance(answer, bool) or not isinstance(answer, numbers.Real):
            return Outcome(WRONG, f"it gave {reprlib.repr(answer)}, which is no count")
        if answer != total:
            return Outcome(WRONG, f"it gave {shown(answer)}, not {total}")
        return Outcome(OK, solutions=total)
