"""Fit the prices of the counter's cost model: `python -m benchmarks.fit_costs`, on a quiet machine.

Each pair of methods is timed on a few typical terms. Paste the result into
nqueens_fast/_counting/methods.py.
"""

import time
from collections.abc import Iterator

import numpy as np

from _fastcore.budget import Budget
from nqueens_fast._counting import costs, pieces
from nqueens_fast._counting.color_split import count_terms
from nqueens_fast._counting.methods import PRICES, Work
from nqueens_fast._counting.terms import Terms, piece_terms

SIZES = range(17, 24)
K_SPREAD = 1.75  # only the values of k this near to the middle matter to a count
SLOWEST_RIVAL = 2.0  # times the cheapest plan's cost
SECONDS = 0.03  # for the terms of one timing, by the model
RUNS = 3
ITERATIONS = 100


def observations() -> Iterator[np.ndarray]:
    """Amounts of work, divided by the time that they took."""
    for n in SIZES:
        middle = (n + n % 2) / 4
        for k in pieces.k_values(n):
            if abs(k - middle) > K_SPREAD:
                continue
            terms = piece_terms(n, k, pieces.batch_count(n, k) // 3)
            for plan in rivals(terms):
                black, white = plan.methods
                work = Work._make(np.add(black.work, white.work))
                yield np.divide(work._replace(emitted=0), nanoseconds(terms, plan))


def rivals(terms: Terms) -> list[costs.Plan]:
    """The cheapest plan, and good ones that differ from it in one color."""
    plans = costs.plans(*costs.shapes(terms))
    best = plans[0]
    return [
        plan
        for plan in plans
        if plan.seconds < SLOWEST_RIVAL * best.seconds and set(plan.methods) & set(best.methods)
    ]


def nanoseconds(terms: Terms, plan: costs.Plan) -> float:
    """The time for one row set: the least of a few runs, as the first also builds the programs."""
    typical = len(terms.row_weights) // 3
    count = 1 + int(SECONDS / (plan.seconds * terms.row_weights.shape[1]))
    places = range(max(0, typical - count // 2), typical + 1 + min(typical, count // 2))
    budget = Budget()
    times = []
    for _ in range(RUNS):
        started = time.thread_time_ns()
        count_terms(terms, places, budget, plan)
        times.append(time.thread_time_ns() - started)
    return min(times) / np.count_nonzero(terms.row_weights[places])


def fit(shares: np.ndarray) -> np.ndarray:
    """Prices that bring each row's cost near 1, by multiplicative least squares.

    Multiplying keeps them positive, and near the old ones where the timings say little.
    """
    prices = np.array(PRICES, float)
    used = shares.any(axis=0)
    wanted = shares.sum(axis=0)
    for _ in range(ITERATIONS):
        predicted = (shares @ prices) @ shares
        prices[used] *= wanted[used] / predicted[used]
    return prices


if __name__ == "__main__":
    found = np.array(list(observations()))
    fitted = fit(found)
    print("Work(")
    for name, price in zip(Work._fields, fitted, strict=True):
        print(f"    {name}={price:.3g},")
    print(")")
    print(f"{len(found)} timings, with a typical error of {np.std(found @ fitted):.0%}")
