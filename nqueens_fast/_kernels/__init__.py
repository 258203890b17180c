"""Numba kernels: numbers, arrays and structs. They check nothing, so only wrappers may call them.

split       the color split; read `quarter`, then `expansion`, `frontier` and `sliced`
ladder      the six simple variants, and the listing of boards
boards      turning boards, and completing a position
statistics  counts by square, and samples
arrays      those that users call, which alone check their arguments
recount     the plain searches behind `verify`
"""
