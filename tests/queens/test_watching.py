"""`status`, what a checkpoint says of its runs, and a function as `progress`."""

import re
import threading

import pytest

from _fastcore.budget import Budget
from _fastcore.compiler.machine import now, this_machine
from nqueens_fast import CheckpointError, Source, count, count_shard, count_symmetric, status
from nqueens_fast._runs.checkpoint import open_checkpoint
from nqueens_fast._runs.forecast import Forecast
from nqueens_fast._runs.piece_index import PieceIndex
from nqueens_fast._runs.records import Finished, header_line, record_line
from tests.queens.helpers import RELEASED, falsify


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.ckpt"


def test_a_run_records_its_release_machine_and_date_and_nothing_else(path):
    before = now()
    count(12, checkpoint=path)
    found = status(path)
    (source,) = found.sources
    assert source == Source(*this_machine(), source.date, found.pieces, found.core_seconds)
    assert before <= source.date <= now()
    assert (found.done, found.share, found.seconds_left) == (found.pieces, 1, 0)
    release, cpu, vectors = this_machine()
    assert path.read_text().splitlines()[1].split()[2:-1] == [source.date, release, vectors, cpu]


def test_the_released_sample_of_format_2_tells_its_source():
    found = status(RELEASED / "format2-n15.ckpt")
    assert found.sources == [
        Source("0.2.0", "znver3", "AVX2", "2026-12-31T23:11:04Z", 50, 0.011269)
    ]
    assert [(each.shard, each.has_file) for each in found.unfinished_shards] == [(1, 0), (3, 0)]


def test_a_file_is_read_while_a_count_holds_it_and_writes_a_line(path):
    count_shard(12, 2, 7, checkpoint=path)
    count_shard(12, 5, 7, checkpoint=path)
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:-1]))
    with open_checkpoint(path, 12, Budget()) as checkpoint:
        checkpoint._write(lines[-1][:20])
        report = str(status(path))
    assert (
        "Shards of 7 that have no file: 1,3-4,6-7\nShards of 7 that are unfinished: 5\n" in report
    )
    assert path.read_bytes().endswith(lines[-1][:20])


def test_the_time_left_follows_from_the_pace_of_the_pieces_that_have_a_time(path):
    index = PieceIndex(16)
    forecast = Forecast(index, Budget())
    untimed, timed = forecast.costs(3).sum(), forecast.costs(4)[0]
    old = [Finished(index.piece(3, place), 0) for place in range(index.groups[3].size)]
    path.write_bytes(header_line(16, 1) + b"".join(record_line(16, record) for record in old))
    assert (status(path).core_seconds, status(path).seconds_left) == (0, None)
    with open_checkpoint(path, 16, Budget()) as checkpoint:
        for _ in range(2):
            checkpoint.append(Finished(index.piece(4, 0), 0, "0123abcd", 7.0))
    found = status(path)
    assert found.share == pytest.approx((untimed + timed) / forecast.total)
    assert found.core_seconds == 7
    assert found.seconds_left == pytest.approx(7 / timed * (forecast.total - untimed - timed))
    assert re.search("From format 1, .*\nFrom an unknown run: 1 piece in 7 s", str(found))


def test_files_that_disagree_have_no_status(path):
    count(13, checkpoint=path)
    falsify(path, 13, "s ", 8)
    with pytest.raises(CheckpointError, match="disagree on 1 piece"):
        status([path, RELEASED / "format1-n13-finished.ckpt"])


@pytest.mark.parametrize(
    "work",
    [
        lambda path, **options: count(16, **options),
        lambda path, **options: count(13, variant="mirror", **options),
        lambda path, **options: count_shard(16, 2, 5, checkpoint=path, **options),
        lambda path, **options: count_symmetric(14, **options),
    ],
)
def test_a_function_hears_of_progress_on_the_callers_thread(work, path):
    calls = []
    work(path, threads=2, progress=lambda *call: calls.append((*call, threading.current_thread())))
    done, totals, threads = zip(*calls, strict=True)
    assert (done[0], list(done), {done[-1]}) == (0, sorted(done), set(totals))
    assert set(threads) == {threading.current_thread()}


def test_an_error_in_that_function_stops_a_count_that_resumes_where_it_was(path):
    def stop_after_a_task(done, total):
        if done:
            raise KeyError(done)

    with pytest.raises(KeyError) as raised:
        count(17, checkpoint=path, progress=stop_after_a_task)
    calls = []
    count(17, checkpoint=path, progress=lambda done, total: calls.append(done))
    assert calls[0] == pytest.approx(raised.value.args[0])
