"""What a person can deduce, without the words: the wrappers that solving and explaining share.

applier     the ten rules of `_kernels.rules`, which go by their numbers
line_logic  all that a line allows: from its placements, or on a whole grid
edges       hypotheses on the outermost unfinished lines
solver      the method of Junichi Oguri's talk at PyCon JP 2018, which uses all three
harness     what that solver shares with its plain-Python twin; only this imports no Numba
"""
