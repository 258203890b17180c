"""One color's tallies by sieving, slicing and probing: the sliced kernel, on Python integers.

`color_split.placements` finds a color's placements one by one. But its queens on even rows and
those on odd rows, its two *quarters*, use different columns. So a placement is any pair of quarter
placements that share no diagonal, and a few ORs can test many such pairs.

The kernel takes the same steps. Its integers have 512 bits, it keeps each column set's bits in
bytes of their own, and it shares what many probes have in common. Its planes are the complements
of these, so that it takes ANDs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple


class Placement(NamedTuple):
    """Some queens, as a mask of their columns and the set of their diagonals."""

    columns: int = 0
    diagonals: frozenset[int] = frozenset()


def tally(n: int, rows: list[int], color: int, depth: int = 1) -> Counter[int]:
    """What `color_split.placements` gives. A *prefix* is the first `depth` queens on odd rows."""
    even_rows = [row for row in rows if row % 2 == 0]
    odd_rows = [row for row in rows if row % 2 == 1]
    evens = list(extensions(Placement(), n, even_rows, color))
    ways: Counter[int] = Counter()
    for prefix in extensions(Placement(), n, odd_rows[:depth], color):
        spared = sieve(evens, prefix)
        planes, lanes = make_slice(spared)
        for odd in extensions(prefix, n, odd_rows[depth:], color):
            clashes = probe(planes, odd)
            for columns, lane in lanes.items():
                ways[columns | odd.columns] += (lane & ~clashes).bit_count()
    return +ways


def sieve(placements: list[Placement], prefix: Placement) -> list[Placement]:
    """Those that the prefix does not attack. All its extensions need to look at no others."""
    return [each for each in placements if each.diagonals.isdisjoint(prefix.diagonals)]


def make_slice(placements: list[Placement]) -> tuple[dict[int, int], dict[int, int]]:
    """The placements transposed, with a bit for each.

    The *plane* of a diagonal has those that take it, and the *lane* of a column set those on it.
    """
    planes: dict[int, int] = defaultdict(int)
    lanes: dict[int, int] = defaultdict(int)
    for number, placement in enumerate(placements):
        lanes[placement.columns] |= 1 << number
        for diagonal in placement.diagonals:
            planes[diagonal] |= 1 << number
    return planes, lanes


def probe(planes: dict[int, int], placement: Placement) -> int:
    """The bits of all the sliced placements that share a diagonal with this one."""
    clashes = 0
    for diagonal in placement.diagonals:
        clashes |= planes[diagonal]
    return clashes


def extensions(start: Placement, n: int, rows: list[int], color: int) -> Iterator[Placement]:
    """Every way to add a queen of this color in each of the rows."""
    if not rows:
        yield start
        return
    row, *later_rows = rows
    for column in range((row + color) % 2, n, 2):
        diagonals = {row + column, row - column + 3 * n}  # rising, and falling after all of those
        if not start.columns & (1 << column) and start.diagonals.isdisjoint(diagonals):
            longer = Placement(start.columns | (1 << column), start.diagonals | diagonals)
            yield from extensions(longer, n, later_rows, color)
