"""The `nonogram-fast` command."""

from _fastcore import command
from nonogram_fast._cli import convert, explain, make, render, solve

app = command.application("Solve, convert, draw, explain and make nonograms.")
for _part in (solve, convert, render, explain, make):
    for _name, _function in _part.COMMANDS.items():
        app.command(_name)(_function)


def main() -> None:
    command.run(app, "nonogram-fast")
