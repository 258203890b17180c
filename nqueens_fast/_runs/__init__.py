"""Whole counts, which may take many runs.

`interface`, `merging` and `watching` have the public functions. `piece_index` numbers the pieces,
`running` has them counted, and `results` keeps their values. `records` is the text of a
`checkpoint`, a `ledger` is what that text says, and `collating` reads several files into one.
"""
