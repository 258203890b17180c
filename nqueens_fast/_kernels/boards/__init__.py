"""The kernels that turn boards, and those that complete a position."""
