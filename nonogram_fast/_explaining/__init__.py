"""Solving as a person would: one step at a time, with the simplest technique that makes progress.

interface   the public functions, which give an `explanation` or one of its `steps`
explainer   the order of the techniques: `line_moves`, `hypotheses` and `solutions`
moves       what a technique offers; a move becomes a step when it is taken
sentences   why each line rule holds, in `line_words`, `phrases` and `color_names`
checking    a player's mistakes
rating      the stars without the words
"""
