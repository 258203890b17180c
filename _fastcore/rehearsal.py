"""Compiling ahead of time, by running a small job of each kind.

A kernel is compiled for the types that its wrapper passes, so a real call is the one way to get
just the code that later calls will ask for.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from _fastcore.progress import Progress, progress_bar

Job: TypeAlias = Callable[[], object]


def rehearse(jobs: Sequence[Job], progress: Progress) -> None:
    with progress_bar("Compiling", len(jobs), progress) as advance:
        for job in jobs:
            job()
            advance(1)
