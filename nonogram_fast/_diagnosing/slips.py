"""The single wrong clues that would account for an impossible puzzle.

Such a clue is in every unsatisfiable core, so only the lines of one core are suspects. Each has its
clue left out. The usual typing errors that fit what line logic then knows go first, since the full
solver can judge them even on a hard puzzle. A search without the clue then finds any other error.
"""

from collections.abc import Iterator

from _fastcore.budget import Budget
from nonogram_fast._deducing.line_logic import Placements, domains_of
from nonogram_fast._diagnosing import typos
from nonogram_fast._diagnosing.core import UnsatisfiableCore
from nonogram_fast._diagnosing.diagnosis import Diagnosis, Slip
from nonogram_fast._diagnosing.subsets import SubsetSolver
from nonogram_fast._diagnosing.suspects import Suspect
from nonogram_fast._explaining.steps import public_line
from nonogram_fast._model import ClueLine, Puzzle, Status, blocks_of, lines_of
from nonogram_fast._search.verdict import solve_within

_EFFORT_GROWTH = 4  # from round to round; more repeats less search, but lingers on hard lines


def diagnosis_of(puzzle: Puzzle, budget: Budget) -> Diagnosis | None:
    """See `diagnose`."""
    if solve_within(budget, puzzle, None, 1).solutions:
        return None
    inquiry = _Inquiry(puzzle, budget)
    complete = True
    try:
        inquiry.pursue()
    except TimeoutError:
        complete = False
    conflict = tuple(public_line(line) for line in sorted(inquiry.core.lines))
    slips = tuple(sorted(inquiry.ranks, key=inquiry.ranks.__getitem__))
    return Diagnosis(puzzle, conflict, slips, complete)


class _Inquiry:
    """Whenever time runs out, `core` and the slips in `ranks` hold."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._solver = SubsetSolver(puzzle, budget)
        self._tried: set[ClueLine] = set()
        self.core = UnsatisfiableCore(self._solver)
        self.ranks: dict[Slip, tuple[int, ...]] = {}

    def pursue(self) -> None:
        """The searches get more effort from round to round, so that easy answers come first."""
        self.core.shrink_by_line_logic()
        suspects = list(self._try_usual_errors())
        calls = 1
        while suspects or not self.core.is_minimal:
            for suspect in suspects:
                line = suspect.line
                for filling in suspect.fillings(calls):
                    self._try(line, typos.any_correction(line.blocks, blocks_of(filling)))
            self.core.shrink_by_search(calls)
            in_core = set(self.core.lines)
            suspects = [one for one in suspects if not one.is_finished and one.line in in_core]
            calls *= _EFFORT_GROWTH

    def _try_usual_errors(self) -> Iterator[Suspect]:
        """Try them on each line that may be the wrong one, and yield those lines."""
        if len(self._solver.too_long) > 1:
            return
        of_columns = typos.shortfall_of_columns(self._puzzle)
        for line in reversed(self.core.lines):
            shortfall = typos.shortfall_of(line, of_columns)
            if not typos.can_balance(line, shortfall):
                continue
            suspect = Suspect(self._solver, line)
            if suspect.known is None:
                continue
            domains = domains_of(suspect.known, self._puzzle.colors)
            for correction in typos.usual_corrections(line.blocks, shortfall):
                self._budget.check()
                has_room = line._replace(blocks=correction.blocks).slack >= 0
                if has_room and Placements(correction.blocks, domains).count:
                    self._try(line, correction)
            yield suspect

    def _try(self, line: ClueLine, correction: typos.Correction) -> None:
        """Record a correction as a slip, if it is new and makes the puzzle solvable."""
        blocks, kind, position, old, new = correction
        changed = line._replace(blocks=blocks)
        if changed in self._tried:
            return
        self._tried.add(changed)
        corrected = _with_line(self._puzzle, changed)
        result = solve_within(self._budget, corrected, None, 2)
        if not result.solutions:
            return
        unique = result.status == Status.UNIQUE
        restores_goal = corrected.goal is not None and corrected.check(corrected.goal)
        slip = Slip(public_line(line), position, old, new, unique, corrected, kind)
        self.ranks[slip] = (not restores_goal, not unique, kind == "other", line.number)


def _with_line(puzzle: Puzzle, changed: ClueLine) -> Puzzle:
    clues = [line.blocks for line in lines_of(puzzle)]
    clues[changed.number] = changed.blocks
    rows, columns = clues[: puzzle.height], clues[puzzle.height :]
    return puzzle.replace(rows=rows, columns=columns, palette=puzzle.palette)
