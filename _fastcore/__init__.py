"""What both libraries need: compiling kernels, vectors, stopping, threads, progress and argument checks."""
