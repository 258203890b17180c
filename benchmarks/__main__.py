"""`python -m benchmarks [run] | report | compare`."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from _fastcore import command
from _fastcore.files import write_atomically
from benchmarks import runs
from benchmarks.plots import plots
from benchmarks.report import comparison, report as tables

SUITE = Path(__file__).parent
LATEST = Path(".benchmarks", "latest")

app = command.application("Time the solvers, and write tables and plots.")
Output = Annotated[Path, typer.Option(help="The folder for the report and its plots.")]


@app.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def run(context: typer.Context, output: Output = LATEST) -> None:
    """Run the suite, save it as run.json and write its report. This is the default command.

    Other options go to pytest. docs/benchmarking.md lists the suite's own.
    """
    output.mkdir(parents=True, exist_ok=True)
    # A run that measures nothing must not replace the one that is saved here.
    draft = output / "unfinished.json"
    options = [
        f"--config-file={SUITE.parent / 'pyproject.toml'}",
        f"--benchmark-json={draft}",
        "--benchmark-quiet",
        "--quiet",
        "--tb=line",
    ]
    try:
        status = _pytest(*options, *context.args)
        if draft.exists() and draft.stat().st_size:
            saved = draft.replace(output / "run.json")
            report([saved], output)
    finally:
        draft.unlink(missing_ok=True)
    raise typer.Exit(status)


def _pytest(*options: str) -> int:
    process = subprocess.Popen([sys.executable, "-m", "pytest", SUITE, *options])
    try:
        return process.wait()
    finally:
        process.wait()  # Ctrl-C reaches pytest too, which needs a moment to end its workers


@app.command()
def report(saved: list[Path], output: Output = LATEST) -> None:
    """Write one report from one or more saved runs."""
    merged = runs.load(*saved)
    pictures = plots(merged)
    text = tables(merged, pictures)
    output.mkdir(parents=True, exist_ok=True)
    for name, content in pictures.items():
        write_atomically(output / name, content)
    write_atomically(output / "report.md", text.encode())
    print(f"The report is {output / 'report.md'}")


@app.command()
def compare(before: Path, after: Path) -> None:
    """Print the figures of two saved runs side by side."""
    print(comparison(runs.load(before), runs.load(after)), end="")


if __name__ == "__main__":
    if len(sys.argv) == 1 or sys.argv[1] not in ("run", "report", "compare", "--help"):
        sys.argv.insert(1, "run")
    command.run(app, "python -m benchmarks")
