"""Whole counts: which pieces there are, who works on them, and how their values are kept."""

from nqueens_fast._runs.counting import count, count_row_set, count_shard
from nqueens_fast._runs.estimating import Estimate, estimate
from nqueens_fast._runs.merging import IncompleteCount, merge
from nqueens_fast._runs.records import CheckpointError

__all__ = [
    "CheckpointError",
    "Estimate",
    "IncompleteCount",
    "count",
    "count_row_set",
    "count_shard",
    "estimate",
    "merge",
]
