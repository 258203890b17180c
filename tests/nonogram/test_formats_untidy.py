"""Files as people really save them give the same puzzle, and broken ones a message."""

import gzip
import re

import pytest

from nonogram_fast import FormatError, dumps, load, loads
from nonogram_fast._formats import source
from tests.nonogram.sample_files import CLEAN, XML_CLUES, lines
from tests.nonogram.samples import SQUARE

NUMBER_LINES = ("non", "csv", "nin", "mk", "cwd", "olsak", "tournament", "answers")


def in_clues(pattern, replacement):
    """A change to the lines that hold nothing but numbers."""
    return lambda text: re.sub(
        r"(?m)^[0-9, \t]+$", lambda line: re.sub(pattern, replacement, line[0]), text
    )


def full_width(text):
    return text.translate({ord("0") + digit: 0xFF10 + digit for digit in range(10)})


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "trailing blank lines": lambda text: text + "\n\n\n",
    "leading blank line": lambda text: "\n" + text,
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "no last line end": lambda text: text.removesuffix("\n"),
    "capitals": str.upper,
    "title line": lambda text: "My puzzle no. 3\n" + text,
    "full-width digits": full_width,
    "Markdown fence": lambda text: f"```\n{text}```\n",
}
TYPED = {
    "tabs": in_clues("[, \t]", "\t"),
    "semicolons": in_clues("[, \t]", ";"),
    "commas": in_clues("[, \t]", ","),
    "spreadsheet floats": in_clues("[0-9]+", r"\g<0>.0"),
}


@pytest.mark.parametrize("change", SAVED)
@pytest.mark.parametrize("name", CLEAN)
def test_ways_of_saving(name, change):
    format, puzzle = CLEAN[name]
    assert loads(SAVED[change](dumps(puzzle, format))) == puzzle


@pytest.mark.parametrize("change", TYPED)
@pytest.mark.parametrize("format", NUMBER_LINES)
def test_ways_of_typing_numbers(format, change):
    _, puzzle = CLEAN[format]
    assert loads(TYPED[change](dumps(puzzle, format))) == puzzle


@pytest.mark.parametrize("format", ["non", "csv", "tournament", "answers"])
def test_tables_that_went_through_a_spreadsheet(format):
    _, puzzle = CLEAN[format]
    text = dumps(puzzle, format)
    assert loads(in_clues("[0-9]+", lambda number: f"{int(number[0]):.2E}")(text)) == puzzle
    assert loads(re.sub(r"[$\w#]+", r'"\g<0>"', text)) == puzzle


SECOND_IS_BROKEN = (
    f"<puzzleset><!-- <a> --><title/> | <puzzle>{XML_CLUES}</puzzle>"
    ' | <puzzle><clues type="rows"><line/> | <line>1</line></clues></puzzle></puzzleset>'
)
BROKEN = [
    ("a.non", "width 3 | height 2 | rows | 2 | 1,x1 | columns | 2 | 1 | 1", 5, "not 'x1'"),
    ("a.non", "width 3 | height 2 | rows | 2 | -1 | columns | 2 | 1 | 1", 5, "not '-1'"),
    (
        "a.non",
        "width 3 | height 2 | rows | 2 | columns | 2 | 1 | 1",
        3,
        "expected 2 lines of row clues, found 1",
    ),
    (
        "a.non",
        "width 3 | height 2 | rows | 2 |  | columns | 2 | 1 | 1",
        5,
        "a clue seems to be missing",
    ),
    ("a.non", "width 3 | height 2 | rows | 2 | 1,1", None, "no column clues"),
    ("a.non", "width 3 | height 2 | rows | 2 | 1,? | columns | 2 | 1 | 1", 5, "blotted clues"),
    ("a.non", "width 1001 | height 1 | rows | 1 | columns | 1", 1, "from 1 to 1,000"),
    ("a.non", "width 1 | height 1 | rows | 1 | columns | 1 | goal 11", 7, "has 2 cells"),
    ("a.non", "rows | 2 | ll | columns | 2 | 1 | 1", 3, "not 'll'"),
    ("a.non", "rows | 2 | 1 1o | columns | 2 | 1 | 1", 3, "is 'o' a color?"),
    ("a.non", "<!DOCTYPE html> | <html><br></html>", None, "a web page"),
    ("a.txt", "Heart | .#.#. | ##### | ##### | .###. | ..#..", 1, "a title or a row"),
    ("a.txt", "https://puzz.link/p?nonogram/3/2/2112", 1, "cut short"),
    ("a.json", '{"rows": [[1]], | "columns": [[1]], | }', 2, "trailing comma"),
    ("a.nin", "2 3 | 2 | 1 1 | 2 | 1 | 1", 1, "are the sizes swapped"),
    ("a.csv", "2,1,1 | #### | 2 | 1.1", 4, "did a spreadsheet join"),
    ("a.csv", ",NaN, | 2,1,1 | #### | 3 | 1,1", 1, "a title, or clues with a slip"),
    ("a.csv", "NaN,1,0 | 1,0,1 | 0,1,1", 2, "if this is a picture"),
    ("a.grid", "##.##ab.# | #.#.##. | ##..##.", 2, "this row has 7 cells"),
    ("a.grid", "##. | #.", 2, "this row has 2 cells"),
    ("a.grid", "#x. | #.#", 1, "a color or a crossed cell"),
    ("a.grid", "#◢. | #.#", 1, "triangles"),
    ("a.g", "#t | : | 1 | : | 1", 1, "triddlers"),
    ("a.g", "#d | a:x black/white | : | 1a | : | 1a", 2, "triangles"),
    ("a.g", ": | 1r | : | 1r", 2, "not declared"),
    ("a.xml", '<puzzleset> | <puzzle type="triddler"/></puzzleset>', None, "triddlers"),
    (
        "a.xml",
        f"<puzzle> | {XML_CLUES.replace('>2<', '>0<')}</puzzle>",
        None,
        "column 1: blotted clues",
    ),
    ("a.xml", "<puzzleset> | <puzzle> | </puzzleset>", 3, "broken XML"),
    ("a.json", '{"rows": [[1]], | "columns": [[1]', 3, "broken JSON"),
    ("a.json", '{"rows": [null], "cols": [[1]]}', 1, "blotted clues"),
    ("a.json", '{"rows": [[1.5]], "cols": [[1]]}', 1, "row 1: '1.5' is not a whole number"),
    ("a.txt", "$1 | 2 | 1 | 2 | 1 | $2 | 1 | 1 | 2", 6, "3 lines of clues"),
    ("a.txt", "$1 | 1 | 1 |  | 2 |  | ", 1, "may have 2 or 3 rows"),
    ("a.txt", "3x2#12345", 1, "random seed"),
    ("a.txt", "3x2:2/1/1/2", 1, "found 4 in all"),
    ("a.txt", "2x2:1/1/1/1,B", 1, "cover 2 of the 4 cells"),
    ("a.txt", "https://puzz.link/p?nonogram/3/2/2.12g11", 1, "blotted clues"),
    ("a.txt", "[[1, 0], [0, 1]] | [[0, 1], [1, 0]]", 1, "clues, or two pictures"),
    ("a.txt", "[[2], [1, 1]]", 1, "are the columns missing"),
    ("a.txt", "[clues] | rows = 1 | columns = 1r", 3, "not declared"),
    ("a.txt", "rows = 2; row_rule_len = 1; | row_rules = [|1|];", 2, "a table of 2 lines, not 1"),
    ("a.dzn", "rows = 2;", None, "an assignment to `row_rules`"),
    ("a.non", "width 1 | rows | 1 | columns | 1 | width 2", 6, "the width was 1 before"),
    ("a.non", "rows | 1 | columns | 1 | rows | 1", 5, "a second `rows`"),
    ("a.json", '{"rows": [[1]], "rows": [[2]], "columns": [[1]]}', 1, "'rows' is there twice"),
    ("a.xml", SECOND_IS_BROKEN, None, "puzzle 2: row 2: expected <count> in <line>"),
    ("a.xml", "<puzzle><solution>|X.| | |X|</solution></puzzle>", None, "image's row 2"),
    ("a.json", '[{"rows": [[1]], "cols": [[1]]}, | {"rows": [[1]]}]', None, "puzzle 2: expected"),
    ("a.g", ": | 1 | : | 1 | : | 1 | 1r 2 | :", 5, "triddlers"),
    ("a.txt", "Dear reader, | this is a letter.", None, "not a puzzle in a known format"),
    ("a.non", "", None, "empty"),
]


@pytest.mark.parametrize(("name", "text", "line", "cause"), BROKEN)
def test_the_message_names_the_file_the_line_and_the_cause(name, text, line, cause, tmp_path):
    path = tmp_path / name
    path.write_text(lines(text), encoding="utf-8")
    with pytest.raises(FormatError) as caught:
        load(path)
    assert str(caught.value).startswith(f"{path}, line {line}: " if line else f"{path}: ")
    assert cause in caught.value.cause


def test_xml_loads_nothing_external(tmp_path):
    (tmp_path / "other.txt").write_text("other")
    (tmp_path / "other.dtd").write_text('<!ENTITY e "x">')
    body = f"<puzzle><title>&e;</title>{XML_CLUES}</puzzle>"
    with pytest.raises(FormatError, match="could load a file"):
        loads(f'<!DOCTYPE p [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>{body}')
    with pytest.raises(FormatError, match="undefined entity"):
        loads(f'<!DOCTYPE p SYSTEM "{(tmp_path / "other.dtd").as_uri()}">{body}')


OVERSIZED = {
    "entities": (
        '<!DOCTYPE p [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><puzzle>&b;</puzzle>',
        "exhaust memory",
    ),
    "attributes": ('<!DOCTYPE p [<!ATTLIST p a CDATA "b">]><p/>', "exhaust memory"),
    "deep XML": ("<puzzle>" * 100, "nested more than"),
    "deep JSON": ("[" * 100_000, "nested too deeply"),
    "digits": ('{"rows": [[' + "9" * 10_000 + "]]}", "thousands of digits"),
    "lines": ("rows\n" + "1\n" * 20_000, "too many"),
    "numbers": ("rows\n" + "1 " * 3000, "more than 1,000 numbers"),
    "rows in non": ("rows\n" + "1\n" * 1001 + "columns\n1", "1,000 rows"),
    "rows in JSON": ('{"cols": [[1]], "rows": [' + "[1]," * 1000 + "[1]]}", "1,000 rows"),
    "cells": ("#." * 1000, "1,000 cells"),
    "a long line": ("#." * 2_000_001, "too long"),
    "pixels": ("P1\n5000 5000\n", "more than 1,000 pixels"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_oversized_input_is_refused(name):
    text, message = OVERSIZED[name]
    with pytest.raises(FormatError, match=message):
        loads(text)


def test_the_limit_on_size_holds_after_unpacking_too(monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 2**20)
    for content in (bytes(2**20 + 1), gzip.compress(bytes(2**20 + 1))):
        with pytest.raises(FormatError, match="limit of 1 MB"):
            loads(content)


@pytest.mark.parametrize("format", ["non", "xml", "json", "jsonl", "tournament"])
def test_too_many_puzzles_are_refused_before_any_is_read(format, monkeypatch):
    text = dumps([SQUARE] * 5, format)
    monkeypatch.setattr(source, "MAX_PUZZLES", 3)
    with pytest.raises(FormatError, match="at most 3 puzzles"):
        loads(text, timeout=0)
