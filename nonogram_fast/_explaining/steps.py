"""A step of an explanation, the techniques, and their stars."""

import dataclasses
import enum
from typing import Any, Literal

from nonogram_fast._model import ClueLine, Puzzle, Square, lines_of

MAX_STARS = 5


class Technique(enum.StrEnum):
    """The ways to decide a cell, from the simplest to the hardest."""

    FINISHED_LINE = "finished line"
    OVERLAP = "overlap"
    BLOCK_AT_END = "block at the end"
    OUT_OF_REACH = "out of reach"
    SPLIT_AT_CROSSES = "split at crosses"
    PUSH_FROM_END = "push from the end"
    LONGEST_BLOCK = "longest block complete"
    ONE_PAST_FIRST_BLOCK = "one past the first block"
    LEADING_ONES = "leading ones"
    LEADING_ONES_AND_TWOS = "leading ones and twos"
    IDENTIFY_RUN = "identify the run"
    LINE_LOGIC = "line logic"
    COLOR_ELIMINATION = "color elimination"
    EDGE = "edge hypothesis"
    EDGE_PAIR = "pair of edges"
    SEARCH = "search"

    @property
    def stars(self) -> int:
        """The rating, from 1 to 5, of a puzzle that needs nothing harder."""
        return _STARS[self]


RULE_TECHNIQUES = tuple(Technique)[:11]
"""The line rules by their numbers. Number 0 is not the talk's, and is used only step by step."""

_STARS = {
    **dict.fromkeys(RULE_TECHNIQUES[:4], 1),
    **dict.fromkeys(RULE_TECHNIQUES[4:], 2),
    Technique.LINE_LOGIC: 3,
    Technique.COLOR_ELIMINATION: 3,
    Technique.EDGE: 4,
    Technique.EDGE_PAIR: 4,
    Technique.SEARCH: MAX_STARS,
}


def last_rule_within(stars: int) -> int:
    """The number of the highest line rule that has no more than so many stars."""
    return max(rule for rule, technique in enumerate(RULE_TECHNIQUES) if technique.stars <= stars)


@dataclasses.dataclass(frozen=True, slots=True)
class Line:
    """A row or a column. `index` counts from 0, and its name in sentences from 1."""

    kind: Literal["row", "column"]
    index: int

    def __str__(self) -> str:
        return f"{self.kind} {self.index + 1}"


def public_line(line: ClueLine) -> Line:
    """A line as users get it: without its clue."""
    return Line(line.kind, line.position)


def clue_line(puzzle: Puzzle, line: Line) -> ClueLine:
    """The inverse of `public_line`."""
    first_of_kind = 0 if line.kind == "row" else puzzle.height
    return lines_of(puzzle)[first_of_kind + line.index]


@dataclasses.dataclass(frozen=True, slots=True)
class Step:
    """One deduction."""

    technique: Technique
    line: Line
    """The line at work; for a pair of edges, the one with fewer placements."""
    cells: tuple[Square, ...]
    """The (row, column) squares that it decides, from 0. Only a hypothesis goes beyond its line."""
    values: tuple[int, ...]
    """What each of those cells becomes: `CROSSED`, `FILLED` or another color."""
    sentence: str
    """Why, and what to do, in a player's words."""

    def to_dict(self) -> dict[str, Any]:
        """What `explain --json` prints for a step: these fields, and the technique's `stars`."""
        return {
            "technique": self.technique.value,
            "stars": self.technique.stars,
            "line": dataclasses.asdict(self.line),
            "cells": list(map(list, self.cells)),
            "values": list(self.values),
            "sentence": self.sentence,
        }

    def __str__(self) -> str:
        return self.sentence
