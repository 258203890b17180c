"""PDF booklets, as PDFium reads and draws them."""

import contextlib
import functools
import sys
from pathlib import Path

import numpy as np
import pytest

from _fastcore.budget import Budget
from nonogram_fast import Puzzle, booklet, dump, load, solve
from nonogram_fast._cli import render
from tests.nonogram.commands import folder
from tests.nonogram.players import TWO_SOLUTIONS, scattered
from tests.nonogram.samples import EXAMPLES, SMALL

pdfium = pytest.importorskip("pypdfium2")
pytest.importorskip("reportlab")

HOOK = Puzzle([[2], [1]], [[2], [1]])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.pdf"


def opened(path):
    return contextlib.closing(pdfium.PdfDocument(Path(path).read_bytes()))


def texts(path):
    with opened(path) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def pixels(path, page, scale):
    with opened(path) as document:
        return np.array(document[page].render(scale).to_pil().convert("RGB"))


def test_sheets_come_first_and_answers_last(path):
    impossible = Puzzle([[2], [1]], [[1], [1]], author="Anonymous")
    puzzles = [HOOK.replace(title="Hook", description="1 of 5 stars"), TWO_SOLUTIONS, impossible]
    booklet(puzzles, path, title="Sunday")
    sheets, answers = texts(path)
    assert all(words in sheets for words in ("Sunday", "1. Hook", "1 of 5 stars", "by Anonymous"))
    assert all(words in answers for words in ("Answers", "1. Hook", "several", "No solution"))
    first_bytes = path.read_bytes()
    booklet(iter(puzzles), path, title="Sunday")
    assert path.read_bytes() == first_bytes
    booklet(HOOK, path, answers=False, paper="Letter")
    with opened(path) as document:
        assert [page.get_size() for page in document] == [(612, 792)]


def test_the_answer_shows_the_solution_whatever_the_goal_says(path):
    sailboat = load(EXAMPLES / "sailboat.non").replace(title="")
    solution = solve(sailboat).grid.clip(0)
    booklet(sailboat.replace(goal=solution[::-1]), path)
    page = pixels(path, 1, scale=4)[4 * 54 : -4 * 50]  # between the heading and the folio
    rows, columns = np.nonzero(page.min(axis=2) < 200)
    middles = [
        np.linspace(places.min(), places.max(), 2 * cells + 1)[1::2].astype(int)
        for places, cells in zip((rows, columns), sailboat.shape, strict=True)
    ]
    palette = np.array([list(bytes.fromhex(color[1:])) for color in sailboat.palette])
    assert np.array_equal(page[np.ix_(*middles)], palette[solution])


@pytest.mark.parametrize("paper", ["a5", "a3"])
def test_every_puzzle_is_there_within_the_margins(path, paper):
    shapes = [(5, 5), (8, 40), (40, 8), (12, 12), (12, 12), (12, 12), (35, 35)]
    puzzles = [scattered(0, shape).replace(title="P") for shape in shapes]
    booklet(puzzles, path, paper=paper)
    pages = texts(path)
    assert all(" ".join(pages).count(f"{number}. P") == 2 for number in range(1, 8))
    for number in range(len(pages)):
        page = pixels(path, number, scale=0.5).copy()
        page[12:-12, 12:-12] = 255
        assert page.min() > 240  # the last pixels may lie partly off the paper


@pytest.mark.parametrize(
    "title", ["Кот, γάτα", "猫のパズル 简 한", "(a) \\ <b>&amp; é", "קטן 12 a", "แมว"]
)
def test_titles_stay_text(path, title):
    booklet(HOOK.replace(title=title), path, title=title, answers=False)
    with opened(path) as document:
        assert [bookmark.get_title() for bookmark in document.get_toc()] == [title]
        assert document.get_metadata_dict()["Title"] == title
    assert set(title) <= set(texts(path)[0])


def test_right_to_left_words_run_backward_but_their_numbers_do_not():
    from nonogram_fast._drawing.pdf_text import _pieces

    assert [part for _, part in _pieces("7. א12ב (cat)")] == ["7. ", "ב", "12", "א", " (cat)"]


@pytest.mark.parametrize(
    ("puzzles", "options", "error", "message"),
    [
        ([], {}, ValueError, "at least one"),
        ("a.non", {}, TypeError, "must be a Puzzle"),
        (HOOK, {"paper": "a9"}, ValueError, "a4, letter"),
        (HOOK, {"title": 7}, TypeError, "title"),
        (HOOK, {"timeout": 0}, TimeoutError, "time limit"),
        ([HOOK, Puzzle([[1]], [[1]] * 200)], {}, ValueError, "puzzle 2 has 200 x 1 cells.* small"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(path, puzzles, options, error, message):
    path.write_text("old")
    with pytest.raises(error, match=message):
        booklet(puzzles, path, **options)
    assert path.read_text() == "old"


def test_without_reportlab(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab", None)
    with pytest.raises(ImportError, match=r"fast-puzzles\[pdf\]"):
        booklet(HOOK, path)


def test_without_harfbuzz_only_western_text_is_drawn(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    booklet(HOOK.replace(title="Café"), path)
    for puzzle, title in ((HOOK, "Кот"), (HOOK.replace(author="Кот"), "")):
        with pytest.raises(ImportError, match=r"uharfbuzz, from the extra fast-puzzles\[pdf\]"):
            booklet(puzzle, path, title=title)


def test_a_hard_puzzle_costs_no_other_its_answer(run, monkeypatch):
    giving_up_soon = functools.partial(render.iter_results, variant="line-logic")
    monkeypatch.setattr(render, "iter_results", giving_up_soon)
    dump([TWO_SOLUTIONS.replace(title="Hard"), HOOK], "two.json")
    status, _, err = run("render two.json -o book.pdf")
    assert status == 1 and "lacks 1 answer" in err
    answers = texts("book.pdf")[-1]
    assert "1. Hard The search was stopped" in answers and answers.count("stopped") == 1


def test_a_timeout_keeps_the_finished_pages_only_in_the_command(run, monkeypatch):
    from nonogram_fast._drawing.pdf import Pdf

    pages = []
    end_page = Pdf.end_page
    monkeypatch.setattr(Pdf, "end_page", lambda pdf: pages.append(end_page(pdf)))
    monkeypatch.setattr(Budget, "why_exhausted", lambda _: "time is up" if pages else None)
    dump(SMALL, "a.json")
    assert run("render a.json -o book.pdf") == (1, "", "error: time is up\n")
    assert len(texts("book.pdf")) == 1
    pages.clear()
    with pytest.raises(TimeoutError):
        booklet(SMALL, "other.pdf")
    assert not Path("other.pdf").exists()


def test_the_command_takes_files_and_folders(run):
    Path("more").mkdir()
    dump([HOOK.replace(title="Hook"), TWO_SOLUTIONS], "more/two.json")
    assert run("render cottage.non more --title Week --paper a5 -o book.PDF") == (0, "", "")
    *sheets, answers = texts("book.PDF")
    assert all(words in answers for words in ("Answers", "1. Cottage", "2. Hook", "3"))
    assert all("Week" in page for page in sheets)
    assert run("render cottage.non --no-answers -o book.pdf").status == 0
    assert len(texts("book.pdf")) == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cottage.non cottage.non -o a.svg", "only a PDF"),
        ("cottage.non --paper a5 -o a.svg", "need -o FILE.pdf"),
        ("cottage.non --cell-size 9 -o a.pdf", "--cell-size"),
        ("cottage.non missing.non -o a.pdf", "No such file"),
    ],
)
def test_bad_input_changes_nothing(run, line, message):
    before = folder()
    status, out, err = run(f"render {line}")
    assert (status, out) == (2, "") and message in err
    assert folder() == before
