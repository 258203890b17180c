"""Pictures. A `view.View` says what to show. `terminal` prints it; `layout` turns it into shapes, which `svg` and
`raster` paint. Importing this package makes puzzles, results and explanations show themselves in Jupyter.
"""

from nonogram_fast._drawing import slider  # noqa: F401 (it registers itself)
from nonogram_fast._drawing.animation import animate
from nonogram_fast._drawing.drawing import Drawing, draw

__all__ = ["Drawing", "animate", "draw"]
