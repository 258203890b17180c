"""`solve` and its kin.

interface        the public functions, which check their arguments and then import the kernels
variants         the table of variants: names, descriptions, and the puzzles that each takes
schedules        what each variant does
many             many puzzles on several threads
placement_count  the number of a line's placements
"""
