"""The results of counts."""

from dataclasses import asdict, dataclass, field
from typing import Any

from nqueens_fast._sources import Source

_HOW_FOUND = ("nodes", "sources")


@dataclass(frozen=True)
class Counts:
    """The solutions on an n x n board: `total` in all, and `unique` up to rotation and reflection.

    `count2`, `count4` and `count8` are the numbers of orbits of 2, 4 and 8 boards. For n = 0 and
    n = 1 the only solution is an orbit by itself, so all three are 0.

    `nodes` is the number of queens that the search for `total` placed, or None for color-split and
    auto. `sources` has the runs behind a result of `merge`. Both tell how the answer was found, so
    `==` and `repr` leave them out.

    >>> queens.count(8, variant="backtrack").nodes
    2056
    """

    n: int
    total: int
    unique: int
    count2: int
    count4: int
    count8: int
    nodes: int | None = field(default=None, compare=False, repr=False)
    sources: tuple[Source, ...] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """What `merge --json` prints, or `count --json` before it adds its `seconds`."""
        answer = {name: value for name, value in vars(self).items() if name not in _HOW_FOUND}
        if self.sources:
            answer["sources"] = list(map(asdict, self.sources))
        return answer


@dataclass(frozen=True)
class SymmetricCounts:
    """The solutions on an n x n board that a `half_turn`, and a `quarter_turn`, leave unchanged.

    These are OEIS A032522 and A033148. The first includes the second.
    """

    n: int
    half_turn: int
    quarter_turn: int

    def to_dict(self) -> dict[str, int]:
        """What `symmetric --json` prints, before it adds its `seconds`."""
        return asdict(self)


def from_orbits(n: int, count2: int, count4: int, count8: int, nodes: int | None = None) -> Counts:
    """The counts that follow from the numbers of orbits of each size."""
    if n <= 1:
        return Counts(n, total=1, unique=1, count2=0, count4=0, count8=0, nodes=nodes)
    total = 2 * count2 + 4 * count4 + 8 * count8
    unique = count2 + count4 + count8
    return Counts(n, total, unique, count2, count4, count8, nodes)


def from_symmetric(
    n: int, total: int, half_turn: int, quarter_turn: int, nodes: int | None = None
) -> Counts:
    """Burnside's lemma: the counts, from the numbers of solutions that each turn leaves unchanged.

    No solution with n > 1 is its own mirror image, so orbits have 2, 4 or 8 boards. That the
    divisions come out even is a check on all three numbers.
    """
    if n <= 1:
        return Counts(n, total=total, unique=total, count2=0, count4=0, count8=0, nodes=nodes)
    count2, rest2 = divmod(quarter_turn, 2)
    count4, rest4 = divmod(half_turn - quarter_turn, 4)
    count8, rest8 = divmod(total - half_turn, 8)
    if rest2 or rest4 or rest8 or not 0 <= quarter_turn <= half_turn <= total:
        raise ArithmeticError(
            f"the count for n = {n} fails its check modulo 8: {total} solutions, "
            f"{half_turn} unchanged by a half turn and {quarter_turn} by a quarter turn"
        )
    return from_orbits(n, count2, count4, count8, nodes)
