"""Making fair puzzles: those with exactly one solution, which a player can reach.

`images` opens an image and `tracing` turns it into a `sketch`; `blots` invents one. `search` then looks for the
cheapest changes after which a judge solves the puzzle. The judges stand for players: `novices` know some line rules,
the one in `judges` all of line logic, and `experts` more. Importing this package imports neither Numba nor Pillow.
"""

from nonogram_fast._making.interface import from_image, make_unique, random_puzzle

__all__ = ["from_image", "make_unique", "random_puzzle"]
