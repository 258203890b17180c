"""The color split. Read `sets`, `pieces` and `terms` for what is counted, `sizes`, `methods` and
`costs` for the cost model, and `color_split` and `workspace` for the way to the kernels.
"""
