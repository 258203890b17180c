"""Annealed belief propagation: a heuristic that finds solutions. It proves nothing.

lanes       arithmetic on one float for each of several lines
state       the messages, and how cells are laid out in vectors
automata    the clues as automata, several lines side by side
passes      what a line tells its cells, given what the crossing lines told them
finisher    from beliefs to a solution, by exact line logic
annealing   the main loop
"""
