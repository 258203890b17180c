"""The `nonogram-fast` command.

Each subcommand has a module of its name. They share `inputs` and `outputs`; `answers` and
`reports` are what `solve` writes and prints, and `made` is the same for `make`.
"""

import sys
from collections.abc import Sequence

import typer

from _fastcore import command

_SUBCOMMANDS = {
    "solve": "nonogram_fast._cli.solve:solve",
    "convert": "nonogram_fast._cli.convert:convert",
    "render": "nonogram_fast._cli.render:render",
    "explain": "nonogram_fast._cli.explain:explain",
    "make": "nonogram_fast._cli.make:make",
    "cnf": "nonogram_fast._cli.cnf:cnf",
    "bench": "nonogram_fast._cli.bench:bench",
    "compile": "nonogram_fast._cli.compile:compile_kernels",
}


def application(arguments: Sequence[str] = ()) -> typer.Typer:
    app = command.application("Solve, convert, draw, explain and make nonograms.")
    command.add_subcommands(app, _SUBCOMMANDS, arguments)
    return app


def main() -> None:
    command.run(application(sys.argv[1:]), "nonogram-fast")
