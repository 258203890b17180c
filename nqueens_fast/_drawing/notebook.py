"""The kinds of array that Jupyter draws. Slices keep their class, but may not be fit to draw."""

from typing import Any

import numpy as np

from nqueens_fast._drawing import heat, svg

_LARGEST_DRAWN = 128  # beyond this n, Jupyter shows the numbers
_MOST_BOARDS = 24


class _Drawn(np.ndarray[Any, Any]):
    """An array that Jupyter draws. Indexing keeps the class; arithmetic gives plain results."""

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __array_wrap__(
        self, array: Any, context: Any = None, return_scalar: bool = False, /
    ) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)  # a pickle loads without this library


class Boards(_Drawn):
    """A board or a batch, which shows as chessboards."""

    def _repr_svg_(self) -> str | None:
        if self.ndim not in (1, 2) or self.dtype.kind != "i" or not self.size:
            return None
        n = self.shape[-1]
        shown = np.atleast_2d(self)[:_MOST_BOARDS]
        if n > _LARGEST_DRAWN or (np.sort(shown) != np.arange(n)).any():
            return None
        if self.ndim == 1 or len(shown) == len(self):
            return svg.to_svg(self)
        return svg.gallery(shown, None, f"The first {len(shown)} of {len(self):,} boards")


class SquareCounts(_Drawn):
    """A number for each square, which shows as a heat map."""

    def _repr_svg_(self) -> str | None:
        can_draw = self.size and self.dtype.kind == "i" and heat.is_drawable(self)
        return heat.to_heat_map(self) if can_draw else None
