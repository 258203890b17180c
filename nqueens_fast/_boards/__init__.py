"""Boards: listing them, turning them, and completing a position."""
