"""`nonogram-fast render`."""

import contextlib
import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from _fastcore.budget import Budget
from _fastcore.checks import seconds
from _fastcore.progress import progress_bar
from _fastcore.text import counted
from nonogram_fast._cli.inputs import (
    EncodingOption,
    FilesArgument,
    FormatOption,
    NumberOption,
    input_files,
    read_entries,
    read_puzzle,
)
from nonogram_fast._cli.outputs import destination, saving
from nonogram_fast._drawing.booklet import Booklet, is_pdf
from nonogram_fast._drawing.drawing import CELL_SIZES, save
from nonogram_fast._drawing.pages import PAPERS, Paper
from nonogram_fast._drawing.terminal import show
from nonogram_fast._drawing.view import View, puzzle_view
from nonogram_fast._model import Puzzle, Status
from nonogram_fast._solving.interface import iter_results

_OUTPUT = typer.Option("--output", "-o", help="Write a .pdf, .svg, .png or .txt file.")
_GOAL = typer.Option("--goal", help="Fill in the picture that the file stores.")
_NO_CLUES = typer.Option("--no-clues", help="Draw the grid alone.")
_CELL_SIZE = typer.Option(
    metavar="PIXELS", min=min(CELL_SIZES), max=max(CELL_SIZES), help="The side of a cell."
)
_TITLE = typer.Option(metavar="TEXT", help="In a PDF, the heading of the pages.")
_PAPER = typer.Option(metavar="SIZE", help=f"In a PDF, one of {', '.join(PAPERS)}; a4 by default.")
_NO_ANSWERS = typer.Option("--no-answers", help="In a PDF, leave out the answers.")
_TIMEOUT = typer.Option(
    metavar="S",
    help="Give up after S seconds of reading, of solving one puzzle, or of drawing a PDF.",
)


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
    target = destination(output, inputs)
    if target is not None and is_pdf(target):
        if cell_size is not None:
            raise ValueError("--cell-size is not for a PDF, whose cells follow from the paper")
        size = Paper(paper or "a4")
        read = (read_entries(file, format, number, timeout, encoding) for file in inputs)
        views = [_view(entry.puzzle, goal, no_clues) for entries in read for entry in entries]
        book = Booklet(target, views, title, not (no_answers or goal), size, Budget(timeout))
        with saving(lambda: book.save(Budget(timeout), progress=True, in_part=True)):
            _find_answers(book, timeout)
        return
    if len(inputs) > 1:
        raise ValueError("only a PDF takes several puzzles; write one with -o FILE.pdf")
    if title or paper or no_answers:
        raise ValueError("--title, --paper and --no-answers need -o FILE.pdf")
    view = _view(read_puzzle(inputs[0], format, number, timeout, encoding), goal, no_clues)
    Budget(timeout).check()
    if target is None:
        show(view)
    else:
        save(target, view, cell=cell_size)


def _find_answers(book: Booklet, timeout: float | None) -> None:
    """Each puzzle gets its own time, so that a hard one costs no other its answer."""
    unsolved = book.unsolved()
    if not unsolved:
        return
    indices = list(unsolved)
    results = iter_results(
        list(unsolved.values()), threads=None, max_solutions=2, timeout=timeout, seed=0
    )
    stopped = []
    with contextlib.closing(results), progress_bar("Solving", len(indices), True) as advance:
        for position, result in results:
            book.add_answer(indices[position], result)
            advance(1)
            if result.status == Status.STOPPED:
                stopped.append(result.reason)
    if stopped:
        raise TimeoutError(f"the booklet lacks {counted(len(stopped), 'answer')}: {stopped[0]}")


def _view(puzzle: Puzzle, goal: bool, no_clues: bool) -> View:
    if goal and puzzle.goal is None:
        raise ValueError(
            "the puzzle stores no goal; `solve` finds the picture, and writes it with -o"
        )
    view = puzzle_view(puzzle, puzzle.goal if goal else None)
    return dataclasses.replace(view, clues=not no_clues)
