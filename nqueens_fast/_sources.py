"""Where the pieces of a recorded count came from."""

from collections.abc import Iterable
from dataclasses import dataclass

from _fastcore.progress import rough_time
from _fastcore.text import counted


@dataclass(frozen=True)
class Source:
    """The `pieces` that one run added to a checkpoint, and the `core_seconds` that they took.

    `date` is the run's start in UTC, and `cpu` is LLVM's name for the kind of processor. A run on a
    cluster is a source for each kind of worker. What the files do not tell is None: for pieces of
    checkpoint format 1, that is all but their number.
    """

    release: str | None
    cpu: str | None
    instruction_set: str | None
    date: str | None
    pieces: int
    core_seconds: float | None


def described(sources: Iterable[Source]) -> list[str]:
    """A sentence for each release and kind of machine."""
    alike: dict[str, list[Source]] = {}
    for source in sources:
        alike.setdefault(_origin(source), []).append(source)
    return [_sentence(origin, runs) for origin, runs in alike.items()]


def _origin(source: Source) -> str:
    if source.release:
        return f"fast-puzzles {source.release} on {source.cpu} with {source.instruction_set}"
    return "format 1, with no origin or time" if source.core_seconds is None else "an unknown run"


def _sentence(origin: str, runs: list[Source]) -> str:
    text = f"From {origin}: {counted(sum(run.pieces for run in runs), 'piece')}"
    if times := [run.core_seconds for run in runs if run.core_seconds is not None]:
        text += f" in {rough_time(sum(times))} of core time"
    if days := sorted({run.date.partition("T")[0] for run in runs if run.date}):
        when = f"on {days[0]}" if len(days) == 1 else f"from {days[0]} to {days[-1]}"
        text += f", by {counted(len(runs), 'run')} {when}"
    return f"{text}."
