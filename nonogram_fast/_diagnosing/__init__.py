"""Diagnosing an impossible puzzle: the clues that conflict, and the typing slips behind it.

`subsets` solves with only some of the clues. With it, `core` narrows them down to an unsatisfiable
core, and `suspects` finds what a line holds once its clue is left out. `slips` uses both and tries
the corrections, the usual ones from `typos` first, and `diagnosis` puts the outcome into words.
"""
