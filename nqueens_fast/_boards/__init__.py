"""Boards: `rules`, `symmetry`, `codes` and `listing`, and the questions about `positions`.

`finding` completes a position, by local search and by `proving`. `completions` counts, by the same
proving search or by the color split of a `split_position`. `reading` finds a position in text.
"""
