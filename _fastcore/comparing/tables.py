"""Tables of text, for the terminal, Markdown, HTML and CSV. Users' names stay text in each."""

import csv
import html
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from _fastcore.text import printable

_UNITS = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"))
_MARKUP = re.compile(r"[\\`*_\[\]|&$~]|<(?! )")
_FORMULA = re.compile(r"\s*[-=+@]")  # how a cell starts that a spreadsheet would run


class Table(NamedTuple):
    """The first `text_columns` are flush left, and the numbers after them flush right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1

    def text(self) -> str:
        lines = [list(map(printable, cells)) for cells in (self.header, *self.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(self._aligned(cells, widths) for cells in lines)

    def _aligned(self, cells: Sequence[str], widths: Sequence[int]) -> str:
        padded = []
        for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            padded.append(cell + padding if column < self.text_columns else padding + cell)
        return "  ".join(padded).rstrip()

    def markdown(self) -> str:
        rule = ["---"] * self.text_columns + ["--:"] * (len(self.header) - self.text_columns)
        lines = (" | ".join(map(escaped, cells)) for cells in (self.header, rule, *self.rows))
        return "\n".join(f"| {line} |" for line in lines)

    def html(self) -> str:
        head = self._html_row("th", self.header)
        body = "".join(self._html_row("td", cells) for cells in self.rows)
        # Jupyter would typeset what stands between dollar signs, without these classes.
        start = '<table class="tex2jax_ignore mathjax_ignore">'
        return f"{start}<thead>{head}</thead><tbody>{body}</tbody></table>"

    def _html_row(self, tag: str, cells: Sequence[str]) -> str:
        parts = []
        for column, cell in enumerate(cells):
            style = "text-align:" + ("left" if column < self.text_columns else "right")
            parts.append(f'<{tag} style="{style}">{html.escape(printable(cell))}</{tag}>')
        return f"<tr>{''.join(parts)}</tr>"


def escaped(text: str) -> str:
    """`text` on one line, with nothing that Markdown would act on."""
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """A text that looks like a formula gets an apostrophe in front, as in a spreadsheet."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)
    return buffer.getvalue()


def _inert(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text


def duration(seconds: float) -> str:
    """Three digits, in the largest unit of which it is at least one."""
    seconds = float(f"{seconds:.3g}")  # first, so that 0.9996 s is 1 s and not 1,000 ms
    size, symbol = next((unit for unit in _UNITS if seconds >= unit[0]), _UNITS[-1])
    return f"{seconds / size:,.12g} {symbol}"
