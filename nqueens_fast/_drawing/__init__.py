"""Boards as text, FEN and SVG, and heat maps. `viewer` shows them in a window."""
