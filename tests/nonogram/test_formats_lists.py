"""Two lists of clues, and clue sheets, as people write them. Knot is in all the examples."""

import io
import json
import textwrap

import numpy as np
import pytest
from hypothesis import assume, given, strategies as st
from hypothesis.extra.numpy import arrays

from nonogram_fast import FormatError, Puzzle, load, loads
from tests.nonogram.sample_files import lines
from tests.nonogram.samples import SMALL, drawn

KNOT = drawn("###.#/#..##/##.../.#.##")
ROWS = "3 1 | 1 2 | 2 | 1 2"
COLUMNS = "3 | 1 2 | 1 | 1 1 | 2 1"
SHEET = ",,3,2,1,1,1 | 3,1,,,,, | 1,2,,x,x,, | ,2,#,,,,? | 1,2,,,,,"


def labeled(clues, label):
    return " | ".join(label.format(*each) for each in enumerate(clues.split(" | "), 1))


def read(text, name=""):
    file = io.StringIO(text)
    file.name = name
    return load(file)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{ROWS} | {sign} | {COLUMNS}" for sign in ("", "&", "----", "####", "// more", ",,")),
        f"* a note | {ROWS} |  | % another | {COLUMNS} | # |  | ",
        f"# columns | {COLUMNS} | # rows | {ROWS}",
        f"Rows | {ROWS} | Column clues | {COLUMNS}",
        f"Rows,, | {labeled(ROWS, '{},{},')} | Columns,, | {labeled(COLUMNS, '{},{},')}",
        f"Knot; easy,,,1,,1,2 | {SHEET}",
        f"DOWN | {COLUMNS} |  | ACROSS | {ROWS}",
        f"Rows (top to bottom): | {ROWS} | Clues for the columns | ===== | {COLUMNS}",
        f"Rows: | {labeled(ROWS, '{}. {}')} | Columns: | {labeled(COLUMNS, '{}) {}')}",
        f"{labeled(COLUMNS, '  Column {}: [{}]')} | {labeled(ROWS, 'row {},{}')}",
        f"{labeled(ROWS, '{}: {}')} | {labeled(COLUMNS, '{}: {}')}",
        f"Across | {labeled(ROWS, '{} {}')} | Down | {labeled(COLUMNS, '{} {}')}",
        f"width: 5 | height: 4 | rows: | {labeled(ROWS, '- [{1}]')} | cols: | - 3 | - 1 2"
        " | - 1 | - 1 1 | - 2 1",
        *(f"{size} | {ROWS} | {COLUMNS}" for size in ("4 5", "5 4", "5 | 4", "5x4", "4 × 5")),
        f"4 | {ROWS} |  | 5 | {COLUMNS}",
        "rows = [[3, 1], [1, 2], [2], [1, 2]] | cols = [3, '1 2', (1,), (1, 1), [2, 1]]",
        "const rowClues = [ | [3, | 1], // top | [1,2],[2],[1,2], | ]; | "
        "col_clues = [[3],[1,2],[1],[1,1],[2,1]]  # left to right",
        "Row clues: | [[3,1],[1,2],[2],[1,2]] | Column clues: | [[3],[1,2],[1],[1,1],[2,1]]",
        '#,Down,Across | 1,3,"3,1" | 2,"1,2","1,2" | 3,1,2 | 4,"1,1","1,2" | 5,"2,1",',
        "Rows;;Columns; | 3;1;3; | 1;2;1;2 | 2;;1; | 1;2;1;1 | ;;2;1",
        "3 1\t3 | 1 2\t1 2 | 2\t1 | 1 2\t1 1 | \t2 1",
        f"Knot,,,1,,1,2 | {SHEET}",
        json.dumps({"size": {"rows": 4}, "data": {"rows": KNOT.rows, "cols": KNOT.columns}}),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_ways_to_write_it(text, name):
    assert read(lines(text), name) == KNOT


def test_titles():
    assert loads(lines(f"Knot |  | 5x4 | Across | {ROWS} | Down | {COLUMNS}")).title == "Knot"
    assert loads(lines(f"* a note | {ROWS} | & | {COLUMNS}")).title == ""
    puzzle = loads(lines("Hook 2,,1, | ,2,1,1 | 3,x,,■ | 2,,,"))
    assert (puzzle.title, puzzle.shape, puzzle.givens) == ("Hook 2", (2, 3), None)


def test_nested_clues_count_before_a_half_done_grid():
    clues = {"rows": KNOT.rows, "columns": KNOT.columns}
    game = {"name": "Knot", "clues": clues, "solution": np.eye(4, 5, dtype=int).tolist()}
    assert (loads(json.dumps(game)), loads(json.dumps(game)).title) == (KNOT, "Knot")


def test_a_mistyped_puzzle_with_headings_is_read_for_its_diagnosis():
    assert loads(lines(f"Across | 31 | 1 2 | 2 | 1 2 | Down | {COLUMNS}")).rows[0] == (31,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{ROWS} | {COLUMNS}", "no heading, .* parts the 9 clues"),
        (f"5 | {COLUMNS} | {ROWS}", "totals of 5 rows by 3 columns differ"),
        (f"{ROWS} |  |  | {COLUMNS}", "line 6: .* is this blank line an empty clue"),
        (f"{ROWS} | # a | 0 | # b | {COLUMNS}", "as 4 rows by 6 columns and as 5 rows by 5"),
        (f"{ROWS} | & | {COLUMNS} | & | {ROWS}", "line 11: .* a third list"),
        (f"Vertical | {ROWS} | Horizontal | {COLUMNS}", "not 'Horizontal'"),
        ("Across | 3 1, 1 2, 2, 1 2 | Down | 3, 1 2, 1, 1 1, 2 1", "as 1 row by 1 column"),
        (f"Across | - | {ROWS} | Down | {COLUMNS}", "line 2: .* not '-'"),
        (f"Across | 1: 3 1 | 3: 2 | Down | {COLUMNS}", "line 3: expected clue 2, not 3"),
        (f"Across | 1: 3 | 1 | Down | {COLUMNS}", "line 3: this clue has no number"),
        ("givens = [[1]] | rows = [[1]] | columns = [[1]]", "line 1: expected"),
        (f"Knot,,,1,,1,2 | {SHEET.replace(',2,#', ',z,#')}", "cell B5: .* not 'z'"),
        (f"sep=, | Knot,,,1,,1,2 | {SHEET.replace('x,x', 'x,1')}", "line 5: cell E4: '1' is no"),
        (f"Knot,,,1,,1,2 | {SHEET} | ,,,x", "cell D7: 'x' is no mark"),
        ("Rows,Columns | 1,1 | ,1 | 1,", "cell A3: is this an empty clue"),
        ("Rows,Sum,Columns | 1,1,1", "cell B1: 'Sum' is a third heading"),
        ("1," * 27 + "z | #### | 1", "cell AB1"),
        ('{"a": {"rows": [], "cols": []}, "b": {"rows": [], "cols": []}}', "both 'a' and 'b'"),
    ],
)
def test_what_is_unclear_is_named(text, message):
    with pytest.raises(FormatError, match=message):
        read(lines(text), "a.csv" if "cell" in message else "")


def test_the_simplest_way_is_one():
    with pytest.raises(FormatError) as caught:
        loads("Dear reader")
    _, _, example = str(caught.value).split("\n", 2)
    assert loads(textwrap.dedent(example)) == SMALL


PLANTED = arrays(np.bool_, st.tuples(st.integers(1, 7), st.integers(2, 7))).map(Puzzle.from_grid)
HEADINGS = [
    ("Rows", "Columns"),
    ("Across:", "Down:"),
    ("# rows", "# cols"),
    ("Row clues", "[cols]"),
]
LABELS = ["", "", "", "{1}: ", "{1}. ", "{0} {1}: "]
SIZES = ["", "", "{0} {1}", "{1} {0}", "{0}\n{1}", "{1}\n{0}", "{1}x{0}"]


@st.composite
def dialects(draw):
    """A puzzle as two lists, and whether they are named, so that nothing can be unclear."""
    puzzle = draw(PLANTED)

    def one_of(*choices):
        return draw(st.sampled_from(choices))

    between = one_of(" ", " ", ",", ", ", "\t", ";")
    label = one_of(*LABELS)
    headings = one_of(("", ""), ("", ""), ("", ""), *HEADINGS)
    lists = [
        [heading] * bool(heading)
        + [
            label.format(word, number) + (between.join(map(str, clue)) or "0")
            for number, clue in enumerate(clues, 1)
        ]
        for word, heading, clues in zip(
            ("Row", "Column"), headings, (puzzle.rows, puzzle.columns), strict=True
        )
    ]
    is_named = headings[0][:1] not in ("", "#") or "{0}" in label
    if is_named and draw(st.booleans()):
        lists.reverse()
    parting = one_of([], [""], [""], ["&"], ["#"], ["---"], ["// next"], ["", "* next"])
    size = one_of(*SIZES).format(*puzzle.shape)
    assume(parting or size or label or headings[0])  # or else it may be a file of another format
    above = one_of([], ["My puzzle"], ["My puzzle", ""], ["# note"]) + size.splitlines()
    text = [*above, *lists[0], *parting, *lists[1], *one_of([], [""])]
    end = one_of("\n", "\r\n", "\r", " \n", ",,\n")
    case = one_of(str, str.upper, str.lower)
    return puzzle, case(end.join(text) + end), is_named


@given(dialects())
def test_a_planted_puzzle_reads_back_as_itself_or_is_refused(written):
    puzzle, text, is_clear = written
    try:
        assert loads(text) == puzzle
    except FormatError:
        assert not is_clear


@given(PLANTED, st.sampled_from(",;\t"), st.sampled_from(["", "Knot 2"]), st.data())
def test_a_started_sheet_reads_back(puzzle, delimiter, title, data):
    assume(any(max(clue, default=0) > 1 for clue in puzzle.rows))  # or it may be a picture
    rows, columns = ([clue or (0,) for clue in side] for side in (puzzle.rows, puzzle.columns))
    indent, depth = max(map(len, rows)), max(map(len, columns))
    table = np.full((depth + puzzle.height, indent + puzzle.width + 1), "", object)
    marks = st.sampled_from(["", "x", "#", ".", "⬛"])
    table[depth:, indent:-1] = data.draw(arrays(object, puzzle.shape, elements=marks))
    table[0, 0] = title
    for row, clue in enumerate(rows, depth):
        table[row, indent - len(clue) : indent] = clue
    for column, clue in enumerate(columns, indent):
        table[depth - len(clue) : depth, column] = clue
    text = "".join(delimiter.join(map(str, record)) + "\n" for record in table)
    assert read(text, "a.csv") == puzzle
