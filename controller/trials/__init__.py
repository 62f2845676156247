"""Trying house rules away from the table: simulated hands, and the sheet of exact odds."""
