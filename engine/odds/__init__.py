"""Exact odds. `crazy4`, `matchups`, `strategies` and `suits` load numpy, so import them late."""
