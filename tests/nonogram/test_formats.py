"""Each format as its own programs write it, and what survives a round trip."""

import gzip
import io
import json

import numpy as np
import pytest
from hypothesis import given, strategies as st
from hypothesis.extra.numpy import arrays

from nonogram_fast import FORMATS, FormatError, Puzzle, dump, dumps, load, load_all, loads
from nonogram_fast._formats.writing import text_of
from tests.nonogram.sample_files import CLUE_FORMATS, SPELLINGS, XML_CLUES, lines
from tests.nonogram.samples import COLORED, EXAMPLES, SMALL, SQUARE, WIDE, drawn, picture

UNMARKED_FORMATS = ["csv", "nin", "mk", "cwd", "grid"]
DETAILS = {
    "title": 'A "灯台" <&>',
    "author": "Zoë",
    "copyright": "© 2026",
    "license": "MIT",
    "description": "&amp;",
}


@pytest.mark.parametrize(("format", "text"), SPELLINGS)
def test_other_programs_files_are_read_with_and_without_the_format(format, text):
    assert loads(text) == loads(text, format) == SMALL


def test_tournaments_have_columns_first_and_blank_lines_for_empty_clues():
    first, second = load_all(io.StringIO("$7\n2\n1\n2\n1\n$8\n1\n1\n2\n\n"))
    assert (first, second) == (drawn("##/#."), drawn("##/.."))
    assert loads("$1\n1\t1\n1\n1\n3\n\n1\n") == drawn("###/.../#..")
    assert dumps([first, second], "tournament") == "$7\n2\n1\n2\n1\n$8\n1\n1\n2\n\n"


def test_answers_keep_their_numbers_and_leave_out_what_is_unsolved():
    puzzles = [drawn("##/#.", title="$7"), drawn("##/..", title="$9").replace(goal=None)]
    text = text_of(puzzles, "answers", unsolved=True)
    assert text == "$7\n1\t1\n1\t0\n$9\n"
    assert loads(text).goal.tolist() == [[1, 1], [1, -1]]


def test_a_blank_line_in_a_sheet_is_an_empty_clue_unless_the_sheet_writes_those_as_0():
    assert loads(lines("1, | 1,1 | #### | 1 |  | 2")) == drawn("#./../##")
    assert loads(lines("1, | 1,1 | #### |  | 1 | 0 | 2")) == drawn("#./../##")


def test_a_blank_line_in_a_non_section_is_an_empty_clue_if_the_count_needs_it():
    text = lines("width 2 | height 3 | rows | 1 |  | 2 |  | columns | 1,1 | 1")
    assert loads(text) == drawn("#./../##")


@pytest.mark.parametrize(
    "text",
    [
        "color a #000000 | color b #ff0000 | width 3 | height 1"
        " | rows | 1a,2b | columns | 1a | 1b | 1b",
        "color red FF0000 * | width 3 | height 1 | rows | 1 red 2 | columns | 1 | red 1 | red 1",
        "#d | 0:   white | 1:X black | r:* red comment | : | 1 2r | : | 1 | 1r | 1r",
        "[colors] | r = (255, 0, 0) * | [clues] | rows = 1 2r | columns = 1, 1r, 1r",
        '<puzzle><color name="red" char="r">f00</color>'
        "<solution><image>|Xrr|</image></solution></puzzle>",
    ],
)
def test_color_dialects(text):
    puzzle = loads(lines(text))
    assert (puzzle, puzzle.palette) == (drawn("#22"), ("#ffffff", "#000000", "#ff0000"))


def test_xml_takes_the_webpbn_doctype_html_entities_and_the_sets_details():
    puzzle = loads(
        '<?xml version="1.0"?>\n<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">\n'
        f"<puzzleset><puzzle><author/><copyright>&copy; 2004</copyright>{XML_CLUES}</puzzle>"
        "<author>Me</author></puzzleset>"
    )
    assert (puzzle, puzzle.author, puzzle.copyright) == (SMALL, "Me", "© 2004")


def test_a_default_color_of_white_is_not_the_ink():
    clues = XML_CLUES.replace("<count>", '<count color="black">')
    white = '<color name="white" char=" ">fff</color>'
    assert loads(f'<puzzle defaultcolor="white">{white}{clues}</puzzle>') == SMALL


def test_pattern_ids_carry_given_cells():
    assert loads("2x2:1/1/1/1,Bab").givens.tolist() == picture("?#/.?").tolist()


@pytest.mark.parametrize("format", [*CLUE_FORMATS, "grid", "pbm", "png"])
@pytest.mark.parametrize(
    "text", ["#.##/###.", "#.#/.../#.#", "#", ".", "#" * 17 + "/" + "#." * 8 + "."]
)
def test_non_square_boards_and_empty_clues_pass_through_every_format(format, text, tmp_path):
    dump(drawn(text), tmp_path / "puzzle", format)
    assert load(tmp_path / "puzzle", format) == drawn(text)


def test_a_file_is_recognized_even_if_its_rows_go_on_and_on():
    clues = [[1] * 50] * 700
    puzzle = Puzzle(clues, clues)
    for format in ("non", "json", "nin", "mk", "cwd", "olsak", "pattern", "tournament"):
        assert loads(dumps(puzzle, format)) == puzzle


def grids(colors, shapes=None):
    shapes = st.tuples(st.integers(1, 9), st.integers(1, 9)) if shapes is None else shapes
    return arrays(np.int8, shapes, elements=st.integers(0, colors)).map(Puzzle.from_grid)


@given(grids(1))
def test_round_trip_without_the_formats_name_is_right_or_refused(puzzle):
    for format in [*CLUE_FORMATS, "grid", "pbm"]:
        text = dumps(puzzle, format)
        assert loads(text, format) == puzzle
        try:
            assert loads(text) == puzzle
        except FormatError as error:
            assert format in UNMARKED_FORMATS
            assert "with different puzzles; name the format" in str(error)


@given(st.lists(grids(1, st.integers(1, 5).map(lambda side: (side, side))), min_size=1, max_size=4))
def test_round_trip_of_collections(puzzles):
    for format in ("non", "xml", "json", "pattern", "puzzlink", "tournament", "answers"):
        assert load_all(io.StringIO(dumps(puzzles, format)), format) == puzzles


@given(grids(5))
def test_round_trip_in_color(puzzle):
    for format in ("non", "xml", "json", "olsak", "grid"):
        back = loads(dumps(puzzle, format), format)
        assert (back, back.palette) == (puzzle, puzzle.palette)


@given(
    arrays(np.int8, st.tuples(st.integers(1, 9), st.integers(1, 9)), elements=st.integers(-1, 1))
)
def test_round_trip_of_given_cells(givens):
    puzzle = Puzzle.from_grid(givens, givens=givens)
    for format in ("non", "xml", "json", "pattern"):
        assert loads(dumps(puzzle, format)) == puzzle


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"])).map(str.strip))
def test_any_title_survives(title):
    for format in ("non", "xml", "json"):
        assert loads(dumps(SMALL.replace(title=title), format)).title == title


@pytest.mark.parametrize("format", ["non", "xml", "json", "olsak"])
def test_details_palette_and_goal_survive(format):
    puzzle = COLORED.replace(palette=["#fff8e7", "#123456", "#ff0000", "#000000"], **DETAILS)
    back = loads(dumps(puzzle, format))
    assert {name: getattr(back, name) for name in DETAILS} == DETAILS
    assert (back, back.palette) == (puzzle, puzzle.palette)
    assert np.array_equal(back.goal, None if format == "olsak" else puzzle.goal)


@pytest.mark.parametrize("format", ["xml", "json", "png"])
def test_the_most_colors(format, tmp_path):
    puzzle = Puzzle.from_grid(np.arange(65).reshape(5, 13))
    dump(puzzle, tmp_path / f"puzzle.{format}")
    assert load(tmp_path / f"puzzle.{format}") == puzzle


# Files of the first release. Every later one must read them so: add to these, never change them.
FIRST_RELEASE = [
    '{"format": "nonogram-fast", "version": 1, "title": "T",'
    ' "palette": ["#eeeeee", "#000000", "#ff0000"],'
    ' "rows": [[{"length": 1, "color": 1}, {"length": 1, "color": 2}]],'
    ' "columns": [[{"length": 1, "color": 1}], [{"length": 1, "color": 2}], []],'
    ' "goal": [[1, 2, 0]], "givens": [[0, 2, -1]]}',
    lines(
        'title "T" | width 3 | height 1 | background #eeeeee | color a #000000 | color b #ff0000'
        " |  | rows | 1a,1b | "
        ' | columns | 1a | 1b | 0 |  | goal "ab0" |  | givens "?b0"'
    ),
    '<puzzleset><puzzle type="grid" defaultcolor="black"><title>T</title>'
    '<color name="white" char=".">eeeeee</color>'
    '<color name="black" char="X">000000</color>'
    '<color name="color2" char="a">ff0000</color><clues type="columns">'
    '<line><count>1</count></line><line><count color="color2">1</count></line><line></line></clues>'
    '<clues type="rows"><line><count>1</count><count color="color2">1</count></line></clues>'
    '<solution type="goal"><image>|Xa.|</image></solution>'
    '<solution type="saved" id="givens"><image>|?a.|</image></solution></puzzle></puzzleset>',
]


@pytest.mark.parametrize("text", FIRST_RELEASE, ids=["json", "non", "xml"])
def test_files_of_the_first_release(text):
    puzzle = loads(text)
    assert puzzle == drawn("#2.", givens=picture("?2."))
    assert puzzle.title == "T"
    assert puzzle.palette == ("#eeeeee", "#000000", "#ff0000")
    assert puzzle.goal.tolist() == [[1, 2, -1]]


def test_json_states_its_version_and_a_later_one_is_refused():
    document = json.loads(dumps(SMALL, "json"))
    assert (document["format"], document["version"]) == ("nonogram-fast", 1)
    with pytest.raises(FormatError, match=r"reads version 1 .* not '2'"):
        loads(json.dumps({**document, "version": 2}))


def test_content_counts_before_the_extension_and_the_format_before_both(tmp_path):
    dump(WIDE, tmp_path / "wide.nin", "json")
    assert load(tmp_path / "wide.nin") == WIDE
    with pytest.raises(FormatError, match="line 1: expected a whole number"):
        load(tmp_path / "wide.nin", format="nin")


def test_gzip_open_files_and_collections(tmp_path):
    path = tmp_path / "two.nonpack.gz"
    dump([SMALL, COLORED], path)
    assert b"====" in gzip.decompress(path.read_bytes())
    with path.open("rb") as file:
        assert load_all(file) == [SMALL, COLORED]
    with pytest.raises(FormatError, match="2 puzzles, not one"):
        load(path)


@pytest.mark.parametrize(
    ("puzzle", "name", "message"),
    [
        *(
            (COLORED, f"a.{name}", "cannot hold 3 colors")
            for name in ("nin", "mk", "cwd", "csv", "pattern", "pbm")
        ),
        (SMALL.replace(givens=picture("#??/???")), "a.nin", "cannot hold given cells"),
        ([SMALL, SQUARE], "a.csv", "cannot hold 2 puzzles"),
        (SMALL, "a.taai", "is square"),
        (SMALL.replace(goal=None), "a.grid", "has no goal"),
        ([SMALL.replace(goal=None), SQUARE], "a.ans", "puzzle 1 has no goal"),
        (SMALL.replace(goal=picture("###/###")), "a.png", "does not meet its clues"),
        (SMALL, "a.doc", "the extension does not tell"),
    ],
)
def test_a_write_that_would_change_the_puzzle_leaves_the_old_file(puzzle, name, message, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(FormatError, match=message):
        dump(puzzle, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_bad_arguments():
    with pytest.raises(FormatError, match=", ".join(FORMATS)):
        loads("#", "docx")
    for call in (
        lambda: load(3),
        lambda: loads(None),
        lambda: dumps("puzzle"),
        lambda: dumps(SMALL, 3),
    ):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize("name", ["lighthouse", "sailboat", "cottage"])
def test_examples_are_as_they_would_be_written(name):
    path = EXAMPLES / f"{name}.non"
    assert dumps(load(path)) == path.read_text()
