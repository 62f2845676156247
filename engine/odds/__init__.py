"""Exact odds. `brag` and `returns` import quickly; the other modules load numpy."""
