"""Refusing, before any search, a batch of boards that would not fit in memory."""

import contextlib
import math
import os
from pathlib import Path

from nqueens_fast._boards.rules import SquareArray, allowed_columns

_GROWTH = 2.44  # n! / 2.44^n is within 15% of TOTAL from n = 15 to 20, where memory runs out
_DESCENTS = 50_000  # few reach the last row; these take some 10 ms
_ASSUMED_MEMORY = 16 * 10**9  # bytes, where the system does not tell


def check_room_to_list(
    n: int, placed: SquareArray, barred: SquareArray, unique: bool, limit: int | None
) -> None:
    """Raise `ValueError` if the solutions of a position are expected to be too many."""
    bytes_each = 2 * n  # the batches and their concatenation exist together
    boards = math.factorial(n - len(placed)) / _GROWTH ** (n - len(placed))
    if unique and not len(placed):
        boards /= 8
    most = math.inf if limit is None else limit
    if (len(placed) or len(barred)) and bytes_each * min(boards, most) > _memory():
        from nqueens_fast._boards.completions import search_sizes

        boards = search_sizes(allowed_columns(n, placed, barred), _DESCENTS)[-1]
    advice = "Use iter_solutions, which streams them, or give a smaller limit"
    check_room(bytes_each * min(boards, most), f"these solutions for n = {n}", advice)


def check_room(needed: float, what: str, advice: str) -> None:
    """Raise `ValueError` unless there is memory for so many bytes."""
    memory = _memory()
    if needed > memory:
        raise ValueError(
            f"{what} need about {needed / 1e9:,.0f} GB, "
            f"and there are {memory / 1e9:,.1f} GB of memory. {advice}"
        )


def _memory() -> int:
    """The bytes of memory that the machine or container has."""
    sizes = []
    with contextlib.suppress(AttributeError, ValueError, OSError):
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with contextlib.suppress(ValueError, OSError):
            sizes.append(int(Path("/sys/fs/cgroup", name).read_text(encoding="ascii")))
    return min((size for size in sizes if size > 0), default=_ASSUMED_MEMORY)
