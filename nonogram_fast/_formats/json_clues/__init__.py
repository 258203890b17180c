"""JSON. There is no standard, so the reader knows several programs' keys.

`documents` parses the text and has the vocabulary, and `reader` finds the puzzles in it.
"""
