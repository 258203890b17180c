"""The hook through which puzzles and results show themselves in Jupyter."""

import functools


@functools.singledispatch
def svg_of(item: object) -> str | None:
    """A picture of `item`, or None if there is none. The drawing layer registers the types that it can draw."""
    return None
