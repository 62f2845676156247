"""What all cards of one size share: the paper, the back and the shadow."""

from functools import lru_cache

from pygame import Surface

from display import theme
from display.art.shapes import Halo, Slab, blank, circle, ink, ring, svg
from display.geometry import Size
from display.theme import Colour

WINE = (128, 24, 40)
BORDER = (160, 156, 144)
_TRACERY = (226, 170, 150)
_STAR = "M50 35Q52 48 65 50Q52 52 50 65Q48 52 35 50Q48 48 50 35Z"


def corner_radius(width: int) -> int:
    return max(2, round(width * 0.09))


def _paper(size: Size) -> Surface:
    return Slab(size, corner_radius(size[0]), theme.PAPER, BORDER).paint()


@lru_cache(maxsize=6)
def shade(size: Size) -> Surface:
    """Multiplied into a card, it sets the card back and leaves it readable."""
    surface = blank(size)
    surface.fill((208, 214, 212, 255))
    return surface


@lru_cache(maxsize=16)
def plain_card(size: Size, outline: Colour | None, face_up: bool) -> Surface:
    """A blank face or a back, on its shadow and on the outline that picks it out."""
    w, h = size
    reach = max(3, w // 16)
    margin = reach + reach // 2
    surface = blank((w + 2 * margin, h + 2 * margin))
    shadow = Halo(size, corner_radius(w), reach, (0, 0, 0, 120))
    surface.blit(shadow.paint(), (margin - reach, margin - reach + reach // 2))
    if outline:
        line = max(3, w // 22)
        slab = Slab((w + 2 * line, h + 2 * line), corner_radius(w) + line, outline)
        surface.blit(slab.paint(), (margin - line,) * 2)
    surface.blit(_paper(size) if face_up else _back(size), (margin, margin))
    return surface


@lru_cache(maxsize=6)
def _back(size: Size) -> Surface:
    w, h = size
    border = max(2, round(w * 0.055))
    card = _paper(size)
    field = (max(1, w - 2 * border), max(1, h - 2 * border))
    card.blit(Slab(field, corner_radius(w) - border // 2, WINE).paint(), (border, border))
    lattice = "".join(f"M{x} 0l100 100M{x} 100l100-100" for x in range(-90, 70, 12))
    faint = ink((*_TRACERY, 110), "stroke")
    body = (
        f'<path d="{lattice}" fill="none" {faint} stroke-width=".9"/>'
        f'<rect width="68" height="100" fill="none" {faint} stroke-width="2.4"/>'
        f'<g transform="translate(-16 0)">{circle(50, 21, WINE)}{ring(50, 19, 1.4, _TRACERY)}'
        f'<path d="{_STAR}" {ink(theme.CREAM)}/></g>'
    )
    inset = border + max(1, border // 2)
    pattern = (max(1, w - 2 * inset), max(1, h - 2 * inset))
    card.blit(svg(body, pattern, (68, 100)), (inset, inset))
    return card
