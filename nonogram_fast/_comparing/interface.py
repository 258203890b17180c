"""`compare`: the ladder, its twins, the SAT baseline and users' solvers over puzzles."""

import contextlib
import itertools
from collections.abc import Iterable
from typing import SupportsFloat, SupportsIndex

from _fastcore.checks import random_seed, whole_number
from _fastcore.comparing.bench import Bench
from _fastcore.comparing.comparison import Comparison, kept_at_ctrl_c
from _fastcore.comparing.functions import Function
from _fastcore.comparing.problems import OK, Outcome, Timed
from _fastcore.comparing.rows import Row, as_row
from _fastcore.comparing.solvers import TWIN, Catalog, Solvers
from _fastcore.extras import require
from _fastcore.progress import Progress, progress_bar
from nonogram_fast._comparing.agreement import Evidence
from nonogram_fast._comparing.gathering import Origin, gather
from nonogram_fast._comparing.generating import puzzle_set
from nonogram_fast._comparing.tasks import PLACEHOLDERS, WORK, Task
from nonogram_fast._model import Puzzle
from nonogram_fast._model.result import UnsupportedPuzzle
from nonogram_fast._solving.variants import VARIANTS

__all__ = ["CATALOG", "SAT", "Comparison", "Timed", "compare", "puzzle_set", "require_sat"]

SAT = "sat"

_SAT_ADDRESS = "nonogram_fast._comparing.sat:solve"
_REFUSALS = (NotImplementedError, UnsupportedPuzzle)
_REFEREE = "auto"
_REFEREE_SECONDS = 10  # it gets at least so long, however short the solvers' own limit is


def _variant(address: str, name: str) -> Function:
    return Function(address, {"variant": name}, is_ours=True, refusals=_REFUSALS)


CATALOG = Catalog(
    {
        **{name: _variant("nonogram_fast:solve", name) for name in VARIANTS},
        **{
            TWIN + name: _variant("nonogram_fast.reference:solve", name)
            for name, variant in VARIANTS.items()
            if variant.has_twin
        },
        SAT: Function(_SAT_ADDRESS, is_ours=True),
    },
    PLACEHOLDERS,
    _REFUSALS,
)


def require_sat() -> None:
    """Say how to install the SAT solver, if it is missing."""
    require("pysat.solvers", f"The solver {SAT}")


def compare(
    problems: Origin | Iterable[Origin] | dict[str, Puzzle],
    solvers: Solvers | None = None,
    *,
    timeout: SupportsFloat | None = 10,
    repeat: SupportsIndex = 3,
    threads: SupportsIndex | None = 1,
    progress: Progress = False,
    max_solutions: SupportsIndex = 2,
    seed: SupportsIndex = 0,
) -> Comparison:
    """Time solvers on puzzles, files, folders or the names of `puzzle_set`s, and check the answers.

    `solvers` lists names from `VARIANTS`, by default all of them; "reference:NAME" is a variant's
    plain-Python twin, and "sat" a SAT solver. Or it maps labels to such names, to functions that
    take a puzzle and return a `Result` or a list of grids, and to commands with a placeholder for
    the puzzle's file, such as `{non}`. Each is asked for `max_solutions` solutions.

    Solvers run one at a time in another process. Each is warmed up, and its time is the best of
    `repeat` calls. A call is ended after `timeout` seconds, not counting compilation. `seed` and
    `threads` go to each solver that takes them; the variants use one thread for a puzzle. Every
    solver gets a row for every puzzle, whatever it does. At Ctrl-C, the `KeyboardInterrupt` has the
    finished part as its argument.

    >>> two_ways = nonograms.Puzzle([[1], [1]], [[1], [1]])
    >>> rows = nonograms.compare([two_ways], ["line-logic", "reference:backtrack"]).rows
    >>> [(row["solver"], row["status"], row["solutions"]) for row in rows]
    [('line-logic', 'undecided', None), ('reference:backtrack', 'ok', 2)]
    """
    bench = Bench(timeout, repeat, threads, progress)
    max_solutions = whole_number(max_solutions, "max_solutions", 1)
    seed = random_seed(seed)
    chosen = CATALOG.choose(list(VARIANTS) if solvers is None else solvers)
    if any(solver.source == _SAT_ADDRESS for solver in chosen.values()):
        require_sat()
    puzzles = gather(problems)
    evidence = {name: Evidence(Task(puzzles[name], max_solutions, seed)) for name in puzzles}
    outcomes: dict[tuple[str, str], Outcome] = {}

    def rows() -> list[Row]:
        return [
            as_row(label, name, evidence[name].review(outcomes[label, name]), WORK, bench.setting)
            for label, name in itertools.product(chosen, puzzles)
            if (label, name) in outcomes
        ]

    referee = _Referee(bench.timeout, progress)
    ours_first = sorted(chosen, key=lambda label: not chosen[label].is_ours)  # as evidence
    with (
        kept_at_ctrl_c(rows),
        contextlib.closing(bench),
        contextlib.closing(referee),
        progress_bar("Comparing", len(chosen) * len(puzzles), progress) as advance,
    ):
        for label, name in itertools.product(ours_first, puzzles):
            outcome = outcomes[label, name] = bench.measure(chosen[label], evidence[name].task)
            evidence[name].add(outcome, chosen[label].is_ours)
            if outcome.status == OK and outcome.exhaustive:
                referee.settle(evidence[name])
            advance(1)
    return Comparison(rows())


class _Referee:
    """The best variant, which is asked once about each puzzle that no solver has settled."""

    def __init__(self, timeout: float | None, progress: Progress) -> None:
        timeout = None if timeout is None else max(timeout, _REFEREE_SECONDS)
        self._bench = Bench(timeout, repeat=1, threads=1, progress=progress)
        self._solver = CATALOG.solver(_REFEREE)
        self._asked: set[Evidence] = set()

    def settle(self, evidence: Evidence) -> None:
        if not evidence.is_settled and evidence not in self._asked:
            self._asked.add(evidence)
            evidence.add(self._bench.measure(self._solver, evidence.task), is_ours=True)

    def close(self) -> None:
        self._bench.close()
