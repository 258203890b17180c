"""What the solutions are like, without listing them: counts by square, and uniform samples.

`interface` has the public functions. `census` answers them piece by piece, through `crossings`.
"""
