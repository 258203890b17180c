"""The search of a plain-Python twin, step by step.

`recording` follows a twin and makes `steps`, which `sentences` puts into words and `text` and `svg`
draw. `flags` says which flags a square has. `interface` is the public side.
"""
