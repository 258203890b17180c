"""The tables of `count` and `symmetric`, which grow by a row for each size."""

import enum
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from _fastcore.files import check_destination, is_device, write_atomically
from _fastcore.progress import clock
from nqueens_fast._cli.notation import format_for


class Format(enum.StrEnum):
    text = "text"
    csv = "csv"
    jsonl = "jsonl"
    bfile = "bfile"  # of the OEIS: lines of n and one number


class Column(NamedTuple):
    key: str  # in `to_dict`
    title: str
    width: int
    b_file: str  # the name that the OEIS has for it


COUNT_COLUMNS = (
    Column("total", "Total", 23, "b000170.txt"),
    Column("unique", "Unique", 22, "b002562.txt"),
)
SYMMETRIC_COLUMNS = (
    Column("half_turn", "Half turn", 15, "b032522.txt"),
    Column("quarter_turn", "Quarter turn", 15, "b033148.txt"),
)

_FORMAT_OF_SUFFIX = {".txt": Format.text, ".csv": Format.csv, ".jsonl": Format.jsonl}
_B_FILE = re.compile(r"b\d{6}\.txt")


class Table:
    """Prints each row as it comes, or saves it to `output`. So a stop loses no finished row."""

    def __init__(
        self, columns: Sequence[Column], style: Format, output: Path | None = None
    ) -> None:
        self._columns = columns
        self._style = style
        self._output = output
        self._text = ""

    def add(self, row: dict[str, Any]) -> None:
        header, line = self._header_and_line(row)
        new = f"{header}\n{line}\n" if header and not self._text else f"{line}\n"
        self._text += new
        if self._output is None:
            print(new, end="", flush=True)
            return
        try:
            write_atomically(
                self._output, (new if is_device(self._output) else self._text).encode()
            )
        except OSError:
            print(self._text, end="")  # it may have taken days
            raise

    def _header_and_line(self, row: dict[str, Any]) -> tuple[str | None, str]:
        if self._style == Format.jsonl:
            return None, json.dumps(row)
        if self._style == Format.bfile:
            return None, f"{row['n']} {row[self._columns[0].key]}"
        if self._style == Format.csv:
            return ",".join(row), ",".join(str(round(number, 6)) for number in row.values())
        header, line = f"{'N':>2}", f"{row['n']:>2}"
        for key, title, width, _ in self._columns:
            header += f" {title:>{width}}"
            line += f" {row[key]:>{width}}"
        if "seconds" in row:
            header += "   hh:mm:ss.ms"
            line += f"  {clock(row['seconds'])}"
        return header, line


def planned_table(
    columns: Sequence[Column],
    sizes: list[int],
    style: Format | None,
    output: Path | None,
    key: str | None,
) -> Table:
    """The table that a command's options ask for. What cannot be written is refused now."""
    name = output.name.lower() if output else ""
    b_file = name if _B_FILE.fullmatch(name) else None
    style = style or (Format.bfile if b_file else format_for(output, _FORMAT_OF_SUFFIX))
    if style == Format.bfile:
        columns = [_listed(columns, key, b_file)]
        if sizes != list(range(sizes[0], sizes[-1] + 1)):
            raise ValueError("a b-file needs rising sizes without gaps, such as 1-18")
    elif key is not None:
        raise ValueError("--column chooses what a b-file lists, so it needs --format bfile")
    if output:
        check_destination(output)
    return Table(columns, style, output)


def _listed(columns: Sequence[Column], key: str | None, b_file: str | None) -> Column:
    """The column of a b-file: the first that fits both --column and the file's name."""
    for column in columns:
        if key in (None, column.key) and b_file in (None, column.b_file):
            return column
    choices = " or ".join(f"{column.key} ({column.b_file})" for column in columns)
    asked = " in ".join(filter(None, [key, b_file]))
    raise ValueError(f"this command's b-files are of {choices}, not {asked}")
