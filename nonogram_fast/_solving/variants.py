"""The table of variants."""

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Final, Literal, TypeAlias

from nonogram_fast._model import Puzzle
from nonogram_fast._model.result import UnsupportedPuzzle
from nonogram_fast._search import reach

VariantName: TypeAlias = Literal[
    "line-logic", "rules", "backtrack", "probing", "cdcl", "beliefs", "auto"
]

AUTO: Final = "auto"


@dataclass(frozen=True)
class Variant:
    """One way to solve.

    >>> nonograms.VARIANTS["backtrack"].description
    'line logic and depth-first guessing'
    """

    name: VariantName
    description: str
    complete: bool = True
    """Whether it always reaches a verdict, given time."""
    has_twin: bool = False
    """Whether `reference.solve` has it in plain Python."""
    takes_color: bool = True
    max_size: int | None = None
    """The most cells times values, which are the colors and the background."""

    def check(self, puzzle: Puzzle) -> None:
        """Raise `UnsupportedPuzzle`, which says why, if this variant cannot take `puzzle`."""
        if puzzle.colors > 1 and not self.takes_color:
            raise UnsupportedPuzzle(
                f"the variant {self.name} is for black and white, "
                f"but the puzzle has {puzzle.colors} colors"
            )
        if self.max_size is None:
            return
        cells, values = puzzle.height * puzzle.width, puzzle.colors + 1
        if cells * values > self.max_size:
            raise UnsupportedPuzzle(
                f"the variant {self.name} has memory for {self.max_size // values:,} cells "
                f"in {puzzle.colors} colors, but the puzzle has {cells:,}"
            )


_LADDER = (
    Variant(
        name="line-logic",
        description="one line at a time, until none changes; may end undecided",
        complete=False,
        has_twin=True,
    ),
    Variant(
        name="rules",
        description="the ten rules and hypotheses on edges, then line logic and guesses",
        has_twin=True,
        takes_color=reach.RULES.colors > 1,
    ),
    Variant(
        name="backtrack",
        description="line logic and depth-first guessing",
        has_twin=True,
    ),
    Variant(
        name="probing",
        description="line logic and depth-first guessing, with probing before each guess",
        has_twin=True,
    ),
    Variant(
        name="cdcl",
        description="line logic and clause learning",
        max_size=int(reach.LEARNING.size),
    ),
    Variant(
        name="beliefs",
        description="clause learning in turns with belief propagation",
        max_size=int(reach.LEARNING.size),
    ),
    Variant(
        name=AUTO,
        description="every stage that suits the puzzle, with the Lagrangian bound",
    ),
)

VARIANTS: Mapping[VariantName, Variant] = MappingProxyType(
    {variant.name: variant for variant in _LADDER}
)
"""Every variant by name, from the simplest to the strongest."""


def variant_named(name: object, among: Mapping[Any, Variant] = VARIANTS) -> Variant:
    """The variant of that name, or an error that lists the names."""
    if not isinstance(name, str) or name not in among:
        error = ValueError if isinstance(name, str) else TypeError
        raise error(f"variant must be one of {', '.join(among)}, not {reprlib.repr(name)}")
    return among[name]
