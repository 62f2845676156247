"""Drivers for the buttons, lamps and card devices, and simulated parts to run them on."""
