"""Whole counts: which pieces there are, who works on them, and how their values are kept."""
