"""Weighing all placements of many lines at once: annealed belief propagation, and pricing.

lanes       arithmetic on one float for each of several lines
state       the messages, and how cells are laid out in sheets of vectors
sheets      filling and turning sheets
automata    the clues as automata, several lines side by side
two_tone    what a line tells its cells, given what the crossing lines told them
colored     the same in color
finisher    from beliefs to a solution, by exact line logic
lockstep    the same for small black-and-white boards, on all lines at once
annealing   the main loop, a heuristic that finds solutions and proves nothing
pricing     proofs by counting, on the same automata
"""
