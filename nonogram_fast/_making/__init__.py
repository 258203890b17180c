"""Making fair puzzles: those with exactly one solution, which a player can reach.

`images` opens an image and `tracing` turns it into a `sketch`. `local_search` then looks for the
cheapest changes after which an `evaluator` solves the puzzle. `retouching` picks the evaluator for
the stars that are allowed: that of the rules, of line logic, or of those that search. `blots`
invents pictures and makes them harder, until `ordering` has the puzzle that was asked for. `series`
makes many, with the help of `processes`. Importing this package imports neither Numba nor Pillow.
"""
