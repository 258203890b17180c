"""Generated sets of puzzles. All come from fixed seeds."""

import itertools
import reprlib
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nonogram_fast._model import Puzzle
from nonogram_fast._solving.interface import propagate

SetName: TypeAlias = Literal[
    "sample", "line-solvable", "small", "random", "tournament-sample", "tournament", "color", "dom"
]

_TOURNAMENT_SIZE = 1000
_SHAPES_ACROSS = 16  # a side is so many radii of the blur
_BLANK_SHARE = 0.4  # of a picture of shapes


def scattered(side: int, density: float, number: int = 0, colors: int = 1) -> Puzzle:
    """A square with this share of its cells painted, at random places and in random colors."""
    random = np.random.default_rng([side, round(1000 * density), number, colors])
    cells = np.zeros(side * side, np.int8)
    painted = round(density * cells.size)
    cells[:painted] = random.integers(1, colors, painted, endpoint=True)
    picture = random.permutation(cells).reshape(side, side)
    kind = "random" if colors == 1 else f"{colors}-color"
    return Puzzle.from_grid(picture, title=f"{kind} {side}x{side} at {density:.0%} #{number + 1}")


def random_set(side: int, density: float, count: int, colors: int = 1) -> list[Puzzle]:
    return [scattered(side, density, number, colors) for number in range(count)]


def three_colors() -> list[Puzzle]:
    """30 x 30, at densities from 70% down to 30%."""
    densities = [percent / 100 for percent in range(70, 20, -10)]
    return [puzzle for density in densities for puzzle in random_set(30, density, 2, colors=3)]


def tournament(every: int = 1) -> list[Puzzle]:
    """The recipe of the TAAI and TCGA tournaments: 25 x 25, at densities from 50% down to 35%."""
    last = _TOURNAMENT_SIZE - 1
    numbers = range(every - 1, _TOURNAMENT_SIZE, every)
    return [scattered(25, 0.5 - 0.15 * number / last, number) for number in numbers]


def line_solvable(side: int, count: int) -> list[Puzzle]:
    """Pictures of smooth shapes that line logic alone solves, as it does most published puzzles."""
    solvable = (puzzle for puzzle in _shapes(side) if propagate(puzzle).all())
    return list(itertools.islice(solvable, count))


def _shapes(side: int) -> Iterator[Puzzle]:
    for number in itertools.count():
        noise = np.random.default_rng([side, number]).normal(size=(side, side))
        picture = blurred_peaks(noise, side / _SHAPES_ACROSS, _BLANK_SHARE)
        yield Puzzle.from_grid(picture, title=f"shape {side}x{side} #{number + 1}")


def blurred_peaks(
    noise: NDArray[np.float64], radius: float, blank_share: float
) -> NDArray[np.bool_]:
    """A square of noise under a Gaussian blur, of which the higher part is black."""
    places = np.arange(len(noise))
    blur = np.exp(-((np.subtract.outer(places, places) / radius) ** 2))
    heights = blur @ noise @ blur  # along the columns, and then along the rows
    return heights > np.quantile(heights, blank_share)


def dom(n: int) -> Puzzle:
    """Josh Greifer's n-Dom: a staircase with one solution, and no known short proof of that."""
    rows = [[3], [1]] + [[3, 1], [1]] * (n - 1) + [[1]]
    columns = [clue[::-1] for clue in reversed(rows)]
    return Puzzle(rows, columns, title=f"{n}-Dom")


def _sample() -> list[Puzzle]:
    """A few of each kind, from those that every variant solves to those that tell them apart."""
    return [
        *line_solvable(30, 3),
        *random_set(10, 0.4, 2),
        *random_set(25, 0.5, 2),
        *random_set(25, 0.4, 2),
        *random_set(20, 0.4, 2, colors=3),
        dom(5),
        dom(9),
    ]


SETS: Mapping[str, Callable[[], list[Puzzle]]] = MappingProxyType(
    {
        "sample": _sample,
        "line-solvable": lambda: line_solvable(30, 20),
        "small": lambda: random_set(10, 0.4, 20),
        "random": lambda: random_set(30, 0.5, 30),
        "tournament-sample": lambda: tournament(every=10),
        "tournament": tournament,
        "color": three_colors,
        "dom": lambda: [dom(n) for n in range(5, 14)],
    }
)


def puzzle_set(name: SetName = "sample") -> list[Puzzle]:
    """A generated set of puzzles for comparing solvers. It is the same at every call.

    | Name | Puzzles |
    |---|---|
    | sample | 13 small ones, of all the kinds below |
    | line-solvable | 20 pictures of smooth shapes, 30 x 30 |
    | small, random | 20 of 10 x 10 with 40% of the cells painted, and 30 of 30 x 30 with 50% |
    | tournament, tournament-sample | 1,000 of 25 x 25 from 50% down to 35%, and every tenth |
    | color | 10 of 30 x 30 in three colors, from 70% down to 30% |
    | dom | 5-Dom to 13-Dom, which are hard to prove unique |

    >>> nonograms.puzzle_set("dom")[0]
    <Puzzle '5-Dom': 11 wide, 11 high>
    """
    if not isinstance(name, str) or name not in SETS:
        error = ValueError if isinstance(name, str) else TypeError
        raise error(f"the set must be one of {', '.join(SETS)}, not {reprlib.repr(name)}")
    return SETS[name]()
