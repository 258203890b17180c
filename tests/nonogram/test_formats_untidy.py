"""Files as people really save them give the same puzzle, and broken ones a message."""

import gzip
import re

import pytest

from nonogram_fast import FormatError, dumps, load, loads
from tests.nonogram.sample_files import CLEAN, XML_CLUES, lines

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
    ("a.csv", "NaN,1,0 | 1,0,1 | 0,1,1", 1, "if this is a picture"),
    ("a.grid", "##.##ab.# | #.#.##. | ##..##.", 2, "this row has 7 cells"),
    ("a.grid", "##. | #.", 2, "this row has 2 cells"),
    ("a.grid", "#x. | #.#", 1, "a color or a crossed cell"),
    ("a.grid", "#◢. | #.#", 1, "triangles"),
    ("a.g", "#t | : | 1 | : | 1", 1, "triddlers"),
    ("a.g", "#d | a:x black/white | : | 1a | : | 1a", 2, "triangles"),
    ("a.g", ": | 1r | : | 1r", 2, "not declared"),
    ("a.xml", '<puzzleset> | <puzzle type="triddler"/></puzzleset>', 2, "triddlers"),
    ("a.xml", f"<puzzle> | {XML_CLUES.replace('>2<', '>0<')}</puzzle>", 2, "blotted clues"),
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
    ("a.xml", SECOND_IS_BROKEN, 4, "expected <count> in <line>"),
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
    with pytest.raises(FormatError, match="external entity 'e' is refused"):
        loads(f'<!DOCTYPE p [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>{body}')
    with pytest.raises(FormatError, match="entity 'e' is not known"):
        loads(f'<!DOCTYPE p SYSTEM "{(tmp_path / "other.dtd").as_uri()}">{body}')


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (
            lambda: '<!DOCTYPE p [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><puzzle>&b;</puzzle>',
            "entities that expand",
        ),
        (lambda: "<puzzle>" * 100_000, "nested more than"),
        (lambda: "[" * 100_000, "nested too deeply"),
        (lambda: '{"rows": [[' + "9" * 10_000 + "]]}", "thousands of digits"),
        (lambda: '{"rows": [' + "[1]," * 2_000_000, "at most 1,000 rows or columns"),
        (lambda: '{"rows": [' + "1," * 7_000_000, "too long for any puzzle"),
        (lambda: "[" + "[[1]]," * 2_000_000, "too long for any puzzle"),
        (lambda: '{"rows":[[1]],"cols":[[1]]}\n' * 1_000_001, "at most 1,000,000 puzzles"),
        (lambda: "$1\n1\n1\n" * 1_000_001, "at most 1,000,000 puzzles"),
        (lambda: "<puzzleset>" + "<puzzle/>" * 1_000_001, "at most 1,000,000 puzzles"),
        (lambda: "1x1:1/1\n" * 1_000_001, "more than 1,000,000 lines"),
        (lambda: "<puzzle>" + "&copy;" * 600_000, "more than 500,000 entities"),
        (lambda: "rows\n" + "1\n" * 100_000, "too many"),
        (lambda: "rows\n" + "1 " * 100_000, "more than 1,000 numbers"),
        (lambda: "rows\n" + "1\n" * 1001, "at most 1,000 rows"),
        (lambda: "#." * 100_000, "too long"),
        (lambda: "<puzzle><clues>" + "<line/>" * 1001, "more than 1,000 elements"),
        (lambda: "<puzzle>" + "<b/>" * 20_000, "besides its clues"),
        (lambda: "<puzzleset>" + "<b/>" * 20_000, "are no <puzzle>"),
        (lambda: "#." * 1000, "at most 1,000 cells"),
        (lambda: "P1\n5000 5000\n", "more than 1,000 pixels"),
        (lambda: bytes(2**28 + 1), "limit of 256 MB"),
        (lambda: gzip.compress(bytes(2**20)) * 300, "limit of 256 MB"),
    ],
)
def test_oversized_input_is_refused(make, message):
    with pytest.raises(FormatError, match=message):
        loads(make())
