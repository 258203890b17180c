"""Conflict-driven clause learning (CDCL): the complete search, which also proves uniqueness.

state         the variables and the trail
memory        allocating the state, and more room for clauses
encoding      the puzzle as clauses of at most three literals
clauses       learned clauses: storing, watching and reducing them
vsids         which variable to decide next
propagation   unit propagation, the line solver as a further propagator, and backtracking
explanation   the reasons for the line solver's deductions, made on demand
analysis      from a conflict to a learned clause
learning      backjumping, and asserting a learned clause
vivification  shortening learned clauses
restarts      when to restart, and how far
blocking      ruling out a solution
search        the main loop
exchange      what the other stages contribute: units and phases
"""
