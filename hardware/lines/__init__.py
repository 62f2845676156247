"""Switches and lamps on single wires: on the Pi's header or on an expander."""
