"""Comparing counters: `interface` has `compare`, `sizes` checks answers, and `outputs` reads them.

This file imports nothing, so that a worker loads `sizes` alone.
"""
