"""Words for messages, and users' text made safe to show."""

import unicodedata

_NOT_TEXT = {"Cc", "Cs", "Zl", "Zp"}  # control characters, surrogates and line breaks
_NOT_IN_XML = "\ufffe\uffff"
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def counted(number: int, noun: str) -> str:
    """As in "1 cell" or "2,000 cells"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: str, keep: str = "") -> str:
    """`text` with control characters spelled out, so that it cannot drive a terminal or break XML.

    Those in `keep` stay as they are.
    """
    if text.isprintable():
        return text
    spelled = {ord(char): ascii(char)[1:-1] for char in set(text) - set(keep) if _is_control(char)}
    return text.translate(spelled)


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in _NOT_TEXT
        or unicodedata.bidirectional(char) in _DIRECTION_OVERRIDES
        or char in _NOT_IN_XML
    )
