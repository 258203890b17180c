"""Solve, explain and make nonograms.

Lines and grids are int8 arrays of `FILLED`, `CROSSED` and `UNKNOWN`; further colors are 2, 3, ...
A clue is a sequence of lengths, or of `(length, color)` pairs.
"""

import _fastcore.launch  # before the slow imports

# isort: split
import lazy_loader

import _fastcore.compiler  # noqa: F401 (it guards forks)
from _fastcore import __version__ as __version__
from nonogram_fast._model import displays as _displays  # at once, so that no threads race for it

_displays.DISPLAYS.update(
    puzzle="nonogram_fast._drawing.notebook:puzzle_svg",
    result="nonogram_fast._drawing.notebook:result_svg",
    explanation="nonogram_fast._drawing.notebook:stepper",
)

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
