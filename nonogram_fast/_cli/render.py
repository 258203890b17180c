"""`nonogram-fast render`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from _fastcore.checks import seconds
from _fastcore.files import check_destination
from nonogram_fast._cli.inputs import (
    EncodingOption,
    FilesArgument,
    FormatOption,
    NumberOption,
    input_files,
    read_entries,
    read_puzzle,
)
from nonogram_fast._cli.outputs import file_or_none
from nonogram_fast._drawing.booklet import is_pdf, save_booklet
from nonogram_fast._drawing.drawing import CELL_SIZES, save
from nonogram_fast._drawing.pages import PAPERS, Paper
from nonogram_fast._drawing.terminal import show
from nonogram_fast._drawing.view import View, puzzle_view
from nonogram_fast._model import Puzzle

_OUTPUT = typer.Option("--output", "-o", help="Write a .pdf, .svg, .png or .txt file.")
_GOAL = typer.Option("--goal", help="Fill in the picture that the file stores.")
_NO_CLUES = typer.Option("--no-clues", help="Draw the grid alone.")
_CELL_SIZE = typer.Option(
    metavar="PIXELS", min=min(CELL_SIZES), max=max(CELL_SIZES), help="The side of a cell."
)
_TITLE = typer.Option(metavar="TEXT", help="In a PDF, the heading of the pages.")
_PAPER = typer.Option(metavar="SIZE", help=f"In a PDF, one of {', '.join(PAPERS)}; a4 by default.")
_NO_ANSWERS = typer.Option("--no-answers", help="In a PDF, leave out the answers.")
_TIMEOUT = typer.Option(metavar="S", help="Give up after S seconds of reading or of drawing.")


def render(
    files: FilesArgument = None,
    output: Annotated[Path | None, _OUTPUT] = None,
    goal: Annotated[bool, _GOAL] = False,
    no_clues: Annotated[bool, _NO_CLUES] = False,
    cell_size: Annotated[int | None, _CELL_SIZE] = None,
    title: Annotated[str, _TITLE] = "",
    paper: Annotated[str | None, _PAPER] = None,
    no_answers: Annotated[bool, _NO_ANSWERS] = False,
    timeout: Annotated[float | None, _TIMEOUT] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    number: NumberOption = None,
) -> None:
    """Draw a puzzle as a sheet to print: its clues and an empty grid.

    A PDF takes any number of puzzles, and has their answers at the back. For a picture of one
    solution, use `solve -o`.
    """
    seconds(timeout)
    inputs = input_files(files, encoding)
    target = file_or_none(output)
    if target is not None:
        check_destination(target, inputs)
    if target is not None and is_pdf(target):
        if cell_size is not None:
            raise ValueError("--cell-size is not for a PDF, whose cells follow from the paper")
        size = Paper(paper or "a4")
        read = (read_entries(file, format, number, timeout, encoding) for file in inputs)
        views = [_view(entry.puzzle, goal, no_clues) for entries in read for entry in entries]
        answers = not (no_answers or goal)
        save_booklet(target, views, title, answers, size, timeout, progress=True)
        return
    if len(inputs) > 1:
        raise ValueError("only a PDF takes several puzzles; write one with -o FILE.pdf")
    if title or paper or no_answers:
        raise ValueError("--title, --paper and --no-answers need -o FILE.pdf")
    view = _view(read_puzzle(inputs[0], format, number, timeout, encoding), goal, no_clues)
    if target is None:
        show(view, timeout=timeout)
    else:
        save(target, view, cell=cell_size, timeout=timeout)


def _view(puzzle: Puzzle, goal: bool, no_clues: bool) -> View:
    if goal and puzzle.goal is None:
        raise ValueError(
            "the puzzle stores no goal; `solve` finds the picture, and writes it with -o"
        )
    view = puzzle_view(puzzle, puzzle.goal if goal else None)
    return dataclasses.replace(view, clues=not no_clues)
