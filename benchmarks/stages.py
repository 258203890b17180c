"""What each part of the nonogram search buys: `python -m benchmarks.stages [FILE_OR_FOLDER ...]`.

Each part is left out in turn. A cell of the table is the time that a set then takes, as a multiple
of its time with all parts, summed over some seeds. A puzzle that reaches the limit counts as that.
"""

import argparse
import contextlib
import itertools
import time
from pathlib import Path
from unittest.mock import patch

import nonogram_fast as nonograms
from benchmarks.drawings import blots, drawing
from benchmarks.efforts import outlasts_quick_stages
from benchmarks.sets import PuzzleSet, from_files
from nonogram_fast._comparing.generating import line_solvable, random_set
from nonogram_fast._kernels.beliefs import annealing, simd_decimation
from nonogram_fast._search import deep_search, episodes, policy
from nonogram_fast._search.stages import Stages
from nonogram_fast._solving import many

NOTHING = "nothing"


def skipping(stage):
    return patch.object(Stages, stage, lambda *_: iter(()))


def without(episode):
    """The others of its round take its turns."""
    rounds = ("_FOR_DRAWINGS", "_FOR_LARGE_NOISE", "_FOR_STUBBORN_NOISE")
    others = {
        name: [other for other in getattr(episodes, name) if other is not episode]
        for name in rounds
    }
    return patch.multiple(episodes, **others)


def unguided(name):
    plain = [episode._replace(guide=None) for episode in getattr(episodes, name)]
    return patch.object(episodes, name, plain)


OMISSIONS = {
    NOTHING: contextlib.nullcontext(),
    "probing": patch.object(Stages, "survives_probing", lambda _: True),
    "backtracking": skipping("backtrack"),
    "the test for noise": patch.object(policy, "is_noise", lambda _: False),
    "belief propagation": patch.object(deep_search, "solutions", Stages.learn),
    "the repair": skipping("repair"),
    "the Lagrangian bound": skipping("relax"),
    "SIMD decimation": patch.object(simd_decimation, "MAX_SIDE", 0),
    "the batch kernel": patch.object(many, "BATCH_SIZE", 10**9),
    "GREEDY": patch.object(episodes, "GREEDY", episodes.SMALL),
    "SMALL": patch.multiple(
        episodes, SMALL=episodes.GREEDY, _FOR_STUBBORN_NOISE=[episodes.STUBBORN]
    ),
    "STUBBORN": without(episodes.STUBBORN),
    "SPARSE_NOISE": without(episodes.SPARSE_NOISE),
    "DENSE_NOISE": without(episodes.DENSE_NOISE),
    "LARGE": without(episodes.LARGE),
    "DRAWING": without(episodes.DRAWING),
    "LIKENESS": without(episodes.LIKENESS),
    "PERTURBATION": patch.object(deep_search, "_PERTURBATIONS", 0),
    "the guide continuity": unguided("_FOR_DRAWINGS"),
    "the guide frustration": unguided("_FOR_STUBBORN_NOISE"),
}


def hard(generator, count):
    return list(itertools.islice(filter(outlasts_quick_stages, map(generator, range(999))), count))


SETS = {
    "easy": PuzzleSet(lambda: line_solvable(15, 500) + random_set(10, 0.5, 500)),
    "tournament": PuzzleSet(lambda: nonograms.puzzle_set("tournament"), max_solutions=1),
    "30 x 30": PuzzleSet(lambda: random_set(30, 0.4, 60)),
    "n-Dom": PuzzleSet(lambda: nonograms.puzzle_set("dom")),
    "drawings": PuzzleSet(lambda: hard(drawing, 16)),
    "blots": PuzzleSet(lambda: hard(blots, 8)),
    "noise": PuzzleSet(lambda: random_set(60, 0.35, 4) + random_set(70, 0.5, 4)),
}


def run(part, puzzles, max_solutions, seed, limit):
    """The seconds without a part, and the work that each puzzle took."""
    with OMISSIONS[part]:
        annealing._layout.cache_clear()  # it has chosen a decimation
        started = time.perf_counter()
        results = nonograms.solve_many(
            puzzles, threads=1, max_solutions=max_solutions, timeout=limit, seed=seed
        )
        seconds = time.perf_counter() - started
    assert all(result.status != "impossible" for result in results)
    return seconds, [result.stats[1:] for result in results if result.status != "stopped"]


def column(puzzle_set, parts, seeds, limit):
    """The total seconds without each part. One that changes no search is tried with one seed."""
    puzzles = puzzle_set.make()
    totals = dict.fromkeys([NOTHING, *parts], 0.0)
    for seed in range(seeds):
        for part in list(totals):
            seconds, work = run(part, puzzles, puzzle_set.max_solutions, seed, limit)
            totals[part] += seconds
            if part == NOTHING:
                usual_work = work
            elif seed == 0 and work == usual_work and part != "the batch kernel":
                del totals[part]
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="further sets: tournament files, or folders")
    parser.add_argument("--parts", nargs="+", default=list(OMISSIONS)[1:], choices=OMISSIONS)
    parser.add_argument("--sets", nargs="*", default=list(SETS), choices=SETS)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--limit", type=float, default=0.4, help="seconds for one puzzle")
    options = parser.parse_args()
    sets = {name: SETS[name] for name in options.sets}
    for path in map(Path, options.paths):
        sets[path.stem] = from_files(path, max_solutions=2 if path.is_dir() else 1)
    nonograms.precompile()
    columns = [column(each, options.parts, options.seeds, options.limit) for each in sets.values()]

    def print_row(name, cells):
        print("", name, *cells, "", sep=" | ")

    print_row("Without", sets)
    print_row("---", ["--:"] * len(sets))
    print_row("nothing (seconds)", [f"{each[NOTHING] / options.seeds:.2g}" for each in columns])
    for part in options.parts:
        ratios = [each.get(part, 0) / each[NOTHING] for each in columns]
        print_row(part, [f"{ratio:.2f}" if ratio else "" for ratio in ratios])


if __name__ == "__main__":
    main()
