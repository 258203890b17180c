"""Whole counts, which may take many runs.

`interface` and `estimating` have the public functions. `piece_index` numbers the pieces, `running`
has them counted, and `results` keeps their values. `records` is the text of a `checkpoint`, and
`collating` reads several for `merging`.
"""
