"""What the two commands share: exit statuses, and errors without tracebacks."""

import atexit
import errno
import gc
import os
import pkgutil
import signal
import sys
from collections.abc import Mapping, Sequence
from typing import Annotated, NoReturn

import typer
from typer.core import TyperCommand

from _fastcore import __version__, launch
from _fastcore.compiler import UnsupportedSetting, announce_compiling
from _fastcore.extras import MissingExtra
from _fastcore.progress import signs_of_life
from _fastcore.text import printable

ANSWERED = 0
UNANSWERED = 1
BAD_INPUT = 2
INTERRUPTED = launch.INTERRUPTED

_NO_ANSWER = (TimeoutError, ArithmeticError)
_BAD_INPUT = (ValueError, TypeError, OSError, MemoryError, MissingExtra, UnsupportedSetting)

# Numba brings many objects and no garbage. At Python's own threshold, collecting takes a fifth of
# a short run.
_ALLOCATIONS_PER_COLLECTION = 100_000

_worst_status = ANSWERED


def application(summary: str) -> typer.Typer:
    """An empty command for one run, to which subcommands are added."""
    global _worst_status
    _worst_status = ANSWERED
    app = typer.Typer(
        help=summary,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback(result_callback=_exit)(_root_options)
    return app


def add_subcommands(
    app: typer.Typer,
    functions: Mapping[str, str],
    arguments: Sequence[str],
    kind: type[TyperCommand] = TyperCommand,
) -> None:
    """Add subcommands, each given as "module:function".

    If `arguments` start with the name of one, the others are left out: they take time to import.
    """
    asked = [name for name in arguments[:1] if name in functions]
    for name in asked or functions:
        app.command(name, cls=kind)(pkgutil.resolve_name(functions[name]))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"fast-puzzles {__version__}")
        raise typer.Exit


_VERSION_OPTION = typer.Option(
    "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
)


def _root_options(version: Annotated[bool, _VERSION_OPTION] = False) -> None:
    """The options that come before a subcommand. Each acts through its own callback."""


def _exit(*_: object, **__: object) -> NoReturn:
    raise typer.Exit(_worst_status)


def fail(status: int = UNANSWERED) -> None:
    """Go on, but exit with `status` or worse. Call it before printing, which may end the run."""
    global _worst_status
    _worst_status = max(_worst_status, status)


def complain(error: BaseException | str, status: int = BAD_INPUT) -> None:
    """Fail, and say why on standard error."""
    fail(status)
    message = str(error) or type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    print("error:", printable(message, keep="\n"), file=sys.stderr)


def is_closed_pipe(error: BaseException | None) -> bool:
    """Whether `error` says that the reader of the output, such as `head`, has left."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)


def run(app: typer.Typer, name: str) -> NoReturn:
    """Run a command and exit. For bad input, subcommands raise `ValueError` or its like."""
    _prepare_process()
    try:
        launch.started()
        try:
            with signs_of_life(name):
                app(prog_name=name)
        finally:
            sys.stdout.flush()
    except BaseException as error:
        _exit_for(error)
    sys.exit(_worst_status)


def _prepare_process() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # finished work is saved then too
    announce_compiling()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")


def _exit_for(error: BaseException) -> NoReturn:
    """Typer turns some errors into `SystemExit`. `os._exit` neither flushes nor waits for LLVM."""
    is_exit = isinstance(error, SystemExit)
    if is_closed_pipe(error.__context__ if is_exit else error):
        os._exit(_worst_status)
    if isinstance(error, KeyboardInterrupt) or (is_exit and error.args == (INTERRUPTED,)):
        os._exit(INTERRUPTED)
    if not isinstance(error, _NO_ANSWER + _BAD_INPUT):
        raise error
    complain(error, UNANSWERED if isinstance(error, _NO_ANSWER) else BAD_INPUT)
    sys.exit(_worst_status)
