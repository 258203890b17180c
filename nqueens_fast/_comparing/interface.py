"""`compare`: the ladder, its twins and users' counters over sizes."""

import contextlib
import numbers
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsFloat, SupportsIndex

from _fastcore.checks import whole_number
from _fastcore.comparing.bench import Bench
from _fastcore.comparing.comparison import Comparison, kept_at_ctrl_c
from _fastcore.comparing.functions import Function
from _fastcore.comparing.problems import TIMEOUT, Outcome, Timed
from _fastcore.comparing.rows import Row, as_row
from _fastcore.comparing.serving import Solver
from _fastcore.comparing.solvers import TWIN, Catalog, Solvers
from _fastcore.progress import Progress, progress_bar
from nqueens_fast._comparing.sizes import PLACEHOLDERS, WORK, Size
from nqueens_fast._counting.pieces import MAX_N
from nqueens_fast._ladder.variants import VARIANTS

__all__ = ["CATALOG", "Comparison", "Timed", "compare"]

CATALOG = Catalog(
    {
        prefix + name: Function(address, {"variant": name}, is_ours=True, refusals=(ValueError,))
        for prefix, address in (("", "nqueens_fast:count"), (TWIN, "nqueens_fast.reference:count"))
        for name in (*VARIANTS, "auto")
    },
    PLACEHOLDERS,
)


def compare(
    problems: SupportsIndex | Iterable[SupportsIndex],
    solvers: Solvers | None = None,
    *,
    timeout: SupportsFloat | None = 10,
    repeat: SupportsIndex = 3,
    threads: SupportsIndex | None = 1,
    progress: Progress = False,
) -> Comparison:
    """Time counters at the sizes in `problems`, and check their answers against published counts.

    `solvers` lists names from `VARIANTS`, by default all of them; "reference:NAME" is a variant's
    plain-Python twin. Or it maps labels to such names, to functions that take n and return TOTAL or
    `Counts`, and to commands with the placeholder `{n}`, which print TOTAL. To report its work, a
    function returns `{"total": K, "nodes": M}`, and a command also prints `nodes: M`.

    Solvers run one at a time in another process. Each is warmed up, and its time is the best of
    `repeat` calls. A call is ended after `timeout` seconds, not counting compilation. `threads`
    goes to each solver that takes it. Every solver gets a row for every size, whatever it does.
    At Ctrl-C, the `KeyboardInterrupt` has the finished part as its argument.

    >>> rows = queens.compare([8], {"masks": "bitmask", "guess": lambda n: 90}).rows
    >>> [(row["solver"], row["status"], row["nodes"], row["reason"]) for row in rows]
    [('masks', 'ok', 2056, ''), ('guess', 'wrong', None, 'it gave 90, not 92')]
    """
    sizes = _as_sizes(problems)
    bench = Bench(timeout, repeat, threads, progress)
    chosen = CATALOG.choose(list(VARIANTS) if solvers is None else solvers)
    rows: list[Row] = []
    total = len(chosen) * len(sizes)
    with (
        kept_at_ctrl_c(rows.copy),
        contextlib.closing(bench),
        progress_bar("Comparing", total, progress) as advance,
    ):
        for label, solver in chosen.items():
            for n, outcome in _outcomes(bench, solver, sizes):
                rows.append(as_row(label, n, outcome, WORK, bench.setting))
                advance(1)
    return Comparison(rows)


def _as_sizes(problems: object) -> list[int]:
    if isinstance(problems, numbers.Number):
        problems = [problems]
    if isinstance(problems, str | bytes) or not isinstance(problems, Iterable):
        raise TypeError(f"problems must be sizes, as in range(8, 13), not {reprlib.repr(problems)}")
    sizes = list(dict.fromkeys(whole_number(n, "n", 0, MAX_N) for n in problems))
    if not sizes:
        raise ValueError("there must be at least one size")
    return sizes


def _outcomes(bench: Bench, solver: Solver, sizes: Sequence[int]) -> Iterator[tuple[int, Outcome]]:
    """A variant's time only grows with n, so after a timeout it is spared the larger sizes."""
    spared = range(0)
    for n in sizes:
        if n in spared:
            yield n, Outcome(TIMEOUT, f"not tried, since n = {spared.start} took too long")
            continue
        outcome = bench.measure(solver, Size(n))
        if outcome.status == TIMEOUT and isinstance(solver, Function) and solver.is_ours:
            variant = VARIANTS.get(solver.keywords["variant"])
            spared = range(n, (variant.max_n if variant else MAX_N) + 1)
        yield n, outcome
