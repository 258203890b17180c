"""Markdown tables of a run, and of the differences between two runs."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from benchmarks.runs import IN_PYTHON, LADDER, Figure, Run, distinct
from nqueens_fast import VARIANTS

_MOST_LISTED = 40  # a larger set of puzzles shows its totals only
_NOISE = 1.1  # two runs of the same code often differ by this much
_UNITS = {
    "seconds": ((1, "s"), (1e-3, "ms"), (1e-6, "µs")),
    "bytes": ((1e9, "GB"), (1e6, "MB")),
}


def report(run: Run, pictures: Iterable[str] = ()) -> str:
    """Every table of a run. `pictures` are the names of its plots' files."""
    parts = ["# Benchmarks", escape(run.machine)]
    parts.append(
        "One thread unless stated. In brackets is a figure's ratio to the first one in its row. "
        '">" marks a solver that ran out of time.'
    )
    parts += [f"![{name.removesuffix('.svg').replace('-', ' ')}]({name})" for name in pictures]
    for title, figures in run.tables().items():
        parts += [f"## {escape(title)}", _pivot(figures)]
        parts += _gains(figures) if title == LADDER else [*_twins(figures), *_each_puzzle(figures)]
    return "\n\n".join(parts) + "\n"


def comparison(before: Run, after: Run) -> str:
    """The figures that both runs have, side by side."""
    earlier = {figure.key: figure for figure in before.figures}
    rows = [
        [*figure.key, _value(old), _value(figure), _change(old, figure)]
        for figure in after.figures
        if (old := earlier.get(figure.key))
    ]
    alone = len(before.figures) + len(after.figures) - 2 * len(rows)
    parts = [f"Before: {escape(before.machine)}", f"After: {escape(after.machine)}"]
    parts.append(_table(["Table", "Case", "Solver", "Before", "After", "Change"], rows, text_columns=3))
    return "\n\n".join([*parts, f"Figures that only one run has: {alone}."]) + "\n"


def _change(old: Figure, new: Figure) -> str:
    if old.unfinished or new.unfinished or not old.value or not new.value:
        return ""
    better, worse = ("faster", "slower") if new.unit == "seconds" else ("smaller", "larger")
    factor = max(old.value / new.value, new.value / old.value)
    return "about the same" if factor < _NOISE else f"{_rounded(factor)}x {better if new.value < old.value else worse}"


def _pivot(figures: Sequence[Figure]) -> str:
    """Cases down and solvers across. The ladder has too many solvers for that, and is turned."""
    cells = {(figure.case, figure.solver): figure for figure in figures}
    cases, solvers = distinct(case for case, _ in cells), distinct(solver for _, solver in cells)
    if figures[0].table == LADDER:
        cases.sort(key=int)
        rows = [[solver, *(_value(cells.get((n, solver))) for n in cases)] for solver in solvers]
        return _table(["n", *cases], rows)
    rows = [[case, *_compared([cells.get((case, solver)) for solver in solvers])] for case in cases]
    return _table(["", *solvers], rows)


def _compared(row: Sequence[Figure | None]) -> Iterator[str]:
    first = next(figure for figure in row if figure)
    for figure in row:
        text = _value(figure)
        if figure and figure is not first and (ratio := _ratio(figure, first)):
            text += f" ({ratio})"
        remarks = [figure.note, figure.worst and f"worst seed {quantity(figure.worst)}"] if figure else []
        yield "; ".join([text, *filter(None, remarks)])


def _gains(figures: Sequence[Figure]) -> Iterator[str]:
    """What compiling and each idea gain, and how other counters stand, at the largest size that both have run."""
    ours = [*VARIANTS, *(name + IN_PYTHON for name in VARIANTS)]
    cells = {(figure.solver, int(figure.case)): figure for figure in figures}
    pairs = [("compiling", name + IN_PYTHON, name) for name in VARIANTS if name != "color-split"]
    pairs += [("algorithm", slower, faster) for slower, faster in itertools.pairwise(VARIANTS)]
    # The color split's twin has no symmetry reduction, so these two steps are not one gain each.
    pairs[-1] = ("algorithm and vectors", "symmetry", "color-split")
    pairs.append(("compiling, symmetry and vectors", "color-split" + IN_PYTHON, "color-split"))
    rows = []
    for source, slower, faster in pairs:
        if shared := [n for solver, n in cells if solver == slower and (faster, n) in cells]:
            n = max(shared)
            rows.append([source, slower, faster, str(n), _ratio(cells[slower, n], cells[faster, n])])
    if rows:
        yield from [
            "### Where the speed comes from",
            _table(["Gain from", "Baseline", "Variant", "n", "Gain"], rows, 3),
        ]
    others = distinct(solver for solver, _ in cells if solver not in ours)
    sizes = sorted({n for solver, n in cells if solver in others and ("color-split", n) in cells})
    if sizes:
        names = ["color-split", *others]
        rows = [[str(n), *_compared([cells.get((name, n)) for name in names])] for n in sizes]
        yield from ["### Other counters", _table(["n", *names], rows)]


def _twins(figures: Sequence[Figure]) -> Iterator[str]:
    """What compiling gains, for each solver that has a plain-Python twin."""
    cells = {(figure.case, figure.solver): figure for figure in figures}
    rows = [
        [case, twin.solver, solver, _ratio(twin, figure)]
        for (case, solver), figure in cells.items()
        if (twin := cells.get((case, solver + IN_PYTHON)))
    ]
    if rows:
        yield from ["### Gain from compiling", _table(["", "Baseline", "Solver", "Gain"], rows, 3)]


def _each_puzzle(figures: Sequence[Figure]) -> Iterator[str]:
    for case in distinct(figure.case for figure in figures if 1 < len(figure.puzzles) <= _MOST_LISTED):
        columns = [figure for figure in figures if figure.case == case]
        rows = [
            [times[0][0], *("unsolved" if seconds is None else quantity(seconds) for _, seconds in times)]
            for times in zip(*(figure.puzzles for figure in columns), strict=True)
        ]
        table = _table(["Puzzle", *(figure.solver for figure in columns)], rows)
        yield f"<details><summary>Each puzzle</summary>\n\n{escape(case)}\n\n{table}\n\n</details>"


def _ratio(figure: Figure, base: Figure) -> str:
    if not base.value or (figure.unfinished and base.unfinished):
        return ""
    return f"{'> ' if figure.unfinished else '< ' if base.unfinished else ''}{_rounded(figure.value / base.value)}x"


def _value(figure: Figure | None) -> str:
    return "" if figure is None else ("> " if figure.unfinished else "") + quantity(figure.value, figure.unit)


def quantity(value: float, unit: str = "seconds") -> str:
    """`value` to three digits, in the largest unit of which it is at least one."""
    value = float(f"{value:.3g}")
    size, symbol = next((step for step in _UNITS[unit] if value >= step[0]), _UNITS[unit][-1])
    return f"{_rounded(value / size)} {symbol}"


def _rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.10g}"


def escape(text: str) -> str:
    """`text` on one line, with nothing that Markdown would act on. Names come from users' options and files."""
    return re.sub(r"[\\`*_\[\]|&$]|<(?! )", r"\\\g<0>", " ".join(text.split()))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "--:" for column in range(len(header))]
    return "\n".join("| " + " | ".join(map(escape, cells)) + " |" for cells in (header, rule, *rows))
