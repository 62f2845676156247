"""Smooth-edged shapes. SDL's own drawing is jagged, so curves go through its SVG reader."""

from functools import lru_cache
from io import BytesIO

import pygame
from pygame import Surface, transform

from display.art import Strip
from display.geometry import Size
from display.theme import Colour


def blank(size: Size) -> Surface:
    return Surface(size, pygame.SRCALPHA)


def svg(body: str, size: Size, view: tuple[float, float] | None = None) -> Surface:
    """Paint SVG elements, stretching the view (by default, pixels) over the size."""
    w, h = size
    across, down = view or size
    text = (
        f'<svg width="{w}" height="{h}">'
        f'<g transform="scale({w / across} {h / down})">{body}</g></svg>'
    )
    return pygame.image.load(BytesIO(text.encode()), "art.svg").convert_alpha()


def ink(colour: Colour | None, use: str = "fill") -> str:
    """The SVG attributes for a fill or a stroke."""
    if colour is None:
        return f'{use}="none"'
    red, green, blue, alpha = pygame.Color(colour)
    return f'{use}="#{red:02x}{green:02x}{blue:02x}" {use}-opacity="{alpha / 255:.3f}"'


def circle(at: float, radius: float, fill: Colour | None) -> str:
    return f'<circle cx="{at}" cy="{at}" r="{radius:.2f}" {ink(fill)}/>'


def ring(at: float, radius: float, width: float, colour: Colour, extra: str = "") -> str:
    """A band that runs inward from the radius."""
    return (
        f'<circle cx="{at}" cy="{at}" r="{radius - width / 2:.2f}" fill="none" '
        f'{ink(colour, "stroke")} stroke-width="{width:.2f}" {extra}/>'
    )


def spread_corner(corner: Surface, onto: Surface, flags: int = pygame.BLEND_RGBA_MAX) -> Surface:
    """Mirror a top left corner into all four and stretch its edges between them.

    Painting only a corner keeps a large rounded shape as cheap as a small one. The usual flags
    suit a blank surface, on which they copy far more quickly than blending does.
    """
    w, h = onto.size
    left, top = min(corner.width, w // 2), min(corner.height, h // 2)
    across, down = w - 2 * left, h - 2 * top
    piece = corner.subsurface(0, 0, left, top)
    side = transform.scale(corner.subsurface(0, corner.height - 1, left, 1), (left, down))
    edge = transform.scale(corner.subsurface(corner.width - 1, 0, 1, top), (across, top))
    middle = corner.get_at((corner.width - 1, corner.height - 1))
    if middle.a:
        onto.fill(middle, (left, top, across, down))
    for far, x, y in ((False, 0, 0), (True, w - left, h - top)):
        pieces = [
            (transform.flip(piece, far, False), (x, 0)),
            (transform.flip(piece, far, True), (x, h - top)),
            (transform.flip(side, far, False), (x, top)),
            (transform.flip(edge, False, far), (left, y)),
        ]
        onto.fblits(pieces, flags)
    return onto


@lru_cache(maxsize=128)
def _corner(radius: int, fill: Colour | None, edge: Colour | None, line: int) -> Surface:
    side = max(radius, line) + 1
    shape = (
        '<rect x="{0}" y="{0}" width="{2}" height="{2}" rx="{1}" {3} stroke-width="{4}"/>'.format
    )
    body = shape(line / 2 if edge else 0, radius - line / 2, 4 * side, ink(fill), 0)
    if edge:
        stroke = f"{ink(None)} {ink(edge, 'stroke')}"
        body += shape(line / 2, radius - line / 2, 4 * side, stroke, line)
    return svg(body, (side, side))


@lru_cache(maxsize=32)
def _dome(height: int) -> Surface:
    light = blank((1, height))
    for y in range(height):
        light.set_at((0, y), [255 - 44 * y // height] * 3)
    return light


def _is_opaque(colour: Colour | None) -> bool:
    return colour is not None and len(colour) == 3


class Slab(Strip, frozen=True):
    """A rounded rectangle."""

    radius: int
    fill: Colour | None
    edge: Colour | None = None
    line: int = 1
    domed: bool = False  # Darker toward the bottom, as if lit from above.

    @property
    def end(self) -> int:
        return max(min(self.radius, self.size[1] // 2), self.line) + 1

    @property
    def solid(self) -> bool:
        return _is_opaque(self.fill) and _is_opaque(self.edge or self.fill)

    def paint(self) -> Surface:
        radius = max(1, min(self.radius, min(self.size) // 2))
        slab = spread_corner(_corner(radius, self.fill, self.edge, self.line), blank(self.size))
        if self.domed:
            light = transform.scale(_dome(self.size[1]), self.size)
            slab.blit(light, special_flags=pygame.BLEND_RGBA_MULT)
        return slab


@lru_cache(maxsize=32)
def _soft_corner(radius: int, reach: int, colour: Colour) -> Surface:
    side = radius + reach + 1
    red, green, blue, alpha = pygame.Color(colour)
    corner = blank((side, side))
    for step in range(reach):
        strength = round(alpha * ((step + 1) / reach) ** 2)
        pygame.draw.circle(corner, (red, green, blue, strength), (side, side), side - step)
    return corner


class Halo(Strip, frozen=True):
    """A shadow or a glow that fades out round a slab of the same size."""

    radius: int
    reach: int
    colour: Colour

    @property
    def end(self) -> int:
        return min(self.radius, self.size[1] // 2) + 1

    def paint(self) -> Surface:
        w, h = self.size
        corner = _soft_corner(min(self.radius, w // 2, h // 2), self.reach, self.colour)
        return spread_corner(corner, blank((w + 2 * self.reach, h + 2 * self.reach)))


class Wash(Strip, frozen=True):
    """One flat colour."""

    colour: Colour

    def paint(self) -> Surface:
        wash = Surface(self.size) if _is_opaque(self.colour) else blank(self.size)
        wash.fill(self.colour)
        return wash
