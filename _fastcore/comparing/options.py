"""What the two `bench` commands share: their options, and how they end."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from _fastcore.command import INTERRUPTED, complain, fail
from _fastcore.comparing.comparison import Comparison, checked_suffix
from _fastcore.comparing.problems import ERROR, WRONG
from _fastcore.comparing.solvers import TWIN, Catalog, Source, by_label
from _fastcore.files import check_destination

TIMEOUT = 10.0
REPEAT = 3

_SOLVER = typer.Option(
    "--solver",
    metavar="NAME|LABEL=SOURCE",
    help="Time only these: a variant, reference:VARIANT for its plain-Python twin, "
    "a function as file.py:name, or a command with a placeholder. May be repeated.",
)
_TWINS = typer.Option("--twins", help="Time each variant's plain-Python twin too.")
_REPEAT = typer.Option(metavar="K", help="Take the best time of so many calls.")
_OUTPUT = typer.Option(
    "--output",
    "-o",
    metavar="FILE",
    help="Save the result as .csv, .json, .md, .svg or .png. May be repeated.",
)
_JSON = typer.Option("--json", help="Print one JSON object for each row.")

SolverOption: TypeAlias = Annotated[list[str] | None, _SOLVER]
TwinsOption: TypeAlias = Annotated[bool, _TWINS]
RepeatOption: TypeAlias = Annotated[int, _REPEAT]
OutputOption: TypeAlias = Annotated[list[Path] | None, _OUTPUT]
JsonOption: TypeAlias = Annotated[bool, _JSON]

# In `./peer --size={n}` and in `./peer {n} k=2`, what stands before the equals sign is no label.
_LABELED = re.compile(r"(?P<label>(?:(?! -)[^={])+)=(?P<source>.+)", re.DOTALL)
_NAMES = re.compile(r"[\w:-]+(, *[\w:-]+)+")


def parse_solvers(options: Iterable[str], twins: bool, catalog: Catalog) -> dict[str, Source]:
    """The sources that the `--solver` options name, by label."""
    labeled = []
    for option in options:
        for label, source in _labeled_sources(option):
            labeled.append((label, source))
            if twins and TWIN + source in catalog.named:
                labeled.append((TWIN + label, TWIN + source))
    return by_label(labeled)


def _labeled_sources(option: str) -> Iterator[tuple[str, str]]:
    if labeled := _LABELED.fullmatch(option):
        yield labeled["label"], labeled["source"]
    elif _NAMES.fullmatch(option):
        yield from ((name, name) for name in re.split(", *", option))
    else:
        yield option, option


def check_outputs(outputs: Sequence[Path], inputs: Sequence[str] = ()) -> None:
    """Refuse now what could not be saved after the work."""
    for path in outputs:
        checked_suffix(path)
        check_destination(path, inputs)


def report(compare: Callable[[], Comparison], outputs: Sequence[Path], as_json: bool) -> None:
    """Save a comparison, or what Ctrl-C leaves of it, and then print it.

    A wrong answer or an error shows in the exit status; a timeout does not.
    """
    try:
        comparison = compare()
    except KeyboardInterrupt as interrupt:
        if not interrupt.args:
            raise
        (comparison,) = interrupt.args
        fail(INTERRUPTED)
    if any(row["status"] in (WRONG, ERROR) for row in comparison.rows):
        fail()
    for path in outputs:
        try:
            comparison.save(path)
        except OSError as error:  # the other files and the tables still keep the result
            complain(error)
    print("\n".join(map(json.dumps, comparison.rows)) if as_json else comparison)
