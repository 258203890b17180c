"""What both libraries need: the compiler, budgets, threads, progress, checks and commands."""

__version__ = "0.2.0"
