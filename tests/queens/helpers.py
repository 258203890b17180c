"""What several test modules need: the command, false checkpoints, and Jupyter's pictures."""

import zlib
from pathlib import Path

from typer.testing import CliRunner

from nqueens_fast._cli import application

RELEASED = Path(__file__).parent / "checkpoints"
SVG = "{http://www.w3.org/2000/svg}"


def run(*arguments):
    """Invoke a subcommand. An error is left in the result's `exception`."""
    words = list(map(str, arguments))
    return CliRunner().invoke(application(words), words, env={"COLUMNS": "80"})


def falsify(path, n, start, change):
    """Change the first record that has this start, as a faulty worker would. Return its line."""
    lines = path.read_text().splitlines()
    index = next(index for index, line in enumerate(lines) if line.startswith(start))
    name, value, run, seconds, _ = lines[index].rsplit(" ", 4)
    text = f"{name} {int(value) + change} {run} {seconds}"
    lines[index] = f"{text} {zlib.crc32(text.encode(), n):08x}"
    path.write_text("\n".join(lines) + "\n")
    return index + 1


def in_notebook(value):
    from IPython.core.formatters import DisplayFormatter

    return DisplayFormatter().format(value)[0].get("image/svg+xml")
