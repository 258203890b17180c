"""Puzzles to print: a PDF with their sheets, and the answers at the back."""

import dataclasses
import os
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from _fastcore.budget import Budget
from _fastcore.checks import seconds
from _fastcore.extras import require
from _fastcore.files import write_atomically
from _fastcore.progress import progress_bar
from _fastcore.threads import run_one
from nonogram_fast._drawing.captions import wrapped
from nonogram_fast._drawing.pages import MARGIN, Figure, Paper
from nonogram_fast._drawing.shapes import Label
from nonogram_fast._drawing.view import BLACK, View, puzzle_view
from nonogram_fast._model import Puzzle, Status, as_puzzle

# In points.
_HEADING_SIZE = 13
_FOLIO_SIZE = 9

_LONGEST_LINE = 50  # characters of a heading or a bookmark
_DESCRIPTION_LINES = 2

_VERDICTS = {Status.MULTIPLE: "One of several solutions", Status.IMPOSSIBLE: "No solution"}


def booklet(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    title: str = "",
    answers: bool = True,
    paper: str = "a4",
    timeout: float | None = None,
    progress: bool = False,
) -> None:
    """Write puzzles as a PDF to print, whole or not at all. It needs the extra `pdf`.

    The puzzles are numbered, and small ones share a page. At the back, unless `answers` is false,
    each has its goal or, if none meets its clues, the solution that `solve` finds. `title` heads
    the pages, and `paper` is "a4", "letter", "a5" or "a3". Raises `ValueError` if a puzzle's clues
    would be too small to read, and `TimeoutError` after `timeout` seconds.

    >>> puzzles = [nonograms.load(f"examples/{name}.non") for name in ("sailboat", "lighthouse")]
    >>> nonograms.booklet(puzzles, "seaside.pdf", title="At the seaside")
    """
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        puzzles = [puzzles]
    views = [puzzle_view(as_puzzle(puzzle)) for puzzle in puzzles]
    save_booklet(path, views, title, answers, Paper(paper), timeout, progress)


def is_pdf(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".pdf"


def save_booklet(
    path: str | os.PathLike[str],
    views: Sequence[View],
    title: str,
    answers: bool,
    paper: Paper,
    timeout: float | None,
    progress: bool,
) -> None:
    """See `booklet`. The views are those of the sheets."""
    if not is_pdf(path):
        raise ValueError(f"{os.fspath(path)}: a booklet's name must end in .pdf")
    if not views:
        raise ValueError("there must be at least one puzzle to print")
    if not isinstance(title, str):
        raise TypeError(f"title must be a string, not {reprlib.repr(title)}")
    seconds(timeout)
    require("reportlab", "Writing a PDF")
    from nonogram_fast._drawing.pdf import Pdf

    budget = Budget(timeout)
    views = [_numbered(view, number, len(views)) for number, view in enumerate(views, 1)]
    heading = _one_line(title)
    sheets = [_sheet(view, paper, budget) for view in views]  # any refusal comes before the work
    parts: list[tuple[str, Iterable[Figure]]] = [(heading, sheets)]
    if answers:
        parts.append(("Answers", (paper.answer(_answer(view, budget)) for view in views)))
    pages = ((words, page) for words, figures in parts for page in paper.pages(figures))

    pdf = Pdf((paper.width, paper.height), heading or "Nonograms")
    with progress_bar("Drawing", len(parts) * len(views), progress) as advance:
        for folio, (words, page) in enumerate(pages, 1):
            pdf.paint(_margin_notes(words, folio, paper))
            for figure, x, y in page:
                pdf.paint(figure.layout.shapes(budget), x, y, figure.scale)
                if figure.view.clues and figure.view.title:
                    pdf.bookmark(_one_line(figure.view.title))
            pdf.end_page()
            advance(len(page))
    # On a worker, because compressing thousands of pages takes seconds and cannot be stopped.
    write_atomically(path, run_one(lambda _: pdf.content(), budget))


def _one_line(text: str) -> str:
    return "".join(wrapped(text, _LONGEST_LINE, 1))


def _numbered(view: View, number: int, count: int) -> View:
    """A sheet with its number if there are several, and with the start of its description."""
    title = view.title if count == 1 else f"{number}. {view.title}".removesuffix(". ")
    description = " ".join(wrapped(view.puzzle.description, _LONGEST_LINE, _DESCRIPTION_LINES))
    return dataclasses.replace(view, title=title, caption=f"{description}\n{view.caption}".strip())


def _sheet(view: View, paper: Paper, budget: Budget) -> Figure:
    budget.check()
    if figure := paper.sheet(view):
        return figure
    name = f"puzzle {_one_line(view.title)}" if view.title else "the puzzle"
    size = f"{view.puzzle.width:,} x {view.puzzle.height:,} cells"
    raise ValueError(
        f"{name} has {size}, and its clues would be too small to read on {paper.name} paper;"
        " choose larger paper, or draw it as SVG"
    )


def _answer(sheet: View, budget: Budget) -> View:
    budget.check()
    puzzle = sheet.puzzle
    if puzzle.goal is not None and puzzle.check(puzzle.goal):
        return View(puzzle, puzzle.goal, title=sheet.title, clues=False)
    from nonogram_fast._search.verdict import solve_within

    result = solve_within(budget, puzzle, None, 2)
    grid = result.grid if result.solutions else puzzle.givens
    caption = _VERDICTS.get(result.status, "")
    return View(puzzle, grid, title=sheet.title, caption=caption, clues=False)


def _margin_notes(heading: str, folio: int, paper: Paper) -> Iterator[Label]:
    middle = round(paper.width / 2)
    if heading:
        yield Label(middle, MARGIN + _HEADING_SIZE, heading, _HEADING_SIZE, BLACK)
    yield Label(middle, round(paper.height) - MARGIN + _FOLIO_SIZE, str(folio), _FOLIO_SIZE, BLACK)
