"""What `solve` writes for -o and --to: a picture, or puzzles with their solutions as goals."""

import math
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nonogram_fast._cli.outputs import chosen_format, write_puzzles
from nonogram_fast._drawing.drawing import picture_suffix, save
from nonogram_fast._drawing.view import result_view
from nonogram_fast._formats import registry
from nonogram_fast._formats.characters import CHARACTERS
from nonogram_fast._formats.format import Format
from nonogram_fast._formats.tournament import ANSWERS, is_entry
from nonogram_fast._formats.writing import check_fit, check_room
from nonogram_fast._model import Grid, Puzzle, Result


class Answers:
    """The results so far, on their way to a file, or without one to standard output.

    Making this fails if they could not be written, so that no solving is wasted.
    """

    def __init__(self, puzzles: Sequence[Puzzle], file: Path | None, to: str | None) -> None:
        self._puzzles = puzzles
        self._file = file
        self.results: dict[int, Result] = {}
        """By the indices of their puzzles."""
        self._format = None
        if to is None and file is not None and file.suffix.lower() in (".svg", ".png"):
            _check_picture(puzzles, file)
        else:
            name = to or _format_by_extension(puzzles, file).name
            self._format = chosen_format(file, name, len(puzzles))
            _check_format(puzzles, self._format)

    def write(self) -> None:
        """Write what is finished. The other puzzles are written without a solution."""
        solutions = {at: result.grid for at, result in self.results.items() if result.solutions}
        if self._format is None:
            if self._file and self.results:
                save(self._file, result_view(self.results[0]))
        elif solutions:
            puzzles = enumerate(self._puzzles)
            answers = [_answer(puzzle, solutions.get(at), self._format) for at, puzzle in puzzles]
            write_puzzles(answers, self._file, self._format.name, unsolved=True)
        else:
            print("No solution was found, so nothing is written.", file=sys.stderr)


def _check_picture(puzzles: Sequence[Puzzle], file: Path) -> None:
    if len(puzzles) > 1:
        raise ValueError(
            f"a picture shows one puzzle, not {len(puzzles):,}; "
            "choose one, of a file with --puzzle N"
        )
    picture_suffix(file)


def _check_format(puzzles: Sequence[Puzzle], format: Format) -> None:
    if not _holds_solutions(format):
        able = ", ".join(sorted(each.name for each in registry.REGISTRY if _holds_solutions(each)))
        raise ValueError(f"the format {format.name} holds no solution; these do: {able}")
    check_fit([_answer(puzzle, None, format) for puzzle in puzzles], format)
    # One sample of each shape shows whether that can be written, and the largest stands for all.
    samples = {puzzle.shape: puzzle for puzzle in puzzles}
    largest = max(samples, key=math.prod)
    cells = sum(math.prod(puzzle.shape) for puzzle in puzzles)
    for shape, sample in samples.items():
        count = cells // math.prod(shape) if shape == largest else 1
        check_room(_answer(sample, np.ones(shape, np.int8), format), count, format)


def _format_by_extension(puzzles: Sequence[Puzzle], file: Path | None) -> Format:
    extension = ".txt" if file is None else registry.extension_of(file)
    candidates = registry.with_extension(extension)
    if candidates:
        grids = (format for format in candidates if format.picture)  # so .csv is a grid here
        return next(grids, candidates[0])
    if len(puzzles) > 1 or is_entry(puzzles[0]):
        return ANSWERS
    if extension == ".txt":
        return CHARACTERS
    raise ValueError(
        f"{file}: the extension tells no format; "
        "use .svg, .png, .txt or a puzzle file's, or name one with --to"
    )


def _holds_solutions(format: Format) -> bool:
    return format.goal or format.picture


def _answer(puzzle: Puzzle, solution: Grid | None, format: Format) -> Puzzle:
    """The puzzle with the solution as its goal. A mere picture needs no given cells."""
    givens = None if format.picture else puzzle.givens
    if solution is puzzle.goal and givens is puzzle.givens:  # a copy would check every clue again
        return puzzle
    return puzzle.replace(goal=solution, givens=givens)
