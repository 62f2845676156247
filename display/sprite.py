"""A piece of art in a place: what layouts make and the painter draws."""

from msgspec import Struct

from display.art import Art
from display.geometry import Box
from display.scene import Target


class Sprite(Struct, frozen=True, cache_hash=True):
    art: Art | None  # None marks a place: something to touch, or where chips travel to.
    box: Box  # In window pixels. The art is centred on it, and its shadow may spill over.
    turn: int = 0
    part: str = ""  # What it belongs to. Different parts must not overlap; "" is decoration.
    key: str = ""  # What it is known by from one scene to the next.
    target: Target | None = None
    hold: bool = False
    radius: int = 0  # Of a target's corners.
    squeeze: float = 1  # The share of its width that shows while it turns over.
    opacity: int = 255
