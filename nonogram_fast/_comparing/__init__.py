"""Comparing solvers on puzzles.

    interface   `compare`, and the solvers that have names
    gathering   from puzzles, files, folders and the names of sets to named puzzles
    generating  the generated sets
    tasks       what a solver is given, and the check of one answer
    agreement   the check of all solvers' answers against each other
    sat         the baseline: a SAT solver on the formula of `to_cnf`

This file imports nothing, so that a worker loads `tasks` alone.
"""
