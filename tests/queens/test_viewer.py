"""`nqueens-fast view`, in a real window on a virtual screen."""

import shutil
import subprocess
import sys

import pytest

from nqueens_fast import solutions
from tests.queens.helpers import run
from tests.support import python


@pytest.fixture
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "800x600x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def test_the_window(display):
    solutions(4, unique=True)
    # In a process of its own, since Xlib ends any process whose display goes away.
    finished = python("-m", "tests.queens.window_tour", env={"DISPLAY": display})
    assert finished.returncode == 0, finished.stderr


def test_boards_are_loaded_only_as_they_are_needed(monkeypatch):
    viewer = pytest.importorskip("nqueens_fast._cli.viewer", reason="this Python has no Tk")
    monkeypatch.setattr(viewer, "_EAGER_STEPS", 0)
    pager = viewer.Pager(8, unique=False)
    while pager.load():
        pass
    assert pager.counter == "1/4+"
    for board in solutions(8).tolist():
        assert pager.board == board
        pager.go(pager.index + 1)
        while pager.load():
            pass
    assert pager.counter == "92/92"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a screen without DISPLAY")
def test_without_a_display_show_is_suggested():
    finished = python("-m", "nqueens_fast", "view", "6", env={"DISPLAY": ""})
    assert finished.returncode == 2
    assert (
        finished.stderr.startswith("error: the window ")
        and "nqueens-fast show 6" in finished.stderr
    )


def test_without_tk_show_is_suggested(monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    error = run("view").exception
    assert isinstance(error, OSError)
    assert "needs Tk" in str(error) and "nqueens-fast show 8" in str(error)
