"""The benchmark suite. docs/benchmarking.md says how to run it and how it measures."""
