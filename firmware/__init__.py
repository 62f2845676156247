"""MicroPython for the shuffler. It imports nothing from the other packages."""
