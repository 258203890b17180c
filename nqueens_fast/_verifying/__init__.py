"""Checking a recorded count. `audit` chooses the pieces, and `recounting` finds their values."""
