"""The sliced kernel's programs, built once and shared by the threads of one count."""

import dataclasses
import math
import threading

import numpy as np
from numpy.typing import NDArray

from _fastcore.threads import StopFlag
from nqueens_fast._counting.costs import PROGRAM_BYTES
from nqueens_fast._kernels.program import MOST_PROBES, SECTIONS, Programs, Workbench, build_programs
from nqueens_fast._kernels.quarter import COLUMNS, Words


@dataclasses.dataclass
class _Entry:
    lock: threading.Lock = dataclasses.field(default_factory=threading.Lock)
    programs: Programs | None = None
    size: int = 0


class Library:
    """Pieces that follow each other use the same odd rows, so the latest programs are kept."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: dict[tuple[int, bytes], _Entry] = {}

    def programs(
        self, color: int, rows: Words, depth: int, line_of: NDArray[np.uint16], bench: Workbench, stop: StopFlag
    ) -> Programs:
        """The programs for a color's probing `rows`. They are incomplete if `stop` was raised."""
        key = color, np.int64(rows.shape[1]).tobytes() + rows.tobytes()
        with self._lock:
            if key not in self._entries:
                while len(self._entries) > 1 and sum(entry.size for entry in self._entries.values()) > PROGRAM_BYTES:
                    del self._entries[next(iter(self._entries))]
            entry = self._entries.setdefault(key, _Entry())
        with entry.lock:
            if entry.programs is None:
                programs = _build(rows, depth, line_of, bench, stop)
                if stop[0]:
                    return programs
                entry.programs, entry.size = programs, 4 * int(programs.marks.max())
            return entry.programs


def _build(rows: Words, depth: int, line_of: NDArray[np.uint16], bench: Workbench, stop: StopFlag) -> Programs:
    columns = int(np.bitwise_or.reduce(rows & COLUMNS, axis=None)).bit_count()
    queens = rows.shape[1]
    # A guess that is too high costs untouched pages only. One that is too low costs a second attempt.
    share = 0.87 ** (queens - 1)
    while True:
        prefixes = len(rows) * math.perm(columns, depth)
        words = int(2 * share * len(rows) * math.perm(columns, queens)) + 100 * prefixes + 4 * MOST_PROBES
        programs = Programs(
            depth=depth,
            code=np.empty(min(words, 2**31 - 1 if share > 1 else int(share * 2**29)), np.uint32),
            marks=np.zeros(prefixes * SECTIONS + 1, np.int32),
            spans=np.zeros((len(rows), 2), np.int64),
            prefixes=np.empty(prefixes, np.int64),
        )
        if build_programs(programs, rows, line_of, bench, stop):
            return programs
        share *= 2
