"""Fit the constants of nqueens_fast/_counting/sizes.py again: `python -m benchmarks.fit_sizes`.

It lists the placements of random terms in NumPy, and notes beside each true size the formula that
is meant to give it. Nothing is timed.
"""

import collections
import math

import numpy as np

from nqueens_fast._counting import pieces
from nqueens_fast._counting.sizes import SIZES
from nqueens_fast._counting.terms import piece_terms
from nqueens_fast._kernels.split.buckets import BUCKET
from nqueens_fast._kernels.split.program import SUFFIXES, WIDEST_RECORD
from nqueens_fast._kernels.split.quarter import ALL_COLUMNS, STRIPE, diagonals_of, row_offset
from nqueens_fast._kernels.split.slicing import BYTES

BOARDS = range(18, 25)
TERMS = 6  # for each board and k
PREFIXES = 20  # for each term
SAMPLED_PLACEMENTS = 300  # that go on to the next row, when survival is measured
SMALL_BLOCK = 16  # bytes, with AVX2
ROUNDS = 300

random = np.random.default_rng(0)


def extended(placements, row):
    """Placements are rows of (unused columns, diagonals, lane)."""
    unused, diagonals, _ = placements.T
    queens = 1 << np.arange((row & ALL_COLUMNS).bit_length())
    attacked = diagonals[:, None] & diagonals_of(row, queens)
    parents, columns = np.nonzero((unused[:, None] & queens != 0) & (attacked == 0))
    children = placements[parents]
    children[:, 0] ^= queens[columns]
    children[:, 1] |= diagonals_of(row, queens[columns])
    return children


def listed(placements, rows):
    for row in rows:
        placements = extended(placements, row)
    return placements


def survivals(n, striped, probing_rows, earlier):
    """The probing quarter's, row by row, beside some striped placements."""
    placements = striped.copy()
    placements[:, 0] = probing_rows[0] & ALL_COLUMNS
    for row in probing_rows:
        placements = random.permutation(placements)[:SAMPLED_PLACEMENTS]
        choices = np.bitwise_count(placements[:, 0]).sum()
        placements = extended(placements, row)
        if len(placements) < SAMPLED_PLACEMENTS / 10:
            return
        yield "survival", (n, row_offset(row), earlier), len(placements) / choices
        earlier = (*earlier, row_offset(row))


def observe(n, side):
    """Triples of a formula's name, its arguments and the true size, for one color of one term."""
    striped_rows, probing_rows = (
        random.choice(rows).tolist() for rows in (side.striped_rows, side.probing_rows)
    )
    lanes = side.lanes[random.integers(max(1, len(side.lanes) - STRIPE)) :][:STRIPE]
    empty_boards = np.column_stack([lanes, np.zeros_like(lanes), np.arange(len(lanes))])
    striped = listed(empty_boards, striped_rows)
    yield from survivals(n, striped, probing_rows, tuple(map(row_offset, striped_rows)))

    suffix = min(len(probing_rows), SUFFIXES[-1])
    columns = probing_rows[0] & ALL_COLUMNS
    prefixes = listed(np.array([[columns, 0, 0]]), probing_rows[:-suffix])
    measured = []
    for prefix in random.choice(prefixes, PREFIXES):
        spared = np.bincount(striped[(striped[:, 1] & prefix[1]) == 0, 2], minlength=STRIPE)
        buckets = -(-spared // BUCKET)
        blocks = buckets.reshape(-1, BYTES // SMALL_BLOCK, SMALL_BLOCK // 2).sum(axis=(0, 2))
        _, probes = np.unique(
            listed(prefix[None], probing_rows[-suffix:])[:, 0], return_counts=True
        )
        records = -(-probes // WIDEST_RECORD)
        measured.append(
            [spared.mean(), spared.max(), buckets.mean(), blocks.max(), probes.sum(), records.sum()]
        )
    placements, most, buckets, fullest_block, probes, records = np.mean(measured, axis=0)
    yield "records", (probes, math.comb(int(prefix[0]).bit_count(), suffix)), records
    if len(lanes) == STRIPE and placements:
        yield "buckets", (placements,), buckets
        yield "most_placements", (placements,), most
        yield "crowding", (SMALL_BLOCK,), fullest_block / (buckets * STRIPE / len(blocks))


def observations():
    for n in BOARDS:
        middle = round((n + n % 2) / 4)
        for k in range(middle - 1, middle + 2):
            for batch in random.integers(pieces.batch_count(n, k), size=TERMS).tolist():
                yield from observe(n, piece_terms(n, k, batch).sides[random.integers(2)])


def errors(formulas, observed):
    """For each formula, the root mean square of its logarithmic error."""
    squares = collections.defaultdict(list)
    for name, arguments, size in observed:
        squares[name].append(math.log(getattr(formulas, name)(*arguments) / size) ** 2)
    return {name: math.sqrt(np.mean(found)) for name, found in squares.items()}


def fit(observed):
    """Change one constant after another, by ever smaller factors, while that helps."""
    best = SIZES
    for factor in 1 + np.geomspace(0.5, 0.005, ROUNDS // len(SIZES)):
        for name in SIZES._fields:
            value = getattr(best, name)
            rivals = [best._replace(**{name: value * factor**power}) for power in (0, 1, -1)]
            best = min(rivals, key=lambda rival: sum(errors(rival, observed).values()))
    return best


if __name__ == "__main__":
    observed = list(observations())
    fitted = fit(observed)
    for name, today, value in zip(SIZES._fields, SIZES, fitted, strict=True):
        print(f"{name}: {value:.3g} (today {today})")
    for name, error in errors(fitted, observed).items():
        print(f"{name} is off by {error:.0%} (today {errors(SIZES, observed)[name]:.0%})")
