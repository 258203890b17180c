"""Counting the solutions for one n, as a problem for counters."""

import dataclasses
import numbers
import re
import reprlib
from typing import Any

from _fastcore.checks import shown
from _fastcore.comparing.problems import OK, UNDECIDED, WRONG, Outcome, Problem
from nqueens_fast._counting.published import COUNTS
from nqueens_fast._counts import Counts

WORK = ("nodes",)
PLACEHOLDERS = ("n", "threads")


@dataclasses.dataclass(frozen=True)
class Size(Problem):
    """An answer is `Counts`, TOTAL, or a text in which TOTAL stands somewhere."""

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
            if re.search(rf"(?<![\d.])({total}|{total:,})(?![.,]?\d)", answer):
                return Outcome(OK, solutions=total)
            return Outcome(WRONG, f"{total} is not in its output, {answer.strip()[-80:]!r}")
        if isinstance(answer, bool) or not isinstance(answer, numbers.Real):
            return Outcome(WRONG, f"it gave {reprlib.repr(answer)}, which is no count")
        if answer != total:
            return Outcome(WRONG, f"it gave {shown(answer)}, not {total}")
        return Outcome(OK, solutions=total)
