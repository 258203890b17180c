"""Files for the tests of the readers. `SPELLINGS` all hold the puzzle `SMALL`."""

import json
from urllib.parse import quote

from tests.nonogram.samples import COLORED, SQUARE, WIDE

CLUE_FORMATS = ["non", "xml", "json", "csv", "nin", "mk", "cwd", "olsak", "pattern", "puzzlink"]
CLUE_FORMATS += ["jsonl", "dzn", "dzn-benchmarks", "ini", "lists"]
CLEAN = {
    **{format: (format, WIDE) for format in [*CLUE_FORMATS, "grid"]},
    **{format: (format, SQUARE) for format in ("tournament", "answers")},
    **{
        f"colored {format}": (format, COLORED)
        for format in ("non", "xml", "json", "olsak", "ini", "grid")
    },
}


def lines(text):
    return text.replace(" | ", "\n") + "\n"


def xml_clues(kind, *clues):
    body = "".join(
        "<line>" + "".join(f"<count>{n}</count>" for n in clue) + "</line>" for clue in clues
    )
    return f'<clues type="{kind}">{body}</clues>'


XML_CLUES = xml_clues("columns", [2], [1], [1]) + xml_clues("rows", [2], [1, 1])
PZPRV3 = "pzprv3/nonogram/2/3/. . 2 1 1 /. c2 # # + /1 1 . . . /"

SPELLINGS = [
    ("non", lines("width 3 | height 2 | rows | 2 | 1,1 | columns | 2 | 1 | 1")),
    ("non", lines("catalogue x | maxrule 2 | columns 3 | 2 | 1 | 1 |  | rows 2 | 2 |  | 1 1")),
    ("non", lines("rows | 2 | 1,1 |  | columns | 2 | 1 | 1")),
    ("non", lines("width 3 | height 2 | goal 110 | 101")),
    ("non", lines("width 3 | height 2 | rows | 2 | 1,1 | columns | 2 | 1 | 1 | saved 1????0")),
    ("xml", f"<puzzleset><puzzle>{XML_CLUES}</puzzle></puzzleset>"),
    (
        "xml",
        "<puzzleset><puzzle><solution><image>|XX.|\n|X.X|</image></solution></puzzle></puzzleset>",
    ),
    ("olsak", lines("any title | : rows | 2 | 1 1 | : columns | 2 | 1 | 1 | : end")),
    ("olsak", lines(": |    2 |    1 1 | :----- | 2 | 1 | 1")),
    ("mk", lines("2 3 | 2 | 1 1 | # | 2 | 1 | 1")),
    ("nin", lines("3 2 | 2 | 1 1 | 2 | 1 | 1")),
    ("nin", lines("3 2 |  | # rows: | 2 | 1 1 |  | # columns: | 2 | 1 | 1")),
    ("cwd", lines("2 | 3 | 2 | 1 1 |  | 2 | 1 | 1")),
    ("cwd", lines("2 |  | 3 | 2 | 1 1 |  | 2 | 1 | 1")),
    ("mk", lines('sep=, | "A title", | "", | "2","3" | "2" | "1","1" | "#" | "2" | "1" | "1"')),
    ("puzzlink", "https://puzz.link/p?nonogram/3/2/2112g11"),
    ("puzzlink", "http://pzv.jp/p.html?nonogram/v:/3/2/2112g11"),
    ("puzzlink", "https://puzz.link/p?nonogram_play/3/2/2112g11"),
    ("puzzlink", "https://puzz.link/p?type=editor&nonogram/3/2/2112g11/#top"),
    ("puzzlink", "https://puzz.link/p?nonogram%2F3%2F2%2F2112g11&from=mail"),
    ("puzzlink", "http://indi.s58.xrea.com/nonogram/sa/q.html?/3/2/2112g11"),
    ("puzzlink", "http://www.kanpen.net/nonogram.html?pzpr=3/2/2112g11"),
    ("puzzlink", "https://puzz.link/p?type=player&" + quote(PZPRV3)),
    ("puzzlink", "https://puzz.link/p?v:/" + PZPRV3),
    ("puzzlink", PZPRV3),
    ("puzzlink", PZPRV3.replace("/", "\n")),
    ("json", lines("[[2], [1, 1]] | [[2], [1], [1]]")),
    ("json", lines("[[0, 2], [1, 1]], | [[2], [1], [1]]")),
    ("ini", lines("[clues] | columns = |     2, 1, 1 | rows = |     2 |     1 1")),
    (
        "ini",
        lines("# a | [clues] | rows=2 ; top |  |   # b |   '1 1', | columns: 2,1,1 | [colors]"),
    ),
    (
        "dzn",
        lines(
            "% rows = 9; | rows = 2; row_rule_len = 2; | row_rules = array2d(1..rows, 1..2, [0,2,"
            " | 1,1,]); /* ; */ int: cols = 3; col_rule_len = 2; col_rules = [|2,0|1,0|1,0|]"
        ),
    ),
    (
        "dzn",
        lines("X = 3; Y = 2; maxlen = 3; | rows = [|1,1,-1|1,0,1|]; | cols = ")
        + "[|1, 1, -1\n|1, -1, -1\n|1, -1, -1\n|];",
    ),
    ("pattern", "3x2:2/1/1/2/1.1"),
    ("pattern", "https://example.org/js/pattern.html#3x2%3A2/1/1/2/1.1"),
    ("json", '{"rows": [[2], [1, 1]], "columns": [[2], [1], [1]], "version": 7}'),
    ("json", '{"ver": [[2], [1, 1]], "hor": [[2], [1], [1]]}'),
    (
        "json",
        '{"RowCount": 2, "RowConstraints": [[0, 2], [1, 1]], "ColumnConstraints": [[2], [1], [1]]}',
    ),
    ("json", '{"rows": [[[1, 2]], [[1, 1], [1, 1]]], "cols": [[[1, 2]], [[1, 1]], [[1, 1]]]}'),
    ("json", json.dumps({"data": {"one": {"problem": "2 3\n2\n1\n1\n2\n1 1"}}})),
    ("csv", lines("2,1,1 | #### | 2 | 1,1")),
    ("csv", lines("sep=; | ;;2;1;1 | ;2;;; | 1;1;;;")),
    ("csv", lines("2E+00,1.0E+00,1 | #### | 2 | 1,1")),
    ("grid", lines("##. | #.#")),
    ("grid", lines("110 | 101")),
    ("grid", lines("XX- | X-X")),
    ("grid", lines("## | # #")),
    ("grid", lines("1,1,0, | 1,0,1, | ,,,")),
    ("grid", lines("1.000e+00 1.000e+00 0.000e+00 | 1.000e+00 0.000e+00 1.000e+00")),
    ("grid", lines("1,1,-1 | 1,-1,1")),
    ("grid", lines("1.000e+00 1.000e+00 -1.000e+00 | 1.000e+00 -1.000e+00 1.000e+00")),
    ("grid", lines("⬛⬛⬜ | ⬛⬜⬛")),
    ("pbm", lines("P1 | 3 2 | 1 1 0 | 1 0 1")),
    ("pbm", b"P4\n3 2\n\xc0\xa0"),
]
