"""Drives the viewer with keys and mouse, and reads the screen. `test_viewer` runs it."""

import os
import signal
import time

import numpy as np
import pytest
from PIL import ImageColor, ImageGrab

from nqueens_fast import reference, solutions
from nqueens_fast._cli.viewer import Viewer
from nqueens_fast._drawing.look import INK


def board_on_screen(window, n):
    canvas = window.canvas
    pixels = np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB"))
    width, height = canvas.winfo_width(), canvas.winfo_height()
    offsets = (np.arange(n) - n / 2) * (square := min(width, height) // n)
    xs = (canvas.winfo_rootx() + width / 2 + offsets + 0.5 * square).astype(int)
    ys = (canvas.winfo_rooty() + height / 2 + offsets + 0.6 * square).astype(int)
    return tuple(
        np.nonzero((pixels[np.ix_(ys, xs)] == ImageColor.getrgb(INK)).all(axis=2))[1].tolist()
    )


def expect(window, counter, board, n=8):
    """Serve the window until it shows this. A counter that ends with / may have any total."""
    deadline = time.monotonic() + 60
    while True:
        window.update()
        text = window.counter["text"]
        shown = text[: len(counter)] if counter.endswith("/") else text, board_on_screen(window, n)
        if shown == (counter, tuple(board)):
            return
        assert time.monotonic() < deadline, f"the window shows {shown}, not {counter} and {board}"


def click(widget):
    for event in ("<Enter>", "<Button-1>", "<ButtonRelease-1>"):
        widget.event_generate(event, x=5, y=5)


def press(window, key):
    window.focus_force()
    window.update()
    window.event_generate(f"<{key}>")


def page_through_eight_queens():
    distinct, every = reference.solutions(8, unique=True), reference.solutions(8)
    window = Viewer(8, True)
    expect(window, "1/12", distinct[0])
    press(window, "Left")
    press(window, "Right")
    click(window.next)
    expect(window, "3/12", distinct[2])
    click(window.previous)
    expect(window, "2/12", distinct[1])
    click(window.all)
    expect(window, "1/92", every[0])
    press(window, "End")
    press(window, "Right")
    expect(window, "92/92", every[-1])
    press(window, "Left")
    window.geometry("700x400")
    expect(window, "91/92", every[-2])
    click(window.distinct)
    expect(window, "2/12", distinct[1])
    window.after(0, press, window, "Escape")
    window.mainloop()


def open_a_board_without_solutions():
    window = Viewer(3, True)
    expect(window, "no solutions", (), 3)
    press(window, "Right")
    press(window, "End")
    expect(window, "no solutions", (), 3)
    window.destroy()


def interrupt_a_huge_listing():
    window, boards = Viewer(24, False), solutions(24, limit=2).tolist()
    expect(window, "1/", boards[0], 24)
    press(window, "Right")
    expect(window, "2/", boards[1], 24)
    assert window.counter["text"].endswith("+")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    window.after(0, signal.raise_signal, signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        window.mainloop()


if __name__ == "__main__":
    page_through_eight_queens()
    open_a_board_without_solutions()
    interrupt_a_huge_listing()
