"""Puzzles to print: a PDF with their sheets, and the answers at the back."""

import dataclasses
import os
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, SupportsFloat

from _fastcore.budget import Budget
from _fastcore.extras import require
from _fastcore.files import check_destination, write_atomically
from _fastcore.progress import Progress, progress_bar
from nonogram_fast._drawing.captions import wrapped
from nonogram_fast._drawing.pages import MARGIN, Figure, Paper
from nonogram_fast._drawing.shapes import Label
from nonogram_fast._drawing.view import BLACK, View, puzzle_view
from nonogram_fast._model import Puzzle, Result, Status, as_puzzle

# In points.
_HEADING_SIZE = 13
_FOLIO_SIZE = 9

_LONGEST_STRIP = 50  # characters of a heading or a bookmark
_DESCRIPTION_STRIPS = 2

_VERDICTS = {
    Status.MULTIPLE: "One of several solutions",
    Status.IMPOSSIBLE: "No solution",
    Status.STOPPED: "The search was stopped",
}


def booklet(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    title: str = "",
    answers: bool = True,
    paper: Literal["a4", "letter", "a5", "a3"] = "a4",
    timeout: SupportsFloat | None = None,
    progress: Progress = False,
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
    budget = Budget(timeout)
    book = Booklet(path, views, title, answers, Paper(paper), budget)
    for index, puzzle in book.unsolved().items():
        from nonogram_fast._search.verdict import solve_within

        book.add_answer(index, solve_within(budget, puzzle, None, 2))
    book.save(budget, progress)


def is_pdf(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".pdf"


class Booklet:
    """Sheets, and their answers so far. Whatever cannot be printed is refused at the start."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        views: Sequence[View],
        title: str,
        answers: bool,
        paper: Paper,
        budget: Budget,
    ) -> None:
        if not is_pdf(path):
            raise ValueError(f"{os.fspath(path)}: a booklet's name must end in .pdf")
        if not views:
            raise ValueError("there must be at least one puzzle to print")
        if not isinstance(title, str):
            raise TypeError(f"title must be a string, not {reprlib.repr(title)}")
        check_destination(path)
        require("reportlab", "Writing a PDF")
        from nonogram_fast._drawing.pdf_text import check_text

        self._path = path
        self._paper = paper
        self._heading = _shortened(title)
        self._sheets: list[Figure] = []
        self._answers: list[View] = []
        check_text(self._heading)
        for number, unnumbered in enumerate(views, 1):
            budget.check()
            view = _numbered(unnumbered, number, len(views))
            check_text(view.title + view.caption)
            self._sheets.append(_sheet(view, paper))
            if answers:
                self._answers.append(_stored_answer(view))

    def unsolved(self) -> dict[int, Puzzle]:
        """The puzzles whose answers have yet to be found, by their indices."""
        return {index: view.puzzle for index, view in enumerate(self._answers) if view.is_sheet}

    def add_answer(self, index: int, result: Result) -> None:
        grid = result.grid if result.solutions else None
        caption = _VERDICTS.get(result.status, "")
        self._answers[index] = dataclasses.replace(self._answers[index], grid=grid, caption=caption)

    def save(self, budget: Budget, progress: Progress, in_part: bool = False) -> None:
        """Raises `TimeoutError` if the budget ends. `in_part` then keeps the finished pages."""
        from nonogram_fast._drawing.pdf import Pdf

        paper = self._paper
        parts = [(self._heading, self._sheets), ("Answers", map(paper.answer, self._answers))]
        pages = ((heading, page) for heading, figures in parts for page in paper.pages(figures))
        pdf = Pdf((paper.width, paper.height), self._heading or "Nonograms")
        with progress_bar("Drawing", len(self._sheets) + len(self._answers), progress) as advance:
            for folio, (heading, page) in enumerate(pages, 1):
                if reason := budget.why_exhausted():
                    if in_part and folio > 1:
                        write_atomically(self._path, pdf.content())
                    raise TimeoutError(reason)
                pdf.paint(_margin_notes(heading, folio, paper))
                for figure, x, y in page:
                    pdf.paint(figure.layout.shapes(), x, y, figure.scale)
                    if figure.view.clues and figure.view.title:
                        pdf.bookmark(_shortened(figure.view.title))
                pdf.end_page()
                advance(len(page))
        write_atomically(self._path, pdf.content())


def _shortened(text: str) -> str:
    return "".join(wrapped(text, _LONGEST_STRIP, 1))


def _numbered(view: View, number: int, count: int) -> View:
    """A sheet with its number if there are several, and with the start of its description."""
    title = view.title if count == 1 else f"{number}. {view.title}".removesuffix(". ")
    description = " ".join(wrapped(view.puzzle.description, _LONGEST_STRIP, _DESCRIPTION_STRIPS))
    return dataclasses.replace(view, title=title, caption=f"{description}\n{view.caption}".strip())


def _sheet(view: View, paper: Paper) -> Figure:
    if figure := paper.sheet(view):
        return figure
    name = f"puzzle {_shortened(view.title)}" if view.title else "the puzzle"
    size = f"{view.puzzle.width:,} x {view.puzzle.height:,} cells"
    raise ValueError(
        f"{name} has {size}, and its clues would be too small to read on {paper.name} paper;"
        " choose larger paper, or draw it as SVG"
    )


def _stored_answer(sheet: View) -> View:
    """The puzzle's goal if that meets its clues, and otherwise an empty grid that says so."""
    puzzle = sheet.puzzle
    if puzzle.goal is not None and puzzle.check(puzzle.goal):
        return View(puzzle, puzzle.goal, title=sheet.title, clues=False)
    return View(puzzle, title=sheet.title, caption=_VERDICTS[Status.STOPPED], clues=False)


def _margin_notes(heading: str, folio: int, paper: Paper) -> Iterator[Label]:
    middle = round(paper.width / 2)
    if heading:
        yield Label(middle, MARGIN + _HEADING_SIZE, heading, _HEADING_SIZE, BLACK)
    yield Label(middle, round(paper.height) - MARGIN + _FOLIO_SIZE, str(folio), _FOLIO_SIZE, BLACK)
