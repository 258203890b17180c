"""MiniZinc data: assignments such as `rows = 2;`, in one of two dialects.

In that of CSPLib's problem 12, which webpbn exports too, `row_rules` and `col_rules` are tables
with a clue a line, padded with 0. `rows` and `cols` count the clues, and `row_rule_len` and
`col_rule_len` are the tables' widths.

In that of the MiniZinc benchmarks, the tables are `rows` and `cols`, with `Y` and `X` lines of
`maxlen` entries. A clue is drawn as its shortest placement, padded with -1: 2 1 is `1, 1, 0, 1`.
"""

import re
from collections.abc import Iterator, Sequence

from nonogram_fast._formats.clues import read_number, read_size, without_padding
from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.parts import puzzle_from_clues
from nonogram_fast._formats.source import MAX_LINES, Source, split_title
from nonogram_fast._formats.text import TextLine
from nonogram_fast._model import MAX_SIDE, Block, Puzzle, blocks_of

_SIGNATURE = re.compile(
    r"\b(?:(?:row|col)_rules|rows|cols)\s*+=\s*+(?:array2d\s*+\(|\[\|)", re.IGNORECASE
)
_COMMENT = re.compile(r"%.*+|/\*(?s:.*?)(?:\*/|\Z)")
_ASSIGNMENT = re.compile(r"(?:[^=:]*+:)?\s*+(?P<name>\w++)\s*+=\s*+")
_TABLE = re.compile(
    r"array2d\s*+\([^\[]*+\[(?P<flat>[^\[\]|]*+)]\s*+\)|\[\|(?P<barred>[^\[\]]*)\|\s*+]",
    re.IGNORECASE,
)
_CELLS = {"1": 1, "0": 0, "-1": -1}


def _match(source: Source) -> Match:
    return Match.SURE if "=" in source.head and _SIGNATURE.search(source.head) else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    source.check_line_count()
    code = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source.text, MAX_LINES)
    _, body = split_title(source.with_text(code), lambda line: "=" in line.text)
    data = dict(_assignments(body))
    if "maxlen" in data and "row_rules" not in data:
        rows = _read_table(data, "rows", "y", "maxlen", is_drawn=True)
        columns = _read_table(data, "cols", "x", "maxlen", is_drawn=True)
    else:
        rows = _read_table(data, "row_rules", "rows", "row_rule_len", is_drawn=False)
        columns = _read_table(data, "col_rules", "cols", "col_rule_len", is_drawn=False)
    yield puzzle_from_clues(rows, columns)


def _assignments(source: Source) -> Iterator[tuple[str, TextLine]]:
    """Each name, in lower case. Other items, such as `include`, are passed over."""
    names = set()
    line = source.first_line
    for item in source.text.split(";", MAX_LINES):
        if found := _ASSIGNMENT.match(item):
            name = found["name"].lower()
            name_line = line + item.count("\n", 0, found.start("name"))
            if name in names:
                raise FormatError(f"{quote(name)} is assigned twice", name_line)
            names.add(name)
            yield name, TextLine(name_line, item[found.end() :].strip(), item)
        line += item.count("\n")


def _read_table(
    data: dict[str, TextLine], name: str, count: str, width: str, is_drawn: bool
) -> list[Sequence[Block]]:
    """The clues in the table `name`, which has `count` lines of `width` entries."""
    for needed in (name, count, width):
        if needed not in data:
            raise FormatError(f"expected an assignment to `{needed}`, which ends in a semicolon")
    lines = read_size(data[count].text, f"number `{count}`", data[count].number)
    entries = read_number(data[width].text, data[width].number)
    if entries > 2 * MAX_SIDE:
        raise FormatError(f"a clue has more than {MAX_SIDE:,} numbers", data[width].number)
    read_clue = _read_placement if is_drawn else _read_padded
    with located(data[name].number):
        return [read_clue(words) for words in _words(data[name].text, lines, entries)]


def _words(table: str, lines: int, entries: int) -> list[list[str]]:
    """The entries of each line of a table."""
    found = _TABLE.fullmatch(table)
    if found is None:
        raise FormatError("expected a table, array2d(..., [...]) or [| ... |], and a semicolon")
    if found["barred"] is None:
        words = _entries(found["flat"], lines * entries)
        return [words[line * entries : (line + 1) * entries] for line in range(lines)]
    texts = found["barred"].split("|", lines)
    if len(texts) != lines:
        raise FormatError(f"expected a table of {lines} lines, not {table.count('|') - 1:,}")
    return [_entries(text, entries) for text in texts]


def _entries(text: str, count: int) -> list[str]:
    words = text.replace(",", " ").split(None, count)
    if len(words) != count:
        found = "more" if len(words) > count else f"{len(words):,}"
        raise FormatError(f"the sizes call for {count:,} numbers here, but there are {found}")
    return words


def _read_padded(words: list[str]) -> Sequence[Block]:
    return without_padding([(read_number(word), 1) for word in words], None)


def _read_placement(words: list[str]) -> Sequence[Block]:
    if others := set(words) - _CELLS.keys():
        raise FormatError(f"beside `maxlen`, a clue has only 1, 0 and -1, not {quote(min(others))}")
    return blocks_of([_CELLS[word] for word in words if word != "-1"])


def _write(puzzle: Puzzle) -> Iterator[str]:
    for kind, clues in (("row", puzzle.row_blocks), ("col", puzzle.column_blocks)):
        width = max(1, *map(len, clues))
        table = [[0] * (width - len(clue)) + [length for length, _ in clue] for clue in clues]
        yield from [f"{kind}s = {len(clues)};", f"{kind}_rule_len = {width};"]
        yield f"{kind}_rules = array2d(1..{kind}s, 1..{kind}_rule_len, ["
        yield from [",\n".join(f"  {_listed(entries)}" for entries in table), "]);"]


def _write_benchmark(puzzle: Puzzle) -> Iterator[str]:
    rows = list(map(_shortest_placement, puzzle.row_blocks))
    columns = list(map(_shortest_placement, puzzle.column_blocks))
    width = max(map(len, rows + columns))
    yield from [f"X = {puzzle.width};", f"Y = {puzzle.height};", f"maxlen = {width};"]
    for name, placements in (("rows", rows), ("cols", columns)):
        table = [_listed(cells + [-1] * (width - len(cells))) for cells in placements]
        yield f"{name} = [|" + "\n        |".join([*table, "];"])


def _shortest_placement(blocks: Sequence[Block]) -> list[int]:
    if sum(length for length, _ in blocks) > MAX_SIDE:
        raise FormatError(f"this dialect draws each clue, and holds up to {MAX_SIDE:,} cells of it")
    cells = [cell for length, _ in blocks for cell in [1] * length + [0]]
    return cells[:-1] or [0]


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


DZN = Format("dzn", match=_match, read=_read, write=one_by_one(_write))
DZN_BENCHMARKS = DZN._replace(name="dzn-benchmarks", write=one_by_one(_write_benchmark))
