"""`nonogram-fast explain`."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any

import typer

import nonogram_fast as nonograms
from _fastcore import command
from _fastcore.budget import Budget
from _fastcore.checks import seconds
from nonogram_fast._cli.inputs import (
    EncodingOption,
    FileArgument,
    FormatOption,
    NumberOption,
    or_standard_input,
    read_puzzle,
)
from nonogram_fast._cli.outputs import destination, one_ctrl_c_postponed, print_json
from nonogram_fast._cli.reports import brief_diagnosis
from nonogram_fast._diagnosing.diagnosis import Diagnosis
from nonogram_fast._drawing.animation import animate, check_gif
from nonogram_fast._drawing.drawing import CELL_SIZES
from nonogram_fast._drawing.terminal import show
from nonogram_fast._drawing.view import View
from nonogram_fast._explaining.explanation import Explanation, why_no_step
from nonogram_fast._explaining.moves import first_grid
from nonogram_fast._explaining.phrases import sentence
from nonogram_fast._explaining.steps import Step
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
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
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
        float | None, typer.Option(metavar="S", help="Stop after S seconds.")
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
    puzzle = read_puzzle(file, format, number, None, encoding)
    cells = None if grid is None else load_player_grid(grid, puzzle, encoding)
    if hint:
        raise typer.Exit(_give_hint(puzzle, cells, timeout, as_json))
    if output is not None:
        check_gif(puzzle, output, delay, cell_size)
    from nonogram_fast._explaining.explainer import Explainer

    def deliver(explanation: Explanation) -> None:
        if output is not None:
            with one_ctrl_c_postponed():
                animate(explanation, output, delay=delay, cell_size=cell_size, progress=True)
        _report(explanation, timeout, as_json, with_steps=output is None)

    explainer = Explainer(puzzle, cells)
    try:
        explanation = explainer.explanation(Budget(timeout))
    except KeyboardInterrupt:
        if explainer.steps:
            deliver(explainer.stopped("it was interrupted"))
        raise
    deliver(explanation)
    if explanation.status in (Status.IMPOSSIBLE, Status.STOPPED):
        raise typer.Exit(command.UNANSWERED)


def _report(
    explanation: Explanation, timeout: float | None, as_json: bool, with_steps: bool
) -> None:
    puzzle = explanation.puzzle
    is_impossible = explanation.status == Status.IMPOSSIBLE
    diagnosis = brief_diagnosis(puzzle, timeout) if is_impossible else None
    if as_json:
        print_json(_record(explanation, diagnosis))
        return
    print(explanation if with_steps else explanation._ending)
    if diagnosis:
        print(diagnosis)
    elif with_steps and explanation.steps:
        show(View(puzzle, explanation.grid, numbered=True))


def _give_hint(puzzle: Puzzle, cells: Grid | None, timeout: float | None, as_json: bool) -> int:
    """Print the next step, or why there is none, and return the exit status."""
    step = None
    status = command.ANSWERED
    try:
        step = nonograms.hint(puzzle, cells, timeout=timeout)
    except (Contradiction, TimeoutError) as error:
        message = sentence(str(error))
        status = command.UNANSWERED
    else:
        message = step.sentence if step else why_no_step(first_grid(puzzle, cells))
    if as_json:
        print_json({"step": _step_record(step) if step else None, "message": message})
    else:
        print(message)
    return status


def _record(explanation: Explanation, diagnosis: Diagnosis | None) -> dict[str, Any]:
    return {
        "title": explanation.puzzle.title,
        "status": explanation.status,
        "stars": explanation.stars,
        "conclusion": explanation.conclusion,
        "steps": [_step_record(step) for step in explanation.steps],
        "grid": explanation.grid.tolist(),
        "diagnosis": diagnosis.to_dict() if diagnosis else None,
    }


def _step_record(step: Step) -> dict[str, Any]:
    return {
        "technique": step.technique,
        "stars": step.technique.stars,
        "line": dataclasses.asdict(step.line),
        "cells": step.cells,
        "values": step.values,
        "sentence": step.sentence,
    }
