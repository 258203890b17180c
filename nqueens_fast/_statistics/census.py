"""Going through the pieces of a count, for the squares of their solutions or for some of them.

The pieces hold only some solutions of each orbit, with weights that add up to the orbit's size.
So whatever they give is right once it is averaged over the eight symmetries.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from _fastcore.budget import Budget
from nqueens_fast._arrays import parts
from nqueens_fast._boards.symmetry import symmetries
from nqueens_fast._counting.color_split import count_terms
from nqueens_fast._counting.pieces import SplitPiece, batch_rows
from nqueens_fast._counting.terms import piece_terms
from nqueens_fast._counting.workers import Workers
from nqueens_fast._kernels.statistics.placements import Numbers
from nqueens_fast._runs.forecast import Forecast
from nqueens_fast._runs.piece_index import PieceIndex
from nqueens_fast._runs.records import piece_name
from nqueens_fast._runs.running import finish
from nqueens_fast._statistics.crossings import CrossedPiece, Lister, locate, place_of, row_weights


class _Task(NamedTuple):
    piece: SplitPiece
    row_sets: range  # places in its batch
    cost: float


def square_counts(n: int, workers: Workers) -> Numbers:
    """The solutions with a queen on each square, for n >= 2."""
    index = PieceIndex(n)
    forecast = Forecast(index, workers.budget)
    lister = Lister(n)

    def count_task(task: _Task, budget: Budget) -> Numbers:
        weights = row_weights(n, task.piece)[task.row_sets]
        if not weights.any():
            return np.zeros((n, n), np.int64)
        quarters = lister.quarters(task.piece, task.row_sets, budget)
        return CrossedPiece(n, quarters).square_counts(weights, budget)

    tasks = _tasks(index, forecast, lister.most_row_sets)
    label = f"n = {n} by square"
    weighted = workers.add_up(label, count_task, tasks, forecast.total, lambda task: task.cost)
    images = [np.rot90(counts, turns) for counts in (weighted, weighted.T) for turns in range(4)]
    return np.sum(images, axis=0) // len(images)


def _tasks(index: PieceIndex, forecast: Forecast, most_row_sets: int) -> Iterator[_Task]:
    for group in index.mixed_groups():
        for place, cost in enumerate(forecast.costs(group).tolist()):
            piece = index.piece(group, place)
            if not isinstance(piece, SplitPiece):
                continue
            batch = range(len(batch_rows(index.n, piece)))
            for start in batch[::most_row_sets]:
                row_sets = batch[start : start + most_row_sets]
                yield _Task(piece, row_sets, cost * len(row_sets) / len(batch))


class Ranking:
    """Gives the weighted solutions of a board, for n >= 2, the ranks from 0 up to `total`.

    A rank chooses a piece, a row set, the column sets, and then a placement of each color.
    """

    def __init__(self, n: int, workers: Workers, checkpoint: Path | None) -> None:
        self._n = n
        self._workers = workers
        self._lister = Lister(n)
        self._pieces = []
        values = []
        results = finish(n, workers, checkpoint)
        for piece, value in results.items():
            workers.budget.check()
            if isinstance(piece, SplitPiece):
                self._pieces.append(piece)
                values.append(value)
        self._values = np.array(values, np.int64)
        self.total = results.counts().total

    def boards(self, ranks: Numbers, images: Numbers) -> NDArray[np.int8]:
        """The solution of each rank, after one of the eight symmetries."""
        numbers, ranks_within = locate(self._values, ranks)
        tasks = _grouped(numbers)

        def draw(task: tuple[int, Numbers], budget: Budget) -> NDArray[np.int8]:
            number, draws = task
            return self._boards_of_piece(number, ranks_within[draws], budget)

        boards = np.empty((len(ranks), self._n), np.int8)
        with self._workers.finishing(f"sampling n = {self._n}", draw, tasks, len(tasks)) as drawn:
            for (_, draws), found in drawn:
                boards[draws] = found
        for part in parts(boards):
            boards[part] = symmetries(boards[part])[np.arange(len(images[part])), images[part]]
        return boards

    def _boards_of_piece(self, number: int, ranks: Numbers, budget: Budget) -> NDArray[np.int8]:
        n, piece = self._n, self._pieces[number]
        terms = piece_terms(n, piece.even_rows.bit_count(), piece.batch)
        (values,) = count_terms(terms, [place_of(n, piece)], budget)
        if values.sum() != self._values[number]:
            raise ArithmeticError(
                f"piece {piece_name(piece)} was counted as {self._values[number]}, "
                f"but has {values.sum()} solutions: verify the checkpoint"
            )
        row_sets, ranks_within = locate(values, ranks)
        ranks_within //= row_weights(n, piece)[row_sets]
        boards = np.empty((len(ranks), n), np.int8)
        for row_set, draws in _grouped(row_sets):
            quarters = self._lister.quarters(piece, range(row_set, row_set + 1), budget)
            boards[draws] = CrossedPiece(n, quarters).boards(ranks_within[draws], budget)
        return boards


def _grouped(numbers: Numbers) -> list[tuple[int, Numbers]]:
    """Each number that occurs, with the places where it does."""
    order = np.argsort(numbers)
    starts = np.flatnonzero(np.diff(numbers[order])) + 1
    return [(int(numbers[places[0]]), places) for places in np.split(order, starts)]
