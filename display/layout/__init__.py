"""Turns a scene into sprites. Measures are in the units of `display.theme`."""
