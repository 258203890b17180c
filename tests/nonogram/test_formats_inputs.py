"""Folders and encodings, in the library and in the commands."""

import io
from pathlib import Path

import pytest

from nonogram_fast import FormatError, dump, dumps, load, load_all, loads
from nonogram_fast._formats.folders import puzzle_files
from tests.nonogram.samples import SMALL, SQUARE, WIDE
from tests.nonogram.test_commands import run  # noqa: F401 (a fixture)

# ruff: noqa: F811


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
