"""Finds what would spoil a screen. Any test can put its own scenes through `layout_problems`."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import pygame
from msgspec.structs import astuple, replace
from pygame import Rect, Surface

from display.art.lettering import TextArt
from display.geometry import Box, Size
from display.inputs import reach
from display.layout.screen import Viewport, lay_out
from display.painter import Painter
from display.scene import Banner, Plot, Scene
from display.sprite import Sprite

SIZES = [(800, 480), (1280, 720), (1920, 1080), (720, 1280)]
LEAST_CONTRAST = 4.5
_PANEL_DIAGONAL_MM, _LEAST_TARGET_MM = 7 * 25.4, 10
_LEAST_KEY_MM = 8  # Ten keys across a portrait panel, which is 87 mm wide.
_LETTERS_OF_A_NAME = 6  # A seat's long name may be shortened, as far as this.
_GRAZE = 2  # Units by which boxes may meet, since lettering does not fill its box.


def layout_problems(scene: Scene, size: Size, panel_share: float = 0) -> list[str]:
    """Clipped text, overlaps, small targets and low contrast, on every page of the scene."""
    if not pygame.display.get_surface():
        pygame.display.init()
        pygame.display.set_mode((1, 1), pygame.HIDDEN)
    viewport = Viewport(size, 0, panel_share)
    names = [seat.name for seat in scene.table.seats] if scene.table else []
    cells = [cell for row in (scene.sheet.rows if scene.sheet else ()) for cell in row]
    names += [name for cell in cells if isinstance(cell, Plot) for name, _ in cell.lines]
    counts = lay_out(scene, viewport, {}).page_counts
    problems: list[str] = []
    for page in range(max(counts.values(), default=1)):
        layout = lay_out(scene, viewport, dict.fromkeys(counts, page))
        beneath = [] if layout.front is layout.table else layout.table
        notice = [] if layout.front is layout.banner else layout.banner
        for layer in (layout.front, notice, layout.panel):
            problems += _clipped(layer, names, Rect((0, 0), size))
            problems += _overlaps(layer, viewport.scale)
            problems += _faint(layer, beneath, size)
            beneath = beneath + layer
        problems += _small_targets(layout.front, viewport)
    return list(dict.fromkeys(problems))


def hidden_by_an_announcement(scene: Scene, size: Size) -> list[str]:
    """The cards, titles, tabs and lone pot that a usual announcement would cover."""
    viewport = Viewport(size)
    layout = lay_out(replace(scene, banner=Banner("Ann buys 1,000 chips")), viewport, {})
    notice = next(each.box for each in layout.banner if each.part == "banner")
    covered = [each for each in layout.front if each.box.inset(3).rect().colliderect(notice.rect())]
    # A tray or a single common card takes the logo's place, which leaves only the pot's.
    lone_pot = scene.table and len(scene.table.pots) == 1 and len(scene.table.board) != 1
    lone_pot = lone_pot and not any(each.part == "tray" for each in layout.front)
    tabs = {tab.target for tab in scene.sheet.tabs if tab.target} if scene.sheet else set()
    return [
        f"announcement: hides {each.part}"
        for each in covered
        if (each.key and each.art and each.part.endswith(("cards", "board")))
        or (scene.sheet and _text(each) == scene.sheet.title)
        or each.target in tabs
        or (each.part == "pot 0" and lone_pot)
    ]


def contrast(first, second) -> float:
    """The ratio that WCAG defines."""
    dark, light = sorted(_luminance(tuple(colour)[:3]) for colour in (first, second))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=4096)
def _luminance(colour: tuple[int, ...]) -> float:
    shares = [channel / 255 for channel in colour]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _text(sprite: Sprite) -> str:
    return " ".join(sprite.art.setting.lines) if isinstance(sprite.art, TextArt) else ""


def _clipped(layer: list[Sprite], names: list[str], screen: Rect) -> Iterator[str]:
    for sprite in layer:
        if sprite.part and not screen.contains(sprite.box.rect()):
            yield f"clipped: {sprite.part} runs off the screen"
        if isinstance(sprite.art, TextArt) and sprite.art.setting.clipped:
            kept = _text(sprite).removesuffix("…")
            if len(kept) < _LETTERS_OF_A_NAME or not any(name.startswith(kept) for name in names):
                yield f"clipped: {_text(sprite)!r} in {sprite.part}"


def _overlaps(layer: list[Sprite], scale: float) -> Iterator[str]:
    """One part may be layered, as letters are on a plate, but never letters on letters."""
    parts = [sprite for sprite in layer if sprite.part and sprite.art]
    rects = [sprite.box.inset(_GRAZE / 2 * scale).rect() for sprite in parts]
    for at, (sprite, rect) in enumerate(zip(parts, rects, strict=True)):
        for other in [parts[each] for each in rect.collidelistall(rects[:at])]:
            if other.part != sprite.part:
                yield f"overlap: {other.part} and {sprite.part}"
            elif _text(other) and _text(sprite):
                yield f"overlap: {_text(other)!r} and {_text(sprite)!r} in {sprite.part}"


@lru_cache(maxsize=len(SIZES))
def _painter(size: Size) -> Painter:
    return Painter(Surface(size))


def _faint(layer: list[Sprite], beneath: list[Sprite], size: Size) -> Iterator[str]:
    """Each text is compared with the pixels that are painted behind it."""
    texts = [sprite for sprite in layer if isinstance(sprite.art, TextArt)]
    if not texts:
        return
    painter = _painter(size)
    painter.paint([sprite for sprite in beneath + layer if not isinstance(sprite.art, TextArt)])
    for sprite in filter(lambda each: painter.canvas.get_rect().contains(each.box.rect()), texts):
        x, y, w, h = astuple(sprite.box)
        points = product((x + w * 0.15, x + w / 2, x + w * 0.85), (y + h * 0.3, y + h * 0.7))
        ratio = min(contrast(sprite.art.colour, painter.canvas.get_at(at)) for at in points)
        if ratio < LEAST_CONTRAST:
            yield f"contrast: {_text(sprite)!r} in {sprite.part} has {ratio:.1f} to 1"


def _small_targets(layer: list[Sprite], viewport: Viewport) -> Iterator[str]:
    screen = viewport.areas()[1]
    pixel = _PANEL_DIAGONAL_MM / math.hypot(screen.w, screen.h)
    targets = [sprite for sprite in layer if sprite.target]
    for sprite in targets:
        rivals = [other.box for other in targets if other.target != sprite.target]
        own = reach(sprite.box, viewport.scale).rect().clip(screen.rect())
        across = _free_width(sprite.box, Box(*own), rivals)
        down = _free_width(_mirrored(sprite.box), _mirrored(Box(*own)), map(_mirrored, rivals))
        is_key = screen.upright and re.search("key |shift", str(sprite.target))
        least = _LEAST_KEY_MM if is_key else _LEAST_TARGET_MM
        if (side := round(min(across, down) * pixel, 1)) < least:
            yield f"small target: {sprite.target!r} is {side} mm"


def _mirrored(box: Box) -> Box:
    return Box(box.y, box.x, box.h, box.w)


def _free_width(box: Box, within: Box, rivals) -> float:
    """A target has the touches in its reach, up to half way to its neighbours."""
    left, right = within.x, within.right
    for rival in rivals:
        if rival.y <= box.centre[1] <= rival.bottom:
            if rival.centre[0] < box.centre[0]:
                left = max(left, (rival.right + box.x) / 2)
            else:
                right = min(right, (rival.x + box.right) / 2)
    return right - left
