"""Argument checks, safe writes, safe text and progress."""

import os
import queue
import re
import subprocess
import sys
import types

import numpy as np
import pytest

from _fastcore import progress
from _fastcore.checks import seconds, thread_count, whole_number
from _fastcore.compiler import notice
from _fastcore.extras import MissingExtra, require
from _fastcore.files import check_destination, is_device, write_atomically
from _fastcore.text import printable
from nqueens_fast import count_shard
from tests.support import environment


def test_checks_take_numpy_numbers_and_name_the_rest():
    assert (type(whole_number(np.uint8(3), "n")), seconds(np.float32(2)), seconds(None)) == (
        int,
        2.0,
        None,
    )
    assert thread_count(None) >= 1
    with pytest.raises(ValueError, match="from 0 to 9, not a number of 100,001 bits"):
        whole_number(1 << 100_000, "n", 0, 9)
    with pytest.raises(TypeError, match=r"not np\.True_"):
        whole_number(np.True_, "n")
    with pytest.raises(ValueError, match="0 seconds or more, not nan"):
        seconds(float("nan"))


def test_a_missing_extra_comes_with_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(MissingExtra, match=r"PNG needs Pillow.*\[image\].*pip install Pillow"):
        require("PIL.Image", "PNG")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "kept"
    write_atomically(path, b"old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space left.*kept"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_device_is_written_in_place(tmp_path):
    write_atomically(os.devnull, b"lost")
    assert [is_device(path) for path in (os.devnull, tmp_path, __file__)] == [True, False, False]


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("nqueens_fast list 9", 0, ""),
        ("nqueens_fast find 100000", 0, ""),
        ("nqueens_fast find 3 --json", 1, r"There is no solution for n = 3\.\n"),
        ("nqueens_fast merge shard.ckpt --list-missing", 1, r"error: .* lacks .*\n(  .*\n)+"),
        ("nqueens_fast verify empty.ckpt", 1, ""),
        ("nonogram_fast solve 1x1:1/1", 0, ""),
        ("nonogram_fast solve 2x2:1/1/2/1", 1, ""),
        ("nonogram_fast solve 2x2:1/1/2/1 --count", 1, ""),
        ("nonogram_fast solve missing.non 1x1:1/1", 2, r"error: missing\.non: .*\n"),
        ("nonogram_fast explain 2x2:1/1/2/1", 1, ""),
        ("nonogram_fast explain 2x2:1/1/2/1 --hint", 1, ""),
    ],
)
def test_a_command_ends_quietly_and_keeps_its_status_when_its_reader_has_left(
    line, status, complaint, tmp_path
):
    count_shard(12, 1, 2, checkpoint=tmp_path / "shard.ckpt")
    header = (tmp_path / "shard.ckpt").read_text().splitlines()[0]
    (tmp_path / "empty.ckpt").write_text(f"{header}\n")
    command = [sys.executable, "-m", *line.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), **pipes) as process:
        process.stdout.close()
        complaints = [text for text in process.stderr if not text.startswith("Compiling")]
    assert process.returncode == status
    assert re.fullmatch(complaint, "".join(complaints))


def test_control_characters_are_spelled_out():
    assert printable("猫 \x1b[2J\u202e\r") == r"猫 \x1b[2J\u202e\r"


def test_a_notebook_shows_progress_with_the_time_left(monkeypatch):
    shown, now = [], [0.0]
    handle = types.SimpleNamespace(update=lambda data, raw=False: shown.append(data))
    monkeypatch.setattr("IPython.display.display", lambda *_, **__: handle)
    monkeypatch.setattr(progress, "running_cell", lambda: 1)
    for clock in ("time.monotonic", "rich.console.monotonic"):
        monkeypatch.setattr(clock, lambda: now[0])
    with progress.progress_bar("n = 22", 100, True, done=30) as advance:
        for now[0] in (60, 120):
            advance(10)
    *_, last, cleared = shown
    text = last._repr_mimebundle_([], [])["text/plain"]
    assert re.search(r"n = 22 .* 50%.*0:05:00", text)
    assert cleared == {"text/plain": ""}


def test_a_log_gets_plain_lines_even_while_nothing_is_finished(monkeypatch):
    lines, now = queue.SimpleQueue(), [0.0]
    log = types.SimpleNamespace(isatty=lambda: False, write=lines.put, flush=lambda: None)
    monkeypatch.setattr(sys, "stderr", log)
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0.001)
    monkeypatch.setattr(progress, "time", types.SimpleNamespace(monotonic=lambda: now[0]))
    written = iter(lambda: lines.get(timeout=10), None)
    with progress.signs_of_life("solve"):
        assert next(written) == "solve: still running after 0:00:00"
        with progress.progress_bar("n = 22", 100, True, done=30) as advance:
            assert next(line for line in written if "%" in line) == "n = 22: 30.0% after 0:00:00"
            advance(20)
            now[0] = 120
            line = next(line for line in written if "0:02:00" in line)
    assert line == "n = 22: 50.0% after 0:02:00, about 5 min left"


def test_compiling_is_announced_once_in_each_cell_of_a_notebook(monkeypatch, capsys):
    monkeypatch.setattr(notice, "_wanted", False)
    monkeypatch.setattr(notice, "_announced_cell", None)
    announced = []
    for cell in (None, 1, 1, 2):
        monkeypatch.setattr(notice, "running_cell", lambda cell=cell: cell)
        notice.about_to_compile()
        announced.append("Compiling" in capsys.readouterr().err)
    assert announced == [False, True, False, True]


def test_the_default_number_of_threads_heeds_a_quota(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)), raising=False)
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda _: 2)
    assert thread_count(None) == 2


def test_a_destination_may_not_be_an_input_under_any_name(tmp_path):
    source = tmp_path / "source"
    source.touch()
    (tmp_path / "link").hardlink_to(source)
    check_destination(tmp_path / "new", [source, "-", "1x1:1/1"])
    with pytest.raises(ValueError, match="link is an input"):
        check_destination(tmp_path / "link", [source])
    with pytest.raises(FileNotFoundError, match="its folder does not exist"):
        check_destination(tmp_path / "absent" / "new")
