"""Files with one puzzle a line, as an address or a game id. A line of words above is its title."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from nonogram_fast._formats.errors import FormatError, located, quote
from nonogram_fast._formats.source import MAX_PUZZLES, Source
from nonogram_fast._formats.text import TextLine, has_no_letters, is_comment, title_in
from nonogram_fast._model import Puzzle

_SLASHES_OF_A_LINK = 3
"""A line with so many is a damaged link, and must not pass for a title."""


def read_links(
    source: Source, start: re.Pattern[str], read: Callable[[str], Puzzle], example: str
) -> Iterator[Puzzle]:
    """A puzzle for each line in which `start` is found. `read` gets what follows it."""
    expected = f"expected a puzzle such as {example}"
    heading: list[TextLine] = []
    for line in source.lines(MAX_PUZZLES):
        if not line.text or is_comment(line):
            continue
        text = unquote(line.text).strip("\"'<>")
        if found := start.search(text):
            with located(line.number):
                puzzle = read(text[found.end() :])
            yield puzzle.replace(title=title_in(heading)) if heading else puzzle
            heading = []
        elif has_no_letters(line) or line.text.count("/") >= _SLASHES_OF_A_LINK:
            raise FormatError(f"{expected}, not {quote(line.text)}", line.number)
        else:
            heading.append(line)
    if heading:
        cause = f"{expected}, on one line, not {quote(title_in(heading))}"
        raise FormatError(cause, heading[0].number)
