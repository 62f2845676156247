"""Draws a scene and reports touches. It knows no rules, money or devices.

A scene is laid out as sprites (`layout`), each a piece of `art` in a place. `motion` moves them
between scenes, and the `painter` redraws only where they differ from the last frame.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
