"""A Tk window that pages through the solutions. The search runs in short steps between events."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk
from types import TracebackType

from _fastcore.budget import Budget
from nqueens_fast._boards.listing import steps
from nqueens_fast._drawing.look import DARK, INK, LIGHT, PEARL_RADIUS, PEARLS, POLYGONS

_EAGER_STEPS = 32  # searched unasked, in a fraction of a second: all there are up to n = 13
_IDLE_MILLISECONDS = 100  # Python sees Ctrl-C only when Tk calls it
_SIDE = 480  # pixels


class Pager:
    """A place in the list of solutions, and as much of that list as has been needed."""

    def __init__(self, n: int, unique: bool) -> None:
        self.index = 0
        self.ended = False
        self._n = n
        self._search = steps(n, unique, Budget())
        self._steps_taken = 0
        self._columns = bytearray()  # of all loaded boards, one after another

    @property
    def loaded(self) -> int:
        return len(self._columns) // self._n

    @property
    def has_next(self) -> bool:
        return self.index + 1 < self.loaded

    @property
    def board(self) -> list[int]:
        """The current board, which is empty if there is none yet."""
        return list(self._columns[self.index * self._n : (self.index + 1) * self._n])

    @property
    def counter(self) -> str:
        """Such as 3/12, or 3/500+ while the total is unknown."""
        if not self.loaded:
            return "no solutions" if self.ended else "searching"
        return f"{self.index + 1:,}/{self.loaded:,}{'' if self.ended else '+'}"

    def go(self, index: int) -> None:
        """Move as near to `index` as the loaded boards allow."""
        self.index = max(0, min(index, self.loaded - 1))

    def load(self) -> bool:
        """Take a step of the search if more boards may soon be wanted. Return whether it did."""
        if self.ended or (self.has_next and self._steps_taken >= _EAGER_STEPS):
            return False
        batch = next(self._search, None)
        self._steps_taken += 1
        if batch is None:
            self.ended = True
        else:
            self._columns += batch.tobytes()
        return True


class Viewer(tk.Tk):
    """The window for one n, from 1 to 32. Raises `tkinter.TclError` if there is no display."""

    def __init__(self, n: int, unique: bool) -> None:
        super().__init__(className="nqueens-fast")
        self._n = n
        self._unique = tk.BooleanVar(self, unique)
        self._pagers = {choice: Pager(n, choice) for choice in (True, False)}
        self._add_widgets()
        self._bind_keys()
        self._refresh()
        self._timer = self.after(1, self._tick)

    def _add_widgets(self) -> None:
        bar = ttk.Frame(self, padding=8)
        self.previous = ttk.Button(bar, text="Previous", command=lambda: self._move(-1))
        self.counter = ttk.Label(bar, anchor="center")
        self.next = ttk.Button(bar, text="Next", command=lambda: self._move(1))
        self.distinct = self._choice(bar, "Distinct", unique=True)
        self.all = self._choice(bar, "All", unique=False)
        for widget in (self.previous, self.counter, self.next, self.distinct, self.all):
            widget.pack(side="left", padx=4, fill="x", expand=widget is self.counter)
        bar.pack(side="bottom", fill="x")
        self.canvas = tk.Canvas(self, width=_SIDE, height=_SIDE, highlightthickness=0)
        self.canvas.pack(fill="both", expand=True)
        self.canvas.bind("<Configure>", lambda _: self._draw())

    def _choice(self, bar: ttk.Frame, text: str, unique: bool) -> ttk.Radiobutton:
        return ttk.Radiobutton(
            bar, text=text, variable=self._unique, value=unique, command=self._refresh
        )

    def _bind_keys(self) -> None:
        self._on_keys(self.previous.invoke, "<Left>", "<Up>")
        self._on_keys(self.next.invoke, "<Right>", "<Down>")
        self._on_keys(lambda: self._go(0), "<Home>")
        self._on_keys(lambda: self._go(self._pager.loaded), "<End>")
        self._on_keys(self.distinct.invoke, "d")
        self._on_keys(self.all.invoke, "a")
        self._on_keys(self.destroy, "<Escape>", "q")

    def destroy(self) -> None:
        """Close the window. A timer that outlived it would fire in the process's next one."""
        self.after_cancel(self._timer)
        super().destroy()

    def report_callback_exception(
        self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None
    ) -> None:
        """End the main loop with the error. Tk would print it and carry on, even after Ctrl-C."""
        raise error

    @property
    def _pager(self) -> Pager:
        return self._pagers[self._unique.get()]

    def _on_keys(self, action: Callable[[], object], *keys: str) -> None:
        for key in keys:
            self.bind(key, lambda _: action())

    def _tick(self) -> None:
        busy = self._pager.load()
        if busy:
            self._refresh()
        self._timer = self.after(1 if busy else _IDLE_MILLISECONDS, self._tick)

    def _move(self, boards: int) -> None:
        self._go(self._pager.index + boards)

    def _go(self, index: int) -> None:
        self._pager.go(index)
        self._refresh()

    def _refresh(self) -> None:
        pager = self._pager
        self.title(f"{self._n} queens: {pager.counter}")
        self.counter["text"] = pager.counter
        self.previous["state"] = "normal" if pager.index else "disabled"
        self.next["state"] = "normal" if pager.has_next else "disabled"
        self._draw()

    def _draw(self) -> None:
        """Draw on squares of side 1, then scale the board and center it."""
        canvas = self.canvas
        n = self._n
        canvas.delete("all")
        canvas.create_rectangle(0, 0, n, n, fill=LIGHT, width=0)
        for row in range(n):
            for column in range(1 - row % 2, n, 2):
                canvas.create_rectangle(column, row, column + 1, row + 1, fill=DARK, width=0)
        for row, column in enumerate(self._pager.board):
            self._draw_queen(row, column)
        width, height = canvas.winfo_width(), canvas.winfo_height()
        square = max(1, min(width, height) // n)
        canvas.scale("all", 0, 0, square, square)
        canvas.move("all", (width - n * square) // 2, (height - n * square) // 2)

    def _draw_queen(self, row: int, column: int) -> None:
        for points in POLYGONS:
            self.canvas.create_polygon([(column + x, row + y) for x, y in points], fill=INK)
        for x, y in PEARLS:
            left, top = column + x - PEARL_RADIUS, row + y - PEARL_RADIUS
            right, bottom = left + 2 * PEARL_RADIUS, top + 2 * PEARL_RADIUS
            self.canvas.create_oval(left, top, right, bottom, fill=INK, width=0)
