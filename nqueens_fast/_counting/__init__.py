"""Counting solutions."""
