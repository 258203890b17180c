"""The color split, without the symmetry reduction and the vectors of the fast version.

A square is black when row + column is even. Queens on different colors never share a diagonal, so the two colors only
have to share out the rows and the columns:

    TOTAL = sum over row sets R and column sets C of  black(R, C) * white(the other rows, the other columns)
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

BLACK, WHITE = 0, 1


def color_split(n: int) -> int:
    """The number of solutions."""
    all_columns, total = (1 << n) - 1, 0
    for rows in black_row_sets(n):
        black = placements(n, rows, BLACK)
        white = placements(n, [row for row in range(n) if row not in rows], WHITE)
        total += sum(ways * white[all_columns - columns] for columns, ways in black.items())
    return total


def black_row_sets(n: int) -> Iterator[list[int]]:
    """The sets of rows that can hold the black queens.

    The even columns go to black queens on even rows and to white queens on odd rows. To fill them exactly, black
    needs as many even rows as odd rows, or one more when n is odd.
    """
    for size in range(n // 2 + 1):
        for even_rows in combinations(range(0, n, 2), size + n % 2):
            for odd_rows in combinations(range(1, n, 2), size):
                yield sorted(even_rows + odd_rows)


def placements(n: int, rows: list[int], color: int) -> Counter[int]:
    """For each set of columns, as a bit mask, the ways to put a queen on this color in each of these rows."""
    ways: Counter[int] = Counter()

    def extend(placed: int, fa: int, fb: int, fc: int) -> None:
        if placed == len(rows):
            ways[fa] += 1
            return
        row = rows[placed]
        for column in range((row + color) % 2, n, 2):
            a, b, c = 1 << column, 1 << (row - column + n - 1), 1 << (row + column)
            if not (fa & a or fb & b or fc & c):
                extend(placed + 1, fa | a, fb | b, fc | c)

    extend(0, 0, 0, 0)
    return ways
