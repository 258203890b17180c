"""Predicting the time of a recount, by timing a few searches of a few pieces."""

import functools
import time
from collections.abc import Iterator

import numpy as np

from _fastcore.budget import Budget
from nqueens_fast._counting.pieces import SplitPiece
from nqueens_fast._counting.workers import Workers
from nqueens_fast._runs.piece_index import PieceIndex
from nqueens_fast._runs.sampling import Draw, draw_pieces
from nqueens_fast._verifying.recounting import (
    COLUMN_SETS_PER_PART,
    ColumnSet,
    Recounter,
    recount_split,
)

_SAMPLE_SECONDS = 0.02  # a sample starts no more searches after so long


def by_sampling(index: PieceIndex, samples: int, seed: int, workers: Workers) -> list[float]:
    """Guesses at the core seconds to recount all pieces, in the order of their strata."""
    draws = draw_pieces(index, samples, seed, workers.budget)
    measure = functools.partial(_seconds, index, Recounter(index.n))
    with workers.finishing(f"n = {index.n}, pricing verify", measure, draws, samples) as finished:
        seconds = dict(finished)
    return [seconds[draw] / draw.probability for draw in draws]


def _seconds(index: PieceIndex, recounter: Recounter, draw: Draw, budget: Budget) -> float:
    """A guess at the seconds of one piece."""
    piece = index.piece(draw.group, draw.place)
    assert isinstance(piece, SplitPiece)
    row_sets, columns = recounter.searches(piece)
    searches = len(row_sets) * len(columns)
    if not searches:
        return 0.0
    rng = np.random.default_rng(draw.seed)
    rows, weight = row_sets[rng.integers(len(row_sets))]
    part = [columns[place] for place in rng.permutation(len(columns))[:COLUMN_SETS_PER_PART]]
    timed = 0

    def while_there_is_time() -> Iterator[ColumnSet]:
        nonlocal timed
        for column_set in part:
            yield column_set
            timed += 1
            if time.thread_time() > started + _SAMPLE_SECONDS:
                return

    started = time.thread_time()
    recount_split(index.n, rows, weight, while_there_is_time(), budget)
    return (time.thread_time() - started) * searches / timed
