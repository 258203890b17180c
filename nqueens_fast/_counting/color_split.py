"""Counting by the color split: tally both colors for some row sets, then join the tallies."""

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast._counting import pieces
from nqueens_fast._counting.costs import Plan, piece_plan
from nqueens_fast._counting.pieces import SYMMETRIC, Stretch
from nqueens_fast._counting.symmetric import count_symmetric_piece
from nqueens_fast._counting.terms import Terms, piece_terms
from nqueens_fast._counting.workspace import Workspace


class _PerThread(threading.local):
    """Workers are made for each public call, so a workspace is freed when its call ends."""

    workspace: Workspace | None = None


_thread = _PerThread()


def count_terms(
    terms: Terms, places: Sequence[int], budget: Budget, plan: Plan | None = None
) -> NDArray[np.int64]:
    """[place, row set]: the weighted values of some terms, by the cheapest plan or this one."""
    workspace = _thread.workspace or Workspace()
    _thread.workspace = None  # a stop or an error would leave it in disorder
    values = workspace.count(terms, places, budget, plan)
    _thread.workspace = workspace
    return values


def count_stretch(n: int, stretch: Stretch, budget: Budget) -> list[int]:
    """The value of each piece."""
    k, batch, places = stretch
    if k == SYMMETRIC:
        symmetric = pieces.symmetric_pieces(n)
        return [count_symmetric_piece(n, symmetric[place], budget) for place in places]
    by_row_set = count_terms(piece_terms(n, k, batch), places, budget, piece_plan(n, k, batch))
    return by_row_set.sum(axis=1).tolist()
