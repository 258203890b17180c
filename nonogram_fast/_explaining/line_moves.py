"""The moves that one line offers: by the rules, by complete line logic, and by color elimination.

Each technique keeps track of the lines that are worth a look, so it must be told with `wake` of the
cells that are decided.
"""

from collections.abc import Iterable

import numpy as np

from _fastcore.budget import Budget
from nonogram_fast._deducing.applier import RuleApplier
from nonogram_fast._deducing.line_logic import (
    DeadEnd,
    Domains,
    Placements,
    decided,
    domains_of,
    placements_of,
)
from nonogram_fast._explaining.line_words import LineWords
from nonogram_fast._explaining.moves import Move, line_move
from nonogram_fast._explaining.phrases import clause_list, stretches
from nonogram_fast._explaining.sentences import REASONS, Scene
from nonogram_fast._explaining.steps import RULE_TECHNIQUES, Technique
from nonogram_fast._model import (
    CROSSED,
    ClueLine,
    Grid,
    Puzzle,
    Square,
    lines_of,
    packed_clues,
    room_needed,
)

_MOST_QUOTED_PLACEMENTS = 9999
_MOST_QUOTED_STRETCHES = 8


class RuleMoves:
    """Puts the steps of a `RuleApplier` into words."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._applier = RuleApplier(packed_clues(puzzle), puzzle.shape, budget)

    def wake(self, squares: Iterable[Square]) -> None:
        self._applier.wake(squares)

    def next_move(self, grid: Grid) -> Move | None:
        """The move of the lowest rule that yields anything, on the line where it yields most."""
        step = self._applier.find_step(grid)
        if step is None:
            return None
        line = lines_of(self._puzzle)[step.line]
        before = line.cells(grid)
        reason = REASONS[step.rule](Scene(LineWords(self._puzzle, line), before.tolist(), step))
        after = step.cells[: line.length]
        return line_move(RULE_TECHNIQUES[step.rule], line, before, after, reason)


class LineLogicMoves:
    """Looks first at the line that has changed most since the last look, or else the fullest."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        fullness = [(1 + room_needed(line.blocks)) / line.length for line in lines_of(puzzle)]
        self._priority = np.array(fullness)
        """For each line; 0 if it needs no look."""

    def wake(self, squares: Iterable[Square]) -> None:
        height = self._puzzle.height
        for row, column in squares:
            self._priority[row] += 1
            self._priority[height + column] += 1

    def next_move(self, grid: Grid) -> Move | None:
        """The cells on which all placements of some line agree. No rule may find a line broken."""
        while self._priority.any():
            self._budget.check()
            line = lines_of(self._puzzle)[self._priority.argmax()]
            self._priority[line.number] = 0
            before = line.cells(grid)
            if before.all():
                continue
            placements = placements_of(line, grid, self._puzzle.colors)
            if not placements.count:
                raise DeadEnd(line.number)
            after = decided(placements.used_domains())
            if (after != before).any():
                reason = self._reason(line, before, after, placements)
                return line_move(Technique.LINE_LOGIC, line, before, after, reason)
        return None

    def _reason(self, line: ClueLine, before: Grid, after: Grid, placements: Placements) -> str:
        """By the leftmost and the rightmost placement if these show it, and otherwise by all."""
        around = " around the known cells" if before.any() else ""
        if placements.count == 1:
            return f"there is only one way to fit the blocks{around}"
        words = LineWords(self._puzzle, line)
        changed = set(np.flatnonzero(before != after).tolist())
        crosses = {place for place in changed if after[place] == CROSSED}
        reaches = self._reaches(line, before, placements)
        if by_sliding := _by_sliding(words, reaches, changed - crosses, crosses):
            return by_sliding
        ways = f"{placements.count:,.0f}" if placements.count <= _MOST_QUOTED_PLACEMENTS else "many"
        every = "both" if placements.count == 2 else "all of them"
        agreement = f"{_verb(changed, crosses)} {words.places(sorted(changed))}"
        return f"there are {ways} ways to fit the blocks{around}, and {every} {agreement}"

    def _reaches(self, line: ClueLine, cells: Grid, placements: Placements) -> list[range]:
        """For each block, the places from its leftmost start to its rightmost end."""
        mirrored = Placements(line.blocks[::-1], domains_of(cells[::-1], self._puzzle.colors))
        starts = placements.starts(0)
        stops = [line.length - margin for margin in reversed(mirrored.starts(0))]
        return [range(start, stop) for start, stop in zip(starts, stops, strict=True)]


def _by_sliding(
    words: LineWords, reaches: list[range], painted: set[int], crosses: set[int]
) -> str | None:
    """The reason, if blocks overlap on all the painted places and none reaches a cross."""
    overlaps = {}
    for block, reach in enumerate(reaches):
        if crosses.intersection(reach):
            return None
        length, _ = words.blocks[block]
        overlap = range(reach.stop - length, reach.start + length)
        if painted.intersection(overlap):
            overlaps[block] = overlap
    if painted.difference(*overlaps.values()):
        return None
    parts = []
    if overlaps:
        parts.append(words.coverage(overlaps))
    if crosses:
        parts.append(f"no block reaches {words.places(sorted(crosses))}")
    premise = f"however far the known cells let the blocks slide {words.both_ways}"
    return f"{premise}, {clause_list(parts)}"


def _verb(changed: set[int], crosses: set[int]) -> str:
    """What all placements do at the changed places."""
    if not crosses:
        return "cover"
    return "avoid" if crosses == changed else "agree in"


class EliminationMoves:
    """Line logic with the colors that crossing lines rule out for undecided cells.

    A grid cannot show those, so only a decided cell makes a move.
    """

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._domains = np.ones((*puzzle.shape, puzzle.colors + 1), np.bool_)
        self._waiting = dict.fromkeys(line.number for line in lines_of(puzzle))
        """A queue without repeats."""

    def wake(self, squares: Iterable[Square]) -> None:
        height = self._puzzle.height
        for row, column in squares:
            self._waiting[row] = None
            self._waiting[height + column] = None

    def next_move(self, grid: Grid) -> Move | None:
        """Pass ruled-out colors between rows and columns until some line decides a cell."""
        if self._puzzle.colors == 1:
            return None
        lines = lines_of(self._puzzle)
        while self._waiting:
            self._budget.check()
            line = lines[next(iter(self._waiting))]
            del self._waiting[line.number]
            before = line.cells(grid)
            domains = line.cells(self._domains)
            narrowed = _narrowed(line, domains & domains_of(before, self._puzzle.colors))
            after = decided(narrowed)
            if (after != before).any():
                return self._move(line, before, after)
            for place in np.flatnonzero((narrowed != domains).any(axis=1)).tolist():
                self._waiting[line.crossing(lines, place).number] = None
            domains[:] = narrowed
        return None

    def _move(self, line: ClueLine, before: Grid, after: Grid) -> Move:
        """The cells that are left with one value at once, or else all that the line decides."""
        words = LineWords(self._puzzle, line)
        by_itself = _narrowed(line, domains_of(before, self._puzzle.colors))
        by_crossings = line.cells(self._domains)
        ruled_out = by_itself & ~by_crossings
        at_once = decided(by_itself & by_crossings)
        if (at_once != before).any():
            after = at_once
            ruled_out[at_once == before] = False
            effect = f"this {line.kind} allows only one other choice there"
        else:
            places = words.places(np.flatnonzero(after != before).tolist())
            effect = f"the remaining ways to fit the blocks agree in {places}"
        reason = f"comparing rows and columns rules out {_in_words(words, ruled_out)}, and {effect}"
        return line_move(Technique.COLOR_ELIMINATION, line, before, after, reason)


def _narrowed(line: ClueLine, domains: Domains) -> Domains:
    placements = Placements(line.blocks, domains)
    if not placements.count:
        reason = "the clue does not fit the colors that the crossing lines allow"
        raise DeadEnd(line.number, reason)
    return placements.used_domains()


def _in_words(words: LineWords, ruled_out: Domains) -> str:
    places_by_color = {
        color: np.flatnonzero(flags).tolist()
        for color, flags in enumerate(ruled_out.T)
        if flags.any()
    }
    if sum(len(stretches(places)) for places in places_by_color.values()) > _MOST_QUOTED_STRETCHES:
        all_places = np.flatnonzero(ruled_out.any(axis=1)).tolist()
        return f"some colors in {words.places(all_places)}"
    parts = [
        f"{words.color(color)} in {words.places(places)}"
        for color, places in places_by_color.items()
    ]
    return clause_list(parts)
