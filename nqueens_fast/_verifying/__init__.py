"""Checking a recorded count.

`audit` chooses the pieces, `recounting` finds their values, and `pricing` predicts the time.
"""
