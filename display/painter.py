"""Draws sprites, but only where they differ from the last frame and nothing hides them."""

from collections.abc import Sequence

from pygame import Rect, Surface

from display import theme
from display.sprite import ArtCache, Sprite, Tiles

_WORTH_SPLITTING = 40_000  # Skipping fewer hidden pixels than this costs more than drawing them.


class Painter:
    def __init__(self, canvas: Surface) -> None:
        self.canvas = canvas
        self._cache = ArtCache(canvas.size)
        self._shown: dict[Sprite, Tiles] = {}

    def prepare(self, sprite: Sprite) -> Tiles:
        """Paint a sprite's art and keep it, without drawing it."""
        assert sprite.art
        return self._cache.tiles_of(sprite, sprite.art)

    def paint(self, sprites: Sequence[Sprite]) -> list[Rect]:
        """Bring the canvas up to date, and tell which parts of it changed."""
        before, tiles_of = self._shown, self._cache.tiles_of
        shown = self._shown = {
            sprite: before.get(sprite) or tiles_of(sprite, sprite.art)
            for sprite in sprites
            if sprite.art is not None
        }
        earlier, layers = list(before.values()), list(shown.values())
        stayed = set(earlier).intersection(layers)
        changed = [layer.rect for layer in layers + earlier if layer not in stayed]
        # A sprite that has not moved may still have changed its place in the drawing order.
        was, now = filter(stayed.__contains__, earlier), filter(stayed.__contains__, layers)
        changed += [new.rect for old, new in zip(was, now, strict=True) if old is not new]

        rects = [layer.rect for layer in layers]
        patches = _merged(changed, self.canvas.get_rect())
        for patch in patches:
            self._redraw(patch, [layers[at] for at in patch.collidelistall(rects)])
        self.canvas.set_clip(None)
        return patches

    def _redraw(self, patch: Rect, layers: list[Tiles]) -> None:
        """Layers under an opaque one are skipped where it hides them."""
        for at in reversed(range(len(layers))):
            if solid := layers[at].solid:
                hidden = patch.clip(solid)
                if hidden == patch or hidden.w * hidden.h > _WORTH_SPLITTING:
                    self._draw(hidden, layers[at:])
                    for rest in _around(hidden, patch):
                        self._redraw(rest, [each for each in layers if rest.colliderect(each.rect)])
                    return
        self.canvas.set_clip(patch)
        self.canvas.fill(theme.ROOM)
        self._draw(patch, layers)

    def _draw(self, patch: Rect, layers: list[Tiles]) -> None:
        self.canvas.set_clip(patch)
        self.canvas.fblits([tile for layer in layers for tile in layer.tiles])


def _around(hole: Rect, whole: Rect) -> list[Rect]:
    if hole == whole:
        return []
    sides = (
        Rect(whole.x, whole.y, whole.w, hole.y - whole.y),
        Rect(whole.x, hole.bottom, whole.w, whole.bottom - hole.bottom),
        Rect(whole.x, hole.y, hole.x - whole.x, hole.h),
        Rect(hole.right, hole.y, whole.right - hole.right, hole.h),
    )
    return [side for side in sides if side]


def _merged(rects: list[Rect], bounds: Rect) -> list[Rect]:
    """Join the rectangles that overlap, so that nothing is drawn twice."""
    patches: list[Rect] = []
    for rect in rects:
        while (at := rect.collidelist(patches)) >= 0:
            rect = rect.union(patches.pop(at))
        patches.append(rect)
    return [patch.clip(bounds) for patch in patches if patch.colliderect(bounds)]
