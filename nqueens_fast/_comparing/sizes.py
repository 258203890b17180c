"""Counting the solutions for one n, as a problem for counters."""

import dataclasses
import numbers
import reprlib
from collections.abc import Mapping
from typing import Any

from _fastcore.checks import shown, whole_number
from _fastcore.comparing.problems import OK, UNDECIDED, WRONG, Outcome, Problem
from nqueens_fast._comparing.outputs import nodes_in, totals_in
from nqueens_fast._counting.published import COUNTS
from nqueens_fast._counts import Counts

WORK = ("nodes",)
PLACEHOLDERS = ("n", "threads")

_MAX_NODES = 2**63 - 1  # what a DataFrame's column holds


@dataclasses.dataclass(frozen=True)
class Size(Problem):
    """An answer is TOTAL, `Counts`, a dict of such fields, or a text that leaves no doubt."""

    n: int

    def facts(self) -> dict[str, Any]:
        return {"n": self.n}

    def judge(self, answer: object) -> Outcome:
        if self.n not in COUNTS:
            return Outcome(UNDECIDED, f"no count is published to check {reprlib.repr(answer)} by")
        if isinstance(answer, Counts):
            return self._judge_fields(answer.total, answer.unique, answer.nodes)
        if isinstance(answer, Mapping) and "total" in answer:
            return self._judge_fields(answer["total"], answer.get("unique"), answer.get("nodes"))
        if isinstance(answer, str):
            totals = totals_in(answer, self.n)
            if len(totals) == 1:
                return self._judge_fields(totals.pop(), nodes=nodes_in(answer))
            end = answer.strip()[-80:]
            return Outcome(WRONG, f"TOTAL is unclear from {end!r}; print one line `total: K`")
        return self._judge_fields(answer)

    def _judge_fields(self, total: object, unique: object = None, nodes: object = None) -> Outcome:
        right_total, right_unique = COUNTS[self.n]
        if isinstance(total, bool) or not isinstance(total, numbers.Real):
            forms = 'TOTAL, or a dict with "total" and "nodes"'
            return Outcome(WRONG, f"it gave {reprlib.repr(total)}, which is no count; give {forms}")
        if total != right_total:
            return Outcome(WRONG, f"it gave {shown(total)}, not {right_total}")
        if unique is not None and unique != right_unique:
            return Outcome(WRONG, f"it gave UNIQUE as {shown(unique)}, not {right_unique}")
        placed = None if nodes is None else whole_number(nodes, "nodes", 0, _MAX_NODES)
        return Outcome(OK, solutions=right_total, work={"nodes": placed})
