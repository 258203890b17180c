"""Measuring a sample of a count's pieces, drawn in proportion to their expected cost.

A piece of a large count takes up to minutes, so a sample is a thin *cut* through one: some of its
row sets, and every few stripes of each color's lanes. Stripes are independent, so they take the
same time alone as among the others.
"""

import functools
import math
import time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast._counting import costs
from nqueens_fast._counting.color_split import count_terms
from nqueens_fast._counting.terms import Terms, piece_terms
from nqueens_fast._counting.workers import Workers
from nqueens_fast._kernels.split.quarter import STRIPE
from nqueens_fast._runs.forecast import Forecast
from nqueens_fast._runs.piece_index import PieceIndex
from nqueens_fast._runs.running import finish, load_kernels

_CUT_SECONDS = 0.1  # what a cut should cost, by the model


class Draw(NamedTuple):
    group: int
    place: int
    probability: float  # of drawing this piece
    seed: int  # chooses the cut


def by_counting(n: int, budget: Budget) -> tuple[float, float]:
    """The total and the core seconds, from the whole count."""
    load_kernels(n)
    Forecast(PieceIndex(n), budget)  # keeps the cost model's first run out of the time
    started = budget.elapsed()
    total = finish(n, Workers(1, False, budget)).counts().total
    return float(total), budget.elapsed() - started


def draw_pieces(index: PieceIndex, samples: int, seed: int, budget: Budget) -> list[Draw]:
    """One piece of the color split from each of `samples` equally costly strata."""
    rng = np.random.default_rng(seed)
    forecast = Forecast(index, budget)
    group_costs = [forecast.costs(group).sum() for group in range(index.symmetric_group)]
    bounds = np.cumsum([0.0, *group_costs])
    whole_cost = bounds[-1]
    points = (np.arange(samples) + rng.random(samples)) / samples * whole_cost
    draws = []
    for point in points:
        budget.check()
        group = int(np.searchsorted(bounds[1:-1], point))
        seconds = forecast.costs(group)
        place = int(np.searchsorted(seconds.cumsum()[:-1], point - bounds[group]))
        draws.append(Draw(group, place, seconds[place] / whole_cost, int(rng.integers(2**63))))
    return draws


def by_sampling(
    index: PieceIndex, samples: int, seed: int, workers: Workers
) -> tuple[list[float], list[float]]:
    """Unbiased guesses at the total, and at the core seconds, in the order of their strata."""
    draws = draw_pieces(index, samples, seed, workers.budget)
    measure = functools.partial(_measure, index)
    with workers.finishing(f"n = {index.n}, sampling", measure, draws, samples) as finished:
        guesses = dict(finished)
    totals, seconds = np.transpose([np.divide(guesses[draw], draw.probability) for draw in draws])
    return totals.tolist(), seconds.tolist()


def _measure(index: PieceIndex, draw: Draw, budget: Budget) -> tuple[float, float]:
    """Guesses at a piece's value, and at its seconds."""
    rng = np.random.default_rng(draw.seed)
    k, batch, _ = index.groups[draw.group]
    plan = costs.piece_plan(index.n, k, batch)
    piece = piece_terms(index.n, k, batch).single(draw.place)
    (weighted,) = piece.row_weights[0].nonzero()
    if not len(weighted):
        return 0.0, 0.0
    parts = math.ceil(len(weighted) / plan.row_sets_at_once)
    members = weighted[rng.integers(parts) * plan.row_sets_at_once :][: plan.row_sets_at_once]
    step = _stripe_step(piece, plan.seconds * len(members))
    cut = _cut(piece, members, step, rng)

    # A first run builds the programs that the other pieces of the batch would share.
    for _ in range(1 + any(method.keeps_programs for method in plan.methods)):
        started = time.thread_time()
        value = int(count_terms(cut, [0], budget, plan).sum())
        seconds = time.thread_time() - started

    # The cut has 1 / step of each color's stripes, and 1 / step^2 of their pairs.
    return float(value * step**2 * parts), seconds * parts / plan.share_of_cut(step)


def _stripe_step(piece: Terms, seconds: float) -> int:
    """How far apart the stripes of a cut are, if all of them take `seconds`."""
    stripes = min(int(side.cuts[0, 1]) for side in piece.sides) // STRIPE
    return max(1, min(math.ceil(seconds / _CUT_SECONDS), stripes))


def _cut(piece: Terms, members: NDArray[np.int64], step: int, rng: np.random.Generator) -> Terms:
    weights = np.zeros_like(piece.row_weights)
    weights[0, members] = piece.row_weights[0, members]
    black, white = (
        side._replace(stripes=slice(rng.integers(step), None, step)) for side in piece.sides
    )
    return Terms(piece.n, (black, white), weights)
