"""JSON. There is no standard, so the reader knows several programs' keys.

`documents` parses the text, and `reader` finds the puzzles in it, with the vocabulary of `keys`.
"""
