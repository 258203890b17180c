"""Nothing is read by guesswork, nothing optional stops a puzzle, and what is written comes back."""

import io
import json

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.extra.numpy import arrays

from nonogram_fast import FormatError, Puzzle, dump, dumps, load, load_all, loads
from nonogram_fast._formats import registry, source
from nonogram_fast._formats.writing import check_room
from tests.nonogram.sample_files import XML_CLUES, lines, xml_clues
from tests.nonogram.samples import COLORED, EXAMPLES, SMALL, SQUARE, WIDE, drawn, picture
from tests.support import python

NON = "width 3 | height 2 | rows | 2 | 1,1 | columns | 2 | 1 | 1"
RED_BLUE = "rows | 1a,1b | columns | 1a | 1b"


def test_a_color_on_the_first_line_is_no_title():
    puzzle = loads(lines(f"color a red | color b blue | {RED_BLUE}"))
    assert (puzzle, puzzle.title) == (drawn("#2"), "")
    assert puzzle.palette == ("#ffffff", "#ff0000", "#0000ff")


@pytest.mark.parametrize("format", ["non", "nin", "mk", "cwd", "csv", "pattern", "puzzlink"])
def test_a_heading_is_the_title_and_a_comment_never_is(format):
    text = dumps(WIDE, format)
    for heading, title in [("# Note", ""), ("// Note | Rows of tulips", "Rows of tulips")]:
        puzzle = loads(lines(heading) + text)
        assert (puzzle, puzzle.title) == (WIDE, title)


@pytest.mark.parametrize(
    ("line", "title"),
    [
        *((title, title) for title in ("Goal keeper", "Color me happy", "rows of tulips", "1984")),
        *((line, "") for line in ("Background red", "COLOR A GOLDENROD", "Goal 110101", "Width 3")),
    ],
)
def test_a_line_that_starts_with_a_keyword_is_a_title_only_if_it_is_no_statement(line, title):
    puzzle = loads(lines(f"{line} | {NON}"))
    assert (puzzle, puzzle.title) == (SMALL, title)


@pytest.mark.parametrize(
    "keyword", ["difficulty 3", "unique", 'Source "a book"', "Stars: 2", "md5 0f", "dc.date=2"]
)
@pytest.mark.parametrize("text", [NON, NON.removeprefix("width 3 | height 2 | ")])
def test_an_unknown_keyword_may_stand_on_any_line(text, keyword):
    known = text.split(" | ")
    for place in range(len(known) + 1):
        puzzle = loads("\n".join([*known[:place], keyword, *known[place:]]))
        assert (puzzle, puzzle.title) == (SMALL, "")


@pytest.mark.parametrize(
    "text",
    [
        f"{NON} | goal 110101 | saved 1????? | goal 000000 | saved ?????? | width 3",
        f"{NON} | solution | 110 | 101",
        ": | 2 | 1 1 | : | 2 | 1 | 1 | : end | 2 versions exist | : thanks | 2024 | :",
        f"background papayawhip | color a red | color a blue | {NON}",
        f"<puzzle><title>a</title><title>b</title><difficulty/>{XML_CLUES}</puzzle>",
        f'<puzzle><color name="black" char="X">darkish</color>{XML_CLUES}</puzzle>',
        '{"note": 1, "note": 2, "rows": [[2], [1, 1]], "cols": [[2], [1], [1]]}',
        '{"palette": ["paper", "ink"], "rows": [[2], [1, 1]], "cols": [[2], [1], [1]]}',
        "[about] | by = me | [clues] | stars = 2 | rows = 2, 1 1 | columns = 2, 1, 1 | [about]",
    ],
)
def test_what_is_optional_never_stops_a_puzzle(text):
    assert loads(lines(text)) == SMALL


def test_an_unknown_display_color_gets_a_default_and_a_comment_in_olsak_is_no_title():
    heading = "The colors: |  | #d | r:* black | m:% goldenrod"
    puzzle = loads(lines(f"{heading} | : | 1r 1m | : | 1r | 1m"))
    assert (puzzle, puzzle.title, len(set(puzzle.palette))) == (drawn("#2"), "", 3)


@pytest.mark.parametrize("sign", ',;"')
def test_a_color_in_olsak_may_be_a_sign_that_otherwise_separates(sign):
    text = f"#d | 1:# black | {sign}:* blue | : | 1 2{sign} | : | 1 | 1{sign} | 1{sign}"
    assert loads(lines(text)) == drawn("#22")


def test_rows_of_a_picture_in_non_are_no_keywords():
    text = "width 3 | height 2 | color a #f00 | color b #00f | goal |  | a0b | b0a"
    assert loads(lines(text)) == drawn("#.2/2.#")


def beside_a_picture(format, grid):
    """The clues of `SQUARE` under names that no reader knows."""
    clues = {"across": SQUARE.rows, "down": SQUARE.columns}
    if format == "json":
        return json.dumps({"hints": clues, "solution": grid.tolist()})
    rows = ["".join("X" if cell > 0 else "." for cell in row) for row in grid]
    if format == "xml":
        unknown = "".join(xml_clues(name, *clues[name]) for name in clues)
        image = "".join(f"|{row}|" for row in rows)
        return f"<puzzle><hints>{unknown}</hints><solution>{image}</solution></puzzle>"
    numbers = [",".join(map(str, clue)) for clue in SQUARE.columns]
    return "\n".join(["width 5", "height 5", "hints", *numbers, f'goal "{"".join(rows)}"'])


@pytest.mark.parametrize("format", ["json", "xml", "non"])
def test_unknown_clues_never_give_way_to_another_picture(format):
    assert loads(beside_a_picture(format, SQUARE.goal)) == SQUARE
    with pytest.raises(FormatError, match="'hints' may hold clues"):
        loads(beside_a_picture(format, picture("##.##/...../###../...../.....")))


def test_a_picture_without_clues_keeps_its_givens():
    puzzle = loads('{"goal": [[1, 0], [0, 1]], "givens": [[1, 0], [0, 0]]}')
    assert puzzle.givens.tolist() == [[1, 0], [0, 0]]


def test_other_numbers_may_stand_beside_a_picture():
    others = {
        "size": [5, 5],
        "saved": np.eye(5, dtype=int).tolist(),
        "about": {"stars": 2, "version": "1.2.3", "date": "2024-11-12T10:11:12", "level": 4},
        "inks": [[255, 255, 255], [0, 0, 0], "#112233"],
    }
    assert loads(json.dumps({**others, "solution": SQUARE.goal.tolist()})) == SQUARE


@pytest.mark.parametrize("format", ["nin", "mk", "cwd", "csv"])
def test_totals_may_differ_only_if_the_extension_or_the_caller_chose_the_format(format, tmp_path):
    mistyped = Puzzle([[3], [1, 1]], SMALL.columns)
    text = dumps(mistyped, format)
    (tmp_path / f"a.{format}").write_text(text)
    assert load(tmp_path / f"a.{format}") == loads(text, format) == mistyped
    with pytest.raises(FormatError, match=f"reads as {format}, but then the totals"):
        loads(text)


def test_two_lists_are_clues_unless_they_are_pictures():
    assert loads(lines("[[1],[3],[1]] | [[1],[3],[1]]")) == drawn(".#./###/.#.")
    pictures = io.StringIO(lines("[[1,1,0],[1,0,1]] | [[1,0],[2,2]]"))
    assert load_all(pictures) == [SMALL, drawn("#./22")]


def test_puzzlekits_solution_is_the_goal():
    entry = {"problem": "2 3\n2\n1\n1\n2\n1 1", "solution": "2 3\nx x -\nx - x"}
    assert np.array_equal(loads(json.dumps({"data": {"one": entry}})).goal, SMALL.goal)


@pytest.mark.parametrize(
    "text",
    [
        "width: 3 | height: 2 | rows: |   - [2] |   - [1, 1]",
        "rows = 2 | row_rules = [ |   [0, 2], |   [1, 1]]",
        "int rules[1..2] = | [ |   [0, 2], |   [1, 1]];",
        "GRID Hook | ROWS | [ 2 ] | [ 1 1 ] | []",
        '3 | 2 | "2","1","1" | "2","1,1"',
        "Results | ------- | 12 of 14 were solved",
        "[package] | name = 3",
    ],
)
def test_a_file_that_no_format_claims_is_reported_as_such(text):
    with pytest.raises(FormatError, match=r"(?s)not a puzzle in a known format.*simplest way"):
        loads(lines(text))


def test_json_lines_have_one_object_a_line_and_the_arrays_of_old_still_open(tmp_path):
    path = tmp_path / "two.jsonl"
    puzzles = [SMALL.replace(title="a\u2028b\nc"), COLORED]
    dump(puzzles, path)
    assert [json.loads(line)["version"] for line in path.read_text().splitlines()] == [1, 1]
    assert load_all(path) == puzzles
    dump(puzzles, path, "json")
    assert load_all(path) == puzzles


EXTENSIONS = "non xml json jsonl g csv nin mk cwd taai pattern puzzlink dzn ini ans grid png pbm"
SIDES = st.sampled_from([1, 1, 2, 3, 7])


@st.composite
def any_puzzles(draw):
    """From a picture, with gaps among its colors, with given cells, or with any clues at all."""
    values = draw(st.sampled_from([[0, 1], [0, 1], [0, 1, 2], [0, 1, 3, 12, 30, 64]]))
    grid = draw(arrays(np.int8, st.tuples(SIDES, SIDES), elements=st.sampled_from(values)))
    puzzle = Puzzle.from_grid(grid)
    clue = st.lists(st.sampled_from([1, 2, 300, 2**31 - 1]), max_size=3)
    rows = draw(st.lists(clue, min_size=len(grid), max_size=len(grid)))
    others = [puzzle.replace(givens=grid), Puzzle(rows, puzzle.columns)]
    return draw(st.sampled_from([puzzle, puzzle, *others]))


@settings(max_examples=25)
@given(any_puzzles())
def test_what_dump_writes_load_gives_back(tmp_path_factory, puzzle):
    """Only what a format has no room for may be refused."""
    folder = tmp_path_factory.mktemp("dumped")
    is_plain = puzzle.colors == 1 and puzzle.goal is not None and puzzle.givens is None
    for extension in EXTENSIONS.split():
        path = folder / f"puzzle.{extension}"
        try:
            dump(puzzle, path)
        except FormatError:
            assert not path.exists()
            assert not is_plain or (extension == "taai" and puzzle.width != puzzle.height)
            assert extension != "json" or puzzle.goal is None
        else:
            assert load(path) == puzzle


@pytest.mark.parametrize(
    ("puzzle", "name", "message"),
    [
        (Puzzle.from_grid([[1, 12]]), "a.grid", "would not be read back the same"),
        (SQUARE.replace(givens=picture("#????" + "/?????" * 4)), "a.ans", "cannot hold given"),
        ([WIDE] * 100, "a.xml.gz", "larger than the limit"),
    ],
)
def test_dump_refuses_first(puzzle, name, message, tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 10_000)
    with pytest.raises(FormatError, match=message):
        dump(puzzle, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_set_of_more_than_64_mb_is_written_and_read_back(tmp_path):
    puzzles = [SMALL.replace(description="a" * 2**20)] * 65
    dump(puzzles, tmp_path / "set.jsonl")
    assert load_all(tmp_path / "set.jsonl") == puzzles


def test_a_set_that_no_file_holds_can_be_refused_by_a_sample():
    sample = Puzzle.from_grid(np.random.default_rng(0).random((200, 200)) < 0.8)
    check_room(sample, 800, registry.named("jsonl"))
    with pytest.raises(FormatError, match=r"8,000 such puzzles take about \d+ MB"):
        check_room(sample, 8000, registry.named("jsonl"))


def test_large_sheets_and_grids_of_many_colors_are_recognized():
    sheet = Puzzle([[1] * 500] * 80, [[1] * 40] * 1000)
    assert loads(dumps(sheet, "csv")) == sheet
    for shape in [(1, 26), (2, 13)]:
        grid = Puzzle.from_grid(np.arange(1, 27).reshape(shape))
        assert loads(dumps(grid, "grid")) == grid


def test_reading_one_format_imports_no_other():
    script = """if True:
        import sys, nonogram_fast
        nonogram_fast.load("examples/sailboat.non")
        others = "webpbn json_clues characters lists image olsak clue_sheet".split()
        print([name for name in others if f"nonogram_fast._formats.{name}" in sys.modules])
        print("bs4" in sys.modules)
    """
    assert python("-c", script, cwd=EXAMPLES.parent).stdout == "[]\nFalse\n"
