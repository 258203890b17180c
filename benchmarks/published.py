"""Known counts, against which the benchmarks check their answers."""

import csv
from pathlib import Path

from nqueens_fast._counting.published import COUNTS

__all__ = ["COUNTS", "row_sets"]

_ROW_SETS = Path(__file__).parent.parent / "tests" / "queens" / "row_sets.csv"


def row_sets() -> list[tuple[int, int, int]]:
    """(n, rows, solutions), from a scalar search. Bit r of `rows` puts row r's queen on black."""
    lines = csv.DictReader(_ROW_SETS.read_text(encoding="utf-8").splitlines())
    return [(int(line["n"]), int(line["rows_hex"], 16), int(line["solutions"])) for line in lines]
