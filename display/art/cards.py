"""Playing cards, painted at the size they are shown."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, transform

from display import theme
from display.art import Art
from display.art.courts import court
from display.art.icons import SUIT_SIGNS, icon
from display.art.lettering import font
from display.art.shapes import Halo, Slab, blank, circle, ink, ring, svg
from display.geometry import Size
from display.theme import Colour
from engine.cards import JACK, KING, RANKS, UNKNOWN, Card, rank_of, suit_of

ASPECT = 0.72

_HEART = (200, 24, 38)
_TWO_COLOURS = (theme.INK, _HEART, _HEART, theme.INK)
_FOUR_COLOURS = ((8, 116, 56), (16, 84, 196), _HEART, theme.INK)
_BACK, _BACK_LINES = (128, 24, 40), (226, 170, 150)
_BORDER = (176, 172, 160)


class CardArt(Art, frozen=True):
    size: Size
    card: Card = UNKNOWN
    four_colours: bool = False
    small: bool = False  # Seen small, so the index takes more of it.
    peeking: bool = False
    private: bool = False
    marked: bool = False
    cursor: bool = False
    lifted: bool = False
    dimmed: bool = False
    caption: str = ""
    tilt: int = 0

    @property
    def face_up(self) -> bool:
        return self.card != UNKNOWN and not self.peeking

    @property
    def _colour(self) -> Colour:
        return (_FOUR_COLOURS if self.four_colours else _TWO_COLOURS)[suit_of(self.card)]

    def paint(self) -> Surface:
        card = self._face() if self.face_up else _back(self.size).copy()
        if self.peeking and self.card != UNKNOWN:
            self._lift_corner(card)
        if self.dimmed or self.marked:
            card.fill((150, 156, 152) if self.dimmed else (205, 200, 196), None, pygame.BLEND_MULT)
        self._add_badges(card)
        outline = theme.SKY if self.cursor else theme.GOLD if self.lifted else None
        surface = _ground(self.size, outline).copy()
        surface.blit(card, card.get_rect(center=surface.get_rect().center))
        return transform.rotozoom(surface, -self.tilt, 1) if self.tilt else surface

    def _face(self) -> Surface:
        w, h = self.size
        face = _stock(self.size).copy()
        rank, sign = rank_of(self.card), SUIT_SIGNS[suit_of(self.card)]
        if JACK <= rank <= KING:
            width = round(w * (0.5 if self.small else 0.6))
            figure = court(rank, (width, width * 4 // 3), self._colour)
            face.blit(figure, figure.get_rect(bottomright=(w * 0.95, h * 0.96)))
        else:
            pip = icon(sign, round(w * (0.44 if self.small else 0.54)), self._colour)
            face.blit(pip, pip.get_rect(bottomright=(w * 0.93, h * 0.94)))
        self._index(face, Rect(w * 0.06, h * 0.06, w * (0.5 if self.small else 0.38), h))
        return face

    def _index(self, card: Surface, column: Rect) -> None:
        """The rank above its suit, at the top of the column and as wide."""
        rank = _rank(rank_of(self.card), column.w, self._colour)
        suit = icon(SUIT_SIGNS[suit_of(self.card)], round(column.w * 0.72), self._colour)
        card.blit(rank, (column.x + max(0, (suit.width - rank.width) // 2 + 1), column.y))
        card.blit(suit, (column.x + 1, column.y + column.w * 1.1))

    def _lift_corner(self, card: Surface) -> None:
        w, h = self.size
        index = round(w * (0.38 if self.small else 0.25))
        margin = max(2, index // 5)
        flap = Slab((index + 2 * margin, index * 2 + margin), margin * 2, theme.PAPER, _BORDER)
        top = h - flap.size[1]
        shadow = Halo(flap.size, flap.radius, margin, (0, 0, 0, 150)).paint()
        inside = card.subsurface(1, 0, w - 1, h - margin * 2)
        inside.blit(shadow, (-margin, top - margin))
        card.blit(flap.paint(), (0, top))
        self._index(card, Rect(margin, top + margin * 0.7, index, h))

    def _add_badges(self, card: Surface) -> None:
        w, h = self.size
        side = round(w * (0.42 if self.small else 0.3))
        edge = max(1, w // 18)
        if self.marked:
            card.blit(_badge(side, theme.RED, "cross"), (w - side - edge, edge))
        elif self.private and self.face_up:
            card.blit(_badge(side, _BACK, "eye"), (w - side - edge, edge))
        if self.private and self.face_up:
            card.blit(Slab(self.size, _radius(self.size), None, _BACK, max(2, w // 26)).paint())
        if self.caption:
            y = edge if self.peeking else h - side - edge
            card.blit(_badge(side, theme.KEY, caption=self.caption), (edge, y))


def _radius(size: Size) -> int:
    return max(2, round(size[0] * 0.09))


@lru_cache(maxsize=16)
def _stock(size: Size) -> Surface:
    return Slab(size, _radius(size), theme.PAPER, _BORDER).paint()


@lru_cache(maxsize=24)
def _ground(size: Size, outline: Colour | None) -> Surface:
    """What lies under a card: its shadow, and the outline that picks it out."""
    w, h = size
    reach = max(3, w // 14)
    ground = blank((w + 4 * reach, h + 4 * reach))
    ground.blit(Halo(size, _radius(size), reach, (0, 0, 0, 120)).paint(), (reach, reach * 1.4))
    if outline:
        line = max(2, w // 22)
        slab = Slab((w + 2 * line, h + 2 * line), _radius(size) + line, outline)
        ground.blit(slab.paint(), (2 * reach - line,) * 2)
    return ground


@lru_cache(maxsize=128)
def _rank(rank: int, width: int, colour: Colour) -> Surface:
    """Cropped to its ink, and narrowed if need be, as the ten always is."""
    letters = font(round(width * 1.3), True).render(RANKS[rank].replace("T", "10"), True, colour)
    letters = letters.subsurface(letters.get_bounding_rect())
    widest = round(width * 1.25)
    if letters.width <= widest:
        return letters
    return transform.smoothscale(letters, (widest, letters.height))


def _badge(side: int, fill: Colour, sign: str = "", caption: str = "") -> Surface:
    badge = Slab((side, side), side, fill).paint()
    if sign:
        mark = icon(sign, round(side * 0.66), theme.WHITE)
    else:
        mark = font(round(side * 0.72), True).render(caption, True, theme.WHITE)
    badge.blit(mark, mark.get_rect(center=(side / 2, side / 2)))
    return badge


@lru_cache(maxsize=8)
def _back(size: Size) -> Surface:
    w, h = size
    border = max(2, round(w * 0.055))
    back = _stock(size).copy()
    field = (w - 2 * border, h - 2 * border)
    back.blit(Slab(field, _radius(size) - border // 2, _BACK).paint(), (border, border))
    lattice = "".join(f"M{x} 0l100 100M{x} 100l100-100" for x in range(-90, 70, 12))
    faint = ink((*_BACK_LINES, 110), "stroke")
    body = (
        f'<path d="{lattice}" fill="none" {faint} stroke-width=".9"/>'
        f'<rect width="68" height="100" fill="none" {faint} stroke-width="2.4"/>'
        f'<g transform="translate(-16 0)">{circle(50, 21, _BACK)}{ring(50, 19, 1.4, _BACK_LINES)}'
        f'<path d="M50 35Q52 48 65 50Q52 52 50 65Q48 52 35 50Q48 48 50 35Z" {ink(theme.CREAM)}/></g>'
    )
    inset = border + max(1, border // 2)
    pattern = (max(1, w - 2 * inset), max(1, h - 2 * inset))
    back.blit(svg(body, pattern, (68, 100)), (inset, inset))
    return back
