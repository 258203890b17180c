"""One step of a search. It holds only its board: flags, words and pictures follow from that."""

import dataclasses
import enum
from typing import Any

from nqueens_fast._arrays import EMPTY
from nqueens_fast._tracing import sentences, svg, text
from nqueens_fast._tracing.flags import (
    KEPT_BY,
    Attack,
    Board,
    Square,
    attacked_squares,
    attacks_on,
    flag_arrays,
)

FIELDS = ("action", "row", "column", "board", "fa", "fb", "fc", "rejected_by", "sentence")


class Action(enum.StrEnum):
    """What a step does."""

    PLACE = "place"
    REJECT = "reject"
    REMOVE = "remove"
    SOLUTION = "solution"


@dataclasses.dataclass(frozen=True, slots=True, repr=False)
class Step:
    """What the search does on one square, and its state afterwards. Jupyter draws it.

    A solution has the square of its last queen. `brute-force` and `flags` also reject full boards,
    and then the square is that of the first queen who is attacked from above.

    >>> step = queens.trace(4).steps[2]
    >>> step, step.board, step.rejected_by
    (<Step: reject (1, 1)>, (0, -1, -1, -1), ('FB',))
    """

    action: Action
    row: int
    column: int
    board: Board
    """The column of each row's queen, or -1 where there is none."""
    variant: str

    @property
    def square(self) -> Square:
        """The row and the column."""
        return self.row, self.column

    @property
    def fa(self) -> tuple[bool, ...]:
        """Whether each column has a queen. The index is the column."""
        return flag_arrays(self.board)["FA"]

    @property
    def fb(self) -> tuple[bool, ...]:
        """Whether each falling diagonal has a queen. The index is row - column + n - 1."""
        return flag_arrays(self.board)["FB"]

    @property
    def fc(self) -> tuple[bool, ...]:
        """Whether each rising diagonal has a queen. The index is row + column."""
        return flag_arrays(self.board)["FC"]

    @property
    def attacked(self) -> list[Square]:
        """The empty squares that some queen attacks."""
        return attacked_squares(self.board)

    @property
    def rejected_by(self) -> tuple[str, ...]:
        """Those of "FA", "FB" and "FC" that rejected the square. Other actions have none."""
        return tuple(attack.flag.array for attack in self._objections)

    @property
    def _objections(self) -> list[Attack]:
        """The attacks for which the square was rejected. A variant sees only the flags it keeps."""
        if self.action != Action.REJECT:
            return []
        attacks = attacks_on(self.square, self.board)
        if self._is_full:
            return attacks
        return [attack for attack in attacks if attack.flag.array in KEPT_BY[self.variant]]

    @property
    def _is_full(self) -> bool:
        return self.board[-1] != EMPTY

    @property
    def sentence(self) -> str:
        """What happens, and why."""
        match self.action:
            case Action.PLACE:
                return sentences.placing(self.square, self.board, self.variant)
            case Action.REJECT if self._is_full:
                return sentences.rejecting_board(self.square, self._objections[0])
            case Action.REJECT:
                return sentences.rejecting(self.square, self._objections)
            case Action.REMOVE:
                return sentences.removing(self.square, self.board, self.variant)
            case Action.SOLUTION:
                return sentences.solution(self.board)

    def to_text(self) -> str:
        """The queens `Q`, the attacked squares `x` and the flags, with the step's own in brackets.

        >>> print(queens.trace(4).steps[2].to_text())
            0 1 2 3
         0  Q x x x
         1  x[x]. .
         2  x . x .
         3  x . . x
        FA  1[0]0 0
        FB  0 0 0[1]0 0 0
        FC  1 0[0]0 0 0 0
        """
        return text.picture(self.board, self.square, self.variant)

    def to_svg(self) -> str:
        """The same as an SVG document, with a line from each queen who rejects the square."""
        focus = svg.Focus(self.square, self.action, self._objections)
        return svg.picture(self.board, focus, self.variant, self.sentence)

    def to_dict(self) -> dict[str, Any]:
        """The action, row, column, board, fa, fb, fc, rejected_by and sentence, as for JSON."""
        return {field: getattr(self, field) for field in FIELDS} | {"action": self.action.value}

    def __str__(self) -> str:
        return self.sentence

    def __repr__(self) -> str:
        return f"<Step: {self.action} {self.square}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()
