"""What both libraries need: compiling kernels, vectors, stopping, threads, progress and argument checks."""

__version__ = "0.1.0"
