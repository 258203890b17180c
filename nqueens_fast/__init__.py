"""Count, list and complete N-Queens boards.

A board is an array in which `board[row]` is the queen's column. A square is `(row, column)`. Both
count from 0.
"""

import _fastcore.launch  # before the slow imports

# isort: split
import lazy_loader

import _fastcore.compiler  # noqa: F401 (it guards forks)
from _fastcore import __version__ as __version__

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
