"""The cloth and the padded rail round it."""

import math
from random import Random

import pygame
from pygame import Color, Surface, transform

from display import theme
from display.art import Art
from display.art.icons import SUIT_SIGNS, icon
from display.art.shapes import ring, spread_corner, svg
from display.geometry import Size
from display.theme import Colour

_LIGHT_GRID = 24
_WEAVES_ACROSS = 11
_DIM = (13, 62, 43), (8, 30, 23)
_LEATHER, _SHEEN, _TRIM = (13, 11, 11), (72, 60, 54), (150, 120, 68)


class Felt(Art, frozen=True):
    size: Size
    radius: int = 0
    rail: int = 0  # Its width. Without a rail the cloth runs to the edges.
    dim: bool = False  # As a ground for menus and small text.

    def paint(self) -> Surface:
        felt = _cloth(self.size, *(_DIM if self.dim else (theme.FELT, theme.FELT_EDGE)))
        if self.rail:
            spread_corner(self._rail_corner(), felt)
        return felt

    def _rail_corner(self) -> Surface:
        at, rail = self.radius, self.rail
        inner = at - rail
        bands = [ring(at, inner + 1, 1 + depth, (0, 0, 0, 22)) for depth in range(0, rail, 3)]
        bands.append(ring(at, at * 1.5, at * 0.5 + 1, theme.ROOM))
        for depth in range(rail):
            # A padded roll: dark at both seams, with a narrow sheen along its crown.
            light = math.sin((depth + 0.5) / rail * math.pi)
            red, green, blue, _ = Color(_LEATHER).lerp(_SHEEN, 0.55 * light + 0.45 * light**10)
            bands.append(ring(at, at - depth, rail - depth, (red, green, blue)))
        bands.append(ring(at, inner + 1, max(1.5, rail / 10), _TRIM))
        return svg("".join(bands), (at, at))


def _cloth(size: Size, middle_colour: Colour, edge_colour: Colour) -> Surface:
    light = Surface((_LIGHT_GRID, _LIGHT_GRID))
    middle = (_LIGHT_GRID - 1) / 2
    for x in range(_LIGHT_GRID):
        for y in range(_LIGHT_GRID):
            dusk = (math.hypot(x - middle, y - middle) / middle / 1.35) ** 2
            light.set_at((x, y), Color(middle_colour).lerp(edge_colour, min(1, dusk)))
    cloth = transform.smoothscale(light, size)
    weave = _weave(max(8, max(size) // _WEAVES_ACROSS)).convert(cloth)
    for x in range(0, size[0], weave.width):
        for y in range(0, size[1], weave.height):
            cloth.blit(weave, (x, y), special_flags=pygame.BLEND_RGB_SUB)
    return cloth


def _weave(side: int) -> Surface:
    """A tile of shade: suits woven tone on tone, and a nap that hides the gradient's steps."""
    nap = pygame.image.frombytes(Random(0).randbytes(side**2), (side, side), "P")
    nap.set_palette([(shade % 6,) * 3 for shade in range(256)])
    suits = Surface(nap.size)
    for number, sign in enumerate(SUIT_SIGNS * 2):
        row, column = divmod(number, 2)
        place = (column + row % 2 / 2) * side / 2, row * side / 4
        suits.blit(icon(sign, side // 5, (1, 4, 3)), place)
    suits.blit(nap.convert(suits), special_flags=pygame.BLEND_RGB_ADD)
    return suits
