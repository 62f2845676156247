"""Exact odds. `brag`, `returns` and `ways` import quickly; the other modules load numpy."""
