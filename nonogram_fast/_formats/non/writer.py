"""Writing .non, in nonogram-db's dialect."""

import string
from collections.abc import Iterator

from nonogram_fast._formats.colors import BLACK, WHITE
from nonogram_fast._formats.non.statements import DETAIL_OF
from nonogram_fast._formats.non.strings import quoted
from nonogram_fast._formats.numbers import colored_clue_text
from nonogram_fast._formats.pictures import row_texts
from nonogram_fast._formats.text import file_text
from nonogram_fast._model import Puzzle

LETTERS = string.ascii_lowercase
"""The name of each color, from 1."""


def write(puzzle: Puzzle) -> str:
    is_black_and_white = puzzle.palette[1:] == (BLACK,)
    letters = "" if is_black_and_white else LETTERS
    lines = list(_heading(puzzle, letters))
    for keyword, clues in (("rows", puzzle.row_blocks), ("columns", puzzle.column_blocks)):
        lines += ["", keyword]
        lines += [colored_clue_text(blocks, letters, ",") for blocks in clues]
    symbols = "0" + (letters or "1")
    for keyword, grid in (("goal", puzzle.goal), ("givens", puzzle.givens)):
        if grid is not None:
            cells = "".join(row_texts(grid, symbols))
            lines += ["", f'{keyword} "{cells}"']
    return file_text(lines)


def _heading(puzzle: Puzzle, letters: str) -> Iterator[str]:
    for keyword, detail in DETAIL_OF.items():
        if text := getattr(puzzle, detail):
            yield f"{keyword} {quoted(text)}"
    yield f"width {puzzle.width}"
    yield f"height {puzzle.height}"
    background, *inks = puzzle.palette
    if background != WHITE:
        yield f"background {background}"
    for letter, ink in zip(letters, inks, strict=False):
        yield f"color {letter} {ink}"
