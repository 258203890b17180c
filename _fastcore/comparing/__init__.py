"""Timing solvers on problems, for either library.

A library says what a problem is and which answers are right. The rest is here:

    problems    `Problem`, which a library derives from, and `Outcome`, which is what became of one
    functions   a solver that is a Python function, and `commands` one that is another program
    solvers     from the names, functions and commands that a user gives to those two
    worker      the process that makes the calls; `serving` is its program, and `processes` ends it
    bench       warming up and repeating; read this one first
    comparison  what users get; `rows`, `tables` and `plots` show it
    options     what the two `bench` commands share

This file imports nothing, so that a worker starts quickly.
"""
