"""The ladder: seven ways to count, from brute force to the color split, each one idea further."""
