"""The solvers of a run under their names in the report. The package's `Bench` runs them."""

from dataclasses import dataclass

from _fastcore.checks import thread_count
from _fastcore.comparing.bench import Bench
from _fastcore.comparing.problems import Outcome, Problem
from _fastcore.comparing.serving import Solver
from _fastcore.comparing.solvers import Catalog
from _fastcore.compiler.target import instruction_set
from _fastcore.text import counted

# For each instruction set, the narrower ones, and the CPU for which Numba compiles each of those.
_NARROWER_CPUS = {"AVX-512": {"AVX2": "haswell", "SSE2": "generic"}, "AVX2": {"SSE2": "generic"}}

_CORES = thread_count(None)
THREADS = {threads: counted(threads, "thread") for threads in (_CORES, min(2, _CORES), 1)}
"""The numbers of threads that are compared, with their names."""

_benches: dict[str | None, Bench] = {}
"""One for each CPU that kernels are compiled for, since Numba reads that as it is imported."""


@dataclass
class Entrant:
    """A solver with its name, and perhaps with another `cpu` than this one to compile for."""

    name: str
    solver: Solver
    cpu: str | None = None

    def run(self, problem: Problem, limit: float | None = None) -> Outcome:
        """One warm call, with its answer checked."""
        settings = {"NUMBA_CPU_NAME": self.cpu, "NUMBA_CPU_FEATURES": ""} if self.cpu else {}
        bench = _benches.setdefault(self.cpu, Bench(environment=settings))
        bench.timeout = limit
        return bench.measure(self.solver, problem)


def end_workers() -> None:
    for bench in _benches.values():
        bench.close()


def narrower_builds(prefix: str, solver: Solver) -> list[Entrant]:
    """Our solver as compiled for each narrower instruction set, whose name follows `prefix`."""
    cpus = _NARROWER_CPUS.get(instruction_set(), {})
    return [Entrant(prefix + name, solver, cpu) for name, cpu in cpus.items()]


def parse(option: str, catalog: Catalog) -> Entrant:
    """The solver of an option `NAME=SOURCE`."""
    name, _, source = option.partition("=")
    if not name or not source:
        raise ValueError(f"a solver is NAME=FUNCTION or NAME=COMMAND, not {option!r}")
    return Entrant(name, catalog.solver(source))
