"""From bytes to text, for files that rarely say how they are encoded.

The order is fixed, since the few letters of a title are too little to guess by: the encoding that
the caller names, a byte-order mark, valid UTF-8, what an XML file declares, and Windows-1252.
"""

import contextlib
from collections.abc import Iterator

from nonogram_fast._formats.errors import FormatError, quote

ADVICE = "name the encoding, with encoding= or --encoding"


def decode(data: bytes, encoding: str | None) -> str:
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
