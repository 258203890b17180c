"""Boards as text, FEN and SVG, and heat maps. `notebook` has the arrays that draw themselves."""
