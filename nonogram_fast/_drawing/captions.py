"""Users' text in a picture: without control characters, and wrapped.

Widths are in the columns of a terminal, of which a Chinese or Japanese character takes two.
"""

from rich.cells import cell_len

from _fastcore.text import printable

_ELLIPSIS = "..."


def as_strip(text: str) -> str:
    """`text` without line breaks, and safe to show."""
    return printable(" ".join(text.split()))


def wrapped(text: str, width: int, most: int) -> list[str]:
    """At `most` so many safe strips of at most `width` columns. Line breaks are kept."""
    enough = text[: 2 * width * most]  # a file's title can have megabytes
    paragraphs = filter(None, map(as_strip, enough.splitlines()))
    strips = [strip for paragraph in paragraphs for strip in _folded(paragraph, width)]
    if len(strips) <= most:
        return strips
    *whole, last = strips[:most]
    return [*whole, last[: -len(_ELLIPSIS)] + _ELLIPSIS]


def _folded(paragraph: str, width: int) -> list[str]:
    if cell_len(paragraph) <= width:  # most do, which saves the imports
        return [paragraph]
    from rich.console import Console
    from rich.text import Text

    strips = [strip.plain.strip() for strip in Text(paragraph).wrap(Console(), width)]
    return [strip for strip in strips if strip]
