"""One puzzle's text as statements: a keyword, its value, and the lines up to the next keyword.

Statements may come in any order, and any word that starts a line is a keyword. There are two
exceptions: a declared color's name starts a clue, and letters go on with an unfinished picture.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nonogram_fast._formats.colors import read_color
from nonogram_fast._formats.source import Source
from nonogram_fast._formats.text import TextLine, is_comment

DETAIL_OF = {
    "title": "title",
    "by": "author",
    "copyright": "copyright",
    "license": "license",
    "description": "description",
}
SIZE_OF = {"rows": "height", "columns": "width"}
PICTURES = {"goal", "givens", "saved"}
KEYWORDS = {*DETAIL_OF, *SIZE_OF, *SIZE_OF.values(), *PICTURES, "color", "background"}

_SYNONYMS = {"author": "by", "cols": "columns", "colour": "color", "licence": "license"}
_KEYWORD_LINE = re.compile(
    r'\n[ \t"]*+(?P<word>[A-Za-z]'
    r'(?:[A-Za-z_-]++|[\w.-]++(?="?[ \t:=]++\S)))"?'  # without a value, "a0a" is a picture's row
    r'(?:[ \t]*+(?P<colon>[:=])|(?![^\s",;]))[ \t]*+(?P<value>.*+)'
)


class Statement(NamedTuple):
    keyword: str
    value: str
    """As it was written, if it is a detail."""
    line: int
    body: Source


def read_statements(source: Source) -> list[Statement]:
    source.check_line_count()
    openings = list(_openings(source))
    stops = [found.start() for _, found in openings[1:]] + [len(source.text)]
    statements = []
    line = source.first_line
    counted = 0
    # Positions in `found` are one too high, so its end is where the next line starts.
    for (keyword, found), stop in zip(openings, stops, strict=False):
        line += source.text.count("\n", counted, found.start())
        counted = found.start()
        text = source.raw if keyword in DETAIL_OF else source.text
        value = text[found.start("value") - 1 : found.end() - 1].strip()
        statements.append(Statement(keyword, value, line, source.part(found.end(), stop, line + 1)))
    return statements


def _openings(source: Source) -> Iterator[tuple[str, re.Match[str]]]:
    """Each keyword, and its line. A pattern that starts with a line end is twice as fast."""
    color_words = {"black"}
    in_picture = False
    previous_end = 0
    for found in _KEYWORD_LINE.finditer("\n" + source.text):
        keyword = _keyword(found)
        if in_picture and keyword not in KEYWORDS:
            since = found.string[previous_end : found.start() + 1]
            previous_end = found.start()
            in_picture = "\n\n" not in since and '"\n' not in since and not found["value"].strip()
            if in_picture:
                continue
        if keyword in color_words:
            continue
        if keyword == "color":
            color_words.update(set(found["value"].lower().split()[:1]) - KEYWORDS)
        in_picture = keyword in PICTURES
        previous_end = found.start("value") + 1  # after any opening quote
        yield keyword, found


def _keyword(found: re.Match[str]) -> str:
    word = found["word"].lower()
    return _SYNONYMS.get(word, word)


def is_statement(line: TextLine) -> bool:
    """Whether a line at the top is more than a heading, even one such as "Rows of tulips".

    Keywords are in lower case. A word with capitals is one only if its value has the right form.
    """
    found = _KEYWORD_LINE.match("\n" + line.text)
    if found is None or is_comment(line):
        return False
    keyword = _keyword(found)
    value = found["value"].strip(" \t,;")
    words = value.split()
    if keyword in SIZE_OF or keyword in SIZE_OF.values():
        return len(words) < 2 or any(map(str.isdigit, value))
    if found["word"].islower() or keyword in DETAIL_OF or keyword in ("catalogue", "maxrule"):
        return True
    if keyword in ("color", "background"):
        return len(words) < 2 or len(words[0]) == 1 or read_color(words[1]) is not None
    if keyword in PICTURES:
        return not value.replace(" ", "").isalpha()
    return bool(found["colon"]) or value.startswith('"')
