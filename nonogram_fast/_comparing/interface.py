"""`compare`: the ladder, its twins, the SAT baseline and users' solvers over puzzles."""

import contextlib
import itertools
from collections.abc import Iterable

from _fastcore.checks import random_seed, whole_number
from _fastcore.comparing.bench import Bench
from _fastcore.comparing.comparison import Comparison
from _fastcore.comparing.functions import Function
from _fastcore.comparing.problems import OK, Outcome
from _fastcore.comparing.rows import as_row
from _fastcore.comparing.solvers import TWIN, Catalog, Solvers
from _fastcore.comparing.timing import Timed
from _fastcore.extras import require
from _fastcore.progress import progress_bar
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
    timeout: float | None = 10,
    repeat: int = 3,
    threads: int | None = 1,
    progress: bool = False,
    max_solutions: int = 2,
    seed: int = 0,
) -> Comparison:
    """Time solvers on puzzles, files, folders or the names of `puzzle_set`s, and check the answers.

    `solvers` lists names from `VARIANTS`, by default all of them; "reference:NAME" is a variant's
    plain-Python twin, and "sat" a SAT solver. Or it maps labels to such names, to functions that
    take a puzzle and return a `Result` or a list of grids, and to commands with a placeholder for
    the puzzle's file, such as `{non}`. Each is asked for `max_solutions` solutions.

    Solvers run one at a time in another process. Each is warmed up, and its time is the best of
    `repeat` calls. A call is ended after `timeout` seconds, not counting compilation. `seed` and
    `threads` go to each solver that takes them; the variants use one thread for a puzzle. Every
    solver gets a row for every puzzle, whatever it does.

    >>> two_ways = nonograms.Puzzle([[1], [1]], [[1], [1]])
    >>> rows = nonograms.compare([two_ways], ["line-logic", "reference:backtrack"]).rows
    >>> [(row["solver"], row["status"], row["solutions"]) for row in rows]
    [('line-logic', 'undecided', None), ('reference:backtrack', 'ok', 2)]
    """
    bench = Bench(timeout, repeat, threads, progress=progress)
    max_solutions = whole_number(max_solutions, "max_solutions", 1)
    seed = random_seed(seed)
    chosen = CATALOG.choose(list(VARIANTS) if solvers is None else solvers)
    if any(solver.source == _SAT_ADDRESS for solver in chosen.values()):
        require_sat()
    tasks = {name: Task(puzzle, max_solutions, seed) for name, puzzle in gather(problems).items()}
    evidence = {name: Evidence(task) for name, task in tasks.items()}

    outcomes: dict[tuple[str, str], Outcome] = {}
    total = len(chosen) * len(tasks)
    with contextlib.closing(bench), progress_bar("Comparing", total, progress) as advance:
        for (label, solver), (name, task) in itertools.product(chosen.items(), tasks.items()):
            outcomes[label, name] = bench.measure(solver, task)
            evidence[name].add(outcomes[label, name], solver.is_ours)
            advance(1)

    answered = {name for (_, name), outcome in outcomes.items() if outcome.status == OK}
    _settle([evidence[name] for name in tasks if name in answered], bench)
    return Comparison(
        as_row(label, name, evidence[name].review(outcome), WORK)
        for (label, name), outcome in outcomes.items()
    )


def _settle(cases: Iterable[Evidence], bench: Bench) -> None:
    """Ask the best variant about each puzzle for which only users' solvers have an answer."""
    timeout = None if bench.timeout is None else max(bench.timeout, _REFEREE_SECONDS)
    referee = CATALOG.solver(_REFEREE)
    with contextlib.closing(Bench(timeout, progress=bench.progress)) as aside:
        for evidence in cases:
            if not evidence.is_settled:
                evidence.add(aside.measure(referee, evidence.task), is_ours=True)
