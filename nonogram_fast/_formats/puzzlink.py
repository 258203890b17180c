"""puzz.link addresses.

`https://puzz.link/p?nonogram/3/2/2112g11` has the width, the height and the clues. Each column has
ceil(height / 2) slots, and then each row ceil(width / 2), counted from the grid outward. A slot is
a hexadecimal digit, or `-` and two digits. The letters g to z stand for 1 to 20 unused slots.

The site's parser takes any host, `type=editor&` and the like after the `?`, `nonogram_edit` and
`nonogram_play`, two older sites' addresses, and a saved file with slashes for its line ends.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from nonogram_fast._formats.clues import read_number, read_size, total
from nonogram_fast._formats.errors import FormatError, quote, unsupported
from nonogram_fast._formats.format import Format, Match, one_by_one
from nonogram_fast._formats.links import read_links
from nonogram_fast._formats.parts import puzzle_from_clues
from nonogram_fast._formats.source import Source
from nonogram_fast._model import MAX_SIDE, Puzzle

_ADDRESS = "https://puzz.link/p?nonogram"
_START = re.compile(
    r"""(?: ^[ \t]*+ | \? (?:\w++=\w*+&)*+ ) (?:v:[^/]*+/)? (?=pzprv[0-9.]*+/nonogram/)
      | (?: ^[ \t]*+ | \? (?:\w++=\w*+&)*+ ) (?:v:[^/]*+/)? nonogram (?:_edit|_play)? /
      | /nonogram/s[ac]/[\w.]*+\?/?           # the PUZ-PRE applet
      | /nonogram\.html\?pzpr=                 # Kanpen
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SAVED_FILE = re.compile(r"\s*+pzprv[0-9.]*+[ \t]*+\nnonogram[ \t]*+\n", re.IGNORECASE)
_SAVED_HEADER = 4  # lines
_FIELDS = re.compile(
    r"(?:[^0-9/][^/]*+/)*+"  # options, such as v:/
    r"(?P<width>[0-9]++)/(?P<height>[0-9]++)(?:/(?P<slots>[^/]*+)/?)?"
)
_CODE = re.compile(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.", re.DOTALL)
_UNUSED_RUNS = "ghijklmnopqrstuvwxyz"
_LONGEST_RUN = len(_UNUSED_RUNS)
_LONGEST_BLOCK = 255  # the site writes longer ones, but cannot read them


def _match(source: Source) -> Match:
    if "nonogram" not in source.head.lower():
        return Match.NO
    lines = unquote(source.head).split("\n")
    first_words = (line.split()[0].strip("\"'<>") for line in lines if line.strip())
    is_address = any(map(_START.search, first_words))
    return Match.SURE if is_address or _SAVED_FILE.match(source.head) else Match.NO


def _read(source: Source) -> Iterator[Puzzle]:
    if _SAVED_FILE.match(source.head):
        return iter([_read_saved([line.text for line in source.lines() if line.text])])
    return read_links(source, _START, _read_address, f"{_ADDRESS}/3/2/2112g11")


def _read_saved(lines: Sequence[str]) -> Puzzle:
    """The site's own file: `pzprv3`, `nonogram`, the height, the width, then the board's lines."""
    if len(lines) < _SAVED_HEADER:
        raise FormatError("expected the height and the width after pzprv3/nonogram/")
    height = read_size(lines[2], "height")
    width = read_size(lines[3], "width")
    top = (height + 1) // 2
    left = (width + 1) // 2
    board = [line.split(None, left + width) for line in lines[_SAVED_HEADER:][: top + height]]
    if len(board) < top + height or any(len(words) != left + width for words in board):
        raise FormatError(f"expected a board of {top + height} lines with {left + width} entries")
    columns = [[words[left + column] for words in board[:top]] for column in range(width)]
    rows = [words[:left] for words in board[top:]]
    return puzzle_from_clues(list(map(_saved_clue, rows)), list(map(_saved_clue, columns)))


def _saved_clue(words: Sequence[str]) -> list[int]:
    """A period is an unused slot, and `c` marks a number that the player has ticked off."""
    if "-2" in words:
        raise unsupported("blotted clues", "-2 hides a block's length")
    lengths = [read_number(word.removeprefix("c")) for word in words if word != "."]
    return list(filter(None, lengths))


def _capacities(width: int, height: int) -> list[int]:
    """The number of slots of each column and then of each row."""
    return [(height + 1) // 2] * width + [(width + 1) // 2] * height


def _read_address(text: str) -> Puzzle:
    text = text.lower().partition("&")[0]
    if text.startswith("pzprv"):
        return _read_saved(text.replace("_", " ").split("/", _SAVED_HEADER + 2 * MAX_SIDE))
    fields = _FIELDS.fullmatch(text.partition("#")[0])
    if fields is None:
        raise FormatError(f"expected width/height/clues after nonogram/, not {quote(text)}")
    width = read_size(fields["width"], "width")
    height = read_size(fields["height"], "height")
    slots = _read_slots(fields["slots"] or "")
    capacities = _capacities(width, height)
    groups = [list(itertools.islice(slots, capacity)) for capacity in capacities]
    clues = [[length for length in reversed(group) if length] for group in groups]
    columns, rows = clues[:width], clues[width:]
    ends_early = len(groups[-1]) < capacities[-1]
    if ends_early and total(columns) > total(rows):
        raise FormatError("the address ends before the row clues do; is it cut short?")
    leftover = list(itertools.islice(slots, _LONGEST_RUN + 1))
    if any(leftover) or len(leftover) > _LONGEST_RUN:
        grid = f"a grid {width} wide and {height} high"
        raise FormatError(f"there are more clues than {grid} has room for")
    return puzzle_from_clues(rows, columns)


def _read_slots(text: str) -> Iterator[int]:
    """The number in each slot; 0 for an unused one."""
    for found in _CODE.finditer(text):
        code = found[0]
        if code == ".":
            raise unsupported("blotted clues", "a period hides a block's length")
        if len(code) > 1 or code in "0123456789abcdef":
            yield int(code.lstrip("+-"), 16)
        elif code in _UNUSED_RUNS:
            yield from [0] * (_UNUSED_RUNS.index(code) + 1)
        else:
            raise FormatError(f"{quote(code)} has no meaning in the clues of an address")


def _write(puzzle: Puzzle) -> list[str]:
    codes = []
    for is_used, run in itertools.groupby(_slots_of(puzzle), bool):
        if is_used:
            codes += [f"{length:x}" if length < 16 else f"-{length:02x}" for length in run]
        else:
            codes.append(_unused_run_text(len(list(run))))
    return [f"{_ADDRESS}/{puzzle.width}/{puzzle.height}/{''.join(codes)}"]


def _slots_of(puzzle: Puzzle) -> Iterator[int]:
    clues = (*puzzle.column_blocks, *puzzle.row_blocks)
    for blocks, capacity in zip(clues, _capacities(puzzle.width, puzzle.height), strict=True):
        lengths = [length for length, _ in blocks]
        if len(lengths) > capacity or max(lengths, default=0) > _LONGEST_BLOCK:
            limit = f"puzz.link holds blocks of up to {_LONGEST_BLOCK} cells"
            raise FormatError(f"{limit}, and only as many as fit a line")
        yield from reversed(lengths)
        yield from [0] * (capacity - len(lengths))


def _unused_run_text(slots: int) -> str:
    longest_runs, rest = divmod(slots, _LONGEST_RUN)
    last_run = _UNUSED_RUNS[rest - 1] if rest else ""
    return _UNUSED_RUNS[-1] * longest_runs + last_run


PUZZLINK = Format("puzzlink", match=_match, read=_read, write=one_by_one(_write), many=True)
