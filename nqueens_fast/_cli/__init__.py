"""The `nqueens-fast` command."""

import re
import sys
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperCommand

from _fastcore import command


class _Subcommand(TyperCommand):
    """A negative size is told what is allowed, not that there is no option -3."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options = any(re.match(r"-\d", argument) for argument in args)
        return super().parse_args(ctx, args)


_SUBCOMMANDS = {
    "count": "nqueens_fast._cli.counting:count",
    "symmetric": "nqueens_fast._cli.counting:symmetric",
    "estimate": "nqueens_fast._cli.counting:estimate",
    "status": "nqueens_fast._cli.checkpoints:status",
    "merge": "nqueens_fast._cli.checkpoints:merge",
    "verify": "nqueens_fast._cli.checkpoints:verify",
    "list": "nqueens_fast._cli.boards:list_boards",
    "find": "nqueens_fast._cli.boards:find_board",
    "sample": "nqueens_fast._cli.statistics:sample",
    "by-square": "nqueens_fast._cli.statistics:by_square",
    "show": "nqueens_fast._cli.boards:show",
    "view": "nqueens_fast._cli.boards:view",
    "trace": "nqueens_fast._cli.trace:trace",
    "bench": "nqueens_fast._cli.bench:bench",
    "compile": "nqueens_fast._cli.compile:compile_kernels",
}


def application(arguments: Sequence[str] = ()) -> typer.Typer:
    app = command.application("Count, list and show N-Queens solutions.")
    command.add_subcommands(app, _SUBCOMMANDS, arguments, _Subcommand)
    return app


def main() -> None:
    command.run(application(sys.argv[1:]), "nqueens-fast")
