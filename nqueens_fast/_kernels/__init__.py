"""Numba kernels: numbers and arrays only. They check nothing, so only the wrappers may call them."""
