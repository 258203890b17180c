"""Generated line drawings, on which the constants for large boards are fitted.

The drawn puzzles that are hard are those of thin lines. These have closed outlines, open strokes,
small rings, a few disks and some specks. The cells of a drawing's lines meet at corners or at
edges, and some lines are two cells wide.
"""

import numpy as np

from nonogram_fast import Puzzle, solve
from nonogram_fast._comparing.generating import blurred_peaks

_DIFFERENCES_PER_TOUCH = 40
_STEP = 0.25  # cells between the points of a curve
_HARMONICS = np.arange(2, 6)[:, None]  # of an outline's radius


def drawing(number: int, colors: int = 1, sides: tuple[int, int] = (35, 65)) -> Puzzle:
    """The drawing with that number. Its height and width lie in the range `sides`."""
    random = np.random.default_rng([number, colors])
    picture = np.zeros(random.integers(*sides, size=2), np.int8)
    joined_at_edges = random.random() < 0.5
    for _ in range(random.integers(5)):
        _fill_disk(picture, random, _color(random, colors))
    curves = [_outline] * random.integers(1, 4) + [_stroke] * random.integers(2, 8)
    curves += [_ring] * random.integers(6)
    for curve in curves:
        points = curve(random, np.array(picture.shape))
        color = _color(random, colors)
        _trace(picture, points, color, joined_at_edges)
        if random.random() < 0.25:
            _trace(picture, points + random.permutation(2), color, joined_at_edges)
    specks = random.random(picture.shape) < random.uniform(0, 0.006)
    picture[specks] = 1
    return Puzzle.from_grid(picture, title=f"drawing #{number}")


def unique_drawing(number: int, patience: float = 1.5) -> Puzzle:
    """A drawing that is touched up until `patience` seconds find no other solution.

    The result depends on the solver and the machine, so proofs.jsonl keeps some that are unique.
    """
    random = np.random.default_rng(number)
    picture = drawing(number, sides=(40, 56)).goal > 0
    while True:
        puzzle = Puzzle.from_grid(picture, title=f"unique drawing #{number}")
        solutions = solve(puzzle, timeout=patience).solutions
        other = next((grid for grid in solutions if not np.array_equal(grid, puzzle.goal)), None)
        if other is None:
            return puzzle
        squares = np.argwhere((other > 0) & ~picture)
        padded = np.pad(picture, 1).astype(int)
        neighbors = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
        most_attached = np.argsort(random.random(len(squares)) - neighbors[tuple(squares.T)])
        touches = most_attached[: 1 + len(squares) // _DIFFERENCES_PER_TOUCH]
        picture[tuple(squares[touches].T)] = True


def blots(number: int, side: int = 50) -> Puzzle:
    """A picture that is not made of lines: the peaks of slightly blurred noise."""
    random = np.random.default_rng(number)
    radius = random.uniform(0.8, 1.6)
    noise = random.normal(size=(side, side))
    picture = blurred_peaks(noise, radius, blank_share=random.uniform(0.6, 0.8))
    return Puzzle.from_grid(picture, title=f"blots #{number}")


def _color(random: np.random.Generator, colors: int) -> int:
    """Most lines of a drawing have one color."""
    return 1 if random.random() < 0.6 else int(random.integers(colors)) + 1


def _fill_disk(picture: np.ndarray, random: np.random.Generator, color: int) -> None:
    row, column = np.indices(picture.shape)
    center_row, center_column = random.integers(picture.shape)
    radius = random.uniform(1.5, min(picture.shape) / 7)
    picture[np.hypot(row - center_row, column - center_column) < radius] = color


def _outline(random: np.random.Generator, shape: np.ndarray) -> np.ndarray:
    """Points around a lumpy ellipse."""
    angles = np.linspace(0, 2 * np.pi, int(6 * shape.max() / _STEP))
    amplitudes = random.normal(0, 0.3, _HARMONICS.shape) / _HARMONICS
    phases = random.uniform(0, 2 * np.pi, _HARMONICS.shape)
    radii = 1 + (amplitudes * np.cos(_HARMONICS * angles + phases)).sum(axis=0)
    around = radii[:, None] * np.column_stack([np.sin(angles), np.cos(angles)])
    return shape * (random.uniform(0.3, 0.7, 2) + random.uniform(0.1, 0.45, 2) * around)


def _ring(random: np.random.Generator, shape: np.ndarray) -> np.ndarray:
    """Points around a detail, such as an eye."""
    return shape * random.uniform(0, 0.8, 2) + _outline(random, shape // 5)


def _stroke(random: np.random.Generator, shape: np.ndarray) -> np.ndarray:
    """Points along a curve that wanders."""
    count = int(random.uniform(0.2, 1.2) * shape.max() / _STEP)
    headings = random.uniform(0, 2 * np.pi) + random.normal(0, 0.08, count).cumsum()
    steps = _STEP * np.column_stack([np.sin(headings), np.cos(headings)])
    return shape * random.uniform(0.1, 0.9, 2) + steps.cumsum(axis=0)


def _trace(picture: np.ndarray, points: np.ndarray, color: int, joined_at_edges: bool) -> None:
    """Paint the cells under the points, without the elbows unless the cells must share edges."""
    squares = np.floor(points).astype(int)
    moved = np.diff(squares, axis=0).any(axis=1)
    path = [squares[0].tolist()]
    for row, column in squares[1:][moved].tolist():
        last_row, _ = path[-1]
        if joined_at_edges:
            path.append([last_row, column])
        elif len(path) > 1 and max(abs(row - path[-2][0]), abs(column - path[-2][1])) == 1:
            path.pop()
        path.append([row, column])
    squares = np.array(path)
    inside = ((squares >= 0) & (squares < picture.shape)).all(axis=1)
    picture[tuple(squares[inside].T)] = color
