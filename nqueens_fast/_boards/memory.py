"""Refusing, before any search, a batch of boards that would not fit in memory."""

import contextlib
import math
from pathlib import Path

from nqueens_fast._boards.rules import SquareArray, allowed_columns

_GROWTH = 2.44  # n! / 2.44^n is within 15% of TOTAL from n = 15 to 20, where memory runs out
_DESCENTS = 50_000  # few reach the last row; these take some 10 ms
_ALWAYS_FITS = 10**8  # bytes: so few are not worth the import of psutil


def check_room_to_list(
    n: int, placed: SquareArray, barred: SquareArray, unique: bool, limit: int | None
) -> None:
    """Raise `ValueError` if the solutions of a position are expected to be too many."""
    bytes_each = 2 * n  # the batches and their concatenation exist together
    boards = math.factorial(n - len(placed)) / _GROWTH ** (n - len(placed))
    if unique and not len(placed):
        boards /= 8
    most = math.inf if limit is None else limit
    if (len(placed) or len(barred)) and bytes_each * min(boards, most) > _ALWAYS_FITS:
        from nqueens_fast._kernels.knuth import level_sizes

        boards = level_sizes(allowed_columns(n, placed, barred), _DESCENTS)[-1]
    advice = "Use iter_solutions, which streams them, or give a smaller limit"
    check_room(bytes_each * min(boards, most), f"these solutions for n = {n}", advice)


def check_room(needed: float, what: str, advice: str) -> None:
    """Raise `ValueError` unless there is memory for so many bytes."""
    if needed <= _ALWAYS_FITS:
        return
    memory = _memory()
    if needed > memory:
        raise ValueError(
            f"{what} need about {needed / 1e9:,.0f} GB, "
            f"and there are {memory / 1e9:,.1f} GB of memory. {advice}"
        )


def _memory() -> int:
    """The bytes that the machine has, or the container, of which psutil knows nothing."""
    import psutil

    sizes = [psutil.virtual_memory().total]
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with contextlib.suppress(ValueError, OSError):
            sizes.append(int(Path("/sys/fs/cgroup", name).read_bytes()))
    return min(sizes)
