"""What diagnosing an impossible puzzle gives."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from _fastcore.text import counted
from nonogram_fast._explaining.line_words import LONGEST_QUOTED_CLUE, LineWords
from nonogram_fast._explaining.phrases import and_list, clause_list, place_list, sentence
from nonogram_fast._explaining.steps import Line, clue_line
from nonogram_fast._model import Clue, Puzzle, color_totals

_MOST_QUOTED_CLUES = 6
_MOST_QUOTED_SLIPS = 10

SlipKind: TypeAlias = Literal["mistyped", "extra", "missing", "reversed", "swapped", "other"]
"""What was wrong: one number, the order of all numbers or of two neighbors, or anything else."""


@dataclass(frozen=True, slots=True)
class Slip:
    """A change of one line's clue that makes an impossible puzzle solvable."""

    line: Line
    position: int
    """The place in the clue, from 0, of the number that changes, or of the first of several."""
    old: int
    """The number that was typed there; 0 if it was missing."""
    new: int
    """The number that belongs there; 0 if none does."""
    unique: bool
    """Whether the corrected puzzle has exactly one solution."""
    puzzle: Puzzle
    """The corrected puzzle."""
    kind: SlipKind = "mistyped"

    @property
    def clue(self) -> Clue:
        """The suggested clue, as the corrected puzzle has it."""
        clues = self.puzzle.rows if self.line.kind == "row" else self.puzzle.columns
        return clues[self.line.index]

    def __str__(self) -> str:
        solutions = "one solution" if self.unique else "several solutions"
        return f"{self.line}: {self._instruction()} ({solutions})"

    def _instruction(self) -> str:
        words = LineWords(self.puzzle, clue_line(self.puzzle, self.line))
        if self.kind == "other":
            return f"change the clue to {words.clue}"
        is_only_number = len(words.blocks) == (0 if self.kind == "extra" else 1)
        change = f"change the {self.old} to {self.new}" if is_only_number else self._change()
        clue_helps = not is_only_number or self.puzzle.colors > 1
        if clue_helps and len(words.blocks) <= LONGEST_QUOTED_CLUE:
            return f"{change}, to give {words.clue}"
        return change

    def _change(self) -> str:
        place = f"in place {self.position + 1}"
        return {
            "mistyped": f"change the {self.old} {place} to {self.new}",
            "extra": f"remove the {self.old} {place}",
            "missing": f"insert the number {self.new} {place}",
            "reversed": "reverse the clue",
            "swapped": f"swap the {self.old} {place} with the {self.new} after it",
        }[self.kind]


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """Why a puzzle is impossible, and how it may have come about. Printing it says both."""

    puzzle: Puzzle
    conflict: tuple[Line, ...]
    """Lines whose clues no grid meets along with the givens. Without any one of them, some does."""
    slips: tuple[Slip, ...]
    """First those that restore the goal, then those with one solution, then the usual kinds."""
    complete: bool
    """False if time ran out. The lines still conflict, but some may be spare, and slips missing."""

    def to_dict(self) -> dict[str, Any]:
        """The same in plain values, as for JSON. Each slip is without its puzzle."""
        return {
            "conflict": [asdict(line) for line in self.conflict],
            "slips": [_slip_record(slip) for slip in self.slips],
            "complete": self.complete,
        }

    def __str__(self) -> str:
        parts = [self._conflict_in_words(), *self._slips_in_words()]
        if self._may_lack_a_line():
            height, width = self.puzzle.shape
            size = f"{counted(height, 'row')} and {counted(width, 'column')}"
            parts.append(f"The puzzle was read as {size}. Was a line skipped, or typed twice?")
        if not self.complete:
            parts.append(
                "Time ran out: fewer clues may conflict, and a typing slip may have been missed."
            )
        return "\n".join(parts)

    def __repr__(self) -> str:
        clues = counted(len(self.conflict), "clue")
        return f"<Diagnosis: {clues} in conflict, {counted(len(self.slips), 'slip')}>"

    def _may_lack_a_line(self) -> bool:
        """Whether no slip explains it, or the totals differ by no more than one line holds."""
        rows = color_totals(self.puzzle.row_blocks).total()
        columns = color_totals(self.puzzle.column_blocks).total()
        return not self.slips or 0 < abs(rows - columns) <= max(self.puzzle.shape)

    def _conflict_in_words(self) -> str:
        if len(self.conflict) == 1:
            text = f"the clue of {self._line_list()} cannot be met"
        else:
            text = f"these {len(self.conflict):,} clues conflict: {self._line_list()}"
        if self.puzzle.givens is not None:
            text = f"with the given cells, {text}"
        return sentence(text)

    def _line_list(self) -> str:
        """The conflict's lines, with their clues if they are few."""
        if len(self.conflict) <= _MOST_QUOTED_CLUES:
            lines = [clue_line(self.puzzle, line) for line in self.conflict]
            return and_list([LineWords(self.puzzle, line).name for line in lines])
        parts = []
        for kind in ("row", "column"):
            if places := [line.index for line in self.conflict if line.kind == kind]:
                parts.append(place_list(kind, places))
        return clause_list(parts)

    def _slips_in_words(self) -> Iterator[str]:
        if not self.slips:
            if self.complete:
                yield "No change to a single clue makes it solvable."
            return
        subject = "This change" if len(self.slips) == 1 else "Each of these changes"
        yield f"{subject} makes it solvable:"
        for slip in self.slips[:_MOST_QUOTED_SLIPS]:
            yield f"  {slip}"
        if len(self.slips) > _MOST_QUOTED_SLIPS:
            yield f"  and {len(self.slips) - _MOST_QUOTED_SLIPS:,} more"


def _slip_record(slip: Slip) -> dict[str, Any]:
    return {
        "line": asdict(slip.line),
        "position": slip.position,
        "old": slip.old,
        "new": slip.new,
        "unique": slip.unique,
        "kind": slip.kind,
        "clue": [list(block) if isinstance(block, tuple) else block for block in slip.clue],
    }
