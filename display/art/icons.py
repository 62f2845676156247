"""The suits and a few small signs, as outlines on a square of 100."""

from functools import lru_cache

from pygame import Surface

from display.art import Art
from display.art.shapes import ink, svg
from display.theme import Colour

_OUTLINES = {
    "♣": "M50 2C30 2 21 23 34 39C17 31 2 43 2 59C2 82 33 89 46 66C45 82 41 91 32 98H68"
    "C59 91 55 82 54 66C67 89 98 82 98 59C98 43 83 31 66 39C79 23 70 2 50 2Z",
    "♦": "M50 0Q67 28 90 50Q67 72 50 100Q33 72 10 50Q33 28 50 0Z",
    "♥": "M50 97C39 76 3 57 3 30C3 14 14 5 27 5C38 5 47 12 50 24C53 12 62 5 73 5"
    "C86 5 97 14 97 30C97 57 61 76 50 97Z",
    "♠": "M50 0C39 21 5 38 5 61C5 83 35 89 46 70C45 84 41 92 32 99H68C59 92 55 84 54 70"
    "C65 89 95 83 95 61C95 38 61 21 50 0Z",
    "cross": "M22 10L50 38L78 10L90 22L62 50L90 78L78 90L50 62L22 90L10 78L38 50L10 22Z",
    "pointer": "M50 20L95 80H5Z",
    "eye": "M0 50Q50-14 100 50Q50 114 0 50ZM28 50A22 22 0 0 0 72 50A22 22 0 0 0 28 50Z"
    "M39 50A11 11 0 0 0 61 50A11 11 0 0 0 39 50Z",
    "robot": "M45 6H55V26H76Q92 26 92 42V74Q92 90 76 90H24Q8 90 8 74V42Q8 26 24 26H45Z"
    "M23 55A10 10 0 0 0 43 55A10 10 0 0 0 23 55ZM57 55A10 10 0 0 0 77 55A10 10 0 0 0 57 55Z",
}


@lru_cache(maxsize=128)
def icon(name: str, side: int, colour: Colour) -> Surface:
    path = f'<path d="{_OUTLINES[name]}" fill-rule="evenodd" {ink(colour)}/>'
    return svg(path, (max(1, side),) * 2, (100, 100))


class Icon(Art, frozen=True):
    name: str
    side: int
    colour: Colour

    def paint(self) -> Surface:
        return icon(self.name, self.side, self.colour)
