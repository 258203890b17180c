"""Lists and sentences. They count rows and columns from 1."""

import itertools
from collections.abc import Iterable, Sequence

from _fastcore.text import counted
from nonogram_fast._model import Square


def and_list(parts: Sequence[str]) -> str:
    """As in "a", "a and b" or "a, b and c"."""
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def clause_list(parts: Sequence[str]) -> str:
    """As `and_list`, but with a comma before the "and", for parts that have lists of their own."""
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])}, and {parts[-1]}"


def sentence(text: str) -> str:
    """`text` with a capital and a period."""
    return f"{text[0].upper()}{text[1:]}."


def stretches(places: Iterable[int]) -> list[range]:
    """Ascending numbers, grouped into ranges."""
    ranges: list[range] = []
    for place in places:
        if ranges and ranges[-1].stop == place:
            ranges[-1] = range(ranges[-1].start, place + 1)
        else:
            ranges.append(range(place, place + 1))
    return ranges


def place_list(noun: str, places: Iterable[int]) -> str:
    """As in "column 3" or "columns 1-4 and 7"."""
    ranges = stretches(places)
    if sum(map(len, ranges)) > 1:
        noun += "s"
    return f"{noun} {and_list([_from_to(stretch) for stretch in ranges])}"


def _from_to(places: range) -> str:
    first, last = places[0] + 1, places[-1] + 1
    return str(first) if first == last else f"{first}-{last}"


def square_list(squares: Sequence[Square], most_rows: int | None = None) -> str:
    """As in "row 1 (columns 2-3) and row 4 (column 1)", for squares in reading order."""
    parts = []
    for row, in_row in itertools.groupby(squares, lambda square: square[0]):
        columns = place_list("column", (column for _, column in in_row))
        parts.append(f"row {row + 1} ({columns})")
    if most_rows is not None and len(parts) > most_rows:
        parts[most_rows:] = [counted(len(parts) - most_rows, "more row")]
    return and_list(parts)
