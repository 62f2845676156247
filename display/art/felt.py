"""The cloth and the padded rail round it."""

import math
from random import Random

import pygame
from pygame import Color, Surface, transform

from display import theme
from display.art import Art
from display.art.shapes import ring, spread_corner, svg
from display.geometry import Size

_LIGHT_GRID = 24
_NAP_TILE = 96
_LEATHER, _SHEEN, _TRIM = (20, 17, 16), (66, 57, 52), (128, 104, 62)


class Felt(Art, frozen=True):
    size: Size
    radius: int = 0
    rail: int = 0  # Its width. Without a rail the cloth runs to the edges.

    def paint(self) -> Surface:
        felt = _cloth(self.size)
        if self.rail:
            spread_corner(self._rail_corner(), felt)
        return felt

    def _rail_corner(self) -> Surface:
        at, rail = self.radius, self.rail
        inner = at - rail
        bands = [ring(at, inner + 1, rail * step / 5, (0, 0, 0, 20)) for step in range(1, 6)]
        bands.append(ring(at, at * 1.5, at * 0.5 + 1, theme.ROOM))
        for step in range(8):
            red, green, blue, _ = Color(_LEATHER).lerp(_SHEEN, math.sin(step / 7 * math.pi / 2))
            margin = rail * step / 18
            bands.append(ring(at, at - margin * 0.9, rail - margin * 2, (red, green, blue)))
        bands.append(ring(at, inner + rail / 16, max(1, rail / 11), _TRIM))
        return svg("".join(bands), (at, at))


def _cloth(size: Size) -> Surface:
    light = Surface((_LIGHT_GRID, _LIGHT_GRID))
    middle = (_LIGHT_GRID - 1) / 2
    for x in range(_LIGHT_GRID):
        for y in range(_LIGHT_GRID):
            dusk = (math.hypot(x - middle, y - middle) / middle / 1.35) ** 2
            light.set_at((x, y), Color(theme.FELT).lerp(theme.FELT_EDGE, min(1, dusk)))
    cloth = transform.smoothscale(light, size)
    # A fine nap, which also hides the steps in the gradient.
    grains = Random(0).randbytes(_NAP_TILE**2)
    nap = pygame.image.frombytes(grains, (_NAP_TILE, _NAP_TILE), "P")
    nap.set_palette([(shade % 6,) * 3 for shade in range(256)])
    nap = nap.convert(cloth)
    for x in range(0, size[0], _NAP_TILE):
        for y in range(0, size[1], _NAP_TILE):
            cloth.blit(nap, (x, y), special_flags=pygame.BLEND_RGB_SUB)
    return cloth
