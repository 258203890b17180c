"""What a reader is given: a file's tidied text, within the limits on its size.

The order of encodings is fixed, since the few letters of a title are too little to guess by: the
one that the caller names, a byte-order mark, valid UTF-8, what XML declares, and Windows-1252.
`split_title` sets aside the lines that people put above a puzzle.
"""

import contextlib
import gzip
import io
import itertools
import re
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nonogram_fast._formats.errors import FormatError, quote
from nonogram_fast._formats.text import TextLine, half_width, has_content, has_no_letters, title_in
from nonogram_fast._model import MAX_SIDE

MAX_BYTES = 256 * 2**20
MAX_LINES = 10 * MAX_SIDE
"""For one puzzle. The largest has 2,000 clues and a few pictures of 1,000 rows."""
MAX_PUZZLES = 1_000_000

_LONGEST_LINE = 4 * MAX_SIDE**2  # a line may hold a whole picture or puzzle
_HEAD_LENGTH = 2**16
"""Characters by which a format is recognized. Every format searches them, so more would cost."""

_GZIP_SIGNATURE = b"\x1f\x8b"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # ZIP, and the old Excel
_IMAGE_SIGNATURE = re.compile(
    rb"\x89PNG|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP"
    rb"|#define \w+_width"  # XBM
    rb"|P[1-6](?:(?:\s|#[^\r\n]*+)++[0-9]++){2}[\s#]"  # Netpbm, with any comments
    rb"|\xff\xd8\xff",  # JPEG, to be refused by name
    re.DOTALL,
)
_END_OF_FILE_MARK = "\x1a"  # from DOS
_MARKDOWN_FENCE = re.compile(r"\s*+```[\w-]*+[ \t]*+\n(?P<inside>.*\n)```\s*+", re.DOTALL)
_DELIMITER_HINT = re.compile(r'"?sep=.{0,8}\n', re.IGNORECASE)  # for Excel

_MAX_HEADING_LINES = 1000
_LONGEST_HEADING_LINE = 2**12

ADVICE = "name the encoding, with encoding= or --encoding"


class Source(NamedTuple):
    """The text of a file, or a part of it. Every line ends in "\\n", except perhaps the last."""

    text: str
    """In half width: for syntax."""
    raw: str
    """As it was written, with each character in the same position: for titles."""
    first_line: int = 1
    image: bytes = b""
    """The content of an image, which has no text."""

    @property
    def head(self) -> str:
        """Enough of the text to recognize a format in a file of any size."""
        return self.text[:_HEAD_LENGTH]

    def opening(self) -> "Source":
        """The head as a source, with no more lines than one puzzle may have."""
        kept = self.head.split("\n", MAX_LINES)[:MAX_LINES]
        return self.part(0, len("\n".join(kept)), self.first_line)

    def part(self, start: int, stop: int, first_line: int) -> "Source":
        text = self.text[start:stop]
        raw = text if self.raw is self.text else self.raw[start:stop]
        return Source(text, raw, first_line)

    def from_line(self, number: int) -> "Source":
        rest = self.text.split("\n", number - self.first_line)[-1]
        return self.part(len(self.text) - len(rest), len(self.text), number)

    def with_text(self, text: str) -> "Source":
        """A rewritten form of this source, with the same lines."""
        return Source(half_width(text), text, self.first_line)

    def line_at(self, position: int) -> int:
        """The number of the line that has the character at `position`."""
        return self.first_line + self.text.count("\n", 0, position)

    def check_line_count(self, limit: int = MAX_LINES) -> None:
        if len(self.text) > limit and self.text.count("\n") > limit:
            cause = f"more than {limit:,} lines are too many for this format"
            raise FormatError(cause, self.first_line + limit)

    def lines(self, limit: int = MAX_LINES) -> list[TextLine]:
        """Every line, blank ones too. There may be `limit` of them."""
        self.check_line_count(limit)
        pairs = zip(_split(self.text), _split(self.raw), strict=True)
        lines = []
        for number, (text, raw) in enumerate(pairs, self.first_line):
            if len(raw) > _LONGEST_LINE:
                cause = f"a line of more than {_LONGEST_LINE:,} characters is too long"
                raise FormatError(cause, number)
            lines.append(TextLine(number, text.strip(), raw))
        return lines

    def split(self, marker: re.Pattern[str]) -> Iterator[tuple[str, "Source"]]:
        """The parts between the lines that `marker` matches, each with the line before it.

        The first part comes with "". A marker starts with the line end before it, which makes the
        search several times as fast. So `found.end()` is where the next line starts in the text.
        """
        markers = list(itertools.islice(marker.finditer("\n" + self.text), MAX_PUZZLES + 1))
        check_puzzle_count(len(markers))
        opening = ""
        start = 0
        line = self.first_line
        for found in markers:
            yield opening, self.part(start, found.start(), line)
            opening = found[0].strip()
            line += self.text.count("\n", start, found.end() - 1) + 1
            start = found.end()
        yield opening, self.part(start, len(self.text), line)


def source_of(content: bytes | str, encoding: str | None, is_image: bool | None) -> Source:
    """A file's image or text, unpacked. If `is_image` is None, its first bytes tell."""
    check_encoding(encoding)
    content = _unpacked(content)
    _check_size(content)
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    if is_image or (is_image is None and _IMAGE_SIGNATURE.match(data)):
        return Source("", "", image=data)
    return tidied(content, encoding)


def _unpacked(content: str | bytes) -> str | bytes:
    if isinstance(content, str):
        return content
    if content.startswith(_WORKBOOK_SIGNATURES):
        advice = "save the sheet as CSV, or unpack the file"
        raise FormatError(f"this is a workbook or an archive; {advice}")
    if not content.startswith(_GZIP_SIGNATURE):
        return content
    if len(content) > MAX_BYTES:  # to be refused for its size, not as cut short
        return content
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise FormatError("the gzip archive is damaged or cut short") from None


def tidied(content: bytes | str, encoding: str | None = None) -> Source:
    """A file's text, without the marks of the program that saved it."""
    _check_size(content)
    raw = _decode(content, encoding) if isinstance(content, bytes) else content
    raw = raw.removeprefix("\ufeff").removesuffix(_END_OF_FILE_MARK)
    if "\r" in raw:
        raw = raw.replace("\r\n", "\n").replace("\r", "\n")
    source = Source(half_width(raw), raw)
    if "\0" in raw:
        cause = f"text has no zero bytes; if this is UTF-16, {ADVICE}"
        raise FormatError(cause, source.line_at(raw.index("\0")))
    if fence := _MARKDOWN_FENCE.fullmatch(source.text):
        source = source.part(*fence.span("inside"), source.line_at(fence.start("inside")))
    if hint := _DELIMITER_HINT.match(source.text):
        source = source.part(hint.end(), len(source.text), source.first_line + 1)
    return source


def _check_size(content: bytes | str) -> None:
    if len(content) > MAX_BYTES:
        raise FormatError(f"the input is larger than the limit of {MAX_BYTES // 2**20} MB")


def check_puzzle_count(count: int) -> None:
    if count > MAX_PUZZLES:
        raise FormatError(f"a file may hold at most {MAX_PUZZLES:,} puzzles")


def _split(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def split_title(
    source: Source, may_belong: Callable[[TextLine], bool] = has_no_letters
) -> tuple[str, Source]:
    """The title, and what follows the leading lines that cannot belong to the puzzle.

    Blank lines below the last of those are kept, and so is all of a source that has none.
    """
    heading = []
    start = 0
    for number in range(source.first_line, source.first_line + _MAX_HEADING_LINES):
        stop = source.text.find("\n", start) + 1 or len(source.text)
        if not 0 < stop - start <= _LONGEST_HEADING_LINE:
            break
        line = TextLine(number, source.text[start:stop].strip(), source.raw[start:stop])
        if has_content(line):
            if may_belong(line):
                break
            heading.append(line)
            rest_start = stop
        start = stop
    if not heading:
        return "", source
    return title_in(heading), source.part(rest_start, len(source.text), heading[-1].number + 1)


def _decode(data: bytes, encoding: str | None) -> str:
    """The text of a file, with any byte-order mark still at its start."""
    for name in [encoding] if encoding else _encodings(data):
        with contextlib.suppress(UnicodeError, LookupError):
            return data.decode(name)
    if encoding:
        raise FormatError(f"the text is not valid {encoding}")
    raise FormatError(f"this is not text in Unicode or Windows-1252; {ADVICE}")


def _encodings(data: bytes) -> Iterator[str]:
    """UTF-8 may go first, as no other mark is valid in it. That spares an import of 60 ms."""
    yield "utf-8"
    from bs4.dammit import EncodingDetector

    if marked := EncodingDetector(data).sniffed_encoding:
        yield marked
    else:
        yield from filter(None, [EncodingDetector.find_declared_encoding(data), "cp1252"])


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that is not that of a text encoding."""
    if encoding is None:
        return
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a name such as 'cp1251', not {type(encoding).__name__}")
    try:
        " ".encode(encoding)
    except (LookupError, ValueError):
        examples = "utf-8, cp1251 or gbk"
        raise ValueError(f"there is no encoding {quote(encoding)}; try {examples}") from None
