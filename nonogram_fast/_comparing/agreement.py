"""Holding the answers for one puzzle against each other.

A checked grid proves a solution, whoever showed it. So a solver that says there are fewer is wrong,
even if it is ours. That there are no more cannot be shown: there, one of our solvers is believed.
"""

import dataclasses

from _fastcore.comparing.problems import OK, UNDECIDED, WRONG, Outcome
from _fastcore.text import counted
from nonogram_fast._comparing.tasks import Task


class Evidence:
    """What is known about the number of a puzzle's solutions, up to the number that is sought."""

    def __init__(self, task: Task) -> None:
        self.task = task
        goal = task.puzzle.goal
        self._at_least = int(goal is not None and task.puzzle.check(goal))
        self._verdicts: set[int | None] = set()

    @property
    def is_settled(self) -> bool:
        """Whether every answer can be called right or wrong. A refuted verdict settles nothing."""
        return self._at_least in self._verdicts or self._at_least >= self.task.max_solutions

    def add(self, outcome: Outcome, is_ours: bool) -> None:
        """Take in the grids that a solver has shown, and the verdict if the solver is ours."""
        if outcome.status == OK:
            self._at_least = max(self._at_least, outcome.proven)
            if is_ours and outcome.exhaustive:
                self._verdicts.add(outcome.solutions)

    def review(self, outcome: Outcome) -> Outcome:
        """The outcome, marked if the evidence is against it or does not reach."""
        if outcome.status != OK or outcome.solutions is None or not outcome.exhaustive:
            return outcome
        given = f"it gave {counted(outcome.solutions, 'solution')}"
        is_too_few = outcome.solutions < self._at_least
        is_too_many = outcome.solutions > self._at_least and self.is_settled
        if is_too_few or is_too_many:
            known = f"at least {self._at_least}" if is_too_few else self._at_least
            reason = f"{given}; the puzzle has {known}"
            return dataclasses.replace(outcome, status=WRONG, reason=reason, seconds=None)
        if not self.is_settled:
            reason = f"{given}, which nothing has confirmed"
            return dataclasses.replace(outcome, status=UNDECIDED, reason=reason, seconds=None)
        return outcome
