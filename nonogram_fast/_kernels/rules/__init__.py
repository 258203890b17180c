"""The ten line rules of Junichi Oguri's talk at PyCon JP 2018, on int8 lines.

    marks       what every rule is written with
    monochrome  the ten rules
    colored     those that carry over to a clue of several colors
    driver      rules by their numbers, on one line
    worklist    the lines of a grid that wait for a rule, and the talk's sweep over them
    steps       one simplest step at a time, for explanations

They go by their numbers in the talk. Their names and stars are in `_explaining.steps`.
"""
