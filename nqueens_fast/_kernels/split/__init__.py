"""The kernels of the color split. docs/queens-method.md draws their memory.

quarter    rows, diagonals and tiles: read this first, after `reference/sliced.py`
driver     the loop over terms and row sets
sliced     one color by slices: the loop over `buckets`, `slicing`, `program` and `probing`
frontier   one color by a plain search on vectors, with its step `expansion`
join       one color's tallies times the other's
symmetric  the solutions that survive a turn
"""
