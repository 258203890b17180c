"""Solving as a person would: one step at a time, with the simplest technique that makes progress.

`explainer` runs the techniques in order: `rule_moves` (the ten rules), `line_logic`, `elimination`,
`hypotheses` and `solutions`. Each offers a `moves.Move`, which becomes a public `steps.Step` when
it is taken. `checking` finds a player's mistakes, and `rating` gives the stars without the words.
Importing this package does not import Numba.
"""
