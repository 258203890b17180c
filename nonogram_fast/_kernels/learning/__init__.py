"""Conflict-driven clause learning (CDCL): the complete search, which also proves that no solution is left.

state         the variables, the trail, and undoing it
encoding      the puzzle as clauses of at most three literals
clauses       learned clauses: storing, watching and forgetting them
activity      which variable to decide next
deduction     unit propagation, and the line solver as a further propagator
explanation   why the line solver deduced what it did
analysis      from a conflict to a learned clause
search        the main loop, and the other entry points
"""
