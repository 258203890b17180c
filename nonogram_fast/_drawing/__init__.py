"""Pictures. A `view.View` says what to show. `terminal` prints it; `layout` turns it into shapes, which `svg` and
`raster` paint. Importing this package makes puzzles and results show themselves in Jupyter.
"""

from nonogram_fast._drawing.drawing import Drawing, draw

__all__ = ["Drawing", "draw"]
