"""MicroPython for the shuffler. It imports nothing from the other packages.

The host runs `codec` and `pn532` too. Times are whole milliseconds, and there is no `typing`.
"""
