"""Solving puzzles: these functions check their arguments, and import the kernels only when they are first called."""

from nonogram_fast._solving.interface import propagate, solve, solve_line, solve_many

__all__ = ["propagate", "solve", "solve_line", "solve_many"]
