"""Folders, encodings and timeouts, in the library and in the commands."""

import io
import itertools
from pathlib import Path

import numpy as np
import pytest

from _fastcore import budget
from nonogram_fast import FormatError, Puzzle, dump, dumps, load, load_all, loads
from nonogram_fast._formats.folders import puzzle_files
from tests.nonogram.sample_files import CLEAN
from tests.nonogram.samples import SMALL, SQUARE, WIDE


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "collection"
    (folder / "b" / ".git").mkdir(parents=True)
    dump(WIDE, folder / "c.xml.gz")
    dump(SQUARE, folder / "b" / "noticeboard.txt")
    dump(SMALL, folder / "a.NON")
    others = "README.md LICENSE LICENSE-MIT SOURCE.txt solve.py .a.non b/.git/HEAD b/notes.md"
    for name in others.split():
        (folder / name).write_text("no puzzle")
    return folder


def test_a_folder_stands_for_its_puzzle_files_in_order(folder):
    names = [Path(file).relative_to(folder).as_posix() for file in puzzle_files(folder)]
    assert names == ["a.NON", "b/noticeboard.txt", "c.xml.gz"]


def test_a_folder_without_puzzles_is_refused(tmp_path):
    with pytest.raises(FormatError, match="no puzzle file in this folder"):
        puzzle_files(tmp_path)


def test_convert_takes_folders(folder, run):
    printed = run("convert collection --to json").out
    assert load_all(io.StringIO(printed)) == [SMALL, SQUARE, WIDE]


@pytest.mark.parametrize("cells", ["·#", "░█", "░▓", ".█", "□■", "⬜⬛"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_grids_of_signs_in_unicode(cells, encoding):
    rng = np.random.default_rng(0)
    for grid in [
        np.array([[1, 0, 1], [1, 1, 1]]),
        *(rng.integers(2, size=(n, n)) for n in (5, 25)),
    ]:
        text = "".join("".join(cells[cell] for cell in row) + "\n" for row in grid)
        assert loads(text.encode(encoding)) == Puzzle.from_grid(grid)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *((title, "utf-8") for title in ("Ёжик", "灯台", "Né")),
        *((title, "cp1252") for title in ("Pão e mãe", "Café à côté", "Özkýlýç ©")),
    ],
)
def test_titles_in_utf8_and_windows_1252(title, encoding):
    for text in [dumps(SMALL.replace(title=title)), f"{title}\n{dumps(SMALL, 'csv')}"]:
        assert loads(text.encode(encoding)).title == title


@pytest.mark.parametrize(
    ("title", "declared", "encoding"),
    [
        ("Ёжик", "windows-1251", "cp1251"),
        ("灯台", "Shift_JIS", "shift_jis"),
        ("Ёжик", "windows-1251", "utf-8"),
        ("Ёжик", "windows-1251", "utf-16"),
        ("Café", "UTF-8", "cp1252"),
        ("Café", "klingon", "cp1252"),
    ],
)
def test_what_xml_declares_comes_after_unicode_and_before_windows_1252(title, declared, encoding):
    text = dumps(SMALL.replace(title=title), "xml").replace("UTF-8", declared)
    assert loads(text.encode(encoding)).title == title


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16-be"])
def test_other_encodings_are_asked_for(encoding):
    for format, puzzle in CLEAN.values():
        data = ("ロジック「灯台」\n" + dumps(puzzle, format)).encode(encoding)
        assert loads(data, encoding=encoding) == puzzle
        with pytest.raises(FormatError, match="name the encoding"):
            loads(data)


def test_a_byte_order_mark_is_final():
    with pytest.raises(FormatError, match="name the encoding"):
        loads(b"\xef\xbb\xbf" + dumps(SMALL.replace(title="Café")).encode("cp1252"))


@pytest.mark.parametrize(("title", "encoding"), [("Ёжик в тумане", "cp1251"), ("灯塔", "gbk")])
@pytest.mark.parametrize("format", ["non", "xml", "json", "olsak"])
def test_a_named_encoding_counts(format, title, encoding, tmp_path):
    data = dumps(SMALL.replace(title=title), format).encode(encoding)
    (tmp_path / "a").write_bytes(data)
    assert loads(data, encoding=encoding).title == title
    assert load(tmp_path / "a", encoding=encoding).title == title


@pytest.mark.parametrize("command", ["convert --to non", "render", "explain --json"])
def test_commands_take_an_encoding(command, run):
    Path("a.non").write_bytes(dumps(SMALL.replace(title="Ёжик")).encode("cp1251"))
    printed = run(f"{command} a.non --encoding cp1251").out
    assert "Ёжик" in printed or "\\u0401\\u0436" in printed


def test_bad_encodings():
    for name in ("klingon", "hex", ""):
        with pytest.raises(ValueError, match="there is no encoding"):
            loads("#", encoding=name)
    with pytest.raises(TypeError, match="encoding must be a name"):
        loads("#", encoding=8)
    with pytest.raises(FormatError, match="not valid ascii"):
        loads("é".encode(), encoding="ascii")


@pytest.mark.parametrize(
    "format", ["non", "xml", "json", "jsonl", "pattern", "puzzlink", "tournament", "answers"]
)
def test_a_timeout_stops_a_collection_between_its_puzzles(format, monkeypatch):
    """The clock here ticks once for each look at it."""
    text = dumps([SQUARE] * 20, format)
    monkeypatch.setattr(budget, "perf_counter", itertools.count().__next__)
    with pytest.raises(TimeoutError, match="time limit of 10 s"):
        load_all(io.StringIO(text), timeout=10)
    assert load_all(io.StringIO(text), timeout=30) == [SQUARE] * 20


def test_a_bad_timeout_is_refused():
    with pytest.raises(ValueError, match="timeout"):
        loads("#", timeout=-1)
