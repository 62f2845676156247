"""Draws sprites, but only where they differ from the last frame."""

from collections import OrderedDict
from collections.abc import Sequence

from pygame import BLEND_RGBA_MULT, RLEACCEL, Rect, Surface, transform

from display import theme
from display.art import Art
from display.art.shapes import Halo, Slab, blank
from display.geometry import turn_size
from display.sprite import Sprite

_SCREENS_CACHED = 2.0  # Art is kept until it covers the window this many times.
_LARGEST_CACHED = 0.25  # Of the window. A backdrop would crowd out every card.


class Painter:
    def __init__(self, canvas: Surface) -> None:
        self.canvas = canvas
        self._shown: dict[Sprite, tuple[Surface, Rect]] = {}
        self._painted: OrderedDict[tuple[Art, int, int], Surface] = OrderedDict()
        self._room = _SCREENS_CACHED

    def paint(self, sprites: Sequence[Sprite]) -> list[Rect]:
        """Bring the canvas up to date, and tell which parts of it changed."""
        before = self._shown
        shown = self._shown = {
            sprite: before.get(sprite) or self._place(sprite, sprite.art)
            for sprite in sprites
            if sprite.art is not None
        }
        changed = [rect for sprite, (_, rect) in shown.items() if sprite not in before]
        changed += [rect for sprite, (_, rect) in before.items() if sprite not in shown]
        # What stays where it was may still have changed places in the pile.
        was, now = filter(shown.__contains__, before), filter(before.__contains__, shown)
        changed += [shown[new][1] for old, new in zip(was, now, strict=True) if old != new]

        layers = list(shown.values())
        rects = [rect for _, rect in layers]
        patches = _merged(changed, self.canvas.get_rect())
        for patch in patches:
            self.canvas.set_clip(patch)
            touched = [layers[at] for at in patch.collidelistall(rects)]
            if not (touched and touched[0][1].contains(patch)):
                self.canvas.fill(theme.ROOM)
            self.canvas.fblits(touched)
        self.canvas.set_clip(None)
        return patches

    def _place(self, sprite: Sprite, art: Art) -> tuple[Surface, Rect]:
        surface = self._surface(art, sprite.turn, sprite.opacity)
        if sprite.squeeze < 1:
            across, down = turn_size(sprite.squeeze, 1.0, sprite.turn)
            surface = transform.scale_by(surface, (across, down))
        x, y, w, h = sprite.box
        corner = x + (w - surface.width) // 2, y + (h - surface.height) // 2
        return surface, Rect(corner, surface.size)

    def _surface(self, art: Art, turn: int, opacity: int) -> Surface:
        """Turning each piece once is far cheaper than turning every frame."""
        key = art, turn, opacity
        if key in self._painted:
            self._painted.move_to_end(key)
            return self._painted[key]
        if opacity < 255:
            # Faded in its pixels, because SDL blits a surface with its own alpha far more slowly.
            solid = self._surface(art, turn, 255)
            surface = blank(solid.size)
            surface.fill((255, 255, 255, opacity))
            surface.blit(solid, special_flags=BLEND_RGBA_MULT)
        else:
            surface = transform.rotate(art.paint(), -turn) if turn else art.paint()
        if self._share(surface) <= _LARGEST_CACHED:
            self._painted[key] = surface
            if isinstance(art, Slab | Halo):
                # Its long runs of solid or clear pixels are then copied or skipped, not blended.
                surface.set_alpha(255, RLEACCEL)
            self._room -= self._share(surface)
        while self._room < 0:
            self._room += self._share(self._painted.popitem(last=False)[1])
        return surface

    def _share(self, surface: Surface) -> float:
        return surface.width * surface.height / (self.canvas.width * self.canvas.height)


def _merged(rects: list[Rect], bounds: Rect) -> list[Rect]:
    """Join the rectangles that overlap, so that nothing is drawn twice."""
    patches: list[Rect] = []
    for rect in rects:
        while (at := rect.collidelist(patches)) >= 0:
            rect = rect.union(patches.pop(at))
        patches.append(rect)
    return [patch.clip(bounds) for patch in patches if patch.colliderect(bounds)]
