"""The search for a puzzle's solutions: the wrappers of the kernels, and the order of the stages.

request     the options that solving takes
verdict     one puzzle from start to finish
batch       many quick puzzles in one call
logic       line logic, and the way between puzzles and boards
lines       line logic on many lines at once
policy      which stage runs when: the quick ones, and then `deep_search`
deep_search the big stages in turns; `turns` and `episodes` have its arithmetic
stages      what follows line logic; `beliefs` and `cdcl` wrap the big stages
reach       which puzzles each stage can take
counting    the number of solutions, by the kernel's wrapper `counter` in turns with the solver
reasons     why a puzzle is impossible, in words
"""
