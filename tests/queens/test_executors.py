"""Counting on executors: thread pools, process pools and a Dask cluster on loopback."""

import contextlib
import itertools
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import types
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from _fastcore.compiler.machine import this_machine
from nqueens_fast import count, count_shard, merge, status
from nqueens_fast._cli import cluster as connecting
from tests.queens.helpers import run
from tests.queens.published import COUNTS
from tests.support import environment, interrupted_after


@pytest.fixture(autouse=True)
def short_tasks(monkeypatch):
    """A quick count then has many."""
    monkeypatch.setattr("nqueens_fast._runs.running._SHORTEST_REMOTE_SECONDS", 0.005)


class Watched(ThreadPoolExecutor):
    """Notes how many tasks were unfinished whenever one was submitted."""

    def __init__(self, failing_from=None):
        super().__init__(2)
        self.futures, self.in_flight, self.failing_from = [], [], failing_from

    def submit(self, function, *arguments):
        if len(self.futures) == self.failing_from:
            return super().submit(divmod, 1, 0)
        self.futures.append(super().submit(function, *arguments))
        self.in_flight.append(sum(not future.done() for future in self.futures))
        return self.futures[-1]


def test_tasks_in_flight_are_bounded():
    with Watched() as executor:
        assert count(17, executor=executor, threads=2).total == COUNTS[17][0]
    assert max(executor.in_flight) <= 4 < len(executor.futures)


def test_a_failed_task_fails_the_count_and_the_rest_is_kept(tmp_path):
    path = tmp_path / "count.ckpt"
    with Watched(failing_from=2) as executor, pytest.raises(ZeroDivisionError):
        count(17, executor=executor, threads=1, checkpoint=path)
    assert len(path.read_text().splitlines()) > 2
    assert count(17, checkpoint=path).total == COUNTS[17][0]


def test_ctrl_c_frees_the_executor():
    def count_on_a_pool():
        with ThreadPoolExecutor(2) as executor:
            count(26, executor=executor)

    count(17)
    assert interrupted_after(0.4, count_on_a_pool)


def test_a_process_pool_counts_shards(tmp_path):
    count(16)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        for shard in (1, 2):
            count_shard(16, shard, 2, checkpoint=tmp_path / f"{shard}.ckpt", executor=executor)
    assert merge(tmp_path.iterdir()) == count(16)


def local_cluster(folder, workers):
    from distributed import LocalCluster

    count(17)
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=folder,
        env={"PYTHONPATH": environment()["PYTHONPATH"]},
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(tmp_path_factory.mktemp("dask"), workers=2) as cluster:
        yield cluster


def test_the_command_counts_on_a_cluster(cluster):
    output = run("count", "1,15", "--json", "--scheduler", cluster.scheduler_address).stdout
    assert [json.loads(line)["unique"] for line in output.splitlines()] == [1, COUNTS[15][1]]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_cluster_survives_a_killed_worker(cluster, tmp_path):
    path, sizes = tmp_path / "count.ckpt", []
    with cluster.get_client() as client:
        victim = next(iter(client.run(os.getpid).values()))

        def kill_in_mid_count():
            while not (path.exists() and path.stat().st_size > 1000):
                time.sleep(0.002)
            os.kill(victim, signal.SIGKILL)
            sizes.append(path.stat().st_size)

        threading.Thread(target=kill_in_mid_count, daemon=True).start()
        counts = count(18, executor=client.get_executor(), checkpoint=path)
    assert (counts.total, counts.unique) == COUNTS[18]
    assert sizes[0] < path.stat().st_size
    (source,) = status(path).sources
    assert (source.cpu, source.core_seconds > 0) == (this_machine().cpu, True)


def test_a_count_on_a_cluster_can_be_repeated_as_soon_as_it_is_stopped(cluster):
    with cluster.get_client() as client:
        executor = client.get_executor()
        for timeout in (0.02, 0.05):
            with contextlib.suppress(TimeoutError):
                count(18, executor=executor, timeout=timeout)
        assert count(18, executor=executor).total == COUNTS[18][0]


def test_a_task_that_kills_its_workers_is_one_sentence(cluster):
    def die_at_a_task():
        from nqueens_fast._runs import executors

        executors.run_one = lambda *_: os._exit(1)

    cluster.scheduler.allowed_failures = 0
    with cluster.get_client() as client:
        client.run(die_at_a_task)
    error = run("count", 12, "--scheduler", cluster.scheduler_address).exception
    assert str(error).startswith("a task was given up after 1 worker died on it, the last at tcp:")


def test_no_workers_and_a_lost_scheduler_are_one_sentence_each(tmp_path):
    with local_cluster(tmp_path, workers=0) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "nqueens_fast", "count", "12", "--scheduler", address]
        process = subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True)
        while not cluster.scheduler.tasks and process.poll() is None:
            time.sleep(0.01)
    try:
        assert process.communicate(timeout=60)[1].splitlines() == [
            f"The cluster at {address} has no workers yet; waiting for one.",
            f"error: the Dask scheduler at {address} was lost or restarted",
        ]
    finally:
        process.kill()


def test_losing_the_last_worker_is_said_once_each_time(capsys):
    present = [{"a": 1}, {}, {}, {"b": 1}, {}]
    client = types.SimpleNamespace(nthreads=present.pop)  # and then it is lost itself
    connecting._watch_workers(client, "X", 1, types.SimpleNamespace(wait=lambda _: False))
    news = "The cluster at X has lost all its workers; waiting for one.\n"
    assert capsys.readouterr().err == 2 * news


def test_each_kind_of_worker_is_a_source_with_its_own_time(tmp_path):
    kinds = itertools.cycle(["one", "other"])

    class Mixed(ThreadPoolExecutor):
        def submit(self, function, *arguments):
            machine = this_machine()._replace(cpu=next(kinds))
            tasks.append(machine.cpu)
            return super().submit(
                lambda: function(*arguments)._replace(machine=machine, core_seconds=1.0)
            )

    tasks = []
    with Mixed(1) as executor:
        count(17, executor=executor, checkpoint=tmp_path / "a")
    seconds = {source.cpu: source.core_seconds for source in status(tmp_path / "a").sources}
    assert seconds == pytest.approx({cpu: tasks.count(cpu) for cpu in ("one", "other")}, abs=1e-3)


def test_two_counts_never_submit_equal_tasks():
    """Dask would take them for one, and a cancellation of either would end both."""
    submitted = []

    class Recording(ThreadPoolExecutor):
        def submit(self, function, *arguments):
            submitted.append(pickle.dumps(arguments))
            return super().submit(function, *arguments)

    with Recording(1) as executor:
        assert count(10, executor=executor) == count(10, executor=executor)
    assert len(set(submitted)) == len(submitted) > 1
