"""The rows of a comparison, and the tables that sum them up.

A row is a dict with the keys solver, problem, status, seconds and solutions, then the library's
work counts, the reason, and last the *setting* that it was measured in. Problems that are sizes
are whole numbers, and others have names.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from _fastcore.comparing.problems import OK, STATUSES, TIMEOUT, Outcome
from _fastcore.comparing.tables import Table, duration

Row: TypeAlias = dict[str, Any]

MOST_LISTED = 40  # a larger set of puzzles shows its totals only
_SETTING = ("release", "cpu", "instruction_set", "threads", "date")
_COMMON_KEYS = ("solver", "problem", "status", "seconds", "solutions", "reason", *_SETTING)


def as_row(
    solver: str,
    problem: int | str,
    outcome: Outcome,
    work: Sequence[str],
    setting: Mapping[str, object],
) -> Row:
    """A work count that the solver does not report is None."""
    return {
        "solver": solver,
        "problem": problem,
        "status": outcome.status,
        "seconds": outcome.seconds,
        "solutions": outcome.solutions,
        **{name: outcome.work.get(name) for name in work},
        "reason": outcome.reason,
        **setting,
    }


def work_keys(rows: Sequence[Row]) -> list[str]:
    return [key for key in rows[0] if key not in _COMMON_KEYS]


def are_sizes(rows: Sequence[Row]) -> bool:
    return isinstance(rows[0]["problem"], int)


def grouped(rows: Iterable[Row], key: str) -> dict[Any, list[Row]]:
    """The rows with each value of `key`, in the order in which the values first occur."""
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups


def tables(rows: Sequence[Row]) -> Iterator[Table]:
    """Times and work by size, or totals and times by puzzle. Then what went wrong."""
    if are_sizes(rows):
        yield _grid(rows, "Time at n =", down="solver", across="problem", value="seconds")
        for key in work_keys(rows):
            counted = [row for row in rows if row[key] is not None]
            if counted:
                title = f"{key.capitalize()} at n ="
                yield _grid(counted, title, down="solver", across="problem", value=key)
    else:
        if len(grouped(rows, "problem")) <= MOST_LISTED:
            yield _grid(rows, "Puzzle", down="problem", across="solver", value="seconds")
        yield _totals(rows)
    if notes := _notes(rows):
        yield Table(["Solver", "Status", "Problems", "Reason"], notes, text_columns=4)


def settings(rows: Sequence[Row]) -> list[str]:
    """A sentence for each setting. Rows that release 0.1.0 saved have none."""
    sentence = (
        "Measured with fast-puzzles {release} on {cpu} with {instruction_set}, "
        "threads = {threads}, at {date}."
    )
    return list(dict.fromkeys(sentence.format_map(row) for row in rows if row.get("release")))


def _grid(rows: Sequence[Row], title: str, down: str, across: str, value: str) -> Table:
    cells = {(row[down], row[across]): _cell(row, value) for row in rows}
    columns = list(grouped(rows, across))
    lines = [
        [str(line), *(cells.get((line, column), "") for column in columns)]
        for line in grouped(rows, down)
    ]
    return Table([title, *map(str, columns)], lines)


def _cell(row: Row, key: str) -> str:
    if row["status"] != OK:
        return row["status"]
    return duration(row[key]) if key == "seconds" else f"{row[key]:,}"


def _totals(rows: Sequence[Row]) -> Table:
    """For each solver: how often it had each status, and the time and work of its right answers."""
    seen = grouped(rows, "status")
    statuses = [status for status in STATUSES if status == OK or status in seen]
    work = [key for key in work_keys(rows) if any(row[key] for row in rows)]
    lines = []
    for solver, own in grouped(rows, "solver").items():
        by_status = grouped(own, "status")
        tallies = [f"{len(by_status.get(status, ())):,}" for status in statuses]
        sums = [_sum(by_status.get(OK, ()), key) for key in ("seconds", *work)]
        lines.append([solver, *tallies, *sums])
    return Table(["Solver", *statuses, "time when ok", *work], lines)


def _sum(rows: Iterable[Row], key: str) -> str:
    values = [row[key] for row in rows if row[key] is not None]
    if not values:
        return ""
    return duration(sum(values)) if key == "seconds" else f"{sum(values):,}"


def _notes(rows: Sequence[Row]) -> list[list[str]]:
    """For each solver and status, the first problem that has a reason, and that reason."""
    noted = [row for row in rows if row["reason"] and row["status"] != TIMEOUT]
    notes = []
    for solver, own in grouped(noted, "solver").items():
        for status, (first, *others) in grouped(own, "status").items():
            more = f" and {len(others):,} more" if others else ""
            notes.append([solver, status, f"{first['problem']}{more}", first["reason"]])
    return notes
