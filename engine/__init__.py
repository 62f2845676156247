"""The rules of the games, with no I/O, no clock and no randomness."""
