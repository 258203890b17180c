"""What `solve --count` does and prints."""

import contextlib
import sys
from collections.abc import Sequence

from _fastcore import command
from _fastcore.budget import Budget
from _fastcore.text import counted
from _fastcore.threads import run_tasks
from nonogram_fast._cli.inputs import Entry
from nonogram_fast._cli.reports import identity, in_order, print_json
from nonogram_fast._search.counting import count_all


def print_counts(
    entries: Sequence[Entry], unread: int, timeout: float | None, threads: int, as_json: bool
) -> int:
    """Print each puzzle's number of solutions, and return the exit status."""

    def count(index: int, within: Budget) -> tuple[int | None, str]:
        """The number, or else the reason that it is not known."""
        try:
            return count_all(entries[index].puzzle, None, Budget(timeout, within=within)), ""
        except TimeoutError as error:
            return None, str(error)

    sys.set_int_max_str_digits(0)  # a count can have more than Python's 4,300
    finished = run_tasks(count, range(len(entries)), min(threads, len(entries)))
    all_solvable = True
    with contextlib.closing(in_order(finished, len(entries), "Counting")) as counts:
        for entry, (number, reason) in zip(entries, counts, strict=True):
            all_solvable &= bool(number)
            if as_json:
                print_json({**identity(entry), "count": number, "reason": reason})
            else:
                prefix = f"{entry.name}: " if len(entries) + unread > 1 else ""
                answer = f"stopped: {reason}" if number is None else counted(number, "solution")
                print(prefix + answer)
            sys.stdout.flush()
    if unread:
        return command.BAD_INPUT
    return command.ANSWERED if all_solvable else command.UNANSWERED
