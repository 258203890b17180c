"""What several subcommands take: shared options, and the parsers of their text."""

import contextlib
import re
import reprlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from _fastcore.checks import whole_number
from _fastcore.text import counted
from nqueens_fast._boards.reading import MAX_LENGTH, Position, read_position
from nqueens_fast._counting.pieces import MAX_N
from nqueens_fast._runs.piece_index import Shard, checked_shard

Size = Annotated[int, typer.Argument(metavar="N", help="The size of the board.")]
Threads = Annotated[int | None, typer.Option(help="Threads to use.  [default: all cores]")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON: a line for each result.")]
Seed = Annotated[int, typer.Option(help="Chooses the sample. Equal seeds give equal ones.")]
Timeout = Annotated[float | None, typer.Option(help="Give up after this many seconds.")]

_BYTES_TO_READ = 4 * (MAX_LENGTH + 2)  # in any encoding, enough to know that it is too long
_SIZES = re.compile(r"\s*(?P<first>\d{1,30})\s*(?:(?:-|\.\.)\s*(?P<last>\d{1,30})\s*)?")
_SHARD = re.compile(r"(?P<number>\d{1,30})/(?P<of>\d{1,30})")


def parse_sizes(text: str) -> list[int]:
    """Sizes and ranges of them, between commas."""
    sizes: list[int] = []
    for part in text.split(","):
        found = _SIZES.fullmatch(part)
        if not found:
            raise ValueError(
                f"a size must be a whole number from 0 to {MAX_N}, "
                f"or a range such as 4-18, not {part!r}"
            )
        first = whole_number(int(found["first"]), "n", 0, MAX_N)
        last = whole_number(int(found["last"] or first), "n", 0, MAX_N)
        if first > last:
            raise ValueError(
                f"the range {first}-{last} is reversed: "
                f"write the smaller size first, as in {last}-{first}"
            )
        sizes += range(first, last + 1)
    return sizes


def parse_shard(text: str) -> Shard:
    found = _SHARD.fullmatch(text)
    if not found:
        raise ValueError(f"--shard must be I/K with I from 1 to K, such as 3/8, not {text!r}")
    return checked_shard(int(found["number"]), int(found["of"]))


def parse_numbers(text: str, option: str, example: str) -> list[int]:
    """Whole numbers between commas or spaces, perhaps in brackets, as `list` and Python write."""
    inside = text.strip().strip("[]()").strip()
    words = re.split(r"\s*,\s*|\s+", inside)
    if not all(re.fullmatch(r"-?[0-9]{1,18}", word) for word in words):
        given = reprlib.repr(text)
        raise ValueError(f"{option} takes whole numbers such as {example}, not {given}")
    return [int(word) for word in words]


def parse_squares(texts: list[str] | None, option: str) -> list[list[int]]:
    squares = [parse_numbers(text, option, "0,3") for text in texts or ()]
    for square in squares:
        if len(square) != 2:
            given = reprlib.repr(square)
            raise ValueError(f"{option} takes a row and a column, such as 0,3, not {given}")
    return squares


def load_position(file: Path, n: int | None) -> Position:
    """The position in a file, or for "-" on standard input. `n` is its size, if that was given."""
    from bs4 import UnicodeDammit

    is_piped = str(file) == "-"
    with contextlib.nullcontext(sys.stdin.buffer) if is_piped else file.open("rb") as stream:
        content = stream.read(_BYTES_TO_READ)
    text = content and UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    name = "standard input" if is_piped else file
    try:
        position = read_position(text or "")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if n not in (None, position.n):
        raise ValueError(f"{name}: the board has {counted(position.n, 'row')}, but N is {n}")
    return position
