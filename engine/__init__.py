"""The rules of the three games: no I/O, no clock and no randomness of its own."""
