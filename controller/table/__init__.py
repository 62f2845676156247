"""The hand in play, and the sources of its cards."""
