"""The registry of variants."""

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Final, Literal, TypeAlias

from _fastcore.checks import whole_number
from nqueens_fast._counting.pieces import MAX_N

VariantName: TypeAlias = Literal[
    "brute-force", "flags", "backtrack", "bitmask", "mirror", "symmetry", "color-split", "auto"
]

COLOR_SPLIT: Final = "color-split"


@dataclass(frozen=True)
class Variant:
    """One way to count. It refuses an n above `max_n`, where the simple ways already take hours."""

    name: VariantName
    description: str
    max_n: int


_LADDER = (
    Variant(
        name="brute-force",
        description="all n^n assignments of one queen a row, each tested at the end",
        max_n=11,
    ),
    Variant(
        name="flags",
        description="column flags FA give the permutations; diagonals are tested at the end",
        max_n=15,
    ),
    Variant(
        name="backtrack",
        description="the arrays FA, FB and FC rule out each attacked square at once",
        max_n=18,
    ),
    Variant(
        name="bitmask",
        description="FA, FB and FC as bit masks, which give a row's free squares in one step",
        max_n=20,
    ),
    Variant(
        name="mirror",
        description="bit masks on half of the first row; mirror images give the rest",
        max_n=20,
    ),
    Variant(
        name="symmetry",
        description="border bounds, and orbit classes counted at the leaves (Takahashi's method)",
        max_n=21,
    ),
    Variant(
        name=COLOR_SPLIT,
        description="black and white squares counted apart on vector kernels, then joined",
        max_n=MAX_N,
    ),
)

VARIANTS: Mapping[VariantName, Variant] = MappingProxyType(
    {variant.name: variant for variant in _LADDER}
)
"""Every variant by name, from the slowest on large boards to the fastest."""

_BY_NAME: dict[str, Variant] = {
    "auto": VARIANTS[COLOR_SPLIT],
    **{variant.name: variant for variant in _LADDER},
}


def checked(n: object, variant: object) -> tuple[int, VariantName]:
    """A size, and the name of a variant that can count it. "auto" stands for the color split."""
    if not isinstance(variant, str) or variant not in _BY_NAME:
        error = ValueError if isinstance(variant, str) else TypeError
        raise error(f"variant must be one of {', '.join(_BY_NAME)}, not {reprlib.repr(variant)}")
    chosen = _BY_NAME[variant]
    subject = "n" if chosen.name == COLOR_SPLIT else f"n for the variant {variant}"
    return whole_number(n, subject, 0, chosen.max_n), chosen.name
