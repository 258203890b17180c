"""`nonogram-fast explain`."""

import dataclasses
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

import nonogram_fast as nonograms
from _fastcore import command
from _fastcore.budget import Budget
from _fastcore.checks import seconds
from _fastcore.progress import progress_bar
from nonogram_fast._cli.inputs import (
    EncodingOption,
    Entry,
    FileArgument,
    FormatOption,
    NumberOption,
    or_standard_input,
    read_entries,
    read_puzzle,
)
from nonogram_fast._cli.outputs import destination, one_ctrl_c_postponed, print_json
from nonogram_fast._cli.reports import brief_diagnosis, fail_unless_answered, origin
from nonogram_fast._drawing.animation import animate, check_gif
from nonogram_fast._drawing.drawing import CELL_SIZES
from nonogram_fast._drawing.terminal import show
from nonogram_fast._drawing.view import View
from nonogram_fast._explaining.explanation import Explanation, why_no_step
from nonogram_fast._explaining.moves import first_grid
from nonogram_fast._explaining.phrases import sentence
from nonogram_fast._formats.player_grid import load_player_grid
from nonogram_fast._model import Contradiction, Grid, Puzzle, Status


def explain(
    file: FileArgument = None,
    grid: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Go on from your own grid: a line a row, with # filled, x crossed, . unknown.",
        ),
    ] = None,
    hint: Annotated[bool, typer.Option("--hint", help="Give only the next step.")] = False,
    as_json: Annotated[
        bool,
        typer.Option("--json", help="Print one JSON object a line for each puzzle of the file."),
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the steps as an animated .gif.")
    ] = None,
    delay: Annotated[
        float, typer.Option(metavar="S", help="Show each step of the GIF for S seconds.")
    ] = 1.5,
    cell_size: Annotated[
        int | None,
        typer.Option(
            metavar="PIXELS",
            min=CELL_SIZES[0],
            max=CELL_SIZES[1],
            help="The side of a cell in the GIF.",
        ),
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="S", help="Give up on a puzzle after S seconds.")
    ] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    number: NumberOption = None,
) -> None:
    """Solve a puzzle step by step as a person would, and rate it from 1 to 5 stars.

    The exit status is 1 if the puzzle is impossible, your grid has a mistake, or time runs out.
    """
    seconds(timeout)
    if output is not None and hint:
        raise ValueError("give --hint or --output, not both")
    (file,) = or_standard_input(None if file is None else [file])
    destination(output, [file] if grid is None else [file, str(grid)])
    if as_json and grid is None and output is None:
        entries = read_entries(file, format, number, encoding=encoding)
        if len(entries) > 1:
            _explain_each(entries, hint, timeout)
            return
        puzzle = entries[0].puzzle
    else:
        puzzle = read_puzzle(file, format, number, None, encoding)
    cells = None if grid is None else load_player_grid(grid, puzzle, encoding)
    printer = _Printer(as_json, timeout)
    if hint:
        printer.hint(puzzle, cells)
        return
    if output is not None:
        check_gif(puzzle, output, delay, cell_size)

    def deliver(explanation: Explanation) -> None:
        if output is not None:
            with one_ctrl_c_postponed():
                animate(explanation, output, delay=delay, cell_size=cell_size, progress=True)
        printer.explanation(explanation, with_steps=output is None)

    _explain(puzzle, cells, timeout, deliver)


def _explain_each(entries: Sequence[Entry], hint: bool, timeout: float | None) -> None:
    """Print a line of JSON for each puzzle, whatever becomes of it."""
    with progress_bar("Explaining", len(entries), progress=True) as advance:
        for entry in entries:
            printer = _Printer(as_json=True, timeout=timeout, origin=origin(entry))
            try:
                if hint:
                    printer.hint(entry.puzzle, None)
                else:
                    _explain(entry.puzzle, None, timeout, printer.explanation)
            except (ValueError, MemoryError) as error:
                command.complain(f"{entry.name}: {error}")
                print_json(origin(entry) | {"error": str(error)})
            advance(1)


def _explain(
    puzzle: Puzzle,
    cells: Grid | None,
    timeout: float | None,
    deliver: Callable[[Explanation], None],
) -> None:
    """Deliver the explanation, or at Ctrl-C the steps so far."""
    from nonogram_fast._explaining.explainer import Explainer

    explainer = Explainer(puzzle, cells)
    try:
        explanation = explainer.explanation(Budget(timeout))
    except KeyboardInterrupt:
        if explainer.steps:
            deliver(explainer.stopped("it was interrupted"))
        raise
    fail_unless_answered(explanation.status)
    deliver(explanation)


@dataclasses.dataclass(frozen=True)
class _Printer:
    as_json: bool
    timeout: float | None
    origin: dict[str, str | int] = dataclasses.field(default_factory=dict)
    """The first keys of the JSON object, for a puzzle that is one of several."""

    def explanation(self, explanation: Explanation, with_steps: bool = True) -> None:
        puzzle = explanation.puzzle
        is_impossible = explanation.status == Status.IMPOSSIBLE
        diagnosis = brief_diagnosis(puzzle, self.timeout) if is_impossible else None
        if self.as_json:
            findings = {"diagnosis": diagnosis.to_dict() if diagnosis else None}
            print_json(self.origin | explanation.to_dict() | findings)
            return
        print(explanation if with_steps else explanation._ending)
        if diagnosis:
            print(diagnosis)
        elif with_steps and explanation.steps:
            show(View(puzzle, explanation.grid, numbered=True))

    def hint(self, puzzle: Puzzle, cells: Grid | None) -> None:
        """Print the next step, or why there is none."""
        step = None
        try:
            step = nonograms.hint(puzzle, cells, timeout=self.timeout)
        except (Contradiction, TimeoutError) as error:
            message = sentence(str(error))
            command.fail()
        else:
            message = step.sentence if step else why_no_step(first_grid(puzzle, cells))
        if self.as_json:
            print_json(self.origin | {"step": step.to_dict() if step else None, "message": message})
        else:
            print(message)
